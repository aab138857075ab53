package watch

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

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
	all := []string{"from db/0", "from db-router/0", "from 1", "from 1/lxd/0", "from db/1", "from 1/lxd/1"}
	for key, want := range map[model.Key][]string{
		{Kind: model.Application, ID: "db"}: {"from db/0", "from db/1"},
		model.MachineKey("1/lxd/0"):         {"from 1/lxd/0"},
		model.MachineKey("1/lxd/1"):         {"from 1", "from 1/lxd/1"},
		{Kind: model.Model, ID: "default"}:  all,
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

func TestJAASLogsGoWithTheStoresLatestToken(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Login: sim.SessionToken})
	w.m.Log("db/0", "INFO", "juju", "a line")
	s := w.live()
	startTail(t, s, unit("db/0")).upTo("a line")

	w.ExpireSession()
	err := startTail(t, s, unit("db/0")).result()
	wantError(t, err, "juju debug-log")
	wantEqual(t, "advice to use --via-cli, which has no logs", strings.Contains(err.Error(), "--via-cli"), false)

	must(t, w.WriteStore(w.store))
	startTail(t, s, unit("db/0")).upTo("a line")
}

func TestAFailedMachinesLogHasItsProvisionersLines(t *testing.T) {
	t.Parallel()
	about := []string{
		`cannot start instance for machine "2": quota exceeded`,
		"failed to start machine 2 (quota exceeded), retrying in 10s (9 more attempts)",
		"retrying transient errors for machines: [12 2]",
		`instance juju-847030-2 could not be created`,
		"found machine pending provisioning id:2, details:2",
		"cannot set status of machine-2",
	}
	others := []string{
		`cannot start instance for machine "21": quota exceeded`,
		`cannot start instance for machine "2/lxd/0": no image`,
		"failed to start machine 12, retrying in 10s (2 more attempts)",
		"provisioning in 2 zones",
	}
	for _, name := range []string{"default", "controller"} {
		w := newWorld(t, sim.Options{Model: sim.ModelOptions{Name: name}})
		w.m.AddMachine("2")
		w.m.AddUnit("db/0", "2")
		w.m.FailProvisioning("2", "quota exceeded")
		for _, text := range slices.Concat(others, about) {
			w.m.LogProvisioner("2", "ERROR", text)
		}
		s := w.live()
		for _, key := range []model.Key{model.MachineKey("2"), unit("db/0")} {
			wantEqual(t, name+" "+key.ID, startTail(t, s, key).upTo(about[len(about)-1]), about)
		}
	}
}
