package cluster

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/watch/internal/link"
)

var errNoUUID = errors.New("the client store has no UUID for the model, so its namespace cannot be confirmed")

// WatchModel follows the namespace behind the model in the feed, if that is on Kubernetes, once its UUID has
// confirmed it. Only the first call does anything.
func (w *Watcher) WatchModel(target juju.Target) {
	if w.purpose == forModel {
		return
	}
	meta := w.env.Feed.Current().Meta
	if meta.Type != "caas" {
		w.switchTo(forModel, link.Unwatched{})
		w.complete.Open()
		return
	}
	foundInBootstrap := w.purpose == forBootstrap && w.found.Load() != nil
	w.switchTo(forModel, link.Searching{})

	want := kube.Want{Namespace: meta.Name, ModelUUID: target.Model.UUID}
	if meta.Name == "controller" && target.Controller.UUID != "" {
		want = controllerNamespace(target.Controller)
	}
	if want.ModelUUID == "" && want.ControllerUUID == "" {
		w.showOutOfSight(errNoUUID)
		return
	}
	cloud, _, _ := strings.Cut(meta.Cloud, "/")
	search := &kube.Search{Want: want, From: func() kube.Candidates {
		return w.finder.withCloud(target.Store(), cmp.Or(cloud, target.Controller.Cloud), "")
	}}
	w.start(func(ctx context.Context) { w.followModel(ctx, search, foundInBootstrap) })
}

func (w *Watcher) followModel(ctx context.Context, search *kube.Search, wasFound bool) {
	const slowdown = 4 // a search may ask several clusters, so it is retried less often than a dial
	backoff := w.env.Timing.Backoff()
	for {
		found, err := search.Find(ctx)
		if err == nil {
			wasFound = true
			err = w.follow(ctx, found, kube.WatchOptions{}, nil)
		}
		if err == nil || ctx.Err() != nil {
			return
		}
		nothingToRead := errors.Is(err, kube.ErrRefused) || errors.Is(err, kube.ErrNoNamespace)
		if wasFound && !nothingToRead {
			w.showUnread(err)
		} else {
			w.showOutOfSight(err)
		}
		if !search.AwaitRetry(ctx, err, slowdown*backoff.After(0), w.env.Timing.StoreCheck) {
			return
		}
	}
}
