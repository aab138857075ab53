// Package jujucli is the source that gets in by running the juju command.
package jujucli

import (
	"context"
	"strings"

	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/cluster"
	"jtop/watch/internal/evidence"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/logs"
	"jtop/watch/internal/source"
)

// Source watches one model. It has every ability of package source, but for history and Juju's logs it only names
// the command to run.
type Source struct {
	*follow.Follower
	route    *route
	evidence *evidence.Gatherer
}

// New returns a Source, and never fails: juju may be able to use a client store that jtop cannot read.
func New(env source.Env, options follow.Options, clusters *cluster.Finder) *Source {
	target, err := options.Select(env.Environ.Get)
	name := options.Model
	if err == nil {
		name = target.String()
	} else if options.Controller != "" && !strings.Contains(name, ":") {
		name = options.Controller + ":" + name
	}
	r := &route{
		env:     env,
		target:  target,
		client:  &client{env: env, model: name},
		cluster: cluster.NewWatcher(env, clusters),
	}
	env.Feed.Update(func(u *feed.Update) {
		u.Meta.Origin = model.FromCLI
		r.client.Describe(&u.Meta)
	})
	budgets := options.Budgets.For(env.Feed.Current().Meta.Controller)
	return &Source{
		Follower: follow.New(env, r, options),
		route:    r,
		evidence: evidence.New(env, evidence.Readers{Log: r.client, Pods: r.cluster}, budgets),
	}
}

// Run follows the model, and its cluster until ctx ends.
func (s *Source) Run(ctx context.Context) error {
	defer s.route.cluster.Stop()
	stop := s.evidence.Start(ctx)
	defer stop()
	err := s.Follower.Run(ctx)
	<-ctx.Done() // the cluster's link is shown as live, so its watch must outlast Juju's
	return err
}

// Gather waits for evidence, and for Kubernetes.
func (s *Source) Gather(ctx context.Context) {
	s.evidence.Gather(ctx)
	s.route.cluster.Gather(ctx)
}

// Awaiting names the command that has not finished.
func (*Source) Awaiting() string { return "juju status has not finished; run it yourself to see why" }

// History names the command to run.
func (*Source) History(context.Context, model.Key) ([]model.Change, error) {
	return nil, source.Unsupported("--via-cli does not read status history; run juju show-status-log")
}

// OpenLog opens a pod's log. For any other it names the command to run.
func (s *Source) OpenLog(key model.Key, emit func(model.LogLine)) (source.LogStream, error) {
	if key.Kind == model.Pod {
		return s.route.cluster.OpenLog(key, emit)
	}
	scope, err := logs.ScopeOf(s.route.env.Feed.Current(), key)
	if err != nil {
		return nil, err
	}
	return nil, s.route.client.noLog(scope.Tags)
}

// DebugLog names the command to run.
func (c *client) DebugLog(_ context.Context, query juju.LogQuery, _ func(juju.LogRecord)) error {
	return c.noLog(query.Entities)
}

func (c *client) noLog(tags []string) error {
	args := []string{"debug-log", "-m", c.modelFlag(), "--replay"}
	for _, tag := range tags {
		args = append(args, "--include", tag)
	}
	return source.Unsupported("--via-cli does not read logs; run " + model.Action{Args: args}.Command())
}
