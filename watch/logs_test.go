package watch

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/model"
)

// tail is a log being followed.
type tail struct {
	t      *testing.T
	result func() error

	mu             sync.Mutex
	texts, notices []string
}

func startTail(t *testing.T, s *Session, key model.Key) *tail {
	l := &tail{t: t}
	l.result, _ = background(t, func(ctx context.Context) error {
		return s.Logs(ctx, key, func(line model.LogLine) {
			l.mu.Lock()
			defer l.mu.Unlock()
			if line.Notice {
				l.notices = append(l.notices, line.Text)
			} else {
				l.texts = append(l.texts, line.Text)
			}
		})
	})
	return l
}

func (l *tail) seen() (texts, notices []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.texts), slices.Clone(l.notices)
}

// upTo waits for a line, and returns all so far.
func (l *tail) upTo(text string) (texts []string) {
	l.t.Helper()
	eventually(l.t, "the line "+text, func() bool { texts, _ = l.seen(); return slices.Contains(texts, text) })
	return texts
}

func TestALogResumesWithNoGapOrRepeat(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.live()
		log := startTail(t, s, unit("db/0"))
		var want []string
		instant := w.Now()
		write := func(texts ...string) {
			for _, text := range texts {
				w.m.At(instant).Log("db/0", "INFO", "unit.db/0.juju-log", text)
				w.m.At(instant).Log("web/0", "INFO", "unit.web/0.juju-log", "another unit's")
			}
			want = append(want, texts...)
		}
		for round := range 3 {
			write("twin", "twin", fmt.Sprint("before drop ", round))
			log.upTo(want[len(want)-1])
			w.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})
			w.DropConnections()
			eventually(t, "word of the drop", func() bool { _, notices := log.seen(); return len(notices) > round })
			write("twin")
			instant = instant.Add(time.Millisecond)
			write("while away")
			w.Heal()
		}
		write("the end")
		wantEqual(t, "the log", log.upTo("the end"), want)
		must(t, s.Close())
		wantIs(t, log.result(), errClosed)
	})
}

func TestWhoseLinesALogHas(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.breakThings()
	for _, id := range []string{"db/0", "db-router/0", "1", "1/lxd/0", "db/1", "1/lxd/1"} {
		w.m.Log(id, "INFO", "juju", "from \x1b[1m"+id)
	}
	s := w.live()
	for key, want := range map[model.Key][]string{
		{Kind: model.Application, ID: "db"}: {"from db/0", "from db/1"},
		model.MachineKey("1/lxd/0"):         {"from 1/lxd/0"},
		model.MachineKey("1/lxd/1"):         {"from 1", "from 1/lxd/1"},
		{Kind: model.Model, ID: "default"}:  {"from db/0", "from db-router/0", "from 1", "from 1/lxd/0", "from db/1", "from 1/lxd/1"},
	} {
		wantEqual(t, key.ID, startTail(t, s, key).upTo(want[len(want)-1]), want)
	}
	wantError(t, startTail(t, s, model.Key{Kind: model.SAAS, ID: "grafana"}).result(), "no log of its own")
	wantError(t, startTail(t, s, model.Key{Kind: model.Pod, ID: "pod/db-0"}).result(), "no access")
}

func TestAHungLogHoldsNothingUp(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.m.Log("db/0", "INFO", "juju", "at last")
	hang := w.Inject(sim.Fault{Method: "Log", Effect: sim.Hang, Times: 1})
	s := w.live(impatient)
	log := startTail(t, s, unit("db/0"))
	eventually(t, "the request", func() bool { return hang.Hits() > 0 })
	w.m.Remove("1")
	w.converge(s)
	log.upTo("at last")
}

const (
	missingModule = "ModuleNotFoundError: No module named 'psycopg2'"
	installFailed = `hook "install" (via hook dispatching script: dispatch) failed: exit status 1`
)

func logTraceback(m *sim.Model, exception string) {
	for _, text := range []string{"Traceback (most recent call last):", `  File "./src/charm.py", line 9, in <module>`, "    connect()", exception} {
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
				evidence := problemsOf(await(t, s, "evidence", hasEvidence))[0].Evidence
				wantEqual(t, "the exception is in "+fmt.Sprint(evidence), strings.Contains(fmt.Sprint(evidence), missingModule), true)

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

// syncBuffer collects what several goroutines write.
type syncBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func TestSecretsReachNoOutput(t *testing.T) {
	t.Parallel()
	for _, method := range []sim.LoginMethod{sim.Password, sim.LocalMacaroon, sim.ExternalUser, sim.SessionToken} {
		t.Run(fmt.Sprint("login ", method), func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{Login: method})
			secrets := append(w.Secrets(), "hunter2hunter2", "t0ps3cr3t")
			var output syncBuffer
			path := filepath.Join(t.TempDir(), "recording")
			s := w.live(func(o *Options) {
				o.Record, o.Debug = path, slog.New(slog.NewTextHandler(&output, &slog.HandlerOptions{Level: slog.LevelDebug}))
			})
			var snapshots []*model.Snapshot
			collected, stop := background(t, func(ctx context.Context) error {
				_, err := s.env.Feed.Await(ctx, func(snap *model.Snapshot) bool { snapshots = append(snapshots, snap); return false })
				return err
			})

			w.m.InjectNovelties()
			w.m.InjectDeltas(fmt.Sprintf(`["application","change",{"name":"db","config":{"password":%q},"status":%[1]q}]`, sim.ConfigSecret))
			await(t, s, "the unreadable delta", hasNotice("could not read"))
			w.m.FailHook("db/0", "install")
			logTraceback(w.m, "ConnectionError: cannot reach postgres://admin:hunter2hunter2@db/x with password=t0ps3cr3t")
			startTail(t, s, unit("db/0"))
			await(t, s, "evidence", hasEvidence)
			for _, effect := range []sim.Effect{sim.Garbage, sim.Misshapen} {
				spoil(sim.Fault{Effect: effect, Times: 1})(w)
				polled(t, s)
			}
			w.ChangeCredentials()
			w.DropConnections()
			await(t, s, "a rejection", staleBecause("stored login"))
			fmt.Fprintf(&output, "%+v\n", w.open().Started(testContext(t)))
			stop()
			wantIs(t, collected(), context.Canceled)
			must(t, s.Close())

			recording, err := os.ReadFile(path)
			must(t, err)
			fmt.Fprintf(&output, "%s", recording)
			for _, snap := range snapshots {
				fmt.Fprintf(&output, "%+v %s", snap.Meta, reportOf(t, snap, report.JSON))
				for e := range snap.All() {
					fmt.Fprintf(&output, "%+v\n", *e)
				}
			}
			text := output.text.String()
			wantEqual(t, "the recording has the exception", bytes.Contains(recording, []byte("ConnectionError")), true)
			wantEqual(t, "the debug log has the calls", strings.Contains(text, "FullStatus"), true)
			for _, secret := range secrets {
				if at := strings.Index(text, secret); at >= 0 {
					t.Errorf("a secret is in %q", text[max(at-200, 0):at+len(secret)])
				}
			}
		})
	}
}
