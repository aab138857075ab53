package watch

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/sim"
	"jtop/model"
)

const settle = 40 * time.Millisecond

// waiter is a Wait under way. Its engine may be read once result has returned.
type waiter struct {
	t       *testing.T
	engine  *diagnose.Engine
	result  func() error
	ended   atomic.Bool
	holding atomic.Bool
	updated atomic.Pointer[time.Time]
}

func startWait(t *testing.T, s *Session, goal diagnose.Goal, options WaitOptions) *waiter {
	w := &waiter{t: t, engine: diagnose.NewEngine(diagnose.Options{Goal: goal})}
	w.updated.Store(&time.Time{})
	options.Progress = func(_ []model.Key, state diagnose.SettleState) {
		w.holding.Store(state.Holding)
		w.updated.Store(new(time.Now()))
	}
	w.result, _ = background(t, func(ctx context.Context) error {
		defer w.ended.Store(true)
		return s.Wait(ctx, w.engine, options)
	})
	return w
}

// waitForAll waits for the whole model, and bears with any error.
func waitForAll(t *testing.T, s *Session) *waiter {
	return startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
}

// goesOn checks that the wait is still at work after several settling periods.
func (w *waiter) goesOn() {
	w.t.Helper()
	until := time.Now().Add(5 * settle)
	eventually(w.t, "the wait to look again", func() bool { return w.ended.Load() || w.updated.Load().After(until) })
	if w.ended.Load() {
		w.t.Fatalf("the wait ended with %v", w.result())
	}
}

func expired(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	t.Cleanup(cancel)
	return ctx
}

func TestWaitIsConfirmedByAStatusAfterTheSettlingPeriod(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		began := time.Now()
		must(t, startWait(t, w.open(inMode(ModeWait), onDemand), diagnose.Goal{}, WaitOptions{Settle: settle}).result())
		polls := w.Calls("FullStatus")
		if len(polls) != 2 || polls[1].Time.Sub(began) < settle {
			t.Fatalf("%d polls, the last after %s", len(polls), polls[len(polls)-1].Time.Sub(began))
		}
	})
}

func TestWaitGoesOnUntilTheObstacleIsGone(t *testing.T) {
	t.Parallel()
	deploy := func(m *sim.Model) { m.AddUnit("cache/0", "0"); m.StartUnit("cache/0", "ready") }
	for name, c := range map[string]struct {
		goal        diagnose.Goal
		spoil, mend func(*sim.Model)
	}{
		"an empty model":      {spoil: (*sim.Model).Clear, mend: func(m *sim.Model) { m.Fill(1) }},
		"a missing named app": {goal: diagnose.Goal{Apps: []string{"cache"}}, spoil: func(*sim.Model) {}, mend: deploy},
		"a lost agent": {
			spoil: func(m *sim.Model) { m.Disconnect("0") },
			mend:  func(m *sim.Model) { m.Reconnect("0") },
		},
		"an error in grace": {
			spoil: func(m *sim.Model) { m.Ago(2*never).FailHook("db/0", "start") },
			mend:  func(m *sim.Model) { m.FinishHook("db/0") },
		},
		"a dying unit": {
			spoil: func(m *sim.Model) { m.SetDying("web/0") },
			mend:  func(m *sim.Model) { m.Remove("web/0") },
		},
		"another app, blocked": {
			goal: diagnose.Goal{AllowBlocked: []string{"db"}},
			spoil: func(m *sim.Model) {
				m.SetWorkload("db/0", "blocked", "sealed")
				m.SetWorkload("web/0", "blocked", "no db")
			},
			mend: func(m *sim.Model) { m.StartUnit("web/0", "ready") },
		},
		"trouble that is not ignored": {
			goal: diagnose.Goal{Ignore: []string{"1", "ntp"}},
			spoil: func(m *sim.Model) {
				m.Disconnect("1/lxd/0")
				m.FailHook("ntp/0", "start")
				m.RunHook("db/0", "start")
			},
			mend: func(m *sim.Model) { m.FinishHook("db/0") },
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
				c.spoil(w.m)
				waiting := startWait(t, w.live(inMode(ModeWait)), c.goal, WaitOptions{Settle: settle, ErrorGrace: never})
				waiting.goesOn()
				c.mend(w.m)
				must(t, waiting.result())
			})
		})
	}
}

func TestWaitNeverPassesOnStaleData(t *testing.T) {
	t.Parallel()
	for name, cut := range map[string]func(*world){
		"noticed": func(w *world) {
			w.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})
			w.DropConnections()
		},
		"not yet noticed": func(w *world) { w.SetSilent(true) },
		"no full status":  func(w *world) { w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang}) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
				s := w.live(inMode(ModeWait))
				cut(w)
				waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle})
				waiting.goesOn()
				w.mend()
				must(t, waiting.result())
			})
		})
	}
}

// Every full status here finds the unit idle, but a whole hook has run since the one before.
func TestWaitNeverPassesBetweenTwoHooks(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.live(inMode(ModeWait), onDemand)
		hold := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang, Times: 1})
		waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle})
		for range 3 {
			eventually(t, "the confirming poll", func() bool { return hold.Hits() > 0 || waiting.ended.Load() })
			wantEqual(t, "the wait has ended", waiting.ended.Load(), false)
			w.m.RunHook("db/0", "db-relation-changed")
			w.m.FinishHook("db/0")
			held := hold
			hold = w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang, Times: 1})
			held.Lift()
		}
		eventually(t, "the last poll", func() bool { return hold.Hits() > 0 })
		hold.Lift()
		must(t, waiting.result())
	})
}

func TestWaitGivesUpOnAnErrorAfterItsGrace(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		const grace = 300 * time.Millisecond
		w.failFor("db/0", time.Hour)
		s := w.live(inMode(ModeWait))
		began := time.Now()
		waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: grace})
		eventually(t, "the wait to end, through retries", func() bool {
			w.m.RunHook("db/0", "config-changed")
			w.converge(s)
			w.m.FailHook("db/0", "config-changed")
			w.converge(s)
			return waiting.ended.Load()
		})
		wantIs(t, waiting.result(), ErrErrorLasted)
		wantError(t, waiting.result(), "unit db/0")
		wantEqual(t, "the grace was given in full", time.Since(began) >= grace, true)
	})
}

func TestWaitRedialsFromTheStart(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})
	s := w.open(inMode(ModeWait))
	waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle})
	eventually(t, "three attempts", func() bool { return w.Count("Login") > 2 })
	if link := s.Current().Meta.Link; s.Reached() || link.State != model.Connecting || link.Reason == "" {
		t.Fatalf("reached: %t, with the link %+v", s.Reached(), link)
	}
	w.mend()
	must(t, waiting.result())
	wantEqual(t, "reached", s.Reached(), true)
}
