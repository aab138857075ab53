// Package diagnose turns snapshots and logs into problems, with no I/O and without reading the clock.
package diagnose

import (
	"cmp"
	"time"

	"github.com/tidwall/btree"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// Options configure an Engine. The zero value has the built-in catalogue and the default thresholds.
type Options struct {
	Catalog    *catalog.Catalog
	Thresholds Thresholds
	Goal       Goal
}

// Engine follows a series of snapshots. An update costs what changed, not what the model holds: it judges the changed
// entities, then those whose findings depend on them, and keeps its indexes in step.
// It is not safe for concurrent use.
type Engine struct {
	Options
	moment

	graph *graph
	judge *judge
	queue queue

	// The indexes. A node's finding may change only while it is out of them.
	apps       appIndex
	deadlines  *btree.BTreeG[*node]
	problems   problemSet
	tally      map[model.Kind]Tally
	rule       *settledRule
	exceptions exceptionIndex
	cascade    *cascade

	// activity counts the changes that restart a settling period, even when no snapshot caught them unsettled.
	activity uint64
	changed  []model.Key
}

// Tally counts the entities of one kind, and how many of them are OK.
type Tally struct{ OK, Total int }

// NewEngine returns an Engine that holds an empty snapshot.
func NewEngine(options Options) *Engine {
	if options.Catalog == nil {
		options.Catalog = catalog.Builtin()
	}
	if options.Thresholds == (Thresholds{}) {
		options.Thresholds = DefaultThresholds()
	}
	en := &Engine{
		Options:    options,
		moment:     moment{snap: model.NewBuilder(model.Meta{}).Snapshot()},
		graph:      newGraph(),
		apps:       appIndex{},
		deadlines:  newTree(soonestFirst),
		problems:   newProblemSet(),
		exceptions: exceptionIndex{},
		tally:      map[model.Kind]Tally{},
	}
	en.cascade = newCascade(&en.moment, en.graph, options.Thresholds.Waiting)
	en.judge = &judge{
		moment: &en.moment, thresholds: options.Thresholds, graph: en.graph, apps: en.apps, charms: charmIndex{},
		matches: newMatchCache(options.Catalog), vertexOf: en.cascade.vertexOf,
	}
	en.rule = newSettledRule(&en.moment, options.Goal, en.apps)
	return en
}

func newTree[T any](compare func(a, b T) int) *btree.BTreeG[T] {
	less := func(a, b T) bool { return compare(a, b) < 0 }
	return btree.NewBTreeGOptions(less, btree.Options{NoLocks: true})
}

func soonestFirst(a, b *node) int {
	return cmp.Or(a.finding.due.Compare(b.finding.due), compareNodes(a, b))
}

// Update moves to a snapshot at our time local. Call it with the same snapshot to let time pass.
// It returns the entities that were added, removed or changed, or whose Verdict changed; a key may repeat.
// The result is valid until the next call.
func (en *Engine) Update(snap *model.Snapshot, local time.Time) []model.Key {
	before := en.moment
	en.moment = moment{snap, snap.Meta.Clock(local)}
	en.changed = en.changed[:0]

	var rewired rewiring
	for _, key := range snap.ChangedSince(before.snap) {
		en.track(key, &rewired)
	}
	rewired.apply(en.cascade, en.apps, &en.queue)
	if en.invalidates(before) {
		for e := range snap.All() {
			en.queue.add(en.graph.nodes[e.Key])
		}
	}
	en.deadlines.Scan(func(n *node) bool {
		if n.finding.due.After(en.now) {
			return false
		}
		en.queue.add(n)
		return true
	})
	en.queue.drain(en.rejudge)
	var moved []*Problem
	if en.cascade.review() {
		moved = en.problems.setInfluences(en.cascade.trace(&en.queue))
		en.queue.drain(en.rejudge) // folding changes no stance, so one trace is enough
	}
	en.problems.rank()
	for _, p := range moved {
		if p.Len() > 0 {
			en.changed = append(en.changed, p.First())
		}
	}
	return en.changed
}

// Snapshot is the snapshot of the last Update.
func (en *Engine) Snapshot() *model.Snapshot { return en.snap }

// Entity is that snapshot's Get, in constant time.
func (en *Engine) Entity(key model.Key) *model.Entity { return en.graph.nodes[key].entityOrNil() }

// Now is the time of the last Update, on the snapshot's clock.
func (en *Engine) Now() time.Time { return en.now }

// NextDeadline is when, on the snapshot's clock, the next entity will be stuck if nothing happens.
func (en *Engine) NextDeadline() (time.Time, bool) {
	next := en.cascade.nextDeadline()
	if n, found := en.deadlines.Min(); found && compareStarts(n.finding.due, next) < 0 {
		next = n.finding.due
	}
	return next, !next.IsZero()
}

// Tally counts the entities of a kind.
func (en *Engine) Tally(kind model.Kind) Tally { return en.tally[kind] }

// Units counts an application's units.
func (en *Engine) Units(application string) Tally { return en.apps.tally(application) }

// Children lists the entities whose Parent is key, in key order.
func (en *Engine) Children(key model.Key) []model.Key { return en.graph.childKeys(key) }

// track brings one key's node and links up to date, and queues whatever that may bear on.
func (en *Engine) track(key model.Key, rewired *rewiring) {
	n, e := en.graph.nodes[key], en.snap.Get(key)
	if n.entityOrNil() == e {
		return
	}
	en.changed = append(en.changed, key)
	if key.Kind == model.Application {
		rewired.note(key.ID, n.entityOrNil(), e, en.judge.charms)
	}
	switch {
	case n == nil:
		n = newNode(e)
		en.graph.add(n)
	case e == nil:
		en.detach(n)
		return
	case !sameLinks(n.entity, e):
		en.detach(n)
		n.entity = e
		en.graph.add(n)
	default:
		n.entity = e
	}
	en.queue.add(n)
}

// detach takes a node out of the indexes and the graph.
func (en *Engine) detach(n *node) {
	en.removeFromIndexes(n)
	en.cascade.remove(n)
	en.exceptions.move(n, readAs{}, &en.queue)
	en.graph.remove(n)
	en.queueReaders(n, true)
}

// rejudge replaces a node's finding, and queues the nodes that read it if it has changed.
func (en *Engine) rejudge(n *node) {
	if en.graph.nodes[n.entity.Key] != n {
		return // removed since it was queued
	}
	was := *n
	own, unfolded := en.judge.judge(n)
	if en.rule.restartsPeriod(was.indexed, n.entity) {
		en.activity++
	}

	en.removeFromIndexes(n)
	n.own = kept(own)
	en.fold(n, unfolded)
	entityChanged := was.indexed != n.entity
	if entityChanged {
		n.relations = en.judge.downRelations(n.entity)
	}
	en.addToIndexes(n)

	// An application's verdict also depends on its units' problems and number.
	verdictChanged := was.indexed == nil || !n.finding.same(*was.finding) || n.entity.Kind == model.Application
	if verdictChanged && !entityChanged { // track has listed the others
		en.changed = append(en.changed, n.entity.Key)
	}
	ownChanged := !own.same(*was.own)
	inputChanged := entityChanged || ownChanged || n.unfolded.problem != was.unfolded.problem
	if verdictChanged || inputChanged {
		en.queueReaders(n, ownChanged)
	}
}

// fold gives a node its finding: split by exception, and folded as its wait was at the last trace.
func (en *Engine) fold(n *node, f finding) {
	en.cascade.remove(n)
	en.exceptions.move(n, readAsOf(n.entity, f), &en.queue)
	n.unfolded = kept(en.exceptions.split(n, f))
	if v := en.cascade.vertexOf(n.entity); v != nil {
		n.unfolded = kept(en.judge.vetoMissing(*n.unfolded, v))
		n.stance = en.judge.stanceOf(n.entity, *n.unfolded, v)
		en.cascade.add(n, v)
	}
	n.finding = kept(n.folded())
}

// queueReaders queues the entities whose findings read n's.
func (en *Engine) queueReaders(n *node, ownChanged bool) {
	e, nodes := n.entity, en.graph.nodes
	switch {
	case e.Kind.IsMachine():
		en.graph.visitBelow(e.Key, maxDepth, en.queue.add)
	case e.Kind == model.Unit:
		en.graph.visitBelow(e.Key, 1, en.queue.add)
		en.queue.add(nodes[appKey(e.App)])
	case supportsUnit(e.Kind):
		en.queue.add(nodes[e.Parent])
		for _, pod := range en.graph.mounters[e.Key] {
			en.queue.add(pod)
			en.queue.add(nodes[pod.entity.Parent])
		}
		if ownChanged && e.Parent.Kind == model.Application {
			en.apps.visitUnits(e.App, en.queue.add)
		}
	}
}

func (en *Engine) addToIndexes(n *node) {
	n.indexed = n.entity
	en.problems.add(n)
	for _, relation := range n.relations {
		en.problems.add(relation.node)
	}
	if !n.finding.due.IsZero() {
		en.deadlines.Set(n)
	}
	if n.indexed.Kind == model.Unit {
		en.apps.add(n)
	}
	en.rule.add(n)
	en.count(n, +1)
}

func (en *Engine) removeFromIndexes(n *node) {
	if n.indexed == nil {
		return
	}
	en.count(n, -1)
	en.rule.remove(n)
	if n.indexed.Kind == model.Unit {
		en.apps.remove(n)
	}
	if !n.finding.due.IsZero() {
		en.deadlines.Delete(n)
	}
	for _, relation := range n.relations {
		en.problems.remove(relation.node)
	}
	en.problems.remove(n)
	n.indexed = nil
}

func (en *Engine) count(n *node, delta int) {
	tally := en.tally[n.indexed.Kind]
	tally.Total += delta
	if n.health() == OK {
		tally.OK += delta
	}
	en.tally[n.indexed.Kind] = tally
}
