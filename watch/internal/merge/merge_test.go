package merge

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"jtop/internal/fixture"
	"jtop/model"
)

// race is a controller of a few units whose deltas and replies each take any time to reach a merger.
type race struct {
	now    time.Time
	stored map[model.Key]storedUnit
	added  int
	// unsent is what has changed since the last batch. sent is a batch on its way, in which nil is a removal.
	unsent map[model.Key]bool
	sent   map[model.Key]*model.Entity
	// reply is nil until the controller has answered the request.
	requested, wanted bool
	reply             []model.Entity
	// delivered is what deltas have changed since the request.
	delivered map[model.Key]bool
	// hidden is set by a change that sends no delta, until the next request.
	hidden bool

	merger  Merger
	builder *model.Builder
}

type storedUnit struct {
	agent, workload model.Status
	lost            bool
}

func (u storedUnit) inDelta(key model.Key) model.Entity {
	e := model.Entity{Key: key, Agent: u.agent, Workload: u.workload}
	if u.agent.Value == "error" {
		e.Agent, e.Workload = model.Status{Value: "idle", Since: u.agent.Since}, u.agent
	}
	return e
}

func (u storedUnit) inStatus(key model.Key) model.Entity {
	e := u.inDelta(key)
	if u.lost {
		e.Agent = model.Status{Value: "lost", Since: e.Agent.Since}
		if e.Workload.Value != "error" {
			e.Workload = model.Status{Value: "unknown", Since: e.Workload.Since}
		}
	}
	return e
}

func (r *race) status(value string) model.Status {
	r.now = r.now.Add(time.Second)
	return model.Status{Value: value, Since: r.now}
}

func (r *race) add() {
	r.added++
	key := unit(fmt.Sprint("db/", r.added))
	r.stored[key], r.unsent[key] = storedUnit{agent: r.status("idle"), workload: r.status("active")}, true
}

func (r *race) change(t *rapid.T) {
	if len(r.stored) == 0 {
		r.add()
	}
	key := rapid.SampledFrom(slices.SortedFunc(maps.Keys(r.stored), model.Key.Compare)).Draw(t, "unit")
	u := r.stored[key]
	changes := []string{"idle", "executing", "error", "active", "blocked", "lost", "touch", "add", "remove"}
	switch change := rapid.SampledFrom(changes).Draw(t, "change"); change {
	case "idle", "executing", "error":
		u.agent = r.status(change)
	case "active", "blocked":
		u.workload = r.status(change)
	case "lost":
		u.lost, r.hidden = !u.lost, true
		r.stored[key] = u
		return
	case "add":
		r.add()
	case "remove":
		delete(r.stored, key)
		r.unsent[key] = true
		return
	}
	r.hidden = r.hidden || u.lost
	r.stored[key], r.unsent[key] = u, true
}

func (r *race) shown() map[model.Key]deltaFacts {
	shown := map[model.Key]deltaFacts{}
	for e := range r.builder.All() {
		shown[e.Key] = factsOf(e)
	}
	return shown
}

// stepWatcher sends a batch, or delivers the one that was sent.
func (r *race) stepWatcher(t *rapid.T) {
	if r.sent == nil {
		r.sent = map[model.Key]*model.Entity{}
		for key := range r.unsent {
			if r.sent[key] = nil; r.stored[key] != (storedUnit{}) {
				r.sent[key] = new(r.stored[key].inDelta(key))
			}
		}
		clear(r.unsent)
		return
	}
	before := r.shown()
	for key, e := range r.sent {
		if e == nil {
			r.merger.Remove(r.builder, key, r.now)
			r.delivered[key] = true
			continue
		}
		r.wanted = r.merger.Delta(r.builder, *e, r.now) || r.wanted
		if r.builder.Get(key) == nil {
			continue // a full status has already seen it go
		}
		was, is := before[key], factsOf(r.builder.Get(key))
		r.delivered[key] = r.delivered[key] || is != was
		if was.newerThan(is) {
			t.Fatalf("a late delta took %s back from %v to %v", key.ID, was, is)
		}
		if was.agent.Value == "lost" && is.agent.Value != "lost" && !factsOf(e).newerThan(was) {
			t.Fatalf("a delta with no news erased that %s is lost", key.ID)
		}
	}
	r.sent = nil
}

// stepPoll requests a full status, answers the request, or delivers the answer.
func (r *race) stepPoll(t *rapid.T) {
	switch {
	case !r.requested:
		r.requested, r.wanted, r.hidden = true, false, false
		clear(r.delivered)
		r.merger.Requested()
	case r.reply == nil:
		r.reply = []model.Entity{}
		for key, u := range r.stored {
			r.reply = append(r.reply, u.inStatus(key))
		}
	default:
		before := r.shown()
		r.wanted = r.merger.Full(r.builder, slices.Values(r.reply), nil, r.now) || r.wanted
		r.requested, r.reply = false, nil
		after := r.shown()
		for key, changed := range r.delivered {
			was, existed := before[key]
			if is, exists := after[key]; changed && (exists != existed || was.newerThan(is)) {
				t.Fatalf("a reply took %s back from %v to %v", key.ID, was, is)
			}
		}
	}
}

