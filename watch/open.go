package watch

import (
	"jtop/model"
	"jtop/watch/internal/cluster"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/jujuapi"
	"jtop/watch/internal/jujucli"
	"jtop/watch/internal/link"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/source"
)

// Open starts watching, and returns at once. An error is one that needed no network, such as an unknown controller.
func Open(options Options) (*Session, error) {
	options.fillDefaults()
	if options.seat == nil {
		options.seat = pace.NewSeat()
	}
	env := source.Env{
		Feed:    feed.New(model.NewBuilder(model.Meta{Simulated: options.Simulated, Context: options.Context})),
		Policy:  options.Mode.policy(),
		Timing:  options.timing,
		Environ: options.Environ,
		Debug:   options.Debug,
	}
	env.Feed.Update(func(u *feed.Update) { u.Link(link.Searching{}) })
	clusters := options.clusterFinder(env)
	src, err := liveSource(env, clusters, &options)
	if err != nil {
		return nil, err
	}
	if env.Policy.NeedsNamedCluster && options.Namespace == "" {
		if err := clusters.Check(); err != nil {
			return nil, err
		}
	}
	if options.shared.recorder == nil || options.target != nil { // a fleet records a model only while it is on screen
		return start(env, src, nil), nil
	}
	track, err := options.shared.recorder.Join(env.Feed)
	if err != nil {
		return nil, err
	}
	return start(env, src, track), nil
}

// liveSource makes the source that the options name.
func liveSource(env source.Env, clusters *cluster.Finder, o *Options) (source.Source, error) {
	if o.Namespace != "" {
		return cluster.NewNamespace(env, clusters, o.Namespace), nil
	}
	options := follow.Options{
		Model:      o.Model,
		Controller: o.Controller,
		Interval:   o.Interval,
		ReadOnly:   o.ReadOnly,
		Budgets:    &o.shared.budgets,
		Seat:       o.seat,
		Target:     o.target,
	}
	if o.ViaCLI {
		return jujucli.New(env, options, clusters), nil
	}
	return jujuapi.New(env, options, clusters, o.login())
}
