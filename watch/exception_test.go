package watch

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/sim"
	"jtop/model"
)

const missingModule = "ModuleNotFoundError: No module named 'psycopg2'"

func tracebackOf(exception string) []string {
	const frame = `  File "./src/charm.py", line 9, in <module>`
	return []string{"Traceback (most recent call last):", frame, "    connect()", exception}
}

func failureLine(hook string) string {
	return `hook "` + hook + `" (via hook dispatching script: dispatch) failed: exit status 1`
}

func logTraceback(m *sim.Model, name, exception string) {
	for _, text := range tracebackOf(exception) {
		m.Log(name, "WARNING", "unit."+name+".install", text)
	}
}

func logHookEnd(m *sim.Model, name, text string) {
	m.Log(name, "ERROR", "juju.worker.uniter.operation", text)
}

func logFailure(m *sim.Model, name, exception string) {
	logTraceback(m, name, exception)
	logHookEnd(m, name, failureLine("install"))
}

// failInstall fails a unit's install hook, with the log first.
func failInstall(m *sim.Model, name, exception string) {
	logFailure(m, name, exception)
	m.FailHook(name, "install")
}

func inject(fault sim.Fault) func(*world) { return func(w *world) { w.Inject(fault) } }

func hasEvidence(snap *model.Snapshot) bool {
	e := snap.Get(unit("db/0"))
	return e != nil && len(e.Evidence) > 0
}

// exceptions has the line of each unit that has an exception.
func exceptions(snap *model.Snapshot) map[string]string {
	lines := map[string]string{}
	for e := range snap.All() {
		if e.Exception != nil {
			lines[e.ID] = strings.TrimPrefix(e.Exception.Type+": "+e.Exception.Message, ": ")
		}
	}
	return lines
}

func explains(units int) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { return len(exceptions(snap)) == units }
}

// gathered waits until all evidence has had its first attempt.
func gathered(t testing.TB, s *Session) *model.Snapshot {
	t.Helper()
	snap, err := s.Whole(testContext(t))
	must(t, err)
	return snap
}

func (w *world) status(changes ...func(*Options)) *model.Snapshot {
	w.t.Helper()
	return gathered(w.t, w.open(append(changes, inMode(ModeOnce))...))
}

func TestAFailedHooksExceptionComesUnaskedAndOnce(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		w.SetAccess(sim.Read)
		path := filepath.Join(t.TempDir(), "recording")
		s := w.live(recordTo(path))
		failInstall(w.m, "db/0", missingModule)
		snap := await(t, s, "evidence", hasEvidence)
		want := &model.Exception{
			Hook: "install", Type: "ModuleNotFoundError", Message: "No module named 'psycopg2'",
			File: "charm.py", Line: 9, Function: "<module>", Lines: tracebackOf(missingModule),
		}
		wantEqual(t, "the exception", snap.Get(unit("db/0")).Exception, want)
		wantEqual(t, "its line", snap.Get(unit("db/0")).Evidence, []string{missingModule})
		evidence := fmt.Sprint(problemsOf(snap)[0].Evidence)
		wantEqual(t, "the exception is in "+evidence, strings.Contains(evidence, missingModule), true)

		for range 3 {
			w.m.RunHook("db/0", "install")
			wantEqual(t, "evidence during a retry", hasEvidence(w.converge(s)), true)
			failInstall(w.m, "db/0", missingModule)
			w.converge(s)
		}
		w.DropConnections()
		polled(t, s)
		wantEqual(t, "evidence after a new login", hasEvidence(gathered(t, s)), true)
		wantEqual(t, "log requests", w.Count("Log"), 1)

		w.m.FailHook("db/0", "start")
		w.converge(s)
		snap = gathered(t, s)
		wantEqual(t, "evidence for another hook", hasEvidence(snap) || len(exceptions(snap)) > 0, false)

		w.m.StartUnit("db/0", "ready")
		w.converge(s)
		failInstall(w.m, "db/0", "KeyError: 'port'")
		wantEqual(t, "the next failure's", exceptions(await(t, s, "evidence", hasEvidence))["db/0"], "KeyError: 'port'")
		awaitRecorded(t, path, func(snap *model.Snapshot) bool { return exceptions(snap)["db/0"] == "KeyError: 'port'" })
	})
}

