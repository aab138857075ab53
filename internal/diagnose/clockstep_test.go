package diagnose

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"jtop/internal/fixture"
	"jtop/model"
)

// stepClock does what a source does when a poll reveals that the controller's clock has jumped.
func (w *world) stepClock(by time.Duration) {
	w.now = w.now.Add(by)
	w.StepClock(by, w.now)
	for _, e := range slices.Collect(w.All()) {
		w.Put(*e, w.now)
	}
}

// timings writes down what an engine says, and how long it is until the next entity is stuck.
func timings(en *Engine) []string {
	lines := conclusions(en)
	if due, found := en.NextDeadline(); found {
		lines = append(lines, fmt.Sprint("next deadline in ", due.Sub(en.Now())))
	}
	snap := en.Snapshot()
	for i := range snap.EventCount() {
		event := snap.EventAt(i)
		lines = append(lines, fmt.Sprint(event.Subject, event.To, event.Count, en.Now().Sub(event.Last)))
	}
	return lines
}

func TestAStepOfTheClockChangesNoAgeOrDeadline(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		one := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		steady, stepped := newWorld(Options{}), newWorld(Options{})
		for i := range 30 {
			machine, machineAgent := one("0", "0/lxd/0"), one("pending", "started", down)
			unit, host := one("db/0", "db/1"), one("0", "0/lxd/0")
			agent := one("idle", "allocating", "executing: running install hook", "executing: running start hook")
			workload := one("active", noMachine, installFailed, "waiting: no peers", "active: Missing relations: db")
			changesMachine := rapid.Bool().Draw(t, "machine")
			// The odd part keeps a time of the new clock from being the very same as one of the old.
			pause := time.Duration(rapid.IntRange(0, 12).Draw(t, "minutes"))*time.Minute + time.Duration(i+1)
			for _, w := range []*world{steady, stepped} {
				if changesMachine {
					w.machine(machine, machineAgent, "running")
				} else {
					w.unit(unit, host, agent, workload)
				}
				w.now = w.now.Add(pause)
			}
			if by := rapid.SampledFrom([]time.Duration{0, 0, 0, time.Hour, -time.Hour}).Draw(t, "step"); by != 0 {
				stepped.stepClock(by)
			}
			if diff := cmp.Diff(timings(steady.after(0)), timings(stepped.after(0))); diff != "" {
				t.Fatalf("(-steady +stepped)\n%s", diff)
			}
		}
	})
}

func TestAHookThatBeganJustBeforeAStepIsNotStuck(t *testing.T) {
	for _, by := range []time.Duration{time.Hour, -time.Hour} {
		w := newWorld(Options{})
		w.unit("db/0", "", "idle", "waiting: no peers")
		w.expect(t, time.Minute)
		hook := model.Status{Value: "executing", Message: "running start hook", Since: w.now.Add(-2 * time.Second)}
		w.stepClock(by)
		w.change(unitKey("db/0"), func(e *model.Entity) { e.Agent = hook })
		w.expect(t, 29*time.Minute)
		w.expect(t, time.Minute, "warning stuck-hook db/0 < db")
	}
}

func TestAMachineThatCameJustAfterAStepIsNotStuck(t *testing.T) {
	for _, by := range []time.Duration{time.Hour, -time.Hour} {
		w := newWorld(Options{})
		w.Meta.Link.Polled = w.now
		w.now = w.now.Add(time.Second)
		// A delta brings it, dated by the new clock, before any poll has revealed the step.
		w.change(model.MachineKey("0"), func(e *model.Entity) {
			e.Agent = model.Status{Value: "pending", Since: w.now.Add(by)}
		})
		w.stepClock(by)
		w.expect(t, 19*time.Minute)
		if age := w.engine.Age(model.MachineKey("0")); age.String() != "19m00s" {
			t.Errorf("after a step of %v its age is %v", by, age)
		}
	}
}
