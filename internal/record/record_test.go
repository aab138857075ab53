package record

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"jtop/model"
)

// format1 is a recording that every later release must read alike. It is never to be edited.
func format1(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/format1.jsonl")
	must(t, err)
	return string(text)
}

// samples adds to format1 a recording with the optional keys that came later. That is never to be edited either.
func samples(t testing.TB) []string {
	t.Helper()
	causes, err := os.ReadFile("testdata/format1-causes.jsonl")
	must(t, err)
	cluster, err := os.ReadFile("testdata/format1-cluster.jsonl")
	must(t, err)
	details, err := os.ReadFile("testdata/format1-details.jsonl")
	must(t, err)
	return []string{format1(t), string(causes), string(cluster), string(details)}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, text string) *Recording {
	t.Helper()
	recording, err := Read(strings.NewReader(text), 0)
	must(t, err)
	return recording
}

func lastState(recording *Recording) *model.Snapshot {
	b := model.NewBuilder(model.Meta{})
	for _, f := range recording.Frames {
		f.Apply(b)
	}
	return b.Snapshot()
}

func TestFormat1SurvivesBeingPlayedAndRecordedAgain(t *testing.T) {
	for _, sample := range samples(t) {
		playAndRecordAgain(t, sample)
	}
}

func playAndRecordAgain(t *testing.T, sample string) {
	var again bytes.Buffer
	b, w := model.NewBuilder(model.Meta{}), NewWriter(&again)
	for _, f := range read(t, sample).Frames {
		f.Apply(b)
		if f.line == nil {
			w.last = nil
			continue
		}
		must(t, w.Write(b.Snapshot(), f.At))
	}
	values := func(text string) (lines []any) {
		for line := range strings.Lines(text) {
			var value map[string]any
			must(t, json.Unmarshal([]byte(line), &value))
			if put, ok := value["put"].([]any); ok { // their order means nothing
				slices.SortFunc(put, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			}
			lines = append(lines, value)
		}
		return lines
	}
	if diff := cmp.Diff(values(sample), values(again.String())); diff != "" {
		t.Fatalf("-format 1 +recorded again:\n%s", diff)
	}
}

func TestFormat1UsesEveryField(t *testing.T) {
	used := map[string]bool{}
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		switch v = reflect.Indirect(v); {
		case v.Kind() == reflect.Slice:
			for i := range v.Len() {
				visit(v.Index(i))
			}
		case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[time.Time]():
			for field, value := range v.Fields() {
				name := v.Type().Name() + "." + field.Name
				used[name] = used[name] || !value.IsZero() || field.Tag.Get("json") == "-"
				visit(value)
			}
		}
	}
	for _, f := range read(t, strings.Join(samples(t), "")).Frames {
		stored, _ := decodeFrame(f.line)
		visit(reflect.ValueOf(stored))
	}
	for name, isUsed := range used {
		if !isUsed {
			t.Errorf("no test recording has %s", name)
		}
	}
}

func TestZoneAndRevisionComeFromTheKeysThatEveryRecordingHas(t *testing.T) {
	snap := lastState(read(t, samples(t)[3]))
	zone, app := snap.Get(model.MachineKey("0")).Zone, snap.Get(model.Key{Kind: model.Application, ID: "pg"})
	if zone != "rack 1" || app.Revision != "468" || app.ChannelName() != "14/stable" {
		t.Fatalf("the zone is %q, the channel %q and the revision %q", zone, app.ChannelName(), app.Revision)
	}
}

func TestDamageCostsOnlyTheRestOfItsRun(t *testing.T) {
	const line4 = `{"at":"2026-01-01T10:10:00Z"`
	for _, damage := range []string{"\x00\x00{", `{"at":"10:10"`, line4 + `,"put":[{"kind":"UNIT","id":"db/0"}]`} {
		recording := read(t, strings.Replace(format1(t), line4, damage, 1))
		if len(recording.Frames) != 5 || len(recording.Notes) != 1 || !strings.Contains(recording.Notes[0], "line 4") {
			t.Errorf("%q left %d frames and the notes %q", damage, len(recording.Frames), recording.Notes)
		}
	}
}

