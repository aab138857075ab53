package diagnose

import (
	"encoding/json"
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
		p := en.ProblemAt(i)
		exception, readOn := p.Exception()
		described, _ := json.Marshal(en.Describe(p)) // which, unlike Sprint, looks behind pointers
		lines = append(lines, string(described), fmt.Sprint(p.ID(), p.Links(), exception, readOn))
		lines = append(lines, fmt.Sprint(idsOf(p.CausedBy()), idsOf(p.Candidates()...)))
	}
	for e := range en.Snapshot().All() {
		v := en.Verdict(e.Key)
		lines = append(lines, fmt.Sprint(e.ID, " ", v.Health, v.Follows, v.Problem != nil, en.Age(e.Key), en.Note(e.Key)))
		lines = append(lines, fmt.Sprint(en.State(e.Key), en.Fails(e.Key), len(en.RelationProblems(e.Key))))
		lines = append(lines, fmt.Sprint(idsOf(v.Problem), v.HeldUpBy, v.Link))
	}
	return lines
}

func idsOf(problems ...*Problem) []string {
	var ids []string
	for _, p := range problems {
		if p != nil {
			ids = append(ids, p.ID())
		}
	}
	return ids
}

// changeCascadeAtRandom keeps to a few applications, so that chains and cycles are common.
func (w *world) changeCascadeAtRandom(t *rapid.T) {
	one := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	anyApp := func() string { return one("db", "api", "web", "pool") }
	app, endpoint := anyApp(), one("db", "certificates", "link", "db-router")
	unit := app + one("/0", "/0", "/1")
	switch one("say", "say", "say", "integrate", "integrate", "separate", "declare", "charm", "fail", "app", "saas",
		"time") {
	case "say":
		w.unit(unit, "", one("idle", "idle", "executing: running start hook"), one(
			noDatabase, "waiting: pondering", "waiting: Waiting for link", "waiting: Waiting for vault",
			"blocked: Missing relations: certificates", sealed, "maintenance: installing", "active"))
	case "integrate":
		other := one(anyApp(), anyApp(), "offer")
		if w.Get(appKey(app)) != nil && (other == "offer" || w.Get(appKey(other)) != nil) {
			w.integrate(app+":"+endpoint, other+":link")
		}
	case "separate":
		w.separate(app, anyApp())
	case "declare":
		w.declare(app, endpoint, model.Role(one("provider", "requirer")))
	case "charm":
		w.deploy(app, one("vault", "mysql-router", ""))
	case "fail":
		w.unit(unit, "", "idle", one(installFailed, `error: hook failed: "link-relation-changed"`))
		w.raise(unit, one("OSError", "KeyError"), one("no database", "x"))
	case "app":
		w.app(app, one("active", sealed, noDatabase, "blocked: Missing relations: link"))
	case "saas":
		w.change(model.Key{Kind: model.SAAS, ID: "offer"}, func(e *model.Entity) {
			e.Workload = w.status(one("active", "waiting", "terminated"), e.Workload)
		})
	case "time":
		w.now = w.now.Add(11 * time.Minute)
	}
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

// wander changes a world at random, and checks it every few changes.
func wander(t *rapid.T, check func(*world, *rapid.T)) {
	ignore := rapid.SliceOfN(rapid.SampledFrom([]string{"1", "api"}), 0, 1).Draw(t, "ignore")
	w := newWorld(Options{Goal: Goal{Ignore: ignore}})
	for _, app := range []string{"api", "web", "pool"} {
		w.deploy(app, "")
	}
	cascadeShare := rapid.SampledFrom([]int{0, 2, 3, 4}).Draw(t, "quarters of changes to cascades")
	for range 8 {
		for i := range 12 {
			if i%4 < cascadeShare {
				w.changeCascadeAtRandom(t)
			} else {
				w.changeAtRandom(t)
			}
			if rapid.Bool().Draw(t, "update") {
				w.after(time.Second)
			}
		}
		w.after(time.Second)
		check(w, t)
	}
}

func TestFollowingChangesEqualsStartingAfresh(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) { wander(t, (*world).compareWithAFreshEngine) })
}

func TestWhatIsUnwellIsInExactlyOneProblem(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) { wander(t, (*world).checkMembership) })
}

// checkMembership counts a relation that is down as a thing of its own, which both its applications stand for.
// An application that has no status of its own is in problems through its units.
func (w *world) checkMembership(t *rapid.T) {
	en, listed := w.engine, map[model.Key]int{}
	for i := range en.ProblemCount() {
		p := en.ProblemAt(i)
		for _, key := range slices.AppendSeq(slices.Collect(p.Entities()), p.Affected()) {
			listed[key]++
		}
	}
	for key, n := range en.graph.nodes {
		own := listed[key] - len(en.RelationProblems(key))
		throughUnits := key.Kind == model.Application && en.Units(key.ID).Total > 0
		needsOne := n.finding.health > Progress && !throughUnits
		if own > 1 || needsOne && own != 1 {
			t.Fatalf("%s is %v and in %d problems:\n%s", key.ID, n.finding.health, own, summary(en))
		}
		if was, is := n.unfolded.health, n.finding.health; is != was && (was != Stuck || is != Progress) {
			t.Fatalf("folding made %s %v, from %v", key.ID, is, was)
		}
	}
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
