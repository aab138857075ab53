// Package diagnose turns snapshots into health, problems and the settled rule. It does no I/O and never reads the clock.
package diagnose

import (
	"cmp"
	"slices"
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

// Engine follows a series of snapshots. An update costs what changed, not what the model holds.
// It is not safe for concurrent use.
type Engine struct {
	Options

	snap *model.Snapshot
	now  time.Time

	nodes     map[model.Key]*node
	children  map[model.Key][]*node
	mounters  map[model.Key][]*node // the pods that mount each claim
	apps      map[string]*app
	deadlines *btree.BTreeG[*node]
	problems  problemSet
	unsettled *btree.BTreeG[model.Key]
	tally     map[model.Kind]Tally
	answers   map[question]answer
	// activity counts the changes that restart a settling period, even when no snapshot caught them unsettled.
	activity uint64
	// wantedUnits counts the units that the Goal does not ignore.
	wantedUnits int

	queue   []*node
	changed []model.Key
}

// node is an entity and what was last concluded about it.
type node struct {
	entity *model.Entity
	// own is what a pod, claim, service or storage shows by itself, before it is joined to its unit.
	own     finding
	finding finding
	problem *Problem
	// counted is the entity as the indexes and totals hold it; nil until it has been judged.
	counted *model.Entity
	wanted  bool
	queued  bool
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
	return &Engine{
		Options:  options,
		snap:     model.NewBuilder(model.Meta{}).Snapshot(),
		nodes:    map[model.Key]*node{},
		children: map[model.Key][]*node{},
		mounters: map[model.Key][]*node{},
		apps:     map[string]*app{},
		deadlines: newTree(func(a, b *node) int {
			return cmp.Or(a.finding.due.Compare(b.finding.due), a.entity.Compare(b.entity.Key))
		}),
		problems:  newProblemSet(),
		unsettled: newTree(model.Key.Compare),
		tally:     map[model.Kind]Tally{},
		answers:   map[question]answer{},
	}
}

func newTree[T any](compare func(a, b T) int) *btree.BTreeG[T] {
	return btree.NewBTreeGOptions(func(a, b T) bool { return compare(a, b) < 0 }, btree.Options{NoLocks: true})
}

// Update moves to a snapshot at our time local. Call it with the same snapshot to let time pass.
// It returns the entities that were added, removed or changed, or whose Verdict changed; a key may repeat.
// The result is valid until the next call.
func (en *Engine) Update(snap *model.Snapshot, local time.Time) []model.Key {
	before, now := en.snap, snap.Meta.Clock(local)
	rewound := now.Before(en.now.Add(-time.Second))
	en.snap, en.now, en.changed = snap, now, en.changed[:0]

	for _, key := range snap.ChangedSince(before) {
		en.track(key)
	}
	if rewound || !equallyFresh(before.Meta.Link, snap.Meta.Link) || !equallyFresh(before.Meta.Cluster, snap.Meta.Cluster) {
		for e := range snap.All() {
			en.enqueue(en.nodes[e.Key])
		}
	}
	en.deadlines.Scan(func(n *node) bool {
		if n.finding.due.After(now) {
			return false
		}
		en.enqueue(n)
		return true
	})
	for i := 0; i < len(en.queue); i++ {
		en.reconsider(en.queue[i])
	}
	en.queue = nil
	en.problems.rank()
	return en.changed
}

func equallyFresh(a, b model.Link) bool {
	return a.State == b.State && (a.State == model.Live || a.Since.Equal(b.Since))
}

// Snapshot is the snapshot of the last Update.
func (en *Engine) Snapshot() *model.Snapshot { return en.snap }

// Now is the time of the last Update, on the snapshot's clock.
func (en *Engine) Now() time.Time { return en.now }

// NextDeadline is when, on the snapshot's clock, the next entity will be stuck if nothing happens.
func (en *Engine) NextDeadline() (time.Time, bool) {
	n, found := en.deadlines.Min()
	if !found {
		return time.Time{}, false
	}
	return n.finding.due, true
}

// Tally counts the entities of a kind.
func (en *Engine) Tally(kind model.Kind) Tally { return en.tally[kind] }

// Children lists the entities whose Parent is key, in key order.
func (en *Engine) Children(key model.Key) []model.Key {
	keys := make([]model.Key, len(en.children[key]))
	for i, child := range en.children[key] {
		keys[i] = child.entity.Key
	}
	slices.SortFunc(keys, model.Key.Compare)
	return keys
}

// track brings one key's node and links up to date, and queues whatever that may bear on.
func (en *Engine) track(key model.Key) {
	n, e := en.nodes[key], en.snap.Get(key)
	if n == nil && e == nil || n != nil && n.entity == e {
		return
	}
	en.changed = append(en.changed, key)
	if n == nil {
		n = &node{entity: e}
		en.nodes[key] = n
		en.link(n)
	} else if e == nil || !sameLinks(n.entity, e) {
		en.retract(n)
		en.unlink(n)
		en.enqueueDependents(n, true)
		if e == nil {
			delete(en.nodes, key)
			return
		}
		n.entity = e
		en.link(n)
	}
	n.entity = e
	en.enqueue(n)
}

func sameLinks(a, b *model.Entity) bool {
	return a.Parent == b.Parent && a.App == b.App && slices.Equal(a.Claims, b.Claims)
}

func (en *Engine) link(n *node) {
	if parent := n.entity.Parent; !parent.IsZero() {
		en.children[parent] = append(en.children[parent], n)
	}
	for _, claim := range n.entity.Claims {
		en.mounters[claim] = append(en.mounters[claim], n)
	}
}

func (en *Engine) unlink(n *node) {
	drop := func(index map[model.Key][]*node, key model.Key) {
		if index[key] = slices.DeleteFunc(index[key], func(other *node) bool { return other == n }); len(index[key]) == 0 {
			delete(index, key)
		}
	}
	drop(en.children, n.entity.Parent)
	for _, claim := range n.entity.Claims {
		drop(en.mounters, claim)
	}
}

func (en *Engine) enqueue(n *node) {
	if n != nil && !n.queued {
		n.queued = true
		en.queue = append(en.queue, n)
	}
}

func (en *Engine) reconsider(n *node) {
	n.queued = false
	if en.nodes[n.entity.Key] != n {
		return // removed since it was queued
	}
	was, ownWas, entityWas := n.finding, n.own, n.counted
	next := en.judge(n)
	// An application's verdict also depends on its units' problems and number.
	verdictChanged := entityWas == nil || !next.same(was) || n.entity.Kind == model.Application
	en.noteActivity(entityWas, n.entity)
	en.retract(n)
	n.finding = next
	en.assert(n)
	if verdictChanged {
		en.changed = append(en.changed, n.entity.Key)
	}
	if verdictChanged || entityWas != n.entity || !n.own.same(ownWas) {
		en.enqueueDependents(n, !n.own.same(ownWas))
	}
}

// enqueueDependents queues the entities whose findings read n's.
func (en *Engine) enqueueDependents(n *node, ownChanged bool) {
	e := n.entity
	switch {
	case e.Kind.IsMachine():
		en.enqueueBelow(e.Key, maxDepth)
	case e.Kind == model.Unit:
		en.enqueueBelow(e.Key, 1)
		en.enqueue(en.nodes[appKey(e.App)])
	case supportsUnit(e.Kind):
		en.enqueue(en.nodes[e.Parent])
		for _, pod := range en.mounters[e.Key] {
			en.enqueue(pod)
			en.enqueue(en.nodes[pod.entity.Parent])
		}
		if ownChanged && e.Parent.Kind == model.Application && en.apps[e.App] != nil {
			for _, unit := range en.apps[e.App].units.Items() {
				en.enqueue(unit)
			}
		}
	}
}

// maxDepth bounds every walk along Parent, so that a file in which entities hold each other cannot hang jtop.
const maxDepth = 6

func (en *Engine) enqueueBelow(key model.Key, depth int) {
	if depth == 0 {
		return
	}
	for _, child := range en.children[key] {
		en.enqueue(child)
		en.enqueueBelow(child.entity.Key, depth-1)
	}
}

// assert adds a judged node to the indexes and totals, and retract takes it out again.
func (en *Engine) assert(n *node) {
	n.counted = n.entity
	n.problem = en.problems.join(n)
	if !n.finding.due.IsZero() {
		en.deadlines.Set(n)
	}
	n.wanted = !en.ignored(n.entity)
	if en.holdsUp(n) {
		en.unsettled.Set(n.entity.Key)
	}
	en.count(n, +1)
}

func (en *Engine) retract(n *node) {
	if n.counted == nil {
		return
	}
	en.count(n, -1)
	en.unsettled.Delete(n.counted.Key)
	if !n.finding.due.IsZero() {
		en.deadlines.Delete(n)
	}
	en.problems.leave(n)
	n.counted, n.problem = nil, nil
}

func (en *Engine) count(n *node, delta int) {
	e := n.counted
	tally := en.tally[e.Kind]
	tally.Total += delta
	if n.finding.health == OK {
		tally.OK += delta
	}
	en.tally[e.Kind] = tally
	if e.Kind == model.Unit {
		en.countUnit(n, delta)
	}
}
