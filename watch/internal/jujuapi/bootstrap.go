package jujuapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/watch/internal/cluster"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/link"
	"jtop/watch/internal/source"
)

const errBootstrapFailed = follow.Gone(
	"the bootstrap failed or was interrupted, and Juju has removed the controller; this is what jtop last saw")

func controllerRemoved(err error) bool {
	return errors.Is(err, juju.ErrUnknownController) || errors.Is(err, juju.ErrNoStore)
}

// bootstrap shows a controller that has no API yet.
type bootstrap struct {
	env     source.Env
	cluster *cluster.Watcher
	// model is the value of -m, and clusterNamed says that the user has named a Kubernetes cluster.
	model        string
	clusterNamed bool
}

// await shows the bootstrap until the store has an address for the controller, and returns what to dial.
func (b *bootstrap) await(ctx context.Context, pending juju.Target) (juju.Target, error) {
	if err := b.show(pending); err != nil {
		return juju.Target{}, err
	}
	for clock.Sleep(ctx, b.env.Timing.StoreCheck) {
		target, err := b.selectModel(pending.Controller.Name)
		replaced := target.Controller.Name != "" && target.Controller.UUID != pending.Controller.UUID
		if replaced || controllerRemoved(err) {
			b.cluster.Abandon()
			return juju.Target{}, errBootstrapFailed
		}
		if err == nil {
			return target, nil
		}
	}
	return juju.Target{}, ctx.Err()
}

func (b *bootstrap) show(pending juju.Target) error {
	controller := pending.Controller
	config, err := pending.Store().Bootstrap(controller.Name)
	if err != nil || config == nil {
		config = &juju.Bootstrap{}
	}
	cloud := cmp.Or(config.Cloud, controller.Cloud)
	onKubernetes := b.clusterNamed || cmp.Or(config.CloudType, controller.CloudType) == "kubernetes"
	reason := fmt.Sprintf("controller %s has no API endpoints yet: a bootstrap is under way, or was cut short",
		controller.Name)
	if !onKubernetes {
		reason += "; on this cloud jtop can only wait, so if it fails give its output to `jtop explain`"
		if !b.env.Policy.Follow {
			return errors.New(reason)
		}
	}
	b.env.Feed.Update(func(u *feed.Update) {
		u.Link(link.Bootstrapping{Reason: reason})
		u.Meta.Cloud = cloud
		if onKubernetes {
			u.Meta.Type = "caas"
		}
	})
	if onKubernetes {
		b.cluster.WatchBootstrap(pending, cloud, config.Credential)
	}
	b.env.Feed.Started.Open()
	return nil
}

// selectModel chooses the model that the user named, or else the new controller's current or own one.
func (b *bootstrap) selectModel(controller string) (juju.Target, error) {
	getenv := b.env.Environ.Get
	name := cmp.Or(b.model, getenv("JUJU_MODEL"))
	if _, bare, qualified := strings.Cut(name, ":"); qualified {
		name = bare
	}
	target, err := follow.SelectModel(getenv, controller+":"+name, "")
	if errors.Is(err, juju.ErrNoModel) {
		return follow.SelectModel(getenv, controller+":admin/controller", "")
	}
	return target, err
}