func TestStatusAndWaitHaveTheException(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		failInstall(w.m, "db/0", missingModule)
		w.m.Log("web/0", "WARNING", "unit.web/0.install", "E: Unable to locate package nginx")
		logHookEnd(w.m, "web/0", failureLine("install"))
		w.m.FailHook("web/0", "install")
		want := map[string]string{"db/0": missingModule, "web/0": "E: Unable to locate package nginx"}
		neverRipe := func(o *Options) { o.timing.LogLag = never }
		snap := w.status(neverRipe)
		wantEqual(t, "the status's exceptions", exceptions(snap), want)
		wantEqual(t, "notices", snap.Meta.Notices, nil)

		en := diagnose.NewEngine(diagnose.Options{})
		wantIs(t, w.open(inMode(ModeWait), neverRipe).Wait(testContext(t), en, WaitOptions{}), ErrErrorLasted)
		wantEqual(t, "the wait's exceptions", exceptions(en.Snapshot()), want)
	})
}

func TestAWaitReportsTheErrorThatEndedIt(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	failInstall(w.m, "db/0", missingModule)
	slow := w.Inject(sim.Fault{Method: "Log", Effect: sim.Hang})
	s, en := w.open(inMode(ModeWait), func(o *Options) { o.timing.LogLag = never }), diagnose.NewEngine(diagnose.Options{})
	result, _ := background(t, func(ctx context.Context) error { return s.Wait(ctx, en, WaitOptions{}) })
	eventually(t, "the request", func() bool { return slow.Hits() > 0 })
	w.m.StartUnit("db/0", "ready")
	w.converge(s)
	slow.Lift()
	wantIs(t, result(), ErrErrorLasted)
	wantEqual(t, "the unit is still shown as failed", shows(unit("db/0"), "error")(en.Snapshot()), true)
}

func TestALogThatLagsTheStatusIsReadAgain(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		w.Inject(sim.Fault{Method: "Log", Effect: sim.Hang, Delay: time.Nanosecond, Times: 1}) // lets the first by
		second := w.Inject(sim.Fault{Method: "Log", Effect: sim.Hang})
		s := w.live()
		w.m.FailHook("db/0", "install")
		eventually(t, "a second request", func() bool { return second.Hits() > 0 })
		logFailure(w.m, "db/0", missingModule)
		second.Lift()
		wantEqual(t, "the exception", exceptions(await(t, s, "evidence", hasEvidence))["db/0"], missingModule)
	})
}

func TestAnUnrelatedTracebackIsNoEvidence(t *testing.T) {
	t.Parallel()
	for name, story := range map[string]func(*sim.Model){
		"long before": func(m *sim.Model) {
			logFailure(m.Ago(time.Hour), "db/0", missingModule)
			m.FailHook("db/0", "install")
		},
		"long after": func(m *sim.Model) {
			m.Ago(time.Hour).FailHook("db/0", "install")
			logTraceback(m, "db/0", missingModule)
		},
		"survived": func(m *sim.Model) {
			logTraceback(m, "db/0", missingModule)
			logHookEnd(m, "db/0", `ran "start" hook (via hook dispatching script: dispatch)`)
			m.FailHook("db/0", "install")
		},
		"another hook's": func(m *sim.Model) { logFailure(m, "db/0", missingModule); m.FailHook("db/0", "start") },
		"another unit's": func(m *sim.Model) { logFailure(m, "web/0", missingModule); m.FailHook("db/0", "install") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{})
			story(w.m)
			snap := w.status()
			wantEqual(t, "the log was read", w.Count("Log") > 0, true)
			wantEqual(t, "evidence", snap.Get(unit("db/0")).Evidence, nil)
			wantEqual(t, "exceptions", exceptions(snap), map[string]string{})
		})
	}
}

// failingTogether has units of one application, which fail one hook while a session watches.
func failingTogether(t testing.TB, count int) (*world, *Session, []string) {
	w := settledWorld(t, sim.Options{})
	var names []string
	for i := range count {
		names = append(names, fmt.Sprint("api/", i))
		w.m.AddUnit(names[i], "0")
		w.m.StartUnit(names[i], "ready")
	}
	s := w.live()
	for _, name := range names {
		failInstall(w.m, name, missingModule)
	}
	w.converge(s)
	gathered(t, s)
	return w, s, names
}

func TestAThousandUnitsFailingOneHookCostThreeLogRequests(t *testing.T) {
	t.Parallel()
	w, s, names := failingTogether(t, 1000)
	wantEqual(t, "units explained", len(exceptions(s.Current())), 3)
	for i, name := range names[:999] {
		w.m.StartUnit(name, "ready")
		if i%250 == 0 {
			w.converge(s)
			gathered(t, s)
		}
	}
	w.converge(s)
	gathered(t, s)
	if requests := w.Count("Log"); requests > 3 {
		t.Errorf("%d log requests", requests)
	}
}

