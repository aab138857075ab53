package watch

import (
	"testing"

	"jtop/internal/sim"
	"jtop/model"
)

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
	wantEqual(t, "still removed", snap.Get(unit("ntp/0")) == nil, true)
	wantEqual(t, "still added", snap.Get(model.MachineKey("2")) != nil, true)
	wantEqual(t, "still failed", shows(unit("web/0"), "error")(snap), true)
}

func TestAMalformedEntityIsNotedAndCostsNoOther(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.live(inMode(ModeWait))
		w.m.Garble("web/0", true)
		w.m.SetWorkload("ntp/0", "active", "changed beside it")
		snap := await(t, s, "a notice and the other change", func(snap *model.Snapshot) bool {
			noted := snap.Meta.Unreadable > 0 && hasNotice("web/0")(snap)
			return noted && snap.Get(unit("ntp/0")).Workload.Message == "changed beside it"
		})
		wantEqual(t, "the entity is kept", snap.Get(unit("web/0")) != nil, true)
		waiting := waitForAll(t, s)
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
	const (
		badUnit     = `["unit","change",{"name":"db/0","agent-status":7}]`
		noDelta     = `42`
		goodMachine = `["machine","change",{"id":"9","agent-status":{"current":"pending"}}]`
	)
	w.m.InjectDeltas(badUnit, noDelta, goodMachine)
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
