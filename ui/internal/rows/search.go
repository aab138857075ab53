package rows

import (
	"iter"

	"jtop/model"
	"jtop/ui/internal/query"
)

// Resolve ties a filter to this model, for any view. Call it again after each Update.
func (v *Views) Resolve(filter query.Filter) query.Filter { return v.census.Resolve(filter, v) }

// Item is an entity as a filter sees it, or zero if it has no row.
func (v *Views) Item(key model.Key) query.Item {
	if item := v.Machines.item(key); item != (query.Item{}) {
		return item
	}
	return v.Apps.item(key)
}

// Items yields each row of Machines and Apps, as the trees tell the census of them.
func (v *Views) Items() iter.Seq[*query.Item] {
	return func(yield func(*query.Item) bool) {
		if yieldBelow(&v.Machines.root, yield) {
			yieldBelow(&v.Apps.root, yield)
		}
	}
}

func yieldBelow(parent *Row, yield func(*query.Item) bool) bool {
	for _, r := range parent.children {
		if !yield(&r.item) || !yieldBelow(r, yield) {
			return false
		}
	}
	return true
}

func (t *Tree) item(key model.Key) query.Item {
	if r := t.Get(ID{Key: key}); r != nil && !r.implied {
		return r.item
	}
	return query.Item{}
}

// Reasons returns the facts by which the filter finds a row, less those that are in the text that it shows.
func (t *Tree) Reasons(r *Row, shown func() string) []query.Fact {
	return t.query.Reasons(&r.item, shown)
}

// Best is the visible row that best fits the filter. Among equals, it is the one whose name does.
func (t *Tree) Best() *Row {
	search := bestSearch{tree: t, top: t.query.TopScore()}
	search.visit(&t.root)
	if len(search.rows) == 0 {
		return t.First()
	}
	names := make([]string, len(search.rows))
	for i, r := range search.rows {
		names[i] = r.item.Name
	}
	if ranked := t.query.Rank(names); len(ranked) > 0 {
		return search.rows[ranked[0]]
	}
	return search.rows[0]
}

// bestSearch collects the first few hundred rows of the highest score. It ends at one that none can beat.
type bestSearch struct {
	tree       *Tree
	score, top int
	rows       []*Row
}

func (s *bestSearch) visit(parent *Row) {
	if len(parent.shown) == 0 {
		return
	}
	for _, r := range s.tree.below(parent) {
		if s.score == s.top && len(s.rows) > 0 {
			return
		}
		if r.matches {
			s.consider(r)
		}
		s.visit(r)
	}
}

func (s *bestSearch) consider(r *Row) {
	const most = 300
	switch score := s.tree.query.Score(&r.item); {
	case score > s.score:
		s.score, s.rows = score, append(s.rows[:0], r)
	case score == s.score && len(s.rows) < most:
		s.rows = append(s.rows, r)
	}
}
