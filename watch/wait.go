package watch

import (
	"context"
	"errors"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/watch/internal/evidence"
)

// Why a wait ended unsettled, apart from its context and a failure to connect.
var (
	// ErrErrorLasted is an error in the model that has outlasted the grace period.
	ErrErrorLasted = monitor.ErrErrorLasted
	// ErrBlockedLasted is a unit that has been blocked for longer than its grace period.
	ErrBlockedLasted = monitor.ErrBlockedLasted
	// ErrRemoved is a model or namespace that has been removed.
	ErrRemoved = monitor.ErrRemoved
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

// Wait feeds an engine until the model has settled, and then returns nil. Whatever ends it, the engine is left
// holding the last snapshot. When a grace period ends it, it first waits a moment for evidence, and adds that.
func (s *Session) Wait(ctx context.Context, en *diagnose.Engine, options WaitOptions) error {
	err := monitor.Wait(ctx, s, en, monitor.WaitOptions(options))
	if errors.Is(err, ErrErrorLasted) || errors.Is(err, ErrBlockedLasted) {
		s.gather(ctx)
		en.Update(evidence.AddTo(en.Snapshot(), s.Current()), time.Now())
	}
	return err
}
