package watch

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"jtop/internal/diagnose"
	"jtop/internal/fixture/controlplane"
	"jtop/internal/report"
	"jtop/model"
	"jtop/watch/internal/source"
)

func TestMain(m *testing.M) {
	standIn, err := filepath.Abs(filepath.Join("testdata", "bin"))
	path := standIn + string(os.PathListSeparator) + os.Getenv("PATH")
	// These tests mostly wait, so more of them can run at once than there are cores. A flag still overrides it.
	err = errors.Join(err, flag.Set("test.parallel", "8"), os.Setenv("PATH", path))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	goleak.VerifyTestMain(m, controlplane.KubeletLeaks()...)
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
		PollIll: 30 * ms, PollQuiet: 120 * ms, List: 100 * ms,
		FirstRetry: 4 * ms, LastRetry: 60 * ms, StoreCheck: 10 * ms, StorageRetry: 20 * ms, Ping: 100 * ms,
		Baseline: never, Overdue: never, Hung: never, Call: never, Login: never, Silence: never, Renew: never,
		Gather: patience, Evidence: never, LogLag: 20 * ms, OptionsGap: ms,
	}
}

// impatient also gives up soon. On a loaded machine it may do so for no reason, which its tests must allow.
func impatient(o *Options) {
	const limit = time.Second
	t := &o.timing
	t.Baseline, t.Overdue = limit/4, limit/4
	t.Hung, t.Call, t.Login, t.Silence = limit, limit, limit, limit
	t.Evidence = limit
}

// onDemand leaves only the polls that something asks for.
func onDemand(o *Options) { o.Interval = never }

func inMode(mode Mode) func(*Options) { return func(o *Options) { o.Mode = mode } }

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
