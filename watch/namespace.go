package watch

import (
	"context"
	"errors"
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/internal/kube"
	"jtop/model"
)

// watchNamespace is the source of a session that has no Juju API.
func (s *Session) watchNamespace(ctx context.Context) error {
	c := s.cluster
	from, want := c.candidates(nil, "", ""), kube.Want{Namespace: c.options.Namespace}
	found, err := kube.Find(ctx, from, want)
	for failures := 0; errors.Is(err, kube.ErrUnreachable) && c.options.Mode == ModeWait; failures++ {
		wait := c.options.timing.backoff(failures)
		s.feed.update(func(b *model.Builder, now time.Time) {
			b.Meta.Link.Reason, b.Meta.Link.NextAttempt = err.Error(), now.Add(wait)
		})
		if !clock.Sleep(ctx, wait) {
			return nil
		}
		found, err = kube.Find(ctx, from, want)
	}
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(ctx)
	var confirming sync.WaitGroup
	defer confirming.Wait()
	defer cancel()
	c.setFound(found)
	confirming.Go(func() {
		defer s.feed.catchPanic()
		s.confirmNamespace(ctx, want)
	})
	return c.follow(ctx, found, kube.WatchOptions{}, func(meta *model.Meta, u kube.Update) {
		polled := meta.Link.Polled
		meta.Link = meta.Cluster
		meta.Link.Polled = polled
		if u.Listed {
			s.reached.open()
		}
		s.started.open()
	})
}

// confirmNamespace answers Poll. A watch has no full status to ask for, but a cluster that has just gone silent must
// not pass for a settled one.
func (s *Session) confirmNamespace(ctx context.Context, want kube.Want) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.pollNow:
		}
		asked := time.Now()
		if _, err := s.cluster.place().Cluster.Confirm(ctx, want); err != nil {
			clock.Sleep(ctx, s.cluster.options.timing.firstRetry)
			s.Poll()
			continue
		}
		s.feed.update(func(b *model.Builder, _ time.Time) { b.Meta.Link.Polled = b.Meta.Clock(asked) })
	}
}
