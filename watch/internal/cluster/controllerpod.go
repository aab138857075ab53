package cluster

import (
	"context"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/link"
)

// WatchControllerPod diagnoses the pod that keeps a controller out of reach. Only the first call does anything.
func (w *Watcher) WatchControllerPod(target juju.Target, trouble *kube.PodError) {
	if w.purpose == forControllerPod {
		return
	}
	w.switchTo(forControllerPod, link.Unwatched{})
	w.env.Feed.Update(func(u *feed.Update) {
		u.Meta.Namespace = trouble.Namespace
		u.Put(trouble.Pod, u.Now)
	})
	w.start(func(ctx context.Context) {
		// Fuller credentials than the tunnel's can see the events and claims that say why.
		want := kube.Want{Namespace: trouble.Namespace, ControllerUUID: target.Controller.UUID}
		found, err := kube.Find(ctx, w.finder.withCloud(target.Store(), target.Controller.Cloud, ""), want)
		if err != nil {
			tunnel, _ := TunnelTo(target.Controller) // the dial has just used it
			found = kube.Found{Cluster: tunnel.Cluster(), Namespace: trouble.Namespace}
		}
		err = w.follow(ctx, found, kube.WatchOptions{}, nil)
		if err != nil && ctx.Err() == nil {
			w.showOutOfSight(err)
		}
	})
}
