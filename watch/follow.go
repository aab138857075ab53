package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/model"
)

// follower keeps the model current over one backend, until that fails. All its fields belong to run's goroutine.
type follower struct {
	*jujuSource
	backend backend
	merger  merger
	pacer   pacer
	tasks   sync.WaitGroup

	watching  bool
	live      bool      // a full status has been applied
	requested time.Time // when the outstanding full status was asked for; zero if there is none
	overdue   bool
	// unreadDelta is when a delta last could not be read.
	unreadDelta time.Time

	replies chan reply
	batches chan batch
	rounds  chan struct{}
}

type reply struct {
	reading
	err error
}

func (s *jujuSource) follow(ctx context.Context, b backend) error {
	f := &follower{jujuSource: s, backend: b, replies: make(chan reply, 1), batches: make(chan batch), rounds: make(chan struct{}, 1)}
	ctx, cancel := context.WithCancel(ctx)
	defer f.tasks.Wait()
	defer cancel()

	f.pacer.want(time.Now())
	s.feed.notice("watcher", "")
	if watch := b.watcher(); watch != nil && s.mode != ModeOnce {
		// A status taken after the baseline leaves no gap for a change to fall into.
		f.pacer.wanted = time.Now().Add(s.timing.baseline)
		f.spawn(func() { s.subscribe(ctx, watch, f.batches) })
	}
	f.spawn(func() { s.backdate(ctx, b, f.rounds) })
	return f.run(ctx)
}

func (f *follower) spawn(task func()) {
	f.tasks.Go(func() {
		defer f.feed.catchPanic()
		task()
	})
}

func (f *follower) run(ctx context.Context) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		timer.Reset(time.Until(f.nextDeadline()))
		batches := f.batches
		if f.watching && !f.live {
			batches = nil // deltas wait for the picture that they change, and for the controller's clock
		}
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-f.backend.broken():
			return f.backend.cause()
		case err = <-f.redial:
		case <-f.pollNow:
			f.pacer.want(time.Now())
		case b := <-batches:
			err = f.applyBatch(b)
		case r := <-f.replies:
			err = f.applyReply(r)
		case <-timer.C:
			err = f.onDeadline(ctx)
		}
		if err != nil {
			return err
		}
	}
}

func (f *follower) nextDeadline() time.Time {
	switch {
	case f.mode == ModeOnce && (f.live || !f.requested.IsZero()):
		return time.Now().Add(time.Duration(math.MaxInt64)) // one status, for as long as the caller waits
	case f.requested.IsZero():
		period := f.timing.lonePoll
		if f.watching {
			period = f.timing.watchedPoll
		}
		return f.pacer.due(cmp.Or(f.interval, period))
	case f.live && !f.watching && !f.overdue:
		return f.requested.Add(f.timing.overdue)
	}
	return f.requested.Add(f.timing.hung)
}

func (f *follower) onDeadline(ctx context.Context) error {
	if f.requested.IsZero() {
		f.requested, f.pacer.wanted = time.Now(), time.Time{}
		f.merger.requested()
		f.spawn(func() {
			r, err := f.backend.status(ctx)
			f.replies <- reply{r, err}
		})
		return nil
	}
	waited := time.Since(f.requested)
	silence := errors.New("the full status has not been answered for " + diagnose.FormatDuration(waited))
	if waited >= f.timing.hung {
		return silence
	}
	f.overdue = true
	f.markDown(model.Stale, silence, 0)
	return nil
}

func (f *follower) applyReply(r reply) error {
	if _, answered := errors.AsType[*juju.APIError](r.err); answered {
		if errors.Is(r.err, juju.ErrModelGone) {
			return errModelRemoved
		}
		f.rested = time.Now().Add(restFactor * time.Since(f.requested))
	}
	if r.err != nil {
		return r.err
	}
	requested := f.requested
	f.requested, f.overdue, f.live = time.Time{}, false, true
	f.pacer.finished, f.pacer.took = r.received, r.received.Sub(requested)
	f.heard = r.received
	f.feed.update(func(b *model.Builder, _ time.Time) {
		meta := &b.Meta
		meta.Skew = skew(meta.Skew, requested, r.reading)
		meta.ActionsOff = ""
		f.backend.describe(meta)
		meta.Type, meta.Cloud, meta.Version = r.meta.Type, r.meta.Cloud, r.meta.Version
		meta.Unreadable, meta.Steps = len(r.unreadable), nil
		meta.ActionsOff = cmp.Or(f.options.ReadOnly(meta.Controller), meta.ActionsOff)

		if f.merger.full(b, r.entities, r.unreadable, meta.Clock(time.Now())) {
			f.pollSoon()
		}
		meta.Link = model.Link{State: model.Live, Polled: meta.Clock(requested)}
		f.feed.setNotice("status", summarise("could not read all of the status", r.notes))
		if time.Since(f.unreadDelta) > time.Minute {
			f.feed.setNotice("delta", "")
		}
	})
	f.wentLive(r.meta.Type)
	select {
	case f.rounds <- struct{}{}:
	default:
	}
	return nil
}

// pollSoon brings the next full status forward, because deltas cannot tell what an entity shows.
func (f *follower) pollSoon() {
	f.pacer.want(maxTime(time.Now(), f.pacer.finished.Add(f.timing.pollGap)))
}

// skew keeps the offset of the controller's clock unless a reading contradicts it, so that timers do not jitter.
func skew(current time.Duration, requested time.Time, r reading) time.Duration {
	const tolerance = 1500 * time.Millisecond // the juju command gives whole seconds
	if r.controllerTime.IsZero() {
		return current
	}
	least, most := r.controllerTime.Sub(r.received.Round(0)), r.controllerTime.Sub(requested.Round(0))
	if least-tolerance <= current && current <= most+tolerance {
		return current
	}
	return least + (most-least)/2
}

func summarise(what string, notes []string) string {
	switch len(notes) {
	case 0:
		return ""
	case 1:
		return what + ": " + notes[0]
	}
	return fmt.Sprintf("%s: %s (and %d more)", what, notes[0], len(notes)-1)
}