func TestUnknownKeysAndAClockPutBackAreTolerated(t *testing.T) {
	frames := read(t, format1(t)+`{"at":"2026-01-01T09:00:00Z","novelty":[1]}`).Frames
	if last, previous := frames[len(frames)-1], frames[len(frames)-2]; !last.At.Equal(previous.At) {
		t.Fatalf("the last frame is at %s, and the one before at %s", last.At, previous.At)
	}
}

func TestWhatIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		"format 7":             `{"jtop":"recording","format":7}` + "\n",
		"not a jtop recording": "Model  Controller\n",
	} {
		path := filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, []byte(text), 0o600))
		_, readErr := Read(strings.NewReader(text), 0)
		_, openErr := Open(path)
		after, err := os.ReadFile(path)
		refused := strings.Contains(fmt.Sprint(readErr), want) && strings.Contains(fmt.Sprint(openErr), want)
		if !refused || err != nil || string(after) != text {
			t.Errorf("want %q; reading gave %v, and opening gave %v and left %q", want, readErr, openErr, after)
		}
	}
}

func pendingMachine(b *model.Builder, id string) *model.Snapshot {
	b.Put(model.Entity{Key: model.MachineKey(id), Agent: model.Status{Value: "pending"}}, time.Now())
	return b.Snapshot()
}

func TestOpenAppendsPrivatelyAndAlone(t *testing.T) {
	whole := format1(t)
	for name, earlier := range map[string]string{"new": "", "whole": whole, "cut off": whole[:len(whole)-9]} {
		path := filepath.Join(t.TempDir(), "recording")
		if earlier != "" {
			must(t, os.WriteFile(path, []byte(earlier), 0o644))
		}
		file, err := Open(path)
		must(t, err)
		if _, err := Open(path); !strings.Contains(fmt.Sprint(err), "another jtop") {
			t.Errorf("%s: a second Open gave %v", name, err)
		}
		must(t, errors.Join(file.Write(pendingMachine(model.NewBuilder(model.Meta{}), "7"), time.Now()), file.Close()))

		text, err := os.ReadFile(path)
		must(t, err)
		if last := lastState(
			read(t, string(text)),
		); !strings.HasPrefix(string(text), earlier) || last.Len() != 1 ||
			last.Get(model.MachineKey("7")) == nil {
			t.Errorf("%s: the file holds %s", name, text)
		}
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s: the mode is %s", name, info.Mode())
		}
	}
}

// disk fills up.
type disk struct {
	text []byte
	room int
}

func (d *disk) Write(p []byte) (int, error) {
	n := min(len(p), d.room-len(d.text))
	d.text = append(d.text, p[:n]...)
	if n < len(p) {
		return n, errors.New("no space left on device")
	}
	return n, nil
}

func TestRecordingResumesWhereverTheDiskFilled(t *testing.T) {
	for room := 0; ; room++ {
		d, b := &disk{room: room}, model.NewBuilder(model.Meta{})
		w := NewWriter(d)
		first := w.Write(pendingMachine(b, "0"), time.Now())
		b.NoteAction(model.MachineKey("0"), "requested", time.Now())
		if errors.Join(first, w.Write(pendingMachine(b, "1"), time.Now())) == nil {
			return
		}
		d.room = 1 << 20
		must(t, w.Write(pendingMachine(b, "2"), time.Now()))
		_, recognised := Recognise(strings.NewReader(string(d.text)))
		if last := lastState(read(t, string(d.text))); !recognised || last.Len() != 3 || len(last.ActionsAfter(0)) == 0 {
			t.Fatalf("with room for %d bytes, the file holds %s", room, d.text)
		}
	}
}
