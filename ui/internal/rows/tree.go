package rows

import (
	"slices"

	"jtop/ui/internal/query"
)

// Tree is the rows of one view.
type Tree struct {
	root    Row
	byID    index
	spare   []Row
	batched int
	// implies places and describes a row that is needed as a parent but has not been put.
	implies func(ID) (parent ID, s summary)

	// census is told of each row that comes and goes. It is nil in Problems, whose entities are in the other trees.
	census *query.Census

	filter    query.Filter
	query     query.Query
	searching bool
	matched   int
	widest    int
	order     Order

	folds, searchFolds folds
	crowded            bool
	// keptOpen holds the branches that do not fold by themselves.
	keptOpen map[ID]bool
}

func newTree(implies func(ID) (ID, summary)) *Tree {
	return &Tree{byID: newIndex(), implies: implies, keptOpen: map[ID]bool{}}
}

// Get returns a row, visible or not, or nil.
func (t *Tree) Get(id ID) *Row { return t.byID.get(id) }

// Len is the number of rows.
func (t *Tree) Len() int { return t.byID.len() }

// Matched is the number of rows that match the filter.
func (t *Tree) Matched() int { return t.matched }

// Widest is the longest that a name has been, with two cells for each level above it. It never shrinks, so that
// columns stay put.
func (t *Tree) Widest() int { return t.widest }

// Query is the text of the filter, parsed.
func (t *Tree) Query() query.Query { return t.query }

// SetFilter visits every row, unless the filter is the one in force.
func (t *Tree) SetFilter(filter query.Filter) {
	if filter == t.filter {
		return
	}
	if filter.Text != t.filter.Text {
		t.searchFolds = folds{}
	}
	t.filter, t.query, t.matched = filter, filter.Query(), 0
	t.searching = t.query.Searches()
	t.refilter(&t.root)
}

func (t *Tree) refilter(parent *Row) {
	clear(parent.shown)
	parent.shown = parent.shown[:0]
	for _, r := range parent.children {
		r.matches = t.accepts(r)
		if r.matches {
			t.matched++
		}
		if len(r.children) > 0 {
			t.refilter(r)
		}
		if r.wanted() {
			parent.shown = append(parent.shown, r)
		}
	}
}

func (t *Tree) accepts(r *Row) bool {
	if r.implied || (t.filter.ProblemsOnly && !r.troubled) {
		return false
	}
	if len(t.query) == 0 {
		return true
	}
	if !t.searching && (r.Problem != nil || r.InChain) { // "!ceph" leaves a problem only for its other entities
		return false
	}
	return t.query.Accepts(&r.item)
}

// recount takes the item that is to replace a row's.
func (t *Tree) recount(r *Row, item query.Item) {
	if t.census != nil {
		t.census.Replace(&r.item, &item)
	}
}

func (t *Tree) put(id, parent ID, s summary) { t.place(id, parent, s, false) }

// set puts a row or removes it.
func (t *Tree) set(id, parent ID, s summary, listed bool) {
	if listed {
		t.put(id, parent, s)
	} else {
		t.remove(id)
	}
}

// remove keeps a row that still holds others, as an implied one.
func (t *Tree) remove(id ID) {
	switch r := t.Get(id); {
	case r == nil:
	case len(r.children) > 0:
		parent, s := t.implies(id)
		t.place(id, parent, s, true)
	default:
		t.setMatches(r, false)
		t.detach(r)
		t.recount(r, query.Item{})
		t.byID.remove(id)
		t.prune(r.parent)
	}
}

func (t *Tree) prune(r *Row) {
	if r != nil && r.implied && len(r.children) == 0 {
		t.remove(r.ID)
	}
}

