package watch

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
)

// batch is what the all-watcher brought: deltas, the first of a new subscription, or its failure.
type batch struct {
	juju.Batch
	first bool
	err   error
	// failures counts the subscriptions that have failed in a row.
	failures int
}

// subscribe keeps an all-watcher going until ctx ends.
func (s *jujuSource) subscribe(ctx context.Context, watch func(context.Context) (*juju.Watcher, error), batches chan<- batch) {
	send := func(b batch) bool {
		select {
		case batches <- b:
			return true
		case <-ctx.Done():
			return false
		}
	}
	for failures := 0; ; failures++ {
		started := time.Now()
		err := s.pump(ctx, watch, send)
		if time.Since(started) > s.timing.lastRetry {
			failures = 0
		}
		if ctx.Err() != nil || !send(batch{err: err, failures: failures + 1}) || !sleep(ctx, s.timing.backoff(failures)) {
			return
		}
	}
}

func (s *jujuSource) pump(ctx context.Context, watch func(context.Context) (*juju.Watcher, error), send func(batch) bool) error {
	call, cancel := context.WithTimeout(ctx, s.timing.call)
	watcher, err := watch(call)
	cancel()
	if err != nil {
		return err
	}
	for first := true; ; first = false {
		deltas, err := watcher.Next(ctx)
		if err == nil && send(batch{Batch: deltas, first: first}) {
			continue
		}
		// Stopping a watcher that is already broken is only a courtesy, so it gets little time.
		call, cancel := context.WithTimeout(ctx, s.timing.firstRetry)
		_ = watcher.Stop(call)
		cancel()
		return err
	}
}

func (f *follower) applyBatch(b batch) error {
	const patience = 6 // failures, which outlast lastRetry: the redial is then a quick one
	switch {
	case b.err != nil:
		f.watching = false
		f.pacer.want(time.Now())
		f.debug.Debug("watcher failed", "error", b.err, "failures", b.failures)
		if errors.Is(b.err, juju.ErrLoginExpired) || errors.Is(b.err, juju.ErrTemporary) && b.failures > patience {
			return b.err // a login made during an upgrade stays restricted
		}
		if b.failures > 1 {
			f.feed.notice("watcher", "polling only, because the all-watcher fails: "+brief(b.err))
		}
		return nil
	case b.first:
		f.watching = true
		f.pacer.want(time.Now())
		f.feed.notice("watcher", "")
		f.merger.baseline(func(yield func(model.Entity) bool) {
			for _, delta := range b.Deltas {
				if e, shown := status.FromDelta(delta); shown && !delta.Removed && !yield(e) {
					return
				}
			}
		})
		return nil
	}
	return f.applyDeltas(b.Batch)
}

var errModelRemoved = fmt.Errorf("%w: it has been destroyed or migrated", juju.ErrModelGone)

func (f *follower) applyDeltas(deltas juju.Batch) (err error) {
	if len(deltas.Deltas)+len(deltas.Unreadable) == 0 {
		return nil
	}
	poll := len(deltas.Unreadable) > 0
	f.feed.update(func(b *model.Builder, now time.Time) {
		for _, delta := range deltas.Deltas {
			e, shown := status.FromDelta(delta)
			switch {
			case !shown:
			case delta.Removed && e.Kind == model.Model:
				err = errModelRemoved
			case delta.Removed:
				f.merger.remove(b, e.Key, now)
			default:
				poll = f.merger.delta(b, e, now) || poll
			}
		}
		if len(deltas.Unreadable) > 0 {
			f.unreadDelta = time.Now()
			f.feed.setNotice("delta", summarise("could not read a change", describeUnreadable(deltas.Unreadable)))
		}
	})
	f.heard = time.Now()
	if poll {
		f.pollSoon()
	}
	return err
}

func describeUnreadable(entities []juju.Unreadable) []string {
	notes := make([]string, len(entities))
	for i, bad := range entities {
		notes[i] = strings.TrimSpace(fmt.Sprintf("%s %s (%s)", bad.Kind, bad.ID, bad.Reason))
	}
	return notes
}

func maxTime(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
