package watch

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/model"
)

const (
	missingModule = "ModuleNotFoundError: No module named 'psycopg2'"
	installFailed = `hook "install" (via hook dispatching script: dispatch) failed: exit status 1`
)

func logTraceback(m *sim.Model, exception string) {
	const frame = `  File "./src/charm.py", line 9, in <module>`
	for _, text := range []string{"Traceback (most recent call last):", frame, "    connect()", exception} {
		m.Log("db/0", "WARNING", "unit.db/0.install", text)
	}
}

func logHookEnd(m *sim.Model, text string) {
	m.Log("db/0", "ERROR", "juju.worker.uniter.operation", text)
}

func hasEvidence(snap *model.Snapshot) bool { return len(snap.Get(unit("db/0")).Evidence) > 0 }

func TestAnExceptionBecomesEvidenceWhicheverComesFirst(t *testing.T) {
	t.Parallel()
	for _, first := range []string{"log", "status"} {
		t.Run(first, func(t *testing.T) {
			t.Parallel()
			forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
				if first == "status" {
					w.m.FailHook("db/0", "install")
				}
				s := w.live()
				logTraceback(w.m, missingModule)
				logHookEnd(w.m, installFailed)
				startTail(t, s, unit("db/0")).upTo(installFailed)
				w.m.FailHook("db/0", "install")
				evidence := fmt.Sprint(problemsOf(await(t, s, "evidence", hasEvidence))[0].Evidence)
				wantEqual(t, "the exception is in "+evidence, strings.Contains(evidence, missingModule), true)

				w.m.RunHook("db/0", "install")
				wantEqual(t, "evidence during a retry", hasEvidence(w.converge(s)), true)
				w.m.FailHook("db/0", "start")
				w.converge(s)
				wantEqual(t, "evidence for another hook", hasEvidence(polled(t, s)), false)
			})
		})
	}
}

func TestAnUnrelatedTracebackIsNoEvidence(t *testing.T) {
	t.Parallel()
	for name, story := range map[string]func(*sim.Model){
		"long before": func(m *sim.Model) { logTraceback(m.Ago(time.Hour), missingModule); m.FailHook("db/0", "install") },
		"long after":  func(m *sim.Model) { m.Ago(time.Hour).FailHook("db/0", "install"); logTraceback(m, missingModule) },
		"survived": func(m *sim.Model) {
			logTraceback(m, missingModule)
			logHookEnd(m, `ran "start" hook (via hook dispatching script: dispatch)`)
			m.FailHook("db/0", "install")
		},
		"another hook's": func(m *sim.Model) {
			logTraceback(m, missingModule)
			logHookEnd(m, installFailed)
			m.FailHook("db/0", "start")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{})
			story(w.m)
			w.m.Log("db/0", "INFO", "juju", "the end")
			s := w.live()
			startTail(t, s, unit("db/0")).upTo("the end")
			wantEqual(t, "evidence", s.Current().Get(unit("db/0")).Evidence, nil)
		})
	}
}
