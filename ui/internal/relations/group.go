package relations

import (
	"cmp"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/query"
	"jtop/ui/internal/scroll"
)

// group is an application's own row, and those of its relations that a filter leaves.
type group struct {
	key model.Key
	// worst is of all its relations. illness ignores mere progress, or the rows would jump with every hook.
	worst   trouble
	illness diagnose.Health

	// order is empty if the filter leaves nothing. rows has no entry for the application's own.
	order scroll.Slice[rowID]
	rows  map[rowID]*row
	// total counts its relations, whatever the filter.
	total int
}

func newGroup(a *app, rows []row, filter query.Filter) *group {
	g := &group{key: a.entity.Key, rows: map[rowID]*row{}, total: len(rows)}
	if a.isIll() {
		g.worst, g.illness = otherIsIll, a.health
	}
	q, item := filter.Query(), filter.About(g.key)
	item.Name, item.State = query.Fold(g.key.ID), query.Fold(a.word)
	order := []rowID{{app: g.key}}
	for i := range rows {
		r := &rows[i]
		g.worst = max(g.worst, r.trouble)
		wanted := r.trouble != none || !filter.ProblemsOnly
		if wanted && g.rows[r.rowID] == nil && r.matches(q, item) {
			order, g.rows[r.rowID] = append(order, r.rowID), r
		}
	}
	item.Text = query.Fold(a.message)
	wanted := a.isIll() || !filter.ProblemsOnly
	if len(g.rows) > 0 || (wanted && q.Accepts(&item)) {
		g.order = scroll.SliceOf(order)
	}
	return g
}

func (g *group) isShown() bool { return g.order.Has(rowID{app: g.key}) }

// compareGroups puts trouble first.
func compareGroups(a, b *group) int {
	if order := cmp.Or(cmp.Compare(b.worst, a.worst), cmp.Compare(b.illness, a.illness)); order != 0 {
		return order
	}
	return a.key.Compare(b.key)
}

// matches adds the row's words to those of its application.
func (r *row) matches(q query.Query, item query.Item) bool {
	if len(q) == 0 {
		return true
	}
	item.State += " " + query.Fold(r.status().Text)
	words := []string{
		r.app.ID + ":" + r.endpoint, r.other.String(), r.iface, roleWord(r.role), r.relation.Type, r.relation.Message,
	}
	item.Text = query.Fold(strings.Join(words, " "))
	return q.Accepts(&item)
}
