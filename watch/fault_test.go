package watch

import (
	"context"
	"errors"
	"testing"
	"time"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/internal/sim"
	"jtop/model"
)

// fault is something that goes wrong with a controller. strike returns once it has been felt.
type fault struct {
	name   string
	strike func(w *world)
	// blinds says that no full status gets through until it is mended, and needsWatcher that 4.0 cannot have it.
	blinds, needsWatcher bool
}

// spoil makes a new connection meet a fault.
func spoil(f sim.Fault) func(*world) {
	return func(w *world) {
		injection := w.Inject(f)
		w.DropConnections()
		eventually(w.t, "the fault to strike", func() bool { return injection.Hits() > 0 })
	}
}

// hangPings holds up the polls until a ping has hung, since only a silent link is pinged.
func hangPings(w *world) {
	polls := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	defer polls.Lift()
	spoil(sim.Fault{Method: "Ping", Effect: sim.Hang})(w)
}

func faults() []fault {
	const ms = time.Millisecond
	dropBatches := sim.Fault{Method: "Next", Effect: sim.DropAfter, Times: 3}
	refuseStatus := sim.Fault{Method: "FullStatus", Effect: sim.Refuse, Message: "i/o timeout"}
	refuseLogins := func(w *world) { w.SetMaintenance(sim.RefuseLogins); w.DropConnections() }
	restrictLogins := func(w *world) { w.SetMaintenance(sim.RestrictLogins); w.DropConnections() }
	return []fault{
		{name: "drop before login", strike: spoil(sim.Fault{Method: "Login", Effect: sim.DropBefore}), blinds: true},
		{name: "drop after login", strike: spoil(sim.Fault{Method: "Login", Effect: sim.DropAfter}), blinds: true},
		{name: "drop in the first batch", strike: spoil(dropBatches), needsWatcher: true},
		{name: "drop in the status", strike: spoil(sim.Fault{Method: "FullStatus", Effect: sim.DropAfter}), blinds: true},
		{name: "silence", strike: func(w *world) { w.SetSilent(true) }, blinds: true},
		{name: "suspend", strike: func(w *world) { w.SilenceConnections() }},
		{name: "hung Login", strike: spoil(sim.Fault{Method: "Login", Effect: sim.Hang}), blinds: true},
		{name: "hung FullStatus", strike: spoil(sim.Fault{Method: "FullStatus", Effect: sim.Hang}), blinds: true},
		{name: "hung WatchAll", strike: spoil(sim.Fault{Method: "WatchAll", Effect: sim.Hang}), needsWatcher: true},
		{name: "hung Next", strike: spoil(sim.Fault{Method: "Next", Effect: sim.Hang}), needsWatcher: true},
		{name: "hung Ping", strike: hangPings},
		{name: "hung StatusHistory", strike: func(w *world) {
			w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.Hang})
			w.DropConnections()
		}},
		{name: "hung Stop", needsWatcher: true, strike: func(w *world) {
			hang := w.Inject(sim.Fault{Method: "Stop", Effect: sim.Hang})
			eventually(w.t, "a Stop", func() bool { w.m.StopWatchers(); return hang.Hits() > 0 })
		}},
		{name: "slow link", strike: func(w *world) { w.Throttle(200_000) }},
		{name: "late and out of order", strike: spoil(sim.Fault{Effect: sim.Late, Delay: ms, Jitter: 30 * ms})},
		{name: "garbage for a login", strike: spoil(sim.Fault{Method: "Login", Effect: sim.Garbage}), blinds: true},
		{name: "garbage for a status", strike: spoil(sim.Fault{Method: "FullStatus", Effect: sim.Garbage}), blinds: true},
		{name: "misshapen status", strike: spoil(sim.Fault{Method: "FullStatus", Effect: sim.Misshapen}), blinds: true},
		{name: "misshapen batch", strike: spoil(sim.Fault{Method: "Next", Effect: sim.Misshapen}), needsWatcher: true},
		{name: "refused status", strike: spoil(refuseStatus), blinds: true},
		{name: "stopped watcher", strike: func(w *world) { w.m.StopWatchers() }, needsWatcher: true},
		{name: "upgrade that refuses logins", strike: refuseLogins, blinds: true},
		{name: "upgrade that restricts logins", strike: restrictLogins},
		{name: "restart", strike: func(w *world) { must(w.t, w.Restart()) }},
	}
}

