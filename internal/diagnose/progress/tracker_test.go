package progress

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

const settle = 15 * time.Second

// world is a live model with a tracker. It keeps each snapshot as a recording would.
type world struct {
	builder *model.Builder
	engine  *diagnose.Engine
	tracker *Tracker
	now     time.Time
	frames  []*model.Snapshot
}

func newWorld() *world {
	return &world{
		builder: model.NewBuilder(model.Meta{Link: model.Link{State: model.Live}}),
		engine:  diagnose.NewEngine(diagnose.Options{}), tracker: NewTracker(settle),
		now: time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC),
	}
}

// put takes each status as "value" or "value: message".
func (w *world) put(id, agent, workload string) {
	now := w.builder.Meta.Clock(w.now)
	status := func(text string) model.Status {
		value, message, _ := strings.Cut(text, ": ")
		return model.Status{Value: value, Message: message, Since: now}
	}
	app, _, _ := strings.Cut(id, "/")
	key := model.Key{Kind: model.Unit, ID: id}
	w.builder.Put(model.Entity{Key: key, App: app, Agent: status(agent), Workload: status(workload)}, now)
}

func (w *world) observe() Summary {
	meta := &w.builder.Meta
	if meta.Link.State == model.Live {
		meta.Link.Polled = meta.Clock(w.now)
	}
	w.tracker.Observe(w.engine, w.engine.Update(w.builder.Snapshot(), w.now))
	frame := w.builder.Snapshot()
	frame.Meta.AsOf = meta.Clock(w.now)
	w.frames = append(w.frames, frame)
	return w.tracker.Summary(w.engine)
}

// pass shows what has been put, and then lets time pass.
func (w *world) pass(d time.Duration) Summary {
	summary := w.observe()
	for end := w.now.Add(d); w.now.Before(end); {
		w.now = w.now.Add(5 * time.Second)
		summary = w.observe()
	}
	return summary
}

// deploy takes ten minutes, from an empty model that has been watched for a while.
func (w *world) deploy() Summary {
	w.pass(time.Hour)
	w.put("db/0", "allocating", "waiting: waiting for machine")
	w.put("web/0", "allocating", "waiting: waiting for machine")
	w.put("web/1", "allocating", "waiting: installing agent")
	w.pass(2 * time.Minute)
	w.put("web/0", "idle", "active")
	w.put("web/1", "idle", "active")
	w.pass(5 * time.Minute)
	w.put("db/0", "executing: running install hook", "maintenance: installing")
	w.pass(3 * time.Minute)
	w.put("db/0", "idle", "active")
	return w.pass(time.Minute)
}

func describe(units []Slow) string {
	var lines []string
	for _, u := range units {
		lines = append(lines, fmt.Sprintf("%s+%d %s %s", u.Key.ID, u.Others, u.Age, u.Why))
	}
	return strings.Join(lines, "; ")
}

func wantRun(t *testing.T, run Run, elapsed string, ended bool) {
	t.Helper()
	if run.Elapsed.String() != elapsed || run.Ended() != ended {
		t.Errorf("got %q, ended %t; want %q, ended %t", run.Elapsed, run.Ended(), elapsed, ended)
	}
}

func TestADeployEndsWithWhatTookLongest(t *testing.T) {
	s := newWorld().deploy()
	wantRun(t, s.Run, "10m00s", true)
	want := "db/0+0 10m00s 7m00s waiting for a machine, 3m00s running hooks; web/1+0 2m00s 2m00s installing the agent"
	if got := describe(s.Longest); got != want {
		t.Errorf("got %s", got)
	}
	if levels := s.Ready.Levels(10, 7); !slices.Equal(levels, []int{0, 0, 5, 5, 5, 5, 5, 5, 5, 7}) {
		t.Errorf("the curve is %v", levels)
	}
}

