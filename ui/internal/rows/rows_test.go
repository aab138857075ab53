package rows

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/query"
)

func randomEntity(random *rand.Rand) model.Entity {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	app := pick("db", "web", "log", "api")
	machine := model.MachineKey(pick("0", "1", "10", "1/lxd/0", "1/lxd/1", "2/lxd/0"))
	unit := model.Key{Kind: model.Unit, ID: app + "/" + pick("0", "1", "2", "10")}
	workload := []model.Status{
		{Value: "active"}, {Value: "active", Message: "Ready"}, {Value: "waiting", Message: "waiting for machine"},
		{Value: "error", Message: `hook failed: "install"`}, {Value: "error", Message: "odd"},
		{Value: "blocked", Message: "Missing relations: db"}, {Value: "blocked", Message: "Unit is sealed"},
		{Value: "waiting", Message: "Incomplete relations: db"}, {Value: "waiting", Message: "waiting for data"},
	}[random.IntN(9)]
	switch random.IntN(9) {
	case 0, 1:
		instance := model.Status{Value: pick("running", "provisioning error"),
			Message: pick("Quota exceeded for cores", "no luck")}
		return model.Entity{Key: machine, Parent: machine.Host(),
			Agent: model.Status{Value: pick("started", "pending", "down")}, Instance: instance}
	case 2:
		return model.Entity{Key: model.Key{Kind: model.Application, ID: app}, App: app, Workload: workload,
			Derived: random.IntN(2) == 0, Relations: randomRelations(random)}
	case 3:
		kind := model.Kind(pick("pod", "storage", "pvc"))
		return model.Entity{Key: model.Key{Kind: kind, ID: string(kind) + "/" + pick("a", "b")}, Parent: unit, App: app,
			Workload: workload}
	case 4:
		return model.Entity{Key: model.Key{Kind: model.Kind(pick("model", "saas")), ID: "m"}, Workload: workload}
	}
	e := model.Entity{Key: unit, App: app, Agent: model.Status{Value: pick("idle", "idle", "allocating", "lost")},
		Workload: workload}
	if app == "log" {
		e.Parent = model.Key{Kind: model.Unit, ID: pick("db/0", "web/1")}
	} else if random.IntN(5) > 0 {
		e.Parent = machine
	}
	return e
}

func randomRelations(random *rand.Rand) (relations []model.Relation) {
	for _, other := range []string{"db", "web", "log", "api"} {
		if status := []string{"", "", "", "joined", "joined", "joined", "error"}[random.IntN(7)]; status != "" {
			relations = append(relations, model.Relation{Endpoint: other, App: other, Status: status})
		}
	}
	return relations
}

func randomDetails(random *rand.Rand) model.Details {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	return model.Details{Zone: pick("", "AZ1", "AZ12"), Charm: pick("", "ceph", "ceph-osd"), Address: pick("", "10.0.0.1")}
}

func changeAtRandom(builder *model.Builder, random *rand.Rand, now time.Time) {
	for range random.IntN(4) {
		if e := randomEntity(random); random.IntN(4) == 0 {
			builder.Remove(e.Key, now)
		} else {
			e.Details = randomDetails(random)
			builder.Put(e, now)
		}
	}
}

func (v *Views) trees() []*Tree { return []*Tree{v.Machines, v.Apps, v.Problems} }

func visible(t *Tree) (rows []*Row) {
	for r := t.First(); r != nil; r = t.Next(r) {
		rows = append(rows, r)
	}
	return rows
}

func outline(t *Tree) []string {
	lines := []string{fmt.Sprint(t.Len(), " rows, ", t.Matched(), " match")}
	for _, r := range visible(t) {
		lines = append(lines, fmt.Sprint(r.item.Name, " under ", r.parent.item.Name, r.Below, r.matches, r.IsLast()))
	}
	return lines
}

