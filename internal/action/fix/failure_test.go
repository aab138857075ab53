package fix

import (
	"fmt"
	"testing"

	"jtop/internal/action"
	"jtop/model"
)

const (
	installFailed = `error: hook failed: "install"`
	wrongImage    = "provisioning error: Requested image's type 'virtual-machine' doesn't match instance type 'container'"
	overQuota     = "provisioning error: Quota exceeded for cores: Requested 16, but already used 64 of 64 cores"
	unplaced      = "waiting: waiting for machine"
)

func failedContainers(count int) *world {
	w := newWorld()
	for i := range count {
		id := fmt.Sprint("0/lxd/", i)
		w.machine(id, "down", wrongImage)
		w.unitOn(id, fmt.Sprint("app/", i), "allocating", unplaced)
	}
	return w
}

func TestContainersThatNeverStartedAreReplaced(t *testing.T) {
	w := failedContainers(4)
	w.unitOn("0/lxd/3", "app/3", "idle", "active") // so this one has started at some time
	const all = "Replace all 3 that never started"
	for _, row := range []model.Key{model.MachineKey("0/lxd/1"), unitKey("app/1")} {
		expectLabels(t, w.forRow(row), "Replace 0/lxd/1, which never started", all)
	}
	expectLabels(t, w.forRow(model.MachineKey("0/lxd/3")))

	fixes := w.forProblemOf(unitKey("app/1"))
	expectLabels(t, fixes, all)
	f := fixes[0]
	plans := action.ProposeVerb(w.engine, f.Verb, f.Subjects, f.Params).Plans
	if len(plans) != 3 || f.Hint != "replace all 3" {
		t.Errorf("%q has %d plans", f.Hint, len(plans))
	}
	if !Applies(w.engine, f) {
		t.Error("it does not apply where it is offered")
	}
	w.machine("0/lxd/2", "started", "running")
	if Applies(w.later(), f) {
		t.Error("it applies though one has started")
	}
}

func TestAFailedMachineIsRetriedBeforeItIsReplaced(t *testing.T) {
	w := newWorld()
	w.machine("1", "down", overQuota)
	w.machine("2", "down", overQuota)
	w.unitOn("1", "app/0", "allocating", unplaced)
	const replace = "Replace machine 1, which never started"
	expectLabels(t, w.forRow(appKey("app")), "Retry provisioning of machine 1", replace)
	expectLabels(t, w.forRow(model.MachineKey("2")), "Retry provisioning of machine 2")
	expectLabels(t, w.forProblemOf(unitKey("app/0")), "Retry provisioning of all 2 machines", replace)
}

func TestFailedHooksAreRerun(t *testing.T) {
	w := newWorld()
	for i := range 3 {
		w.unit(fmt.Sprint("app/", i), installFailed)
	}
	expectLabels(t, w.forRow(unitKey("app/1")), "Rerun the failed hook of app/1")
	all := w.forProblemOf(unitKey("app/1"))
	expectLabels(t, all, "Rerun the failed hooks of all 3 units")
	for i, want := range []bool{true, true, false} {
		w.unit(fmt.Sprint("app/", i), "active")
		if got := Applies(w.later(), all[0]); got != want {
			t.Errorf("with %d mended: got %t", i+1, got)
		}
	}
}

func TestAVeryLargeProblemIsOfferedInParts(t *testing.T) {
	w := newWorld()
	for i := range mostVisited + 1 {
		w.unit(fmt.Sprint("app/", i), installFailed)
	}
	expectLabels(t, w.forProblemOf(unitKey("app/0")), "Rerun the failed hooks of the first 500 units")
}

func TestALostAgentIsRestarted(t *testing.T) {
	w := newWorld()
	w.unitOn("0", "app/0", "lost: agent is not communicating with the server", "unknown")
	expectLabels(t, w.forRow(appKey("app")), "Restart the agent of app/0")
	w.machine("0", "down: agent is not communicating with the server", "running")
	expectLabels(t, w.forProblemOf(unitKey("app/0")), "Restart the agent of machine 0")
}

func BenchmarkFor(b *testing.B) {
	for name, workload := range map[string]string{"blocked": "blocked: Unit is sealed", "failed": installFailed} {
		w := newWorld()
		for i := range 20_000 {
			w.unit(fmt.Sprint("app/", i), workload)
		}
		en := w.later()
		b.Run(name+"/unit", func(b *testing.B) {
			for b.Loop() {
				For(en, unitKey("app/7"), nil)
			}
		})
		b.Run(name+"/problem", func(b *testing.B) {
			for b.Loop() {
				For(en, model.Key{}, en.ProblemAt(0))
			}
		})
	}
}