func TestADeployThatWasUnderWayHasOnlyAMinimum(t *testing.T) {
	w := newWorld()
	w.put("db/0", "allocating", "waiting: waiting for machine")
	w.now = w.now.Add(time.Minute)
	w.put("db/1", "idle", "blocked: no key")
	w.put("web/0", "executing: running start hook", "active")
	w.put("web/1", "idle", "active")
	w.now = w.now.Add(time.Minute)
	s := w.pass(time.Minute)
	wantRun(t, s.Run, "≥3m00s", false)
	if want := []Count{{NeedsMachine, 1}, {RunsHooks, 1}, {Blocked, 1}, {Ready, 1}}; !slices.Equal(s.Phases, want) {
		t.Errorf("the phases are %v", s.Phases)
	}
	want := "db/0+1 3m00s waiting: waiting for machine; web/0+0 2m00s executing: running start hook"
	if got := describe(s.Slowest); got != want || s.Ready.Span() != time.Minute {
		t.Errorf("got %s, and a curve of %s", got, s.Ready.Span())
	}
}

func TestAReplacedUnitDidNotTakeLongestAndLeavesTheCurveFull(t *testing.T) {
	w := newWorld()
	w.observe()
	w.put("db/0", "allocating", "waiting: waiting for machine")
	w.pass(5 * time.Minute)
	w.put("db/1", "allocating", "waiting: installing agent")
	w.pass(time.Minute)
	w.builder.Remove(model.Key{Kind: model.Unit, ID: "db/0"}, w.now)
	w.put("db/1", "idle", "active")
	const want = "db/1+0 1m00s 1m00s installing the agent"
	if s := w.pass(5 * time.Second); s.Ended() || describe(s.Longest) != want {
		t.Errorf("while it settles, got %q, ended %t", describe(s.Longest), s.Ended())
	}
	s := w.pass(time.Minute)
	if got := describe(s.Longest); got != want {
		t.Errorf("got %s", got)
	}
	if levels := s.Ready.Levels(3, 7); !slices.Equal(levels, []int{0, 0, 7}) {
		t.Errorf("the curve is %v", levels)
	}
}

func TestTimeFromBeforeTheWatchIsNamed(t *testing.T) {
	w := newWorld()
	w.put("db/0", "allocating", "waiting: waiting for machine")
	w.now = w.now.Add(20 * time.Minute)
	w.pass(30 * time.Second)
	w.put("db/0", "idle", "active")
	want := "db/0+0 20m30s 20m00s not watched, 30s waiting for a machine"
	if got := describe(w.pass(time.Minute).Longest); got != want {
		t.Errorf("got %s", got)
	}
}

func TestRoutineHooksLeaveTheSummaryAlone(t *testing.T) {
	w := newWorld()
	before := w.deploy().History
	for _, hook := range [][2]string{
		{"running update-status hook", "active"},
		{"running update-status hook", "maintenance: checking"},
		{"running action backup", "active"},
	} {
		w.put("db/0", "executing: "+hook[0], hook[1])
		during := w.pass(10 * time.Second).History
		w.put("db/0", "idle", "active")
		if after := w.pass(time.Minute).History; !reflect.DeepEqual(during, before) || !reflect.DeepEqual(after, before) {
			t.Errorf("%q made it %+v, and then %+v", hook, during, after)
		}
	}

	w.put("db/0", "executing: running config-changed hook", "active")
	wantRun(t, w.pass(10*time.Second).Run, "10s", false)
	w.put("db/0", "idle", "active")
	s := w.pass(time.Minute)
	wantRun(t, s.Run, "10s", true)
	wantRun(t, s.Earlier, "10m00s", true)
}

func TestAUnitThatWaitsStaysPendingThroughUpdateStatus(t *testing.T) {
	w := newWorld()
	w.observe()
	w.put("db/0", "idle", "waiting: for peers")
	w.pass(time.Minute)
	w.put("db/0", "executing: running update-status hook", "waiting: for peers")
	wantRun(t, w.pass(time.Minute).Run, "2m00s", false)
}

func TestTimeStandsStillWhileStale(t *testing.T) {
	for name, c := range map[string]struct {
		workload, elapsed string
		ended             bool
	}{
		"still waiting":     {"waiting: for peers", "1h02m", false},
		"settled meanwhile": {"active", "≥1m00s", true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld()
			w.observe()
			w.put("db/0", "idle", "waiting: for peers")
			w.pass(time.Minute)
			w.builder.Meta.Link = model.Link{State: model.Stale, Since: w.now}
			wantRun(t, w.pass(time.Hour).Run, "1m00s", false)
			w.put("db/0", "idle", c.workload)
			w.builder.Meta.Link = model.Link{State: model.Live}
			s := w.pass(time.Minute)
			wantRun(t, s.Run, c.elapsed, c.ended)
			if levels := s.Ready.Levels(10, 7); levels[5] != Unseen || levels[0] == Unseen {
				t.Errorf("the curve is %v", levels)
			}
		})
	}
}

