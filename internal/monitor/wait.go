package monitor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Why a wait ended unsettled, apart from its context and a failure of its source.
var (
	// ErrErrorLasted is an error in the model that has outlasted the grace period.
	ErrErrorLasted = errors.New("an error outlasted the grace period")
	// ErrRemoved is a model or namespace that has been removed.
	ErrRemoved = errors.New("there is nothing left to wait for")
)

// WaitOptions adjust Wait.
type WaitOptions struct {
	// Settle is how long the settled rule must hold, and ErrorGrace how long an error may last.
	Settle, ErrorGrace time.Duration
	// Progress, if set, is called when the engine has been updated, at least once a second, with the entities that
	// changed. It may read the engine, and must not block.
	Progress func(changed []model.Key, state diagnose.SettleState)
}

// Wait monitors a source with the given engine until the model has settled, and then returns nil.
// Whatever ends it, the engine is left holding the snapshot that decided, and the source stays open.
func Wait(ctx context.Context, source Source, engine *diagnose.Engine, options WaitOptions) error {
	m := newMonitor(ctx, source, engine, Options{Settle: options.Settle})
	w := waiter{WaitOptions: options, reader: m.NewReader(), failures: failures{since: map[model.Key]time.Time{}}}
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
	reader   *Reader
	failures failures
}

// sleep waits for news, or for the end of the first grace period. It reports false if ctx has ended.
func (w *waiter) sleep(ctx context.Context) bool {
	var graceEnds <-chan time.Time
	if left := w.ErrorGrace - time.Since(w.failures.earliest); left > 0 && len(w.failures.since) > 0 {
		graceEnds = time.After(left)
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
		w.failures.update(v.Engine, v.Changed, v.Now)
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
	case !isCurrent(meta):
		return false, nil // nobody knows that an error has lasted through a stale link
	}
	if key, found := w.failures.lasted(w.ErrorGrace, v.Now); found {
		return true, fmt.Errorf("%w of %s: %s %s", ErrErrorLasted, w.ErrorGrace, key.Kind, key.ID)
	}
	return false, nil
}

func isCurrent(meta *model.Meta) bool {
	if meta.Link.State == model.Bootstrapping {
		return meta.Cluster.State == model.Live
	}
	return meta.Link.State == model.Live
}

// failures holds when a wait first saw each of the entities that are in error now.
type failures struct {
	since map[model.Key]time.Time
	// earliest is no later than any of them, which spares most searches.
	earliest time.Time
}

func (f *failures) update(en *diagnose.Engine, changed []model.Key, now time.Time) {
	for _, key := range changed {
		if !en.Fails(key) {
			delete(f.since, key)
		} else if _, known := f.since[key]; !known {
			f.since[key] = now
		}
	}
}

// lasted finds the oldest failure, if it has lasted for grace.
func (f *failures) lasted(grace time.Duration, now time.Time) (oldest model.Key, found bool) {
	if now.Sub(f.earliest) < grace {
		return model.Key{}, false
	}
	f.earliest = now
	for key, since := range f.since {
		if !found || cmp.Or(since.Compare(f.earliest), key.Compare(oldest)) < 0 {
			oldest, f.earliest, found = key, since, true
		}
	}
	return oldest, found && now.Sub(f.earliest) >= grace
}
