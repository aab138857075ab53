package rows

import (
	"slices"
	"sort"
)

// folds is a rule and its exceptions, so that folding everything visits nothing.
type folds struct {
	all    bool
	except map[ID]bool
}

func (t *Tree) currentFolds() *folds {
	if len(t.query) > 0 {
		return &t.searchFolds
	}
	return &t.folds
}

// Folded reports whether a row hides rows below it.
func (t *Tree) Folded(r *Row) bool {
	f := t.currentFolds()
	return r.Foldable() && r != &t.root && f.all != f.except[r.ID]
}

// below returns the visible children of a visible row.
func (t *Tree) below(r *Row) []*Row {
	if !t.Folded(r) {
		return r.shown
	}
	return r.shown[sort.Search(len(r.shown), func(i int) bool { return r.shown[i].group == chainNext }):]
}

// HasBelow reports whether the row after a visible one is its child.
func (t *Tree) HasBelow(r *Row) bool { return len(t.below(r)) > 0 }

// Fold hides or shows the rows below one.
func (t *Tree) Fold(r *Row, folded bool) {
	f := t.currentFolds()
	if folded == f.all {
		delete(f.except, r.ID)
		return
	}
	if f.except == nil {
		f.except = map[ID]bool{}
	}
	f.except[r.ID] = true
}

// ToggleAll folds every row, or unfolds every row if that is what was last done.
func (t *Tree) ToggleAll() {
	f := t.currentFolds()
	*f = folds{all: !f.all}
}

// Reveal unfolds what hides a row. It returns false if it is the filter that hides it.
func (t *Tree) Reveal(r *Row) bool {
	if !r.wanted() {
		return false
	}
	for ; r.Parent() != nil; r = r.Parent() {
		if r.group != chainNext {
			t.Fold(r.Parent(), false)
		}
	}
	return true
}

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
	if current := t.byID[r.ID]; current != nil {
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

// Best is the visible row whose name best fits the filter, among the first few hundred that match it.
func (t *Tree) Best() *Row {
	const considered = 300
	var candidates []*Row
	var names []string
	for r := t.First(); r != nil && len(names) < considered; r = t.Next(r) {
		if r.matches {
			candidates, names = append(candidates, r), append(names, r.name)
		}
	}
	if ranked := t.query.Rank(names); len(ranked) > 0 {
		return candidates[ranked[0]]
	}
	if len(candidates) > 0 {
		return candidates[0]
	}
	return t.First()
}
