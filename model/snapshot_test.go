package model

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"jtop/internal/fixture"
)

func messages(s *Snapshot) map[Key]string {
	all := map[Key]string{}
	for e := range s.All() {
		all[e.Key] = e.Workload.Message
	}
	return all
}

func TestSnapshotsStayPutAndNameTheirChanges(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		b := NewBuilder(Meta{})
		snaps, contents := []*Snapshot{NewBuilder(Meta{}).Snapshot()}, []map[Key]string{{}}
		for step := range rapid.IntRange(1, 40).Draw(t, "steps") {
			key := Key{Unit, fmt.Sprint("db/", rapid.IntRange(0, 30).Draw(t, "unit"))}
			switch rapid.IntRange(0, 60).Draw(t, "what") {
			case 1, 2, 3, 4, 5, 6, 7, 8:
				b.Remove(key, epoch)
			case 33: // more changes than the log holds
				for i := range 2*maxChanges + 1 {
					b.Restore(Entity{Key: key, Workload: Status{Message: fmt.Sprint(i)}}, epoch)
				}
			default:
				b.Put(Entity{Key: key, Workload: Status{Message: fmt.Sprint(step)}}, epoch)
			}
			snaps = append(snaps, b.Snapshot())
			contents = append(contents, messages(snaps[len(snaps)-1]))
		}
		from, to := rapid.IntRange(0, len(snaps)-1).Draw(t, "from"), rapid.IntRange(0, len(snaps)-1).Draw(t, "to")
		patched := messages(snaps[from])
		for _, key := range snaps[to].ChangedSince(snaps[from]) {
			if delete(patched, key); snaps[to].Get(key) != nil {
				patched[key] = snaps[to].Get(key).Workload.Message
			}
		}
		if !maps.Equal(patched, contents[to]) {
			t.Fatalf("snapshot %d with the changes to %d is %v, want %v", from, to, patched, contents[to])
		}
	})
}

func TestPuttingTheSameEntityChangesNothing(t *testing.T) {
	b := watching(unit(idle(0), Status{"waiting", "a\nb", epoch}))
	before := b.Snapshot()
	b.Put(unit(idle(0), Status{"waiting", "a\nb", epoch}), minute(1))
	if changed := b.Snapshot().ChangedSince(before); len(changed) > 0 {
		t.Errorf("changed: %v", changed)
	}
}

func TestKeysSortAsJujuDoes(t *testing.T) {
	want := []Key{
		{
			Model,
			"m",
		},
		{Machine, "2"},
		{Machine, "10"},
		{Container, "1/lxd/9"},
		{Container, "1/lxd/10"},
		{Container, "10/lxd/0"},
		{Unit, "db-router/0"},
		{Unit, "db/2"},
		{Unit, "db/19"},
		{Unit, "db/100"},
		{Storage, "db/2"},
	}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Key.Compare); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestKeyOrderIsTotal(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		ids := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("019a-/")), 0, 5, -1), 30, 30).Draw(t, "ids")
		slices.SortFunc(ids, compareNatural)
		for i, a := range ids {
			for _, b := range ids[i+1:] {
				if order := compareNatural(a, b); order > 0 || order != -compareNatural(b, a) || (order == 0) != (a == b) {
					t.Fatalf("%q and %q are out of order", a, b)
				}
			}
		}
	})
}

func TestFlappingIsCounted(t *testing.T) {
	b := watching(unit(idle(0), active(0)))
	for at := 1; at < 200; at += 2 {
		b.Put(unit(idle(at), failed("start", at)), minute(at))
		b.Put(unit(running("start", at+1), active(0)), minute(at+1))
	}
	b.NoteAction(db0, "requested", minute(300))
	snap := b.Snapshot()
	if snap.EventCount() != 3 {
		t.Fatalf("%d events", snap.EventCount())
	}
	if e := snap.EventAt(0); e.To != "error" || e.Count != 100 || !e.First.Equal(minute(1)) || !e.Last.Equal(minute(199)) {
		t.Errorf("first event: %+v", e)
	}
	if actions := snap.ActionsAfter(0); len(actions) != 1 || len(snap.ActionsAfter(actions[0].ID)) != 0 {
		t.Errorf("actions: %v", actions)
	}
}

func TestAFailureThatIsSeenLateHasJujusTime(t *testing.T) {
	for seen, isLate := range map[int]bool{1: false, 3: true} {
		b := watching(unit(idle(0), active(0)))
		b.Put(unit(idle(1), failed("start", 1)), minute(seen))
		if e := b.Snapshot().EventAt(0); !e.First.Equal(minute(1)) || e.Late != isLate {
			t.Errorf("seen at minute %d: %+v", seen, e)
		}
	}
}

func TestTheTimelineIsBounded(t *testing.T) {
	b := watching(unit(idle(0), active(0)))
	for i := range 3 * maxEvents {
		b.Put(Entity{Key: Key{Unit, fmt.Sprint("app/", i)}}, minute(i))
	}
	if events, repeats := b.Snapshot().EventCount(), len(b.timeline.repeats); events != maxEvents || repeats != maxEvents {
		t.Errorf("%d events and %d repeat keys", events, repeats)
	}
}

func TestTimersStopWhileStale(t *testing.T) {
	meta := Meta{Link: Link{State: Stale, Since: minute(1), Stopped: minute(2)}, Cluster: Link{State: Live}}
	if juju, cluster := meta.KnownUntil(
		Unit,
		minute(9),
	), meta.KnownUntil(
		Pod,
		minute(9),
	); !juju.Equal(minute(2)) ||
		!cluster.Equal(minute(9)) {
		t.Errorf("units are known until %v and pods until %v", juju, cluster)
	}
}

func TestLastProgressIsNotWhenJtopStarted(t *testing.T) {
	b := NewBuilder(Meta{})
	b.Put(Entity{Key: Key{Model, "m"}, Workload: Status{"available", "", epoch}}, epoch)
	b.Put(Entity{Key: MachineKey("0"), Agent: Status{"started", "", minute(-120)}}, epoch)
	b.Put(Entity{Key: MachineKey("1"), Agent: Status{Value: "pending"}}, epoch)
	b.Put(unit(idle(-1), failed("start", -1)), epoch)
	b.Put(unit(running("start", 1), active(-130)), minute(1))
	if got := b.Snapshot().LastProgress; !got.Equal(minute(-120)) {
		t.Errorf("before any progress: %v", got)
	}
	b.Put(unit(idle(2), active(-130)), minute(2))
	if got := b.Snapshot().LastProgress; !got.Equal(minute(2)) {
		t.Errorf("after a recovery: %v", got)
	}
}
