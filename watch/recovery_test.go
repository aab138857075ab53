package watch

import (
	"errors"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/model"
)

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
	waiting := waitForAll(t, s)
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

func TestARemovedModelIsGoneAndKeepsItsLastSnapshot(t *testing.T) {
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
				waiting := waitForAll(t, w.live(inMode(ModeWait)))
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

func TestARemovalThatCannotBeCheckedIsNotCalledADestruction(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	s := w.live(onDemand)
	w.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})
	w.m.Destroy()
	link := await(t, s, "the end", linkIs(model.Gone)).Meta.Link
	wantError(t, errors.New(link.Reason), "destroyed or migrated")
}

func TestAControllerThatAnswersOnlyPingsIsStale(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		s := w.live(inMode(ModeWait), func(o *Options) { o.timing.Overdue = 50 * time.Millisecond })
		hang := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
		eventually(t, "a request", func() bool { return hang.Hits() > 0 })
		await(t, s, "a stale link", staleBecause("has not been answered"))
		waiting := waitForAll(t, s)
		w.m.SetWorkload("db/0", "active", "the watcher still runs")
		waiting.goesOn()
		wantEqual(t, "the link", s.Current().Meta.Link.State, model.Stale)
		hang.Lift()
		must(t, waiting.result())
		wantEqual(t, "logins", w.Count("Login"), 1)
	})
}
