package table

import (
	"cmp"
	"slices"

	"jtop/model"
	"jtop/ui/internal/rows"
)

// list is the rows in their order on screen: first those that are kept, then the tree.
type list struct {
	tree *rows.Tree
	// kept are rows that were acted on and that the filter now hides.
	kept []*rows.Row
}

func (l *list) findKept(actedOn []model.Key) {
	l.kept = l.kept[:0]
	for _, key := range actedOn {
		row := l.tree.Get(rows.ID{Key: key})
		if row != nil && !row.Matches() && !row.Foldable() {
			l.kept = append(l.kept, row)
		}
	}
}

func (l *list) isKept(row *rows.Row) bool { return slices.Contains(l.kept, row) }

func (l *list) keptAt(i int) *rows.Row {
	if i < 0 || i >= len(l.kept) {
		return nil
	}
	return l.kept[i]
}

func (l *list) First() *rows.Row { return cmp.Or(l.keptAt(0), l.tree.First()) }

func (l *list) Last() *rows.Row { return cmp.Or(l.tree.Last(), l.keptAt(len(l.kept)-1)) }

func (l *list) Next(row *rows.Row) *rows.Row {
	if at := slices.Index(l.kept, row); at >= 0 {
		return cmp.Or(l.keptAt(at+1), l.tree.First())
	}
	return l.tree.Next(row)
}

func (l *list) Prev(row *rows.Row) *rows.Row {
	if at := slices.Index(l.kept, row); at >= 0 {
		return l.keptAt(at - 1)
	}
	return cmp.Or(l.tree.Prev(row), l.keptAt(len(l.kept)-1))
}

// parent is the row that one is drawn under. A kept row stands alone.
func (l *list) parent(row *rows.Row) *rows.Row {
	if l.isKept(row) {
		return nil
	}
	return row.Parent()
}

func (l *list) depth(row *rows.Row) int {
	depth := 0
	for above := l.parent(row); above != nil; above = above.Parent() {
		depth++
	}
	return depth
}
