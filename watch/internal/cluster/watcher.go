// Package cluster brings a Kubernetes namespace into a feed, beside a Juju model or as a source by itself.
package cluster

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"jtop/internal/kube"
	"jtop/model"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/link"
	"jtop/watch/internal/source"
)

const topic = "cluster"

// Watcher runs one watch at a time, with a link of its own apart from Juju's.
// Gather, OpenLog and Tail may be called from any goroutine, and the rest from one only.
type Watcher struct {
	env    source.Env
	finder *Finder
	// complete opens when the first watch has told all that it can, which may be nothing.
	complete *feed.Latch
	// found is nil until a namespace has been found.
	found atomic.Pointer[kube.Found]

	purpose purpose
	cancel  context.CancelFunc
	running sync.WaitGroup
}

// purpose is why a namespace is watched.
type purpose int

const (
	forNothing purpose = iota
	forModel
	forBootstrap
	forControllerPod
)

// NewWatcher returns a Watcher that watches nothing yet. Call Stop when done with it.
func NewWatcher(env source.Env, finder *Finder) *Watcher {
	return &Watcher{env: env, finder: finder, complete: feed.NewLatch(), cancel: func() {}}
}

// Stop ends the watch, and leaves what it brought.
func (w *Watcher) Stop() {
	w.cancel()
	w.running.Wait()
}

// switchTo ends the last watch, and takes away all that it brought. event is the new state of the link.
func (w *Watcher) switchTo(next purpose, event link.Event) {
	w.Stop()
	w.purpose = next
	w.found.Store(nil)
	w.env.Feed.Update(func(u *feed.Update) {
		for e := range u.All() {
			if e.Kind.InCluster() {
				u.Remove(e.Key, u.Now)
			}
		}
		u.Meta.Namespace = ""
		u.Meta.Access = kube.AccessBy(w.finder.Kubeconfig, w.finder.Context)
		u.Meta.Steps = nil
		u.ClusterLink(event)
		u.SetNotice(topic, "")
	})
}

func (w *Watcher) start(watch func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background()) // it outlives Juju's connections; Stop ends it
	w.cancel = cancel
	w.env.Feed.Go(&w.running, func() {
		defer w.complete.Open()
		watch(ctx)
	})
}

// onUpdate makes further changes in the feed's step that applies an update of the watch.
type onUpdate func(*feed.Update, kube.Update)

// follow watches a namespace, and returns nil when it is gone. extra may be nil.
func (w *Watcher) follow(ctx context.Context, found kube.Found, options kube.WatchOptions, extra onUpdate) error {
	w.found.Store(&found)
	w.env.Debug.Debug("watching namespace", "namespace", found.Namespace, "cluster", found.Cluster.String())
	w.env.Feed.Update(func(u *feed.Update) {
		u.ClusterLink(link.Searching{})
		u.SetNotice(topic, "")
	})
	return found.Cluster.Watch(ctx, found.Namespace, options, func(news kube.Update) {
		w.found.Store(&kube.Found{Cluster: news.Cluster, Namespace: found.Namespace})
		w.env.Feed.Update(func(u *feed.Update) {
			for _, key := range news.Removed {
				u.Remove(key, u.Now)
			}
			for _, e := range news.Changed {
				u.Put(e, u.Now)
			}
			u.Meta.Namespace = found.Namespace
			if !u.Meta.Simulated { // the demo's kubeconfig is a temporary file
				u.Meta.Access = news.Cluster.Access()
			}
			u.ClusterLink(link.Reported{Link: onClock(news.Link, &u.Meta)})
			u.SetNotice(topic, strings.Join(news.Notices, "; "))
			if extra != nil {
				extra(u, news)
			}
		})
		if news.Complete {
			w.complete.Open()
		}
	})
}

// onClock moves a link's times from our clock to the model's.
func onClock(l model.Link, meta *model.Meta) model.Link {
	for _, t := range []*time.Time{&l.Since, &l.Stopped, &l.NextAttempt} {
		if !t.IsZero() {
			*t = meta.Clock(*t)
		}
	}
	return l
}

// showOutOfSight says why there is nothing from the cluster, and lets the model settle without it.
func (w *Watcher) showOutOfSight(err error) { w.showFailure(err, link.Unwatched{}) }

// showUnread says why a cluster that was found has not been read. The model does not settle until it has.
func (w *Watcher) showUnread(err error) { w.showFailure(err, link.Searching{Reason: err.Error()}) }

func (w *Watcher) showFailure(err error, event link.Event) {
	w.env.Debug.Debug("cannot see the cluster", "error", err)
	w.env.Feed.Update(func(u *feed.Update) {
		u.ClusterLink(event)
		u.SetNotice(topic, "cannot see pods, claims or load balancers: "+err.Error())
	})
	w.complete.Open()
}

// Gather waits for the first watch to have told all that it can.
func (w *Watcher) Gather(ctx context.Context) {
	if w.complete.Wait(ctx) != nil {
		w.env.Feed.SetNotice(topic, "Kubernetes did not answer in full in time, so its evidence may be missing")
	}
}