func TestKeptRowsEqualRebuiltOnes(t *testing.T) {
	filters := []query.Filter{{}, {ProblemsOnly: true}, {Text: "db"}, {Text: "w1 HOOK"},
		{Text: "lxd", ProblemsOnly: true}, {Text: "zzz"}, {Text: "az:AZ1"}, {Text: "charm:ceph !web"},
		{Text: "10.0.0.1"}, {Text: "!state:error"}, {Text: "b/1"}, {Text: "1/1"}}
	chained := 0
	for seed := range uint64(20) {
		random, now := rand.New(rand.NewPCG(seed, 0)), time.Unix(1e9, 0)
		builder := model.NewBuilder(model.Meta{Link: model.Link{State: model.Live}, Cluster: model.Link{State: model.Live}})
		engine := diagnose.NewEngine(diagnose.Options{})
		kept, filter := NewViews(engine), query.Filter{}
		var cursors [3]*Row
		for step := range 120 {
			changeAtRandom(builder, random, now)
			now = now.Add(time.Duration(random.IntN(200)) * time.Second)
			kept.Update(engine.Update(builder.Snapshot(), now))
			if random.IntN(15) == 0 {
				filter = filters[random.IntN(len(filters))]
				kept.Machines.SetOrder(Order(random.IntN(3)))
				kept.Apps.SetOrder(Order(random.IntN(3)))
			}
			rebuilt := NewViews(engine)
			rebuilt.Update(engine.Snapshot().ChangedSince(nil))
			for i, tree := range kept.trees() {
				fresh := rebuilt.trees()[i]
				tree.SetFilter(kept.Resolve(filter))
				fresh.SetFilter(rebuilt.Resolve(filter))
				if diff := refoldAndCompare(tree, fresh, cursors[i], random); diff != "" {
					t.Fatalf("seed %d, step %d, view %d (-rebuilt +kept):\n%s", seed, step, i, diff)
				}
				cursors[i] = checkWalks(t, tree, cursors[i], random)
			}
			checkCoverage(t, kept)
			checkOrder(t, engine, kept.Machines)
			checkOrder(t, engine, kept.Apps)
			chained += len(kept.problems.chains.byRow)
		}
	}
	if chained == 0 {
		t.Error("no step had a cascade")
	}
}

// refoldAndCompare may fold the row at the cursor, gives both trees the same order and folds, and compares them.
func refoldAndCompare(kept, fresh *Tree, cursor *Row, random *rand.Rand) (diff string) {
	fresh.SetOrder(kept.Order())
	if random.IntN(10) == 0 {
		kept.SetCrowded(!kept.crowded)
	}
	fresh.SetCrowded(kept.crowded)
	if r := kept.Nearest(cursor); r != nil && random.IntN(4) == 0 {
		kept.Fold(r, !kept.Folded(r))
	}
	*fresh.currentFolds() = *kept.currentFolds()
	if slices.Equal(outline(fresh), outline(kept)) { // which is far quicker than a diff
		return ""
	}
	return cmp.Diff(outline(fresh), outline(kept))
}

// checkWalks returns a new cursor, after checking where the old one goes and that both directions agree.
func checkWalks(t *testing.T, tree *Tree, cursor *Row, random *rand.Rand) *Row {
	t.Helper()
	forward := visible(tree)
	var backward []*Row
	for r := tree.Last(); r != nil; r = tree.Prev(r) {
		backward = append(backward, r)
	}
	slices.Reverse(backward)
	if !slices.Equal(forward, backward) {
		t.Fatal("walking up and walking down differ")
	}
	if len(forward) == 0 {
		return nil
	}
	nearest := tree.Nearest(cursor)
	stillThere := cursor != nil && slices.ContainsFunc(forward, func(r *Row) bool { return r.ID == cursor.ID })
	if !slices.Contains(forward, nearest) || stillThere && nearest.ID != cursor.ID {
		t.Fatalf("the cursor went from %v to %v", cursor, nearest)
	}
	return forward[random.IntN(len(forward))]
}

func checkCoverage(t *testing.T, v *Views) {
	t.Helper()
	for e := range v.engine.Snapshot().All() {
		id := ID{Key: e.Key}
		healthyModel := e.Kind == model.Model && v.engine.Verdict(e.Key).Health == diagnose.OK
		if v.Machines.Get(id) == nil && v.Apps.Get(id) == nil && !healthyModel {
			t.Fatalf("no view holds %v", e.Key)
		}
	}
	if got := len(v.Problems.root.children); got != v.engine.ProblemCount() {
		t.Fatalf("%d problems are listed, of %d", got, v.engine.ProblemCount())
	}
	for i, r := range v.Problems.root.children {
		if r.Problem != v.engine.ProblemAt(i) {
			t.Fatalf("problem %d is %s, but the engine's is %s", i, r.item.Name, v.engine.ProblemAt(i).Signature())
		}
	}
}

func TestUnitsThatHoldEachOtherAreStillListed(t *testing.T) {
	a, b := model.Key{Kind: model.Unit, ID: "a/0"}, model.Key{Kind: model.Unit, ID: "b/0"}
	builder, engine := model.NewBuilder(model.Meta{}), diagnose.NewEngine(diagnose.Options{})
	builder.Put(model.Entity{Key: a, Parent: b, App: "a"}, time.Time{})
	builder.Put(model.Entity{Key: b, Parent: a, App: "b"}, time.Time{})
	views := NewViews(engine)
	views.Update(engine.Update(builder.Snapshot(), time.Time{}))
	if got := len(visible(views.Machines)); got != 2 {
		t.Errorf("%d rows, want both units: %q", got, outline(views.Machines))
	}
}