func (t *Tree) place(id, parentID ID, s summary, implied bool) *Row {
	r := t.Get(id)
	if r == nil {
		r = t.newRow()
		r.ID = id
		t.byID.add(r)
	}
	was, parent := r.parent, t.holder(r, parentID)
	s.item.Index()
	t.recount(r, s.item)
	if was == parent && r.group == s.group && r.rank == s.rank {
		addAbove(r, r.counts, -1)
		r.summary = s
		addAbove(r, r.counts, +1)
		t.reweigh(r)
	} else {
		if was != nil {
			t.detach(r)
		}
		r.summary = s
		t.attach(r, parent)
	}
	if was != parent {
		t.measure(r)
	}
	r.implied = implied
	t.setMatches(r, t.accepts(r))
	t.prune(was)
	return r
}

// newRow allocates in batches while the tree is larger than it has ever been, as with a first snapshot, so that a
// filter reads memory in order. Later rows are allocated singly, or one survivor would keep a whole batch alive.
func (t *Tree) newRow() *Row {
	const batch = 1024
	if len(t.spare) == 0 && t.Len() >= t.batched+batch {
		t.spare, t.batched = make([]Row, batch), t.batched+batch
	}
	if len(t.spare) == 0 {
		return new(Row)
	}
	r := &t.spare[0]
	t.spare = t.spare[1:]
	return r
}

// holder finds or implies the row that is to hold r. Rows that claim to hold each other end up at the top level.
func (t *Tree) holder(r *Row, id ID) *Row {
	if id == (ID{}) {
		return &t.root
	}
	parent := t.Get(id)
	if parent == nil {
		grandparent, s := t.implies(id)
		return t.place(id, grandparent, s, true)
	}
	for above := parent; above != nil; above = above.parent {
		if above == r {
			return &t.root
		}
	}
	return parent
}

func (t *Tree) attach(r, parent *Row) {
	r.weight = t.weigh(r)
	r.parent, parent.children = parent, insert(parent.children, r)
	addAbove(r, r.counts, +1)
	addAbove(r, r.Below, +1)
	if r.wanted() {
		show(r)
	}
	t.reweigh(parent)
}

func (t *Tree) measure(r *Row) {
	width := len(r.item.Name)
	for above := r.Parent(); above != nil; above = above.Parent() {
		width += 2
	}
	t.widest = max(t.widest, width)
	for _, child := range r.children {
		t.measure(child)
	}
}

// detach leaves r.parent set, so that a cursor on a row that has gone can find its neighbours.
func (t *Tree) detach(r *Row) {
	if r.wanted() {
		hide(r)
	}
	addAbove(r, r.counts, -1)
	addAbove(r, r.Below, -1)
	r.parent.children = without(r.parent.children, r)
	t.reweigh(r.parent)
}

func (t *Tree) setMatches(r *Row, matches bool) {
	if r.matches == matches {
		return
	}
	r.matches = matches
	change, count := hide, -1
	if matches {
		change, count = show, +1
	}
	t.matched += count
	if len(r.shown) == 0 {
		change(r)
	}
}

func show(r *Row) {
	for ; r.parent != nil; r = r.parent {
		alreadyShown := r.parent.wanted()
		r.parent.shown = insert(r.parent.shown, r)
		if alreadyShown {
			return
		}
	}
}

func hide(r *Row) {
	for ; r.parent != nil; r = r.parent {
		r.parent.shown = without(r.parent.shown, r)
		if r.parent.wanted() {
			return
		}
	}
}

func addAbove(r *Row, counts Counts, sign int32) {
	for above := r.parent; above != nil; above = above.parent {
		above.Below.add(counts, sign)
	}
}

func insert(sorted []*Row, r *Row) []*Row {
	if len(sorted) == 0 || compare(sorted[len(sorted)-1], r) < 0 {
		return append(sorted, r) // a first snapshot comes in order
	}
	at, _ := slices.BinarySearchFunc(sorted, r, compare)
	return slices.Insert(sorted, at, r)
}

func without(sorted []*Row, r *Row) []*Row {
	at, _ := slices.BinarySearchFunc(sorted, r, compare)
	return slices.Delete(sorted, at, at+1)
}
