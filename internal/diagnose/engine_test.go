package diagnose

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"jtop/internal/fixture"
	"jtop/model"
)

// conclusions writes down all that an engine says.
func conclusions(en *Engine) []string {
	totals := fmt.Sprint(en.Tally(model.Unit), en.Tally(model.Application), en.CountOf(Error), en.CountOf(Warning))
	lines := []string{summary(en), totals, fmt.Sprint(en.Obstacles(99))}
	for i := range en.ProblemCount() {
		lines = append(lines, fmt.Sprint(en.Describe(en.ProblemAt(i))))
	}
	for e := range en.Snapshot().All() {
		v := en.Verdict(e.Key)
		lines = append(lines, fmt.Sprint(e.ID, " ", v.Health, v.Follows, v.Problem != nil, en.Age(e.Key), en.Note(e.Key)))
		lines = append(lines, fmt.Sprint(en.State(e.Key), en.Fails(e.Key), len(en.RelationProblems(e.Key))))
	}
	return lines
}

func (w *world) changeAtRandom(t *rapid.T) {
	one := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	unit := one("db/0", "db/1", "api/0")
	changes := []string{
		"machine", "unit", "unit", "subordinate", "app", "pod", "claim", "service", "relation", "remove", "link", "time",
	}
	switch one(changes...) {
	case "machine":
		w.machine(one("0", "1", "0/lxd/0"), one("started", "pending", down),
			one("running", "stopped", "allocating", overQuota))
	case "unit":
		w.unit(unit, one("", "0", "1", "0/lxd/0"), one("idle", "allocating", "executing: running install hook", lost),
			one("active", noMachine, installFailed, backOff, "blocked: novel", "waiting: gateway address unavailable"))
	case "subordinate":
		w.unit("ntp/0", unit, one("idle", "allocating", lost), one("active", noMachine))
	case "app":
		w.app(one("db", "api"), one("active", "waiting: installing agent", "blocked: novel", "blocked: Missing relations: x"))
		w.change(appKey("db"), func(e *model.Entity) { e.App, e.Scale = "db", rapid.IntRange(0, 2).Draw(t, "scale") })
	case "pod":
		w.object("pod/a", unit, one("ready", "starting", unboundClaims, crashLoop))
		w.change(objectKey("pod/a"), func(e *model.Entity) { e.Claims = []model.Key{objectKey("pvc/a")} })
	case "claim":
		w.object("pvc/a", unit, one("bound", "pending", "waiting", "error: no storage class is set"))
	case "service":
		w.object("service/a", one("db", "api"), one("ready", "pending"))
	case "relation":
		w.relate(one("db", "api"), one("db", "api", "ntp"), one("joined", "error", "suspended"))
	case "remove":
		if keys := slices.SortedFunc(maps.Keys(w.engine.graph.nodes), model.Key.Compare); len(keys) > 0 {
			w.Remove(rapid.SampledFrom(keys).Draw(t, "removed"), w.now)
		}
	case "link":
		w.Meta.Link = model.Link{State: model.LinkState(one("live", "live", "stale")), Since: w.now}
		w.Meta.Cluster = model.Link{State: model.LinkState(one("live", "live", "stale")), Since: w.now}
		w.after(0)
	case "time":
		w.now = w.now.Add(7 * time.Minute)
	}
}

func TestFollowingChangesEqualsStartingAfresh(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		ignore := rapid.SliceOfN(rapid.SampledFrom([]string{"1", "api"}), 0, 1).Draw(t, "ignore")
		options := Options{Goal: Goal{Ignore: ignore}}
		w := newWorld(options)
		for range 8 {
			for range 10 {
				w.changeAtRandom(t)
				if rapid.Bool().Draw(t, "update") {
					w.after(time.Second)
				}
			}
			w.after(time.Second)
			w.compareWithAFreshEngine(t)
		}
	})
}

func (w *world) compareWithAFreshEngine(t *rapid.T) {
	fresh := NewEngine(w.engine.Options)
	fresh.Update(w.engine.Snapshot(), w.now)
	if diff := cmp.Diff(conclusions(fresh), conclusions(w.engine)); diff != "" {
		t.Fatalf("(-afresh +followed)\n%s", diff)
	}
	for e := range fresh.Snapshot().All() {
		if v := fresh.Verdict(e.Key); v.Health > Progress && v.Problem == nil {
			t.Fatalf("%s is %v and in no problem", e.ID, v.Health)
		}
	}
}

func BenchmarkOneChange(b *testing.B) {
	for _, units := range []int{200, 20_000} {
		b.Run(fmt.Sprint(units, " units"), func(b *testing.B) {
			w := newWorld(Options{})
			for i := range units {
				w.unit(fmt.Sprint("db/", i), "", "idle", installFailed)
			}
			w.after(0)
			for i := 0; b.Loop(); i++ {
				w.unit("db/7", "", "idle", []string{"active", installFailed}[i%2])
				w.after(time.Millisecond).State(appKey("db"))
			}
		})
	}
}
