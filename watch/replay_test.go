package watch

import (
	"bytes"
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
	"jtop/model"
)

// diagnosisDiff compares the problems, health and ages of two engines.
func diagnosisDiff(live, replayed *diagnose.Engine) string {
	a, b := report.FromStatus(live), report.FromStatus(replayed)
	public := cmpopts.IgnoreUnexported(report.Problem{}, report.Entity{}, report.Age{})
	return cmp.Diff(a.Problems, b.Problems, public) + cmp.Diff(a.Entities, b.Entities, public)
}

func drawEntity(t *rapid.T, now time.Time) model.Entity {
	status := func(choices ...string) model.Status {
		value, message, _ := strings.Cut(rapid.SampledFrom(choices).Draw(t, "status"), ":")
		age := time.Duration(rapid.IntRange(0, 2).Draw(t, "since")) * time.Minute
		return model.Status{Value: value, Message: message, Since: now.Add(-age)}
	}
	id := rapid.SampledFrom([]string{"0", "1", "2"}).Draw(t, "id")
	switch rapid.IntRange(0, 3).Draw(t, "kind") {
	case 0:
		agent := status("pending", "started", "down")
		instance := status("running", "provisioning error:Quota exceeded for cores")
		return model.Entity{Key: model.MachineKey(id), Agent: agent, Instance: instance}
	case 1:
		return model.Entity{
			Key: pod("db-" + id), Parent: unit("db/" + id), App: "db",
			Workload: status("ready", "pending", "error:"+backOff), Evidence: []string{pullFailure},
		}
	}
	return model.Entity{
		Key: unit("db/" + id), Parent: model.MachineKey(id), App: "db", Dying: rapid.IntRange(0, 9).Draw(t, "life") == 9,
		Agent:    status("idle", "allocating", "lost", "executing:running install hook", "executing:running start hook"),
		Workload: status("active", "waiting:for a peer", "blocked:needs a database", `error:hook failed: "install"`),
	}
}

func drawChange(t *rapid.T, b *model.Builder, now time.Time) {
	e := drawEntity(t, now)
	switch rapid.IntRange(0, 7).Draw(t, "change") {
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

func TestReplayGivesTheProblemsAndAgesOfTheLiveRun(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
		up := model.Link{State: model.Live}
		b := model.NewBuilder(model.Meta{Name: "shop", Link: up, Cluster: up})
		var file bytes.Buffer
		writer := record.NewWriter(&file)
		live := map[time.Time]*model.Snapshot{}
		var times []time.Time
		for range rapid.IntRange(2, 12).Draw(t, "frames") {
			for range rapid.IntRange(0, 4).Draw(t, "changes") {
				drawChange(t, b, now)
			}
			snap := b.Snapshot()
			if err := writer.Write(snap, now); err != nil {
				t.Fatal(err)
			}
			gap := time.Duration(rapid.IntRange(2, 3000).Draw(t, "seconds")) * time.Second
			midway := now.Add(gap / 2)
			times = append(times, now, midway)
			live[now], live[midway] = snap, snap
			now = now.Add(gap)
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
	pausedAtTopSpeed := model.Playback{Start: minute(0), End: minute(50), Speed: 4096, Paused: true}
	wantEqual(t, "the playback", p.Current().Meta.Playback, pausedAtTopSpeed)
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