func BenchmarkAThousandUnitsFailOneHook(b *testing.B) {
	requests := 0
	for b.Loop() {
		w, s, _ := failingTogether(b, 1000)
		requests = max(requests, w.Count("Log"))
		must(b, s.Close())
		w.Close()
	}
	b.ReportMetric(float64(requests), "log-requests")
}

func TestOneRequestTellsUnitsApartAndOthersReplaceThoseThatRecover(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	for i := range 5 {
		name := fmt.Sprint("api/", i)
		w.m.AddUnit(name, "0")
		failInstall(w.m, name, fmt.Sprint("KeyError: ", i))
	}
	s := w.live()
	first := exceptions(await(t, s, "three exceptions", explains(3)))
	wantEqual(t, "log requests", w.Count("Log"), 1)
	for name, line := range first {
		wantEqual(t, name, line, "KeyError: "+strings.TrimPrefix(name, "api/"))
		w.m.StartUnit(name, "ready")
	}
	w.converge(s)
	await(t, s, "the other two's exceptions", explains(2))
	wantEqual(t, "log requests", w.Count("Log"), 2)
}

func TestABadLogCostsOnlyTheExceptionAndOneNotice(t *testing.T) {
	t.Parallel()
	refusal := sim.Fault{Method: "Log", Effect: sim.Refuse, Message: "permission denied", Code: "unauthorized access"}
	for name, c := range map[string]struct {
		spoil    func(*world)
		says     string
		requests int
	}{
		"refused":   {inject(refusal), "", 1},
		"not JSON":  {inject(sim.Fault{Method: "Log", Effect: sim.Garbage}), "does not understand", 1},
		"misshapen": {inject(sim.Fault{Method: "Log", Effect: sim.Misshapen}), "does not understand", 1},
		"dropped":   {inject(sim.Fault{Method: "Log", Effect: sim.DropBefore}), "", 3},
		"huge": {func(w *world) {
			for range 17 {
				w.m.Log("db/0", "DEBUG", "juju", strings.Repeat("x", 1<<20))
			}
		}, "over the limit", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{})
			c.spoil(w)
			failInstall(w.m, "db/0", missingModule)
			s := w.live()
			await(t, s, "the notice", hasNotice("cannot read the log of db's failed install hook"))
			eventually(t, "the requests", func() bool { return w.Count("Log") >= c.requests })
			for range 3 {
				w.m.RunHook("db/0", "install")
				w.converge(s)
				w.m.FailHook("db/0", "install")
				w.converge(s)
			}
			snap := gathered(t, s)
			wantEqual(t, "log requests", w.Count("Log"), c.requests)
			wantEqual(t, "notices", len(snap.Meta.Notices), 1)
			wantEqual(t, snap.Meta.Notices[0], hasNotice(c.says)(snap), true)
			wantEqual(t, "the charm was read", snap.Get(application("db")).CharmFacts != nil, true)

			w.m.StartUnit("db/0", "ready")
			await(t, s, "the notice to go", func(snap *model.Snapshot) bool { return len(snap.Meta.Notices) == 0 })
		})
	}
}

func TestStatusSaysWhatItHadNoTimeFor(t *testing.T) {
	t.Parallel()
	for method, what := range map[string]string{"Log": "the log of db", "CharmInfo": "the charm of db"} {
		w := settledWorld(t, sim.Options{})
		failInstall(w.m, "db/0", missingModule)
		hang := w.Inject(sim.Fault{Method: method, Effect: sim.Hang})
		s := w.open(inMode(ModeOnce), func(o *Options) { o.timing.Gather = 300 * time.Millisecond })
		eventually(t, "the request", func() bool { return hang.Hits() > 0 }) // a stall could outlast so short a time
		snap := gathered(t, s)
		wantEqual(t, fmt.Sprint(snap.Meta.Notices), hasNotice("no time to read "+what)(snap), true)
		wantEqual(t, "the failure is shown", shows(unit("db/0"), "error")(snap), true)
	}
}

func TestAFailedRelationComesWithItsDelta(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.m.Relate("pgsql", "web:db", "db:database")
	s := w.live(onDemand)
	w.m.FailHook("web/0", "db-relation-changed")
	snap := await(t, s, "the failure", shows(unit("web/0"), "error"))
	wantEqual(t, "it names a relation", snap.Get(unit("web/0")).FailedRelation != "", true)
	w.m.StartUnit("web/0", "ready")
	wantEqual(t, "the relation afterwards", w.converge(s).Get(unit("web/0")).FailedRelation, "")
}
