package ui

import (
	"cmp"
	"slices"

	"jtop/model"
	"jtop/ui/internal/rows"
)

// keep lets the user watch a target recover, although it will then stop matching the filter that found it.
func (s *session) keep(key model.Key) {
	if s.filter != s.keptUnder {
		s.kept, s.keptUnder = nil, s.filter
	}
	if !slices.Contains(s.kept, key) {
		s.kept = append(s.kept[max(len(s.kept)+1-mostListed, 0):], key)
	}
}

// findKept picks out the rows of those keys that the filter hides.
func (t *table) findKept(keys []model.Key) {
	t.kept = t.kept[:0]
	for _, key := range keys {
		if row := t.tree.Get(rows.ID{Key: key}); row != nil && !row.Matches() && !row.Foldable() {
			t.kept = append(t.kept, row)
		}
	}
}

func (t *table) isKept(row *rows.Row) bool { return slices.Contains(t.kept, row) }

// First, Last, Next and Prev walk the kept rows and then the tree.
func (t *table) First() *rows.Row { return cmp.Or(t.keptAt(0), t.tree.First()) }

func (t *table) Last() *rows.Row { return cmp.Or(t.tree.Last(), t.keptAt(len(t.kept)-1)) }

func (t *table) Next(row *rows.Row) *rows.Row {
	if at := slices.Index(t.kept, row); at >= 0 {
		return cmp.Or(t.keptAt(at+1), t.tree.First())
	}
	return t.tree.Next(row)
}

func (t *table) Prev(row *rows.Row) *rows.Row {
	if at := slices.Index(t.kept, row); at >= 0 {
		return t.keptAt(at - 1)
	}
	return cmp.Or(t.tree.Prev(row), t.keptAt(len(t.kept)-1))
}

func (t *table) keptAt(i int) *rows.Row {
	if i < 0 || i >= len(t.kept) {
		return nil
	}
	return t.kept[i]
}
