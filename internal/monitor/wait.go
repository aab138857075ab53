package monitor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/model"
)

// Why a wait ended unsettled, apart from its context and a failure of its source.
var (
	// ErrErrorLasted is an error in the model that has outlasted the grace period.
	ErrErrorLasted = errors.New("an error outlasted the grace period")
	// ErrBlockedLasted is a unit that has been blocked for longer than its grace period.
	ErrBlockedLasted = errors.New("a blocked unit outlasted the grace period")
	// ErrRemoved is a model or namespace that has been removed.
	ErrRemoved = errors.New("there is nothing left to wait for")
)

// WaitOptions adjust Wait.
type WaitOptions struct {
	// Settle is how long the settled rule must hold, and ErrorGrace how long an error may last.
	Settle, ErrorGrace time.Duration
	// BlockedGrace, unless it is zero, is how long a unit may be blocked.
	BlockedGrace time.Duration
	// Summary, if set, is given the progress of the deploy when the wait ends.
	Summary *progress.Summary
	// Progress, if set, is called when the engine has been updated, at least once a second, with the entities that
	// changed. It may read the engine, and must not block.
	Progress func(changed []model.Key, state diagnose.SettleState)
}

// Wait monitors a source with the given engine until the model has settled, and then returns nil.
// Whatever ends it, the engine is left holding the snapshot that decided, and the source stays open.
func Wait(ctx context.Context, source Source, engine *diagnose.Engine, options WaitOptions) error {
	m := newMonitor(ctx, source, engine, Options{Settle: options.Settle})
	w := waiter{WaitOptions: options, reader: m.NewReader()}
	w.graces = append(w.graces, newGrace(options.ErrorGrace, engine.Fails, ErrErrorLasted))
	if options.BlockedGrace > 0 {
		w.graces = append(w.graces, newGrace(options.BlockedGrace, engine.IsBlockedUnit, ErrBlockedLasted))
	}
	if options.Summary != nil {
		defer func() { *options.Summary = m.progress.Summary(engine) }() // once the monitor has stopped
	}
	m.start()
	defer m.Stop()
	for w.sleep(ctx) {
		if ended, err := w.look(); ended {
			return err
		}
	}

	// The newest snapshot may not have reached the engine, and the report should be of that one.
	m.Stop()
	if snapshot, err := source.Next(ctx, nil); err == nil {
		m.step(snapshot)
	}
	if ended, err := w.look(); ended {
		return err
	}
	return context.Cause(ctx)
}

// waiter is the reader that decides when a wait is over.
type waiter struct {
	WaitOptions
	reader *Reader
	graces []*grace
}

// sleep waits for news, or for the end of the first grace period. It reports false if ctx has ended.
func (w *waiter) sleep(ctx context.Context) bool {
	var graceEnds <-chan time.Time
	var soonest time.Duration
	for _, g := range w.graces {
		if left := g.left(time.Now()); left > 0 && (soonest == 0 || left < soonest) {
			soonest, graceEnds = left, time.After(left)
		}
	}
	select {
	case <-w.reader.wake:
	case <-graceEnds:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func (w *waiter) look() (ended bool, err error) {
	w.reader.Read(func(v *View) {
		for _, g := range w.graces {
			g.update(v.Changed, v.Now)
		}
		if w.Progress != nil {
			w.Progress(v.Changed, v.Settle)
		}
		ended, err = w.verdict(v)
		if ended {
			v.monitor.frozen = true // or the report could be of a later snapshot than the verdict
		}
	})
	return ended, err
}

func (w *waiter) verdict(v *View) (ended bool, err error) {
	meta := &v.Engine.Snapshot().Meta
	switch {
	case meta.Link.State == model.Gone:
		return true, fmt.Errorf("%w: %s", ErrRemoved, meta.Link.Reason)
	case v.Err != nil:
		return true, v.Err
	case v.Settle.Confirmed:
		return true, nil
	case !progress.IsCurrent(meta):
		return false, nil // nobody knows that an error has lasted through a stale link
	}
	for _, g := range w.graces {
		if key, found := g.lasted(v.Now); found {
			return true, fmt.Errorf("%w of %s: %s %s", g.err, g.period, key.Kind, key.ID)
		}
	}
	return false, nil
}
