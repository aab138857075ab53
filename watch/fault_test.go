package watch

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"jtop/internal/action"
	"jtop/internal/clock"
	"jtop/internal/diagnose"
	"jtop/internal/juju"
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

func faults() []fault {
	const ms = time.Millisecond
	return []fault{
		{name: "drop before login", strike: spoil(sim.Fault{Method: "Login", Effect: sim.DropBefore}), blinds: true},
		{name: "drop after login", strike: spoil(sim.Fault{Method: "Login", Effect: sim.DropAfter}), blinds: true},
		{name: "drop in the first batch", strike: spoil(sim.Fault{Method: "Next", Effect: sim.DropAfter, Times: 3}), needsWatcher: true},
		{name: "drop in the status", strike: spoil(sim.Fault{Method: "FullStatus", Effect: sim.DropAfter}), blinds: true},
		{name: "silence", strike: func(w *world) { w.SetSilent(true) }, blinds: true},
		{name: "suspend", strike: func(w *world) { w.SilenceConnections() }},
		{name: "hung Login", strike: spoil(sim.Fault{Method: "Login", Effect: sim.Hang}), blinds: true},
		{name: "hung FullStatus", strike: spoil(sim.Fault{Method: "FullStatus", Effect: sim.Hang}), blinds: true},
		{name: "hung WatchAll", strike: spoil(sim.Fault{Method: "WatchAll", Effect: sim.Hang}), needsWatcher: true},
		{name: "hung Next", strike: spoil(sim.Fault{Method: "Next", Effect: sim.Hang}), needsWatcher: true},
		{name: "hung Ping", strike: spoil(sim.Fault{Method: "Ping", Effect: sim.Hang})},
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
		{name: "refused status", strike: spoil(sim.Fault{Method: "FullStatus", Effect: sim.Refuse, Message: "i/o timeout"}), blinds: true},
		{name: "stopped watcher", strike: func(w *world) { w.m.StopWatchers() }, needsWatcher: true},
		{name: "upgrade that refuses logins", strike: func(w *world) { w.SetMaintenance(sim.RefuseLogins); w.DropConnections() }, blinds: true},
		{name: "upgrade that restricts logins", strike: func(w *world) { w.SetMaintenance(sim.RestrictLogins); w.DropConnections() }},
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
			if link := snap.Meta.Link; link.Reason == "" || link.Since.IsZero() || snap.Len() != known || action.Off(&snap.Meta) == nil {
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
		waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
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
		wantEqual(t, "the picture that passed", asSimulated(waiting.engine.Snapshot()), w.m.Entities())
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

func TestALateReplyDoesNotRollBackDeltas(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	s := w.live(onDemand)
	before := s.Current().Meta.Link.Polled
	late := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Late, Times: 1})
	s.Poll()
	eventually(t, "the reply to be made", func() bool { return late.Hits() > 0 })
	w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	w.m.Remove("ntp/0")
	w.m.AddMachine("2")
	w.m.FailHook("web/0", "start")
	await(t, s, "the deltas", shows(unit("web/0"), "error"))
	late.Lift()
	snap := await(t, s, "the reply", func(snap *model.Snapshot) bool { return snap.Meta.Link.Polled.After(before) })
	wantEqual(t, "removed, added, failed",
		[]bool{snap.Get(unit("ntp/0")) == nil, snap.Get(model.MachineKey("2")) != nil, shows(unit("web/0"), "error")(snap)}, []bool{true, true, true})
}

func TestAMalformedEntityIsNotedAndCostsNoOther(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.live(inMode(ModeWait))
		w.m.Garble("web/0", true)
		w.m.SetWorkload("ntp/0", "active", "changed beside it")
		snap := await(t, s, "a notice and the other change", func(snap *model.Snapshot) bool {
			return snap.Meta.Unreadable > 0 && hasNotice("web/0")(snap) && snap.Get(unit("ntp/0")).Workload.Message == "changed beside it"
		})
		wantEqual(t, "the entity is kept", snap.Get(unit("web/0")) != nil, true)
		waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
		waiting.goesOn()
		w.m.Garble("web/0", false)
		must(t, waiting.result())
		wantEqual(t, "the status's notice", hasNotice("all of the status")(s.Current()), false)
	})
}