func TestAStepOfTheControllersClockIsNoTimeElapsed(t *testing.T) {
	w := newWorld()
	w.observe()
	w.put("db/0", "idle", "waiting: for peers")
	w.pass(time.Minute)
	w.builder.StepClock(time.Hour, w.now.Add(time.Hour))
	w.builder.Meta.Skew = time.Hour
	w.pass(time.Minute)
	w.put("db/0", "idle", "active")
	s := w.pass(time.Minute)
	wantRun(t, s.Run, "2m00s", true)
	if got := describe(s.Longest); got != "db/0+0 2m00s 2m00s waiting" {
		t.Errorf("got %s", got)
	}
}

func TestUntimedDataHasPhasesAndNoTimes(t *testing.T) {
	w := newWorld()
	w.builder.Meta = model.Meta{Untimed: true, AsOf: w.now}
	w.put("db/0", "idle", "waiting: for peers")
	if s := w.observe(); s.Elapsed.Known || len(s.Slowest) > 0 || !slices.Equal(s.Phases, []Count{{Waits, 1}}) {
		t.Errorf("got %+v", s)
	}
}

func TestARecordingSaysAtAnyPositionWhatWasSeenLive(t *testing.T) {
	w := newWorld()
	w.deploy()
	w.put("db/0", "executing: running config-changed hook", "active")
	w.pass(time.Minute)
	w.put("db/0", "idle", "active")
	w.pass(time.Minute)

	live, engine, tracker := map[time.Time]History{}, diagnose.NewEngine(diagnose.Options{}), NewTracker(settle)
	for _, frame := range w.frames {
		tracker.Observe(engine, engine.Update(frame, time.Time{}))
		live[frame.Meta.AsOf] = tracker.History(engine)
	}
	rest := w.frames
	recording := NewRecording(func() (frame *model.Snapshot) {
		if len(rest) > 0 {
			frame, rest = rest[0], rest[1:]
		}
		return frame
	}, diagnose.Options{}, settle)
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(w.frames)) {
		meta := &w.frames[i].Meta
		got, want := recording.At(meta), live[meta.AsOf]
		if got.Ready.Span() > want.Elapsed.Duration+got.Ready.step {
			t.Fatalf("at %s the curve shows the future: %s of %s", meta.AsOf, got.Ready.Span(), want.Elapsed)
		}
		got.Ready, want.Ready = Curve{}, Curve{} // its steps may be longer
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("at %s got %+v, want %+v", meta.AsOf, got, want)
		}
	}
}

func TestMemoryFollowsTheModelAndNotItsPast(t *testing.T) {
	w := newWorld()
	w.put("vault/0", "idle", "blocked: sealed")
	for i := range 1000 {
		id := fmt.Sprint("job", i, "/0")
		w.put(id, "idle", "waiting")
		w.observe()
		w.now = w.now.Add(time.Hour)
		w.builder.Remove(model.Key{Kind: model.Unit, ID: id}, w.now)
	}
	w.observe()
	r, c := w.tracker.run, w.tracker.census
	if len(r.curve.counts) > mostSteps || len(r.ledger.accounts) != 1 || len(c.units) != 1 || len(c.byApp) != 1 {
		t.Errorf("%d steps, %d accounts, %d units, %d applications",
			len(r.curve.counts), len(r.ledger.accounts), len(c.units), len(c.byApp))
	}
}

func BenchmarkOneChange(b *testing.B) {
	for _, units := range []int{200, 20_000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			w := newWorld()
			for i := range units {
				w.put(fmt.Sprint("app", i%50, "/", i), "idle", "waiting")
			}
			w.observe()
			changed := []model.Key{{Kind: model.Unit, ID: "app7/7"}}
			for b.Loop() {
				w.tracker.Observe(w.engine, changed)
				w.tracker.Summary(w.engine)
			}
		})
	}
}
