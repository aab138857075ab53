package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/internal/kube"
	"jtop/model"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/link"
	"jtop/watch/internal/source"
)

// Namespace is the source that watches Kubernetes alone. It is a source.Source, Poller, LogOpener and Gatherer.
type Namespace struct {
	env     source.Env
	watcher *Watcher
	want    kube.Want
	confirm feed.Signal
}

// NewNamespace returns the source for a namespace.
func NewNamespace(env source.Env, finder *Finder, name string) *Namespace {
	env.Feed.Update(func(u *feed.Update) {
		u.Meta.Origin = model.FromCluster
		u.Meta.Namespace = name
	})
	return &Namespace{
		env:     env,
		watcher: NewWatcher(env, finder),
		want:    kube.Want{Namespace: name},
		confirm: feed.NewSignal(),
	}
}

// Run follows the namespace until it is gone.
func (n *Namespace) Run(ctx context.Context) error {
	found, err := n.find(ctx)
	if err != nil {
		return err
	}
	n.watcher.found.Store(&found)

	ctx, cancel := context.WithCancel(ctx)
	var confirming sync.WaitGroup
	defer confirming.Wait()
	defer cancel()
	n.env.Feed.Go(&confirming, func() { n.answerPolls(ctx) })

	return n.watcher.follow(ctx, found, kube.WatchOptions{}, func(u *feed.Update, news kube.Update) {
		u.Link(link.Reported{Link: u.Meta.Cluster})
		if news.Listed {
			n.env.Feed.Reached.Open()
		}
		n.env.Feed.Started.Open()
	})
}

func (n *Namespace) find(ctx context.Context) (kube.Found, error) {
	backoff := n.env.Timing.Backoff()
	retries := n.env.Policy.BeforeStart.Transient == source.Retry
	for {
		found, err := kube.Find(ctx, n.watcher.finder.kubeconfigs(), n.want)
		if !retries || !errors.Is(err, kube.ErrUnreachable) {
			return found, err
		}
		wait := backoff.After(0)
		n.env.Feed.Update(func(u *feed.Update) { u.Link(link.Failed{Reason: err.Error(), RetryAt: u.Now.Add(wait)}) })
		if !clock.Sleep(ctx, wait) {
			return kube.Found{}, ctx.Err()
		}
	}
}

// Poll asks the cluster for the namespace, so that one that has just gone silent does not pass for settled.
func (n *Namespace) Poll() { n.confirm.Raise() }

func (n *Namespace) answerPolls(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-n.confirm:
		}
		asked := time.Now()
		if _, err := n.watcher.found.Load().Cluster.Confirm(ctx, n.want); err != nil {
			clock.Sleep(ctx, n.env.Timing.FirstRetry)
			n.Poll()
			continue
		}
		n.env.Feed.Update(func(u *feed.Update) { u.Link(link.Confirmed{Requested: u.Meta.Clock(asked)}) })
	}
}

// Gather waits for the namespace's events.
func (n *Namespace) Gather(ctx context.Context) { n.watcher.Gather(ctx) }

// OpenLog opens a pod's log.
func (n *Namespace) OpenLog(key model.Key, emit func(model.LogLine)) (source.LogStream, error) {
	return n.watcher.OpenLog(key, emit)
}
