package watch

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"jtop/internal/diagnose"
	"jtop/internal/fixture"
	"jtop/internal/record"
	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/model"
)

func recordTo(path string) func(*Options) { return func(o *Options) { o.Record = path } }

func savedText(text []byte, asOf time.Time) (*model.Snapshot, error) {
	s, err := OpenSaved(File{Reader: bytes.NewReader(text), Name: "saved"}, asOf)
	if err != nil {
		return nil, err
	}
	return s.Current(), s.Close()
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return text
}

func savedAt(t *testing.T, path string, asOf time.Time) *model.Snapshot {
	t.Helper()
	snap, err := savedText(readFile(t, path), asOf)
	must(t, err)
	return snap
}

func awaitRecorded(t *testing.T, path string, met func(*model.Snapshot) bool) {
	t.Helper()
	eventually(t, "the recording to catch up", func() bool {
		snap, err := savedText(readFile(t, path), time.Time{})
		return err == nil && met(snap)
	})
}

// diagnosisDiff compares the problems, health and ages of two engines.
func diagnosisDiff(live, replayed *diagnose.Engine) string {
	a, b := report.FromStatus(live), report.FromStatus(replayed)
	public := cmpopts.IgnoreUnexported(report.Problem{}, report.Entity{}, report.Age{})
	return cmp.Diff(a.Problems, b.Problems, public) + cmp.Diff(a.Entities, b.Entities, public)
}

func drawEntity(t *rapid.T, now time.Time) model.Entity {
	status := func(choices ...string) model.Status {
		value, message, _ := strings.Cut(rapid.SampledFrom(choices).Draw(t, "status"), ":")
		return model.Status{Value: value, Message: message, Since: now.Add(-time.Duration(rapid.IntRange(0, 2).Draw(t, "since")) * time.Minute)}
	}
	id := rapid.SampledFrom([]string{"0", "1", "2"}).Draw(t, "id")
	switch rapid.IntRange(0, 3).Draw(t, "kind") {
	case 0:
		return model.Entity{
			Key: model.MachineKey(id), Agent: status("pending", "started", "down"), Instance: status("running", "provisioning error:Quota exceeded for cores"),
		}
	case 1:
		return model.Entity{Key: pod("db-" + id), Parent: unit("db/" + id), App: "db", Workload: status("ready", "pending", "error:"+backOff), Evidence: []string{pullFailure}}
	}
	return model.Entity{
		Key: unit("db/" + id), Parent: model.MachineKey(id), App: "db", Dying: rapid.IntRange(0, 9).Draw(t, "life") == 9,
		Agent:    status("idle", "allocating", "lost", "executing:running install hook", "executing:running start hook"),
		Workload: status("active", "waiting:for a peer", "blocked:needs a database", `error:hook failed: "install"`),
	}
}

