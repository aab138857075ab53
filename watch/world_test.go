package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jtop/internal/juju"
	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
	"jtop/model"
)

// world is a simulated controller with a client store for it.
type world struct {
	*sim.Controller
	t     testing.TB
	m     *sim.Model
	store string
}

func newWorld(t testing.TB, options sim.Options) *world {
	t.Helper()
	c, store := simtest.Start(t, options)
	return &world{c, t, c.Model(), store}
}

// settledWorld has db/0 on machine 0 with the subordinate ntp/0, and web/0 in container 1/lxd/0, all well for months.
func settledWorld(t testing.TB, options sim.Options) *world {
	t.Helper()
	w := newWorld(t, options)
	m := w.m.Ago(100 * 24 * time.Hour)
	for _, id := range []string{"0", "1", "1/lxd/0"} {
		m.AddMachine(id)
		m.StartMachine(id)
	}
	m.AddUnit("db/0", "0")
	m.AddUnit("web/0", "1/lxd/0")
	m.AddSubordinate("ntp/0", "db/0")
	for _, name := range []string{"db/0", "web/0", "ntp/0"} {
		m.StartUnit(name, "ready")
	}
	return w
}

func forVersions(t *testing.T, versions []sim.Version, test func(*testing.T, *world)) {
	t.Helper()
	for _, version := range versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			test(t, settledWorld(t, sim.Options{Version: version}))
		})
	}
}

// withAndWithoutWatcher are the two ways in which a model is followed.
func withAndWithoutWatcher() []sim.Version { return []sim.Version{sim.Juju36, sim.Juju40} }

// optionsFor reads nothing outside dir: Simulated keeps the system's kubeconfigs out.
func optionsFor(dir string, changes ...func(*Options)) Options {
	kubeconfig := filepath.Join(dir, "kubeconfig")
	environ := []string{"JUJU_DATA=" + dir, "HOME=" + dir, "KUBECONFIG=" + kubeconfig, "PATH=" + os.Getenv("PATH")}
	o := Options{Environ: environ, Simulated: true, timing: quick()}
	for _, change := range changes {
		change(&o)
	}
	return o
}

func open(t testing.TB, options Options) *Session {
	t.Helper()
	s, err := Open(options)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() }) // tests of recordings check the error themselves
	return s
}

func (w *world) open(changes ...func(*Options)) *Session {
	w.t.Helper()
	return open(w.t, optionsFor(w.store, changes...))
}

// live opens a session and waits until it shows the controller's state.
func (w *world) live(changes ...func(*Options)) *Session {
	w.t.Helper()
	for ctx := testContext(w.t); ; {
		s := w.open(changes...)
		if err := s.Started(ctx); !errors.Is(err, juju.ErrUnreachable) { // else an impatient login ran out of time
			must(w.t, err)
			w.converge(s)
			return s
		}
		must(w.t, s.Close())
	}
}

// converge waits until the session is live and agrees with the controller.
func (w *world) converge(s *Session) *model.Snapshot {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	snap, err := s.env.Feed.Await(ctx, func(snap *model.Snapshot) bool {
		return isLive(snap) && slices.EqualFunc(w.m.Entities(), asSimulated(snap), sameEntity)
	})
	if err != nil {
		snap = s.Current()
		diff := cmp.Diff(w.m.Entities(), asSimulated(snap))
		w.t.Fatalf("%v: the link is %+v; -controller +jtop:\n%s", err, snap.Meta.Link, diff)
	}
	return snap
}

func sameEntity(a, b sim.Entity) bool {
	same := func(a, b sim.Status) bool {
		return a.Value == b.Value && model.Clean(a.Message) == b.Message && a.Since.Equal(b.Since)
	}
	samePlace := a.Kind == b.Kind && a.ID == b.ID && a.Parent == b.Parent
	sameStatuses := same(a.Agent, b.Agent) && same(a.Instance, b.Instance) && same(a.Workload, b.Workload)
	return samePlace && sameStatuses && a.Dying == b.Dying
}

func asSimulated(snap *model.Snapshot) []sim.Entity {
	var all []sim.Entity
	for e := range snap.All() {
		if e.Kind != model.Model && !e.Kind.InCluster() {
			all = append(all, sim.Entity{
				Kind: string(e.Kind), ID: e.ID, Parent: e.Parent.ID, Dying: e.Dying,
				Agent: sim.Status(e.Agent), Instance: sim.Status(e.Instance), Workload: sim.Status(e.Workload),
			})
		}
	}
	slices.SortFunc(all, func(a, b sim.Entity) int { return strings.Compare(a.Kind+" "+a.ID, b.Kind+" "+b.ID) })
	return all
}
