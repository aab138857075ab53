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

	"jtop/internal/diagnose"
	"jtop/internal/record"
	"jtop/model"
)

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

	const pending = `{"juju-status":{"current":"pending","since":"01 Jan 2026 10:00:00Z"}}`
	const status = `{"model":{"name":"shop"},"machines":{"0":` + pending + `}}`
	s, err := OpenSaved(File{Reader: strings.NewReader(status)}, minute(30))
	must(t, err)
	snap, err := s.Whole(t.Context())
	must(t, err)
	wantAge(t, snap, model.MachineKey("0"), 30*time.Minute, false)
	wantError(t, s.Act(t.Context(), model.Action{Verb: model.Retry, Target: model.MachineKey("0")}), "saved data")
	wantError(t, s.Logs(t.Context(), model.MachineKey("0"), nil), "no logs")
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