func TestAMalformedDeltaDoesNotCostItsBatch(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	s := w.live()
	w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	w.m.InjectDeltas(`["unit","change",{"name":"db/0","agent-status":7}]`, `42`, `["machine","change",{"id":"9","agent-status":{"current":"pending"}}]`)
	snap := await(t, s, "the rest of the batch", shows(model.MachineKey("9"), "pending"))
	wantEqual(t, "a notice", hasNotice("could not read a change")(snap), true)
}

func TestAFailingWatcherFallsBackToPolling(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	s := w.live(func(o *Options) { o.timing.PollWithWatcher = never })
	refusal := w.Inject(sim.Fault{Method: "WatchAll", Effect: sim.Refuse, Message: "shared state watcher was stopped"})
	w.m.StopWatchers()
	await(t, s, "a notice", hasNotice("polling only"))
	w.m.Remove("1")
	w.converge(s)
	refusal.Lift()
	await(t, s, "the notice to go", func(snap *model.Snapshot) bool { return len(snap.Meta.Notices) == 0 })
	wantEqual(t, "logins", w.Count("Login"), 1)
}

func TestARestartWithDifferentStateReplacesIt(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.live(onDemand)
		w.Stop()
		w.m.Clear()
		w.m.Fill(5)
		must(t, w.Restart())
		w.converge(s)
	})
}

func TestUpgrades(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Version: sim.Juju29})
	w.breakThings()
	s := w.live()
	for _, version := range sim.Versions()[1:] {
		w.SetMaintenance(sim.RestrictLogins)
		w.Upgrade(version)
		await(t, s, "the new version", func(snap *model.Snapshot) bool { return snap.Meta.Version == string(version) })
		w.mend()
		eventually(t, "a login that may act", func() bool {
			return s.Act(t.Context(), model.Action{Verb: model.Retry, Target: model.MachineKey("2")}) == nil
		})
		await(t, s, "no notice", func(snap *model.Snapshot) bool { return len(snap.Meta.Notices) == 0 })
	}
	w.converge(s)
}

func TestFailOver(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Nodes: 3})
	w.m.SetWorkload("db/0", "waiting", "for a peer")
	s := w.live(inMode(ModeWait))
	waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
	for survivor := range 3 {
		w.Stop()
		must(t, w.StartNode(survivor))
		w.m.AddMachine(strings.Repeat("2", survivor+1))
		w.m.StartMachine(strings.Repeat("2", survivor+1))
		w.converge(s)
	}
	w.m.StartUnit("db/0", "ready")
	must(t, waiting.result())
}

func TestRejectedCredentialsWaitForTheStoreToChange(t *testing.T) {
	t.Parallel()
	for name, method := range map[string]sim.LoginMethod{"password": sim.Password, "macaroon": sim.LocalMacaroon, "token": sim.SessionToken} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{Login: method})
			w.m.SetWorkload("db/0", "waiting", "for a peer")
			s := w.live()
			waiting := startWait(t, w.live(inMode(ModeWait)), diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
			w.ChangeCredentials()
			w.DropConnections()
			wantIs(t, waiting.result(), juju.ErrRejected)
			snap := await(t, s, "a rejection", staleBecause("when the stored login changes"))
			wantEqual(t, "a planned attempt", snap.Meta.Link.NextAttempt.IsZero(), true)

			calls := w.Count("")
			clock.Sleep(t.Context(), 5*quick().LastRetry) // only time can show that nothing is tried
			wantEqual(t, "calls since", w.Count("")-calls, 0)
			must(t, w.WriteStore(w.store))
			w.converge(s)
		})
	}
}

func TestARemovedModelIsGoneAndKeepsItsLastPicture(t *testing.T) {
	t.Parallel()
	for reason, remove := range map[string]func(*world){
		"no longer exists": func(w *world) { w.m.Destroy() },
		"migrated":         func(w *world) { w.m.Migrate(newWorld(w.t, sim.Options{Name: "other"}).Controller) },
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
				w.m.SetWorkload("db/0", "waiting", "for a peer")
				s := w.live()
				waiting := startWait(t, w.live(inMode(ModeWait)), diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
				remove(w)
				wantIs(t, waiting.result(), ErrRemoved)
				snap := await(t, s, "the end", linkIs(model.Gone))
				if !strings.Contains(snap.Meta.Link.Reason, reason) || snap.Len() == 0 {
					t.Fatalf("%d entities, with the link %+v", snap.Len(), snap.Meta.Link)
				}
				wantError(t, s.Logs(testContext(t), unit("db/0"), func(model.LogLine) {}), reason)
				w.wantNoConnections()
			})
		})
	}
}
