package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/sim"
	"jtop/model"
)

func recordTo(path string) func(*Options) { return func(o *Options) { o.Record = path } }

func awaitRecorded(t *testing.T, path string, met func(*model.Snapshot) bool) {
	t.Helper()
	eventually(t, "the recording to catch up", func() bool {
		snap, err := savedText(readFile(t, path), time.Time{})
		return err == nil && met(snap)
	})
}

func TestALiveRunIsRecordedWithItsGaps(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.breakThings()
	w.failFor("ntp/0", time.Hour)
	path := filepath.Join(t.TempDir(), "recording")
	s := w.live(recordTo(path))
	await(t, s, "an exact age", isDated(unit("ntp/0")))
	must(t, s.Act(t.Context(), plan(t, s, model.Resolve, unit("db/0"))))
	w.Inject(sim.Fault{Method: "Login", Effect: sim.Hang})
	w.DropConnections()
	stale := await(t, s, "a stale link", linkIs(model.Stale))
	awaitRecorded(t, path, linkIs(model.Stale))
	inGap := time.Now()
	w.Heal()
	w.converge(s)
	must(t, s.Close())
	betweenRuns := time.Now()

	last, en := savedAt(t, path, time.Time{}), diagnose.NewEngine(diagnose.Options{})
	en.Update(s.Current(), last.Meta.AsOf)
	wantEqual(t, "the difference from the live run", diagnosisDiff(en, diagnosed(last)), "")
	wantEqual(t, "the action", last.ActionsAfter(0)[0].Message, lastNote(s))
	wantEqual(t, "the gap", savedAt(t, path, inGap).Meta.Link, stale.Meta.Link)

	w.m.Remove("1")
	s = w.live(recordTo(path))
	must(t, s.Close())
	wantEqual(t, "between runs", staleBecause("nothing was recorded")(savedAt(t, path, betweenRuns)), true)
	wantEqual(t, "after the second run", asSimulated(savedAt(t, path, time.Time{})), w.m.Entities())
}

func TestARecordingThatIsLostStartsAgainWithAWarning(t *testing.T) {
	t.Parallel()
	for fate, lose := range map[string]func(string) error{
		"truncated": func(path string) error { return os.Truncate(path, 0) },
		"deleted":   os.Remove,
	} {
		t.Run(fate, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{})
			path := filepath.Join(t.TempDir(), "recording")
			s := w.live(recordTo(path))
			awaitRecorded(t, path, isLive)
			must(t, lose(path))
			w.m.Remove("1")
			w.converge(s)
			await(t, s, "a warning", hasNotice(fate))
			wantError(t, s.Close(), fate)
			wantEqual(t, "what is recorded", asSimulated(savedAt(t, path, time.Time{})), w.m.Entities())
		})
	}
}

func TestAnotherFileIsNotRecordedTo(t *testing.T) {
	t.Parallel()
	w := newWorld(t, sim.Options{})
	path := filepath.Join(w.store, "models.yaml")
	before := readFile(t, path)
	_, err := Open(optionsFor(w.store, recordTo(path)))
	wantError(t, err, "not a jtop recording")
	wantEqual(t, "the file", readFile(t, path), before)
}
