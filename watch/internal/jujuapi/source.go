// Package jujuapi is the source that speaks to a Juju controller's API.
package jujuapi

import (
	"context"
	"errors"

	"jtop/internal/action"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/cluster"
	"jtop/watch/internal/evidence"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/logs"
	"jtop/watch/internal/source"
)

// Source watches one model. It has every ability of package source.
type Source struct {
	*follow.Follower
	env       source.Env
	route     *route
	evidence  *evidence.Gatherer
	bootstrap *bootstrap // nil if the controller had an API at the start
}

// New chooses the model from the client store. It needs no network.
func New(env source.Env, options follow.Options, clusters *cluster.Finder, login Login) (*Source, error) {
	target, err := options.Select(env.Environ.Get)
	bootstrapping := errors.Is(err, juju.ErrBootstrapping)
	if err != nil && !bootstrapping {
		return nil, err
	}
	env.Feed.Update(func(u *feed.Update) {
		u.Meta.Origin = model.FromController
		follow.SetName(&u.Meta, target.Controller.Name, target.Model.Name)
	})
	budgets := options.Budgets.For(target.Controller.Name)
	login.Idle = options.Seat.IsIdle
	reload := juju.Target.Reload
	if options.Target != nil {
		reload = func(juju.Target) (juju.Target, error) { return options.Target(), nil }
	}
	r := &route{
		reloadTarget:  reload,
		env:           env,
		login:         login,
		cluster:       cluster.NewWatcher(env, clusters),
		backdater:     newBackdater(env, &budgets.History, options.Seat),
		target:        target,
		bootstrapping: bootstrapping,
	}
	s := &Source{Follower: follow.New(env, r, options), env: env, route: r}
	s.evidence = evidence.New(env, evidence.Readers{Log: reader{r}, Pods: r.cluster, Charms: reader{r}}, budgets)
	if bootstrapping {
		s.bootstrap = &bootstrap{env: env, cluster: r.cluster, model: options.Model, clusterNamed: clusters.Explicit()}
	}
	return s, nil
}

// Run waits out a bootstrap, if one is under way, and then follows the model.
func (s *Source) Run(ctx context.Context) error {
	defer s.route.cluster.Stop()
	stop := s.evidence.Start(ctx)
	defer stop()
	err := s.followModel(ctx)
	<-ctx.Done() // the cluster may still have news, such as why the controller's pod does not start
	return err
}

func (s *Source) followModel(ctx context.Context) error {
	if s.bootstrap != nil {
		target, err := s.bootstrap.await(ctx, s.route.target)
		if ctx.Err() != nil {
			return nil // closing the session is no failure of the bootstrap
		}
		if err != nil {
			s.GiveUp(err)
			return nil
		}
		s.route.target = target
	}
	return s.Follower.Run(ctx)
}

// Gather waits for evidence, for the ages that history gives, and for Kubernetes.
func (s *Source) Gather(ctx context.Context) {
	s.evidence.Gather(ctx)
	if s.env.Feed.Err() == nil && s.env.Feed.Current().Meta.Link.State == model.Live {
		_ = s.route.backdater.firstRound.Wait(ctx) // without history the ages say that they are minimums
	}
	s.route.cluster.Gather(ctx)
}

// Act is the Follower's, which then polls. An application's options are read again too, since no status has them.
func (s *Source) Act(ctx context.Context, admitted model.Action) (action.Result, error) {
	result, err := s.Follower.Act(ctx, admitted)
	mayBeDone := err == nil || errors.Is(err, model.ErrOutcomeUnknown)
	if mayBeDone && admitted.Target.Kind == model.Application {
		s.evidence.RereadOptions(admitted.Target.ID)
	}
	return result, err
}

// Awaiting is "" until a login has worked: before that, the link has the reason.
func (s *Source) Awaiting() string {
	if !s.env.Feed.Reached.IsOpen() {
		return ""
	}
	return "logged in, but the controller has not sent the model's status"
}

// History returns an entity's latest statuses, oldest first.
func (s *Source) History(ctx context.Context, key model.Key) ([]model.Change, error) {
	kinds := historyKinds(key.Kind)
	if len(kinds) == 0 {
		return nil, errors.New("jtop reads no status history for a " + string(key.Kind))
	}
	c, err := s.route.connection()
	if err != nil {
		return nil, err
	}
	return readHistory(ctx, c, key, kinds, shownHistory)
}

// OpenLog opens a pod's log, or the part of the model's that is about an entity.
func (s *Source) OpenLog(key model.Key, emit func(model.LogLine)) (source.LogStream, error) {
	if key.Kind == model.Pod {
		return s.route.cluster.OpenLog(key, emit)
	}
	scope, err := logs.ScopeOf(s.env.Feed.Current(), key)
	if err != nil {
		return nil, err
	}
	log := &debugLog{scope: scope, emit: emit}
	return func(ctx context.Context) error {
		c, err := s.route.connection()
		if err != nil {
			return err
		}
		return log.stream(ctx, c)
	}, nil
}