func (r *race) wantStatuses(t *rapid.T, when string) {
	shown := r.shown()
	for key, u := range r.stored {
		if want := factsOf(new(u.inStatus(key))); shown[key] != want {
			t.Fatalf("%s, %s shows %v, want %v", when, key.ID, shown[key], want)
		}
	}
}

func TestADeltaAddsAHostNameAndWipesNothing(t *testing.T) {
	var m Merger
	b, key := model.NewBuilder(model.Meta{}), model.MachineKey("0")
	polled := model.Details{Spec: "cores=2 availability-zone=az1", Base: "ubuntu@22.04"}
	m.Baseline(slices.Values([]model.Entity{{Key: key}}))
	m.Full(b, slices.Values([]model.Entity{{Key: key, Details: polled}}), nil, time.Time{})
	named := model.Details{Hostname: "node-a", Spec: "availability-zone=az1"}
	m.Delta(b, model.Entity{Key: key, Details: named}, time.Time{})
	m.Delta(b, model.Entity{Key: key, Details: model.Details{Address: "192.0.2.1"}}, time.Time{})
	want := polled
	want.Hostname, want.Zone, want.Address = "node-a", "az1", "192.0.2.1"
	if got := b.Get(key).Details; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnyInterleavingEndsInTheControllersState(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		r := &race{
			now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), builder: model.NewBuilder(model.Meta{}),
			stored: map[model.Key]storedUnit{}, unsent: map[model.Key]bool{}, delivered: map[model.Key]bool{},
		}
		r.merger.Baseline(slices.Values([]model.Entity{}))
		drain := func() {
			for r.sent != nil || len(r.unsent) > 0 {
				r.stepWatcher(t)
			}
			for r.requested || r.wanted {
				r.stepPoll(t)
			}
		}
		for range 20 {
			for _, step := range rapid.SliceOfN(rapid.IntRange(0, 2), 5, 40).Draw(t, "steps") {
				[]func(*rapid.T){r.change, r.stepWatcher, r.stepPoll}[step](t)
			}
			anyLost := slices.ContainsFunc(slices.Collect(maps.Values(r.stored)), func(u storedUnit) bool { return u.lost })
			if drain(); !r.hidden && !anyLost {
				r.wantStatuses(t, "with only the polls that deltas asked for")
			}
			r.wanted = true
			drain()
			r.wantStatuses(t, "after one more poll")
			if shown := r.shown(); len(shown) != len(r.stored) {
				t.Fatalf("%d units are shown, want %d", len(shown), len(r.stored))
			}
		}
	})
}

func TestAReplyDoesNotBringBackAnErrorThatDeltasSkipped(t *testing.T) {
	t.Parallel()
	r, key := &race{now: time.Now(), builder: model.NewBuilder(model.Meta{})}, unit("db/0")
	u := storedUnit{agent: r.status("idle"), workload: r.status("active")}
	r.merger.Baseline(slices.Values([]model.Entity{u.inDelta(key)}))
	r.builder.Put(u.inStatus(key), r.now)
	r.merger.Requested()
	u.agent = r.status("error")
	reply := []model.Entity{u.inStatus(key)}
	u.agent = r.status("idle")
	r.merger.Delta(r.builder, u.inDelta(key), r.now)
	wantEqual(t, "another poll", r.merger.Full(r.builder, slices.Values(reply), nil, r.now), true)
	wantEqual(t, "the state", r.builder.Get(key).State().Value, "active")
}

func TestMergingWithoutUsableTimes(t *testing.T) {
	t.Parallel()
	now := time.Now()
	for name, times := range map[string][2]time.Time{"none": {}, "a clock that was put back": {now, now.Add(-time.Hour)}} {
		old := model.Entity{Key: unit("db/0"), Workload: model.Status{Value: "active", Since: times[0]}}
		later := model.Entity{Key: old.Key, Workload: model.Status{Value: "blocked", Since: times[1]}}
		var m Merger
		b := model.NewBuilder(model.Meta{})
		m.Baseline(slices.Values([]model.Entity{old}))
		m.Full(b, slices.Values([]model.Entity{old}), nil, now)
		m.Requested()
		m.Delta(b, later, now)
		wantEqual(t, name+": after the delta", b.Get(old.Key).Workload.Value, "blocked")
		m.Full(b, slices.Values([]model.Entity{old}), nil, now)
		wantEqual(t, name+": after the older reply", b.Get(old.Key).Workload.Value, "blocked")
	}
}

func unit(name string) model.Key { return model.Key{Kind: model.Unit, ID: name} }

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
