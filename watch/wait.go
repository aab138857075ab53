package watch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Why a wait ended unsettled, apart from its context and a failure to connect.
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
	// Progress, if set, is called after each update of the engine, with the entities that changed.
	Progress func(changed []model.Key, state diagnose.SettleState)
}

// waitTick is how often a wait looks at the clock.
const waitTick = 100 * time.Millisecond

// Wait feeds an engine until the model has settled, and then returns nil. Whatever ends it, the engine is left
// holding the last picture.
func (s *Session) Wait(ctx context.Context, en *diagnose.Engine, options WaitOptions) error {
	settling := diagnose.Settling{Period: options.Settle}
	failing := failures{since: map[model.Key]time.Time{}}
	var snap *model.Snapshot
	for {
		tick, cancel := context.WithTimeout(ctx, waitTick)
		next, err := s.feed.next(tick, snap)
		ticked := err != nil && errors.Is(err, tick.Err())
		cancel()
		if snap = next; err != nil {
			snap = s.feed.current()
		}
		now := time.Now()
		changed := en.Update(snap, now)
		state := settling.Observe(en)
		failing.update(en, changed, now)
		if options.Progress != nil {
			options.Progress(changed, state)
		}
		if state.Poll {
			s.Poll()
		}
		switch link := snap.Meta.Link; {
		case link.State == model.Gone:
			return fmt.Errorf("%w: %s", ErrRemoved, link.Reason)
		case err != nil && !ticked:
			return err
		case state.Confirmed:
			return nil
		case link.State == model.Live || link.State == model.Bootstrapping && snap.Meta.Cluster.State == model.Live:
			if key, found := failing.olderThan(now.Add(-options.ErrorGrace)); found {
				return fmt.Errorf("%w of %s: %s %s", ErrErrorLasted, options.ErrorGrace, key.Kind, key.ID)
			}
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
}

// Reached reports whether the session has ever logged in, or listed its namespace.
func (s *Session) Reached() bool { return s.reached.isOpen() }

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

func (f *failures) olderThan(limit time.Time) (oldest model.Key, found bool) {
	if f.earliest.After(limit) {
		return model.Key{}, false
	}
	f.earliest = time.Now()
	for key, since := range f.since {
		if since.Before(f.earliest) || since.Equal(f.earliest) && key.Compare(oldest) < 0 {
			oldest, f.earliest = key, since
		}
	}
	return oldest, !oldest.IsZero() && !f.earliest.After(limit)
}
