package rows

import (
	"slices"
	"sort"
)

// below returns the visible children of a visible row.
func (t *Tree) below(r *Row) []*Row {
	if !t.Folded(r) {
		return r.shown
	}
	return r.shown[sort.Search(len(r.shown), func(i int) bool { return r.shown[i].group == chainNext }):]
}

// HasBelow reports whether the row after a visible one is its child.
func (t *Tree) HasBelow(r *Row) bool { return len(t.below(r)) > 0 }

// First is the first visible row. Like Last, Next and Prev, it returns nil if there is none.
func (t *Tree) First() *Row {
	if len(t.root.shown) == 0 {
		return nil
	}
	return t.root.shown[0]
}

// Last is the last visible row.
func (t *Tree) Last() *Row {
	if len(t.root.shown) == 0 {
		return nil
	}
	return t.lastUnder(&t.root)
}

func (t *Tree) lastUnder(r *Row) *Row {
	for t.HasBelow(r) {
		r = r.shown[len(r.shown)-1]
	}
	return r
}

// Next is the row after a visible one.
func (t *Tree) Next(r *Row) *Row {
	if below := t.below(r); len(below) > 0 {
		return below[0]
	}
	for ; r.parent != nil; r = r.parent {
		if !r.IsLast() {
			return r.parent.shown[indexOf(r)+1]
		}
	}
	return nil
}

// Prev is the row before a visible one.
func (t *Tree) Prev(r *Row) *Row {
	siblings := t.below(r.parent)
	if at, _ := slices.BinarySearchFunc(siblings, r, compare); at > 0 {
		return t.lastUnder(siblings[at-1])
	}
	return r.Parent()
}

func indexOf(r *Row) int {
	at, _ := slices.BinarySearchFunc(r.parent.shown, r, compare)
	return at
}

// Nearest returns the row itself if it is visible, and otherwise the fold that hides it or a neighbour of the place
// where it was. It returns nil only if nothing is visible.
func (t *Tree) Nearest(r *Row) *Row {
	if r == nil || t.First() == nil {
		return t.First()
	}
	if current := t.Get(r.ID); current != nil {
		r = current
	}
	var path []*Row
	for ; r.parent != nil; r = r.parent {
		path = append(path, r)
	}
	reached := &t.root
	for _, step := range slices.Backward(path) {
		below := t.below(reached)
		if len(below) == 0 || t.Folded(reached) && step.group != chainNext {
			break
		}
		at, found := slices.BinarySearchFunc(below, step, compare)
		reached = below[min(at, len(below)-1)]
		if !found {
			break
		}
	}
	return reached
}
