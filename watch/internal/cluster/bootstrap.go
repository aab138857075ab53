package cluster

import (
	"context"
	"errors"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/model"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/link"
)

// WatchBootstrap waits for a new controller's namespace, and shows the bootstrap's steps until Juju deletes it.
func (w *Watcher) WatchBootstrap(target juju.Target, cloud, credential string) {
	w.switchTo(forBootstrap, link.Unwatched{})
	w.env.Feed.Update(func(u *feed.Update) { u.Meta.Steps = kube.StepsBeforeNamespace(u.Now) })
	search := &kube.Search{
		Want: controllerNamespace(target.Controller),
		From: func() kube.Candidates { return w.finder.withCloud(target.Store(), cloud, credential) },
	}
	w.start(func(ctx context.Context) { w.followBootstrap(ctx, search) })
}

// Abandon is Stop for a bootstrap that has failed. What the watch brought is no longer shown as live.
func (w *Watcher) Abandon() {
	w.Stop()
	w.env.Feed.Update(func(u *feed.Update) {
		if state := u.Meta.Cluster.State; state != "" && state != model.Gone {
			u.ClusterLink(link.Removed{Reason: "no longer watched"})
		}
	})
}

func (w *Watcher) followBootstrap(ctx context.Context, search *kube.Search) {
	period := w.env.Timing.StoreCheck
	for {
		found, err := search.Find(ctx)
		if err == nil {
			err = w.follow(ctx, found, kube.WatchOptions{Bootstrap: true}, showSteps)
		}
		if err == nil || ctx.Err() != nil {
			return
		}
		w.showBootstrapFailure(err)
		if errors.Is(err, kube.ErrWrongCluster) { // an earlier controller's namespace may still be going
			clock.Sleep(ctx, period)
		} else {
			search.AwaitRetry(ctx, err, period, period)
		}
	}
}

// showBootstrapFailure says why there is no namespace to follow yet.
func (w *Watcher) showBootstrapFailure(err error) {
	switch {
	case errors.Is(err, kube.ErrNoNamespace):
		w.env.Feed.Update(func(u *feed.Update) {
			if u.Meta.Steps == nil {
				u.Meta.Steps = kube.StepsBeforeNamespace(u.Now)
			}
			u.ClusterLink(link.Unwatched{})
			u.SetNotice(topic, "")
		})
		w.complete.Open()
	case errors.Is(err, kube.ErrUnreachable), errors.Is(err, kube.ErrWrongCluster):
		w.showOutOfSight(err)
	default:
		w.env.Feed.Update(func(u *feed.Update) { u.Meta.Steps = nil }) // they would be guesses
		w.showOutOfSight(err)
	}
}

// showSteps shows how far the bootstrap has come. Until Juju is live, a namespace that has gone ends its link too.
func showSteps(u *feed.Update, news kube.Update) {
	if u.Meta.Link.State == model.Live {
		return
	}
	if len(news.Steps) > 0 {
		u.Meta.Steps = news.Steps
	}
	if news.Link.State == model.Gone {
		u.Link(link.Reported{Link: u.Meta.Cluster})
	}
}
