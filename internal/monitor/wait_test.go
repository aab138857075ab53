package monitor

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

func TestWaitEndsAtTheMomentThatItsRuleSays(t *testing.T) {
	const grace, timeout = 2300 * time.Millisecond, time.Minute
	failHook := func(s *source) { s.set("db/0", "idle", hookFailed) }
	for name, c := range map[string]struct {
		play  func(*source)
		after time.Duration
		err   error
	}{
		"settled": {func(*source) {}, settlePeriod, nil},
		"a hook starts the period again": {func(s *source) {
			time.Sleep(time.Second)
			s.set("db/0", "idle", "active")
		}, time.Second + settlePeriod, nil},
		"an error": {failHook, grace, ErrErrorLasted},
		"an error that comes back gets a new grace": {func(s *source) {
			failHook(s)
			time.Sleep(time.Second)
			s.set("db/0", "idle", "active")
			time.Sleep(time.Second)
			failHook(s)
		}, 2*time.Second + grace, ErrErrorLasted},
		"an error on a stale link": {func(s *source) {
			failHook(s)
			s.setLink(model.Stale)
		}, timeout, context.DeadlineExceeded},
		"removed": {func(s *source) { s.setLink(model.Gone) }, 0, ErrRemoved},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s, began := newSource(1), time.Now()
				go c.play(s)
				ctx, cancel := context.WithTimeout(t.Context(), timeout)
				defer cancel()
				engine := diagnose.NewEngine(diagnose.Options{})
				err := Wait(ctx, s, engine, WaitOptions{Settle: settlePeriod, ErrorGrace: grace})
				if !errors.Is(err, c.err) || time.Since(began) != c.after {
					t.Errorf("it ended after %s with %v", time.Since(began), err)
				}
			})
		})
	}
}

func TestWaitLeavesTheEngineWithTheSnapshotThatDecided(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, engine := newSource(1), diagnose.NewEngine(diagnose.Options{})
		failAsItEnds := func(_ []model.Key, state diagnose.SettleState) {
			if state.Confirmed {
				s.set("db/0", "idle", hookFailed)
			}
		}
		if err := Wait(t.Context(), s, engine, WaitOptions{Progress: failAsItEnds}); err != nil || !engine.Settled() {
			t.Errorf("got %v, and the engine is settled: %t", err, engine.Settled())
		}

		ended, cancel := context.WithCancel(t.Context())
		cancel()
		err := Wait(ended, s, engine, WaitOptions{ErrorGrace: time.Hour})
		if !errors.Is(err, context.Canceled) || engine.ProblemCount() != 1 {
			t.Errorf("got %v, with %d problems", err, engine.ProblemCount())
		}
	})
}
