package diagnose

import (
	"fmt"
	"testing"

	"jtop/model"
)

func (w *world) raise(unit, kind, message string) {
	if e := w.Get(unitKey(unit)); e != nil {
		w.SetException(e.Key, &model.Exception{Hook: e.FailingHook(), Type: kind, Message: message})
	}
}

func TestDifferentExceptionsAreDifferentProblems(t *testing.T) {
	w := newWorld(Options{})
	w.deploy("db", "db", "0", "1", "2", "3")
	w.say(installFailed, "db")
	id := w.after(0).ProblemAt(0).ID()
	expectRead := func(i int, kind string, units int) {
		t.Helper()
		if e, readOn := w.engine.ProblemAt(i).Exception(); readOn != units || e != nil && e.Type != kind {
			t.Errorf("problem %d: %+v, read on %d", i, e, readOn)
		}
	}
	expectRead(0, "", 0)

	w.raise("db/0", "OSError", "no space on /dev/sda1")
	w.raise("db/1", "OSError", "no space on /dev/sda2")
	w.expect(t, 0, "error hook-failed-install db/0,db/1,db/2,db/3 < db")
	expectRead(0, "OSError", 2)
	if got := w.engine.ProblemAt(0).ID(); got != id {
		t.Errorf("the id went from %s to %s", id, got)
	}

	w.raise("db/2", "KeyError", "'port'")
	w.expect(t, 0, "error hook-failed-install db/0,db/1 < db", "error hook-failed-install db/2 < db",
		"error hook-failed-install db/3 < db")
	expectRead(0, "OSError", 2)
	expectRead(1, "KeyError", 1)
	expectRead(2, "", 0)
	if w.engine.ProblemAt(0).ID() == w.engine.ProblemAt(1).ID() {
		t.Error("two problems have one id")
	}

	w.unit("db/2", "", "idle", "active")
	w.expect(t, 0, "error hook-failed-install db/0,db/1,db/3 < db")
}

func TestAnExceptionMovesNoUnreadUnit(t *testing.T) {
	w := newWorld(Options{})
	for i := range 1000 {
		w.unit(fmt.Sprint("db/", i), "", "idle", installFailed)
	}
	w.after(0)
	for i, kind := range []string{"OSError", "OSError", "KeyError"} {
		w.raise(fmt.Sprint("db/", i), kind, "x")
		if changed := w.engine.Update(w.Snapshot(), w.now); len(changed) > 8 {
			t.Errorf("exception %d changed %d entities", i, len(changed))
		}
	}
}

func TestOneMessageFromOneCharmIsOneProblem(t *testing.T) {
	w := newWorld(Options{})
	w.deploy("a", "ceph-osd", "0")
	w.deploy("b", "ceph-osd", "0")
	w.deploy("c", "ceph-osd", "0")
	w.deploy("d", "other", "0")
	w.say("blocked: Services not running that should be: osd", "a", "b", "d")
	w.say("blocked: Services not running that should be: mon", "c")
	w.expect(t, 0, "warning workload-unhealthy a/0,b/0 < a,b", "warning workload-unhealthy c/0 < c",
		"warning workload-unhealthy d/0 < d")
	id := w.engine.ProblemAt(0).ID()
	w.say("active", "a")
	if p := w.after(0).Verdict(unitKey("b/0")).Problem; p.ID() != id {
		t.Errorf("the id went from %s to %s", id, p.ID())
	}
}
