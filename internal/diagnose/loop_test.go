package diagnose

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const peersChanged = "executing: running peers-relation-changed hook"

// rerun has three active units run a hook for 4 s and idle for rest, over and over. The hook is chosen by round.
func (w *world) rerun(d, rest time.Duration, hook func(round int) string) {
	for round, end := 0, w.now.Add(d); w.now.Before(end); round++ {
		for _, step := range []struct {
			agent string
			lasts time.Duration
		}{{hook(round), 4 * time.Second}, {"idle", rest}} {
			for i := range 3 {
				w.unit(fmt.Sprint("db/", i), "", step.agent, "active: ready")
			}
			w.after(step.lasts)
		}
	}
}

func sameHook(int) string { return peersChanged }

func TestUnitsThatRerunAHookAreALoopUntilTheyRest(t *testing.T) {
	w := newWorld(Options{})
	w.rerun(19*time.Minute, 2*time.Second, sameHook)
	w.expect(t, 0)
	w.rerun(2*time.Minute, 2*time.Second, sameHook)
	const looping = "warning hook-loop db/0,db/1,db/2 < db"
	w.expect(t, 0, looping)

	en, unit := w.engine, unitKey("db/0")
	if age := en.Age(unit).Duration; age < 20*time.Minute || en.State(unit).Word != "looping" {
		t.Errorf("the unit is %q for %s", en.State(unit).Word, age)
	}
	if reasons := fmt.Sprint(en.Obstacles(9)); en.Settled() || !strings.Contains(reasons, "peers-relation-changed") {
		t.Errorf("a wait would give the reasons %s", reasons)
	}
	w.expect(t, 12*time.Second, looping)
	w.expect(t, time.Second)
	w.rerun(time.Minute, 2*time.Second, sameHook)
	w.expect(t, 0)
}

func TestWhatIsNoLoop(t *testing.T) {
	for name, play := range map[string]func(*world){
		"a rest after each hook": func(w *world) { w.rerun(time.Hour, 15*time.Second, sameHook) },
		"a new unit each time": func(w *world) {
			w.rerun(time.Hour, time.Second, func(round int) string { return fmt.Sprint(peersChanged, " for db/", round) })
		},
		"a new hook now and then": func(w *world) {
			w.rerun(time.Hour, time.Second, func(round int) string {
				return fmt.Sprintf("executing: running r%d-relation-changed hook", round/100)
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(Options{})
			play(w)
			w.expect(t, 0)
		})
	}
}

func TestARowThatKeepsFailingSaysHowOften(t *testing.T) {
	w := newWorld(Options{})
	note := func() string { return w.engine.Note(unitKey("db/0")) }
	for i := range 3 {
		w.unit("db/0", "", "idle", installFailed)
		w.after(time.Minute)
		w.unit("db/0", "", "idle", "active")
		w.after(4 * time.Minute)
		if i == 0 && note() != "" {
			t.Errorf("after one failure the note is %q", note())
		}
	}
	if want := "failed and recovered 3 times in 11m00s"; note() != want {
		t.Errorf("the note is %q, want %q", note(), want)
	}
	w.after(time.Hour)
	if note() != "" {
		t.Errorf("an hour later the note is %q", note())
	}
}
