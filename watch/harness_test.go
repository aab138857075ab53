package watch

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"jtop/internal/clock"
	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
	"jtop/model"
	"jtop/watch/internal/source"
)

func TestMain(m *testing.M) {
	standIn, err := filepath.Abs(filepath.Join("testdata", "bin"))
	// These tests mostly wait, so more of them can run at once than there are cores. A flag still overrides it.
	err = errors.Join(err, flag.Set("test.parallel", "8"), os.Setenv("PATH", standIn+string(os.PathListSeparator)+os.Getenv("PATH")))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	goleak.VerifyTestMain(m)
}

const (
	// patience allows for a heavily loaded machine.
	patience = 90 * time.Second
	never    = time.Hour
)

// quick polls and retries often, and times nothing out.
func quick() source.Timing {
	const ms = time.Millisecond
	return source.Timing{
		PollWithWatcher: 60 * ms, PollWithoutWatcher: 30 * ms, PollGap: ms,
		FirstRetry: 4 * ms, LastRetry: 60 * ms, StoreCheck: 10 * ms, StorageRetry: 20 * ms, Ping: 100 * ms,
		Baseline: never, Overdue: never, Hung: never, Call: never, Login: never, Silence: never, Renew: never,
		Gather: patience,
	}
}

// impatient also gives up soon. On a loaded machine it may do so for no reason, which its tests must allow.
func impatient(o *Options) {
	const limit = time.Second
	t := &o.timing
	t.Baseline, t.Overdue = limit/4, limit/4
	t.Hung, t.Call, t.Login, t.Silence = limit, limit, limit, limit
}

// onDemand leaves only the polls that something asks for.
func onDemand(o *Options) { o.Interval = never }

func inMode(mode Mode) func(*Options) { return func(o *Options) { o.Mode = mode } }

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
	o := Options{
		Environ:   []string{"JUJU_DATA=" + dir, "HOME=" + dir, "KUBECONFIG=" + filepath.Join(dir, "kubeconfig"), "PATH=" + os.Getenv("PATH")},
		Simulated: true, timing: quick(),
	}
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
		w.t.Fatalf("%v: the link is %+v; -controller +jtop:\n%s", err, snap.Meta.Link, cmp.Diff(w.m.Entities(), asSimulated(snap)))
	}
	return snap
}

func sameEntity(a, b sim.Entity) bool {
	same := func(a, b sim.Status) bool {
		return a.Value == b.Value && model.Clean(a.Message) == b.Message && a.Since.Equal(b.Since)
	}
	return a.Kind == b.Kind && a.ID == b.ID && a.Parent == b.Parent && a.Dying == b.Dying &&
		same(a.Agent, b.Agent) && same(a.Instance, b.Instance) && same(a.Workload, b.Workload)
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

func testContext(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got the error %v, want one with %q", err, text)
	}
}

func wantIs(t testing.TB, err, class error) {
	t.Helper()
	if !errors.Is(err, class) {
		t.Fatalf("got the error %v, want %v", err, class)
	}
}

func wantEqual[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s, -want +got:\n%s", what, diff)
	}
}

// await waits for a snapshot that meets a condition.
func await(t testing.TB, s *Session, what string, met func(*model.Snapshot) bool) *model.Snapshot {
	t.Helper()
	snap, err := s.env.Feed.Await(testContext(t), met)
	if err != nil {
		t.Fatalf("waiting for %s: %v\n%s", what, err, reportOf(t, s.Current(), report.Text))
	}
	return snap
}

// eventually waits for something that no snapshot announces.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for ctx := testContext(t); !holds(); {
		if !clock.Sleep(ctx, 2*time.Millisecond) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// polled waits for a full status that is requested from now on.
func polled(t testing.TB, s *Session) *model.Snapshot {
	t.Helper()
	now := time.Now()
	s.Poll()
	return await(t, s, "a new full status", func(snap *model.Snapshot) bool { return !snap.Meta.Link.Polled.Before(snap.Meta.Clock(now)) })
}

func linkIs(state model.LinkState) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { return snap.Meta.Link.State == state }
}

func isLive(snap *model.Snapshot) bool { return snap.Meta.Link.State == model.Live }

func staleBecause(reason string) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool {
		return snap.Meta.Link.State == model.Stale && strings.Contains(snap.Meta.Link.Reason, reason)
	}
}

func hasNotice(text string) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { return strings.Contains(strings.Join(snap.Meta.Notices, "\n"), text) }
}

func shows(key model.Key, state string) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { e := snap.Get(key); return e != nil && e.State().Value == state }
}

func unit(name string) model.Key { return model.Key{Kind: model.Unit, ID: name} }

func diagnosed(snap *model.Snapshot) *diagnose.Engine {
	en := diagnose.NewEngine(diagnose.Options{})
	en.Update(snap, time.Now())
	return en
}

func problemsOf(snap *model.Snapshot) []report.Problem {
	return report.FromStatus(diagnosed(snap)).Problems
}

func reportOf(t testing.TB, snap *model.Snapshot, format report.Format) string {
	t.Helper()
	var text strings.Builder
	document := report.FromStatus(diagnosed(snap))
	must(t, document.Write(&text, format, false))
	return text.String()
}

// background runs work until it ends or stop is called. result waits for its error.
func background(t testing.TB, work func(context.Context) error) (result func() error, stop func()) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*patience)
	done := make(chan struct{})
	var err error
	go func() {
		defer close(done)
		err = work(ctx)
	}()
	t.Cleanup(func() { cancel(); <-done })
	return func() error { <-done; return err }, cancel
}
