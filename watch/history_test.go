package watch

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/model"
)

// wantAge allows for the time that the test itself takes.
func wantAge(t *testing.T, snap *model.Snapshot, key model.Key, want time.Duration, atLeast bool) {
	t.Helper()
	age := diagnosed(snap).Age(key)
	near := age.Duration >= want-2*time.Second && age.Duration <= want+2*patience
	if !age.Known || age.AtLeast != atLeast || !near {
		t.Fatalf("the age of %s is %q, want %s (a minimum: %t)", key.ID, age, want, atLeast)
	}
}

// failFor has a hook fail through Juju's own retries, each of which renews the status's time.
func (w *world) failFor(name string, d time.Duration) {
	for ; d > 0; d -= 5 * time.Minute {
		w.m.Ago(d).RunHook(name, "config-changed")
		w.m.Ago(d-time.Second).FailHook(name, "config-changed")
	}
}

func isDated(key model.Key) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { e := snap.Get(key); return e != nil && !e.Timer.AtLeast }
}

func TestAgesComeFromHistoryAndTheControllersClock(t *testing.T) {
	t.Parallel()
	for _, skew := range []time.Duration{0, 3 * time.Hour, -3 * time.Hour} {
		t.Run(fmt.Sprint("skew ", skew), func(t *testing.T) {
			t.Parallel()
			forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
				w.SetSkew(skew)
				w.failFor("db/0", time.Hour)
				w.failFor("ntp/0", 6*time.Hour) // more than a short history holds
				w.m.Disconnect("web/0")
				snap, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
				must(t, err)
				wantAge(t, snap, unit("db/0"), time.Hour, false)
				wantAge(t, snap, unit("ntp/0"), 6*time.Hour, false)
				wantAge(t, snap, unit("web/0"), 0, true)
				wantEqual(t, "calls for one report", []int{w.Count("FullStatus"), w.Count("WatchAll")}, []int{1, 0})
			})
		})
	}
}

func TestAnAgeWithNoHistoryIsAMinimum(t *testing.T) {
	t.Parallel()
	for name, effect := range map[string]sim.Effect{"refused": sim.Refuse, "hung": sim.Hang} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{})
			w.failFor("db/0", time.Hour)
			w.Inject(sim.Fault{Method: "StatusHistory", Effect: effect, Message: "no"})
			s := w.open(inMode(ModeOnce), func(o *Options) { o.timing.Gather = 100 * time.Millisecond })
			snap, err := s.Whole(testContext(t))
			must(t, err)
			wantAge(t, snap, unit("db/0"), 5*time.Minute, true)
		})
	}
}

func TestHistoryLostInADropIsAskedForAgain(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.failFor("db/0", time.Hour)
	w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.DropBefore, Times: 3})
	wantAge(t, await(t, w.open(), "an exact age", isDated(unit("db/0"))), unit("db/0"), time.Hour, false)
}

func TestTimersSurviveRetriesAndReconnects(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		w.failFor("db/0", time.Hour)
		w.m.Disconnect("web/0")
		s := w.live()
		before := await(t, s, "an exact age", isDated(unit("db/0")))
		w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.Refuse, Message: "pruned"})

		w.m.RunHook("db/0", "config-changed")
		wantEqual(t, "the health during a retry", diagnosed(w.converge(s)).Fails(unit("db/0")), true)
		w.Stop()
		stale := await(t, s, "a stale link", linkIs(model.Stale))
		wantEqual(t, "entities kept", stale.Len(), before.Len())
		w.m.FailHook("db/0", "config-changed")
		w.m.SetWorkload("ntp/0", "blocked", "no peers")
		must(t, w.Restart())

		after := w.converge(s)
		wantEqual(t, "the failure's start", after.Get(unit("db/0")).Timer.Start, before.Get(unit("db/0")).Timer.Start)
		wantEqual(t, "when the agent was lost", after.Get(unit("web/0")).Timer.Lost, before.Get(unit("web/0")).Timer.Lost)
		wantAge(t, after, unit("ntp/0"), 0, true)
	})
}

func TestHistory(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		w.m.Ago(time.Minute).SetWorkload("db/0", "blocked", "\x1b[31mred\nalert")
		s := w.live()
		changes, err := s.History(t.Context(), unit("db/0"))
		must(t, err)
		last := changes[len(changes)-1]
		wantEqual(t, "the last change's field", last.Field, "workload")
		wantEqual(t, "its value", last.Value, "blocked")
		wantEqual(t, "its message", last.Message, "red alert")

		changes, err = s.History(t.Context(), model.MachineKey("1/lxd/0"))
		must(t, err)
		for field, value := range map[model.Field]string{model.AgentField: "started", model.InstanceField: "running"} {
			if !slices.ContainsFunc(changes, func(c model.Change) bool { return c.Field == field && c.Value == value }) {
				t.Errorf("no %s %s in %v", field, value, changes)
			}
		}
		_, err = s.History(t.Context(), unit("db/9"))
		wantError(t, err, "not found")
		_, err = s.History(t.Context(), model.Key{Kind: model.Pod, ID: "pod/db-0"})
		wantError(t, err, "no status history")
	})
}

func TestHistoryThatIsRefusedInPartGivesTheRest(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	s := w.live()
	w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.Refuse, Message: "pruned", Times: 1})
	changes, err := s.History(t.Context(), model.MachineKey("0"))
	must(t, err)
	wantEqual(t, "the last change", changes[len(changes)-1].Value, "started")
}

func TestHistoryCallsOn40HaveRestsBetween(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Version: sim.Juju40})
	const takes = 20 * time.Millisecond
	w.failFor("db/0", time.Hour)
	w.failFor("ntp/0", 6*time.Hour) // it needs a second, longer call
	w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.Hang, Delay: takes})
	w.open()
	eventually(t, "three calls", func() bool { return w.Count("StatusHistory") >= 3 })
	wantApart(t, w.Calls("StatusHistory"), 9*takes)
}

func TestAStepOfTheControllersClockMakesNothingStuck(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		w.m.AddMachine("2")
		w.m.RunHook("db/0", "install")
		s := w.live()
		for _, skew := range []time.Duration{3 * time.Hour, -3 * time.Hour, 0} {
			w.SetSkew(skew)
			await(t, s, "the new clock", func(snap *model.Snapshot) bool { return (snap.Meta.Skew - skew).Abs() < time.Hour })
			snap := polled(t, s)
			wantEqual(t, "problems", len(problemsOf(snap)), 0)
			wantAge(t, snap, model.MachineKey("2"), 0, false)
		}
	})
}