func (w *world) mend() {
	w.Heal()
	w.SetMaintenance(sim.NoMaintenance)
}

func forFaults(t *testing.T, test func(*testing.T, *world, fault)) {
	t.Helper()
	for _, f := range faults() {
		versions := withAndWithoutWatcher()
		if f.needsWatcher {
			versions = versions[:1]
		}
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			forVersions(t, versions, func(t *testing.T, w *world) { test(t, w, f) })
		})
	}
}

func (w *world) wantNoConnections() {
	w.t.Helper()
	w.mend()
	eventually(w.t, "every connection to close", func() bool { return w.Connections()[0] == 0 })
}

func TestEachFaultEndsInTheRightStateOrATruthfulStale(t *testing.T) {
	t.Parallel()
	forFaults(t, func(t *testing.T, w *world, f fault) {
		w.failFor("ntp/0", time.Hour)
		s := w.live(impatient)
		known := s.Current().Len()
		f.strike(w)
		if f.blinds {
			snap := await(t, s, "a stale link with a next attempt", func(snap *model.Snapshot) bool {
				return snap.Meta.Link.State == model.Stale && !snap.Meta.Link.NextAttempt.IsZero()
			})
			link := snap.Meta.Link
			explained := link.Reason != "" && !link.Since.IsZero()
			if !explained || snap.Len() != known || action.Off(&snap.Meta) == nil {
				t.Fatalf("%d of %d entities, with the link %+v", snap.Len(), known, link)
			}
		}
		w.m.Remove("1")
		w.m.AddUnit("cache/0", "0")
		w.m.Disconnect("db/0")
		if f.blinds {
			w.mend()
		}
		w.converge(s)
		must(t, s.Close())
		w.wantNoConnections()
	})
}

func TestWaitUnderEachFault(t *testing.T) {
	t.Parallel()
	forFaults(t, func(t *testing.T, w *world, f fault) {
		w.m.SetWorkload("db/0", "waiting", "for a peer")
		s := w.live(inMode(ModeWait), impatient)
		waiting := waitForAll(t, s)
		f.strike(w)
		if f.blinds {
			await(t, s, "a stale link", linkIs(model.Stale))
		}
		waiting.goesOn()
		w.m.StartUnit("db/0", "ready")
		if f.blinds {
			w.mend()
		}
		w.SetMaintenance(sim.NoMaintenance) // until then each new login restarts the settling period
		must(t, waiting.result())
		wantEqual(t, "the snapshot that passed", asSimulated(waiting.engine.Snapshot()), w.m.Entities())
	})
}

// No other timeout is set here, so anything that Wait or Close waited for would hold them for an hour.
func TestWaitEndsAtItsDeadlineUnderEachFault(t *testing.T) {
	t.Parallel()
	forFaults(t, func(t *testing.T, w *world, f fault) {
		w.m.SetWorkload("db/0", "waiting", "for a peer")
		s := w.live(inMode(ModeWait))
		f.strike(w)
		timedOut := errors.New("timed out")
		ctx, cancel := context.WithTimeoutCause(t.Context(), 3*settle, timedOut)
		defer cancel()
		en := diagnose.NewEngine(diagnose.Options{})
		wantIs(t, s.Wait(ctx, en, WaitOptions{Settle: settle, ErrorGrace: never}), timedOut)
		must(t, s.Close())
		deadline, _ := ctx.Deadline()
		late := time.Since(deadline)
		if t.Log("ended", late, "after the deadline"); late > patience/6 {
			t.Fatal("that is too late")
		}
		wantEqual(t, "what was not settled", en.Obstacles(1)[0].Key, unit("db/0"))
		w.wantNoConnections()
	})
}
