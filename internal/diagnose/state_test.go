package diagnose

import (
	"fmt"
	"testing"
	"time"

	"jtop/model"
)

func TestStateWords(t *testing.T) {
	db, db0, db1 := appKey("db"), unitKey("db/0"), unitKey("db/1")
	const installHook = "executing: running install hook"
	for name, c := range map[string]struct {
		change func(*world)
		want   State
	}{
		"all well": {func(*world) {}, State{db0, db, "active", "ok", "ready"}},
		"a stuck unit": {
			func(w *world) { w.unit("db/1", "", "idle", "waiting: pondering") },
			State{db1, db1, "stuck: waiting", "stuck", "pondering"},
		},
		"a retried hook": {
			func(w *world) {
				w.unit("db/1", "", "idle", installFailed)
				w.unit("db/1", "", installHook, "maintenance")
			},
			State{db1, db1, "error, retrying", "retrying", `hook failed: "install"`},
		},
		"a blocked unit in a hook": {
			func(w *world) {
				w.unit("db/1", "", "idle", "blocked: novel")
				w.unit("db/1", "", installHook, "maintenance")
			},
			State{db1, db1, "blocked, in a hook", "blocked", "novel"},
		},
		"its own problem": {
			func(w *world) { w.app("db", "blocked: novel") },
			State{db, db, "blocked", "blocked", "novel"},
		},
		"its own message": {
			func(w *world) { w.app("db", "active: primary is db/0") },
			State{db0, db, "active", "ok", "primary is db/0"},
		},
		"short of units": {
			func(w *world) { w.change(db, func(e *model.Entity) { e.Scale, e.Workload.Value = 3, "active" }) },
			State{db, db, "progress", "progress", ""},
		},
	} {
		w := newWorld(Options{})
		w.unit("db/0", "", "idle", "active: ready")
		c.change(w)
		if got := w.after(25 * time.Minute).State(db); got != c.want {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
}

func TestTheLastUnitOfALargeApplicationCanStandForIt(t *testing.T) {
	w := newWorld(Options{})
	for i := range 500 {
		w.unit(fmt.Sprint("db/", i), "", "idle", "active")
	}
	w.unit("db/500", "", "idle", installFailed)
	if state := w.after(0).State(appKey("db")); state.Representative != unitKey("db/500") || state.Word != "error" {
		t.Errorf("%+v", state)
	}
}

func TestOnlyWhatWaitsIsHeldUp(t *testing.T) {
	w := newWorld(Options{})
	w.machine("0", down, overQuota)
	w.unit("db/0", "0", "allocating", noMachine)
	w.unit("api/0", "", "idle", backOff)
	w.object("pod/api-0", "api/0", "error: ImagePullBackOff")
	en := w.after(0)
	for key, want := range map[model.Key]model.Key{
		unitKey("db/0"): model.MachineKey("0"), appKey("db"): {}, objectKey("pod/api-0"): {}, model.MachineKey("0"): {},
	} {
		if got := en.Verdict(key).HeldUpBy; got != want {
			t.Errorf("%s is held up by %v, want %v", key.ID, got, want)
		}
	}
}
