package record

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"jtop/model"
)

func second(n int) time.Time { return time.Date(2026, 1, 1, 0, 0, n, 0, time.UTC) }

// busyRecording has a frame each second, in which a unit changes or goes, or is acted on. A second run begins halfway.
func busyRecording(t testing.TB, units, frames int) *Recording {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var text bytes.Buffer
	w := NewWriter(&text)
	b := model.NewBuilder(model.Meta{Name: "shop", Link: model.Link{State: model.Live}})
	values := []string{"active", "waiting", "blocked", "error"}
	for i := range frames {
		key := model.Key{Kind: model.Unit, ID: fmt.Sprint("db/", random.IntN(units))}
		status := model.Status{Value: values[random.IntN(len(values))], Message: fmt.Sprint("try ", i), Since: second(i)}
		switch random.IntN(20) {
		case 0:
			b.Remove(key, second(i))
		case 1:
			b.NoteAction(key, "requested", second(i))
		default:
			b.Put(model.Entity{Key: key, App: "db", Agent: model.Status{Value: "idle"}, Workload: status}, second(i))
		}
		if i == frames/2 {
			w.NewRun()
		}
		must(t, w.Write(b.Snapshot(), second(i)))
	}
	recording, err := Read(&text, 0)
	must(t, err)
	return recording
}

// contents is all that a snapshot shows.
func contents(snap *model.Snapshot) []any {
	events := make([]*model.Event, snap.EventCount())
	for i := range events {
		events[i] = snap.EventAt(i)
	}
	return []any{snap.Meta, snap.LastProgress, slices.Collect(snap.All()), events, snap.ActionsAfter(0)}
}

func TestAStepBackDecodesLittle(t *testing.T) {
	const frames = 10_000
	recording := busyRecording(t, 20, frames)
	tape := NewTape(recording, "busy")
	tape.Seek(recording.End())
	for _, to := range []int{frames - 10, frames / 2, 0, frames - 300} {
		before := tape.decoded
		tape.Seek(second(to))
		if decoded := tape.decoded - before; decoded > frames/5 {
			t.Errorf("a seek to second %d decoded %d of %d frames", to, decoded, frames)
		}
	}
	other := NewTape(recording, "")
	other.Seek(recording.End())
	if other.decoded > frames/5 {
		t.Errorf("a second tape decoded %d of %d frames", other.decoded, frames)
	}
}

func TestSeekingGivesWhatPlayingFromTheStartDoes(t *testing.T) {
	recording := busyRecording(t, 20, 4000)
	tape := NewTape(recording, "busy")
	for _, to := range []int{2500, 2490, 3999, 1200, 3700, 0, 2001} {
		tape.Seek(second(to))
		fresh := NewTape(&Recording{Frames: recording.Frames}, "busy")
		fresh.SeekOnce(second(to))
		want, got := contents(fresh.Builder().Snapshot()), contents(tape.Builder().Snapshot())
		if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(model.Timer{}, model.Loop{}, model.Relapses{})); diff != "" {
			t.Fatalf("at second %d, -played +sought:\n%s", to, diff)
		}
	}
	if len(recording.checkpoints.list) < 2 {
		t.Fatal("the recording is too short to have checkpoints")
	}
}

// BenchmarkStepBack steps back 10 s at a time, from the end of 200,000 frames of 2,000 units.
func BenchmarkStepBack(b *testing.B) {
	recording := busyRecording(b, 2000, 200_000)
	tape := NewTape(recording, "")
	tape.Seek(recording.End())
	for b.Loop() {
		tape.Seek(tape.Position().Add(-10 * time.Second))
	}
}
