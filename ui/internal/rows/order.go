package rows

import (
	"math"
	"slices"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Order is how the rows under one parent are sorted. Those that tie go by name.
type Order int8

// The orders. A row ranks with the first of those below it, if that is ahead of its own place.
const (
	ByName Order = iota
	// ByState puts the worst first.
	ByState
	// ByTime puts first what has been unwell for longest.
	ByTime
)

func (o Order) String() string { return [...]string{"name", "state", "time"}[o] }

// Next goes round the orders.
func (o Order) Next() Order { return (o + 1) % (ByTime + 1) }

// weight is a row's place in an order: the greatest comes first.
type weight int64

const weightless weight = 0

// weightOfState puts a root cause ahead of what only follows one.
func weightOfState(verdict diagnose.Verdict) weight {
	w := 2 * weight(verdict.Health)
	if verdict.IsRootCause() {
		w++
	}
	return w
}

// weightOfTime comes from when an age began, which does not change as time passes.
func weightOfTime(engine *diagnose.Engine, key model.Key) weight {
	age := engine.Age(key)
	if !age.Known {
		return weightless
	}
	began := engine.Began(key.Kind, age)
	return weight(math.MaxInt64/2 - began.Round(time.Millisecond).UnixMilli())
}

// Order is the order in force.
func (t *Tree) Order() Order { return t.order }

// SetOrder sorts every row.
func (t *Tree) SetOrder(order Order) {
	t.order = order
	t.sortBelow(&t.root)
}

func (t *Tree) sortBelow(parent *Row) {
	for _, r := range parent.children {
		t.sortBelow(r)
		r.weight = t.weigh(r)
	}
	if slices.IsSortedFunc(parent.children, compare) {
		return
	}
	slices.SortStableFunc(parent.children, compare) // which is far quicker where only a few move
	parent.shown = parent.shown[:0]
	for _, r := range parent.children {
		if r.wanted() {
			parent.shown = append(parent.shown, r)
		}
	}
}

// weigh needs only the first child, since they are sorted.
func (t *Tree) weigh(r *Row) weight {
	w := weightless
	switch t.order {
	case ByName:
		return w
	case ByState:
		w = r.byState
	case ByTime:
		w = r.byTime
	}
	if len(r.children) > 0 {
		w = max(w, r.children[0].weight)
	}
	return w
}

// reweigh moves a row whose summary or children have changed, and then each ancestor that this moves.
func (t *Tree) reweigh(r *Row) {
	for ; r.parent != nil; r = r.parent {
		w := t.weigh(r)
		if w == r.weight {
			return
		}
		parent := r.parent
		parent.children = without(parent.children, r)
		if r.wanted() {
			parent.shown = without(parent.shown, r)
		}
		r.weight = w
		parent.children = insert(parent.children, r)
		if r.wanted() {
			parent.shown = insert(parent.shown, r)
		}
	}
}