func TestReplayGivesTheProblemsAndAgesOfTheLiveRun(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
		b := model.NewBuilder(model.Meta{Name: "shop", Link: model.Link{State: model.Live}, Cluster: model.Link{State: model.Live}})
		var file bytes.Buffer
		writer := record.NewWriter(&file)
		live := map[time.Time]*model.Snapshot{}
		var times []time.Time
		for range rapid.IntRange(2, 12).Draw(t, "frames") {
			for range rapid.IntRange(0, 4).Draw(t, "changes") {
				switch e := drawEntity(t, now); rapid.IntRange(0, 7).Draw(t, "change") {
				case 5:
					b.Remove(e.Key, now)
				case 6:
					b.Meta.Link = model.Link{State: model.Stale, Reason: "silent", Since: now.Add(-10 * time.Second), Stopped: now}
				case 7:
					b.Meta.Link = model.Link{State: model.Live, Polled: now}
				default:
					b.Put(e, now)
				}
			}
			snap := b.Snapshot()
			if err := writer.Write(snap, now); err != nil {
				t.Fatal(err)
			}
			gap := time.Duration(rapid.IntRange(2, 3000).Draw(t, "seconds")) * time.Second
			times, live[now], live[now.Add(gap/2)], now = append(times, now, now.Add(gap/2)), snap, snap, now.Add(gap)
		}
		recording, err := record.Read(&file, 0)
		if err != nil {
			t.Fatal(err)
		}
		// One tape and engine for all, wound to and fro as a user would.
		tape, replayed := record.NewTape(recording, ""), diagnose.NewEngine(diagnose.Options{})
		for _, at := range rapid.Permutation(times[:len(times)-1]).Draw(t, "order") {
			tape.Seek(at)
			replayed.Update(tape.Builder().Snapshot(), time.Now())
			en := diagnose.NewEngine(diagnose.Options{})
			en.Update(live[at], at)
			if diff := diagnosisDiff(en, replayed) + cmp.Diff(live[at].Meta.Link, tape.Builder().Meta.Link); diff != "" {
				t.Fatalf("at %s, -live +replayed:\n%s", at, diff)
			}
		}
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

// endless is a recording past the limit, in a file that takes no room on the disk.
func endless(t *testing.T) *os.File {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "recording"))
	must(t, err)
	t.Cleanup(func() { must(t, file.Close()) })
	_, err = file.WriteAt(bytes.Repeat(readFile(t, format1), 100), 0)
	must(t, err)
	must(t, file.Truncate(1<<30+1))
	return file
}

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(File) error{
		"--from": func(file File) error { _, err := OpenSaved(file, time.Time{}); return err },
		"replay": func(file File) error { _, err := OpenPlayer(file, diagnose.Options{}); return err },
	} {
		file := endless(t)
		wantError(t, open(File{Reader: file, Name: "large"}), "larger than the limit of 1024 MiB")
		read, err := file.Seek(0, io.SeekCurrent)
		must(t, err)
		if read > 1<<20 {
			t.Fatalf("%s read %d bytes before it refused", name, read)
		}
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

const format1 = "../internal/record/testdata/format1.jsonl"

// minute is a time in the format 1 recording.
func minute(n int) time.Time { return time.Date(2026, 1, 1, 10, n, 0, 0, time.UTC) }

func TestARecordingCutAtAnyByteOpensUpToItsLastWholeLine(t *testing.T) {
	t.Parallel()
	text := readFile(t, format1)
	var whole *model.Snapshot
	for size := range len(text) {
		snap, err := savedText(text[:size], time.Time{})
		if text[size] == '\n' && err == nil {
			whole = snap
		}
		switch {
		case whole == nil && err == nil, whole != nil && err != nil:
			t.Fatalf("cut at %d: %v", size, err)
		case whole == nil:
		case !snap.Meta.AsOf.Equal(whole.Meta.AsOf) || !slices.EqualFunc(asSimulated(snap), asSimulated(whole), sameEntity):
			t.Fatalf("cut at %d: it ends at %s, want %s", size, snap.Meta.AsOf, whole.Meta.AsOf)
		case hasNotice("cut off")(snap) != (text[size] != '\n' && text[size-1] != '\n'):
			t.Fatalf("cut at %d: the notices are %q", size, snap.Meta.Notices)
		}
	}
	wantEqual(t, "the end", whole.Meta.AsOf, minute(50))
}

func TestSavedDataAsOfATime(t *testing.T) {
	t.Parallel()
	wantAge(t, savedAt(t, format1, minute(9)), unit("db/0"), 4*time.Minute, false)
	stale := savedAt(t, format1, minute(14))
	wantEqual(t, "the link", stale.Meta.Link.State, model.Stale)
	wantEqual(t, "a timer in a gap", diagnosed(stale).Age(unit("db/0")).Duration, 5*time.Minute)
	wantEqual(t, "a time past the end", savedAt(t, format1, minute(59)).Meta.AsOf, minute(50))
	_, err := savedText(readFile(t, format1), minute(-1))
	wantError(t, err, "runs from 2026-01-01T10:00:00Z to 2026-01-01T10:50:00Z")
	_, err = savedText([]byte(`{"jtop":"recording","format":2}`+"\n"), time.Time{})
	wantError(t, err, "format 2")

	s, err := OpenSaved(File{Reader: strings.NewReader(`{"model":{"name":"shop"},"machines":{"0":{"juju-status":{"current":"pending","since":"01 Jan 2026 10:00:00Z"}}}}`)}, minute(30))
	must(t, err)
	snap, err := s.Whole(t.Context())
	must(t, err)
	wantAge(t, snap, model.MachineKey("0"), 30*time.Minute, false)
	wantError(t, s.Act(t.Context(), model.Action{Verb: model.Retry, Target: model.MachineKey("0")}), "saved data")
	wantError(t, s.Logs(t.Context(), model.MachineKey("0"), nil), "no logs")
}

func TestPlayerControls(t *testing.T) {
	t.Parallel()
	p, err := OpenPlayer(File{Reader: bytes.NewReader(readFile(t, format1)), Name: "demo"}, diagnose.Options{})
	must(t, err)
	defer p.Close()
	at := func() time.Time { return p.Current().Meta.AsOf }
	await(t, p.Session, "time to pass", func(snap *model.Snapshot) bool { return snap.Meta.AsOf.After(minute(0)) })
	p.TogglePause()
	p.Seek(minute(-5))
	p.SetSpeed(1e9)
	wantEqual(t, "the playback", p.Current().Meta.Playback, model.Playback{Start: minute(0), End: minute(50), Speed: 4096, Paused: true})
	wantEqual(t, "the position", at(), minute(0))

	var stops []time.Time
	for p.NextProblem() {
		stops = append(stops, at())
	}
	// A hook fails; a machine that nothing was recorded of turns stuck; a pod fails.
	wantEqual(t, "where problems begin", stops, []time.Time{minute(5), minute(20), minute(40)})

	p.Seek(minute(6))
	wantEqual(t, "after winding back", shows(unit("db/0"), "error")(p.Current()), true)
	p.TogglePause()
	await(t, p.Session, "the end", func(snap *model.Snapshot) bool { return snap.Meta.Playback.Paused })
	wantEqual(t, "the position", at(), minute(50))
	p.SetSpeed(0)
	p.TogglePause()
	wantEqual(t, "playing again from the start", !p.Current().Meta.Playback.Paused && at().Before(minute(1)), true)
}

// A controller whose pod does not start is recorded with that pod, and with a link that never came up.
func TestARecordingThatNeverConnectedIsWholeAtOnce(t *testing.T) {
	t.Parallel()
	b := model.NewBuilder(model.Meta{Name: "shop", Link: model.Link{State: model.Connecting}})
	b.Put(model.Entity{Key: pod("controller-0"), Workload: model.Status{Value: "error", Message: backOff}}, minute(0))
	var file bytes.Buffer
	must(t, record.NewWriter(&file).Write(b.Snapshot(), minute(0)))
	s, err := OpenSaved(File{Reader: &file}, time.Time{})
	must(t, err)
	snap, err := s.Whole(expired(t))
	must(t, err)
	wantEqual(t, "the pod", shows(pod("controller-0"), "error")(snap), true)
}
