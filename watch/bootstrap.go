package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/model"
)

var errBootstrapFailed = bootstrapGoneError{}

type bootstrapGoneError struct{}

func (bootstrapGoneError) Error() string {
	return "the bootstrap failed or was interrupted, and Juju has removed the controller; this is what jtop last saw"
}
func (bootstrapGoneError) Unwrap() error { return juju.ErrModelGone }

// awaitEndpoints shows a bootstrap until the store has an address for its controller, and targets that.
func (s *jujuSource) awaitEndpoints(ctx context.Context) error {
	controller := s.target.Controller
	bootstrap, err := s.target.Store().Bootstrap(controller.Name)
	if err != nil || bootstrap == nil {
		bootstrap = &juju.Bootstrap{}
	}
	reason := fmt.Sprintf("controller %s has no API endpoints yet: a bootstrap is under way, or was cut short", controller.Name)
	onKubernetes := cmp.Or(bootstrap.CloudType, controller.CloudType) == "kubernetes" || s.options.Kubeconfig+s.options.Context != ""
	if !onKubernetes {
		reason += "; on this cloud jtop can only wait, so if it fails give its output to `jtop explain`"
		if s.mode == ModeOnce {
			return errors.New(reason)
		}
	}
	s.feed.update(func(b *model.Builder, _ time.Time) {
		b.Meta.Link, b.Meta.Cloud = model.Link{State: model.Bootstrapping, Reason: reason}, cmp.Or(bootstrap.Cloud, controller.Cloud)
		if onKubernetes {
			b.Meta.Type = "caas"
		}
	})
	if onKubernetes {
		store, cloud := s.target.Store(), cmp.Or(bootstrap.Cloud, controller.Cloud)
		search := &kube.Search{
			From: func() kube.Candidates { return s.cluster.candidates(store, cloud, bootstrap.Credential) },
			Want: kube.Want{Namespace: controllerNamespace(controller), ControllerUUID: controller.UUID},
		}
		s.cluster.start(forBootstrap, func(ctx context.Context) { s.cluster.watchBootstrap(ctx, search) })
	}
	s.started.open()

	for clock.Sleep(ctx, s.timing.storeCheck) {
		target, err := s.bootstrappedTarget(controller.Name)
		replaced := target.Controller.Name != "" && target.Controller.UUID != controller.UUID
		switch {
		case errors.Is(err, juju.ErrUnknownController) || errors.Is(err, juju.ErrNoStore) || replaced:
			s.cluster.stop()
			s.feed.update(func(b *model.Builder, now time.Time) {
				if state := b.Meta.Cluster.State; state != "" && state != model.Gone {
					b.Meta.Cluster = model.Link{State: model.Gone, Reason: "no longer watched", Since: now}
				}
			})
			return errBootstrapFailed
		case err == nil:
			s.target = target
			return nil
		}
	}
	return ctx.Err()
}

// bootstrappedTarget is the model that the user named, or else the new controller's current or own one.
func (s *jujuSource) bootstrappedTarget(controller string) (juju.Target, error) {
	store, err := juju.LoadStore(s.options.getenv)
	if err != nil {
		return juju.Target{}, err
	}
	name := cmp.Or(s.options.Model, s.options.getenv("JUJU_MODEL"))
	if _, bare, qualified := strings.Cut(name, ":"); qualified {
		name = bare
	}
	target, err := store.Select(controller+":"+name, "")
	if errors.Is(err, juju.ErrNoModel) {
		return store.Select(controller+":admin/controller", "")
	}
	return target, err
}

// watchBootstrap waits for the controller's namespace and follows it until Juju deletes it.
func (c *clusterSource) watchBootstrap(ctx context.Context, search *kube.Search) {
	c.feed.update(func(b *model.Builder, now time.Time) { b.Meta.Steps = kube.StepsBeforeNamespace(now) })
	period := c.options.timing.storeCheck
	for {
		found, err := search.Find(ctx)
		if err == nil {
			err = c.follow(ctx, found, kube.WatchOptions{Bootstrap: true}, showSteps)
		}
		if err == nil || ctx.Err() != nil {
			return
		}
		c.showBootstrapFailure(err)
		if errors.Is(err, kube.ErrWrongCluster) { // an earlier controller's namespace may still be going
			clock.Sleep(ctx, period)
		} else {
			search.AwaitRetry(ctx, err, period, period)
		}
	}
}

// showBootstrapFailure says why there is no namespace to follow yet.
func (c *clusterSource) showBootstrapFailure(err error) {
	switch {
	case errors.Is(err, kube.ErrNoNamespace):
		c.feed.update(func(b *model.Builder, now time.Time) {
			if b.Meta.Steps == nil {
				b.Meta.Steps = kube.StepsBeforeNamespace(now)
			}
			b.Meta.Cluster = model.Link{}
			c.feed.setNotice("cluster", "")
		})
		c.complete.open()
	case errors.Is(err, kube.ErrUnreachable), errors.Is(err, kube.ErrWrongCluster):
		c.cannotSee(err)
	default:
		c.feed.update(func(b *model.Builder, _ time.Time) { b.Meta.Steps = nil }) // they would be guesses
		c.cannotSee(err)
	}
}

func showSteps(meta *model.Meta, u kube.Update) {
	if meta.Link.State == model.Live {
		return
	}
	if len(u.Steps) > 0 {
		meta.Steps = u.Steps
	}
	if u.Link.State == model.Gone {
		meta.Link = meta.Cluster
	}
}
