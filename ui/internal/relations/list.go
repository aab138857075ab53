package relations

import (
	"slices"

	"jtop/model"
)

// list is the groups in order, as a scroll.List of their rows. One group is replaced at a time.
type list struct {
	groups map[model.Key]*group
	// shown are those that the filter leaves, in order.
	shown []*group
	// total counts the relations, whatever the filter.
	total int
}

// put replaces an application's group, or with nil removes it.
func (l *list) put(key model.Key, g *group) {
	if old := l.groups[key]; old != nil {
		l.total -= old.total
		delete(l.groups, key)
		if old.isShown() {
			at := l.place(old)
			l.shown = slices.Delete(l.shown, at, at+1)
		}
	}
	if g == nil {
		return
	}
	l.total += g.total
	l.groups[key] = g
	if g.isShown() {
		l.shown = slices.Insert(l.shown, l.place(g), g)
	}
}

// place is where a group is among those shown, or would be.
func (l *list) place(g *group) int {
	at, _ := slices.BinarySearchFunc(l.shown, g, compareGroups)
	return at
}

// at is an empty group beyond either end.
func (l *list) at(place int) *group {
	if place < 0 || place >= len(l.shown) {
		return &group{}
	}
	return l.shown[place]
}

// row is nil for an application's own row.
func (l *list) row(id rowID) *row {
	if g := l.groups[id.app]; g != nil {
		return g.rows[id]
	}
	return nil
}

func (l *list) First() rowID { return l.at(0).order.First() }

func (l *list) Last() rowID { return l.at(len(l.shown) - 1).order.Last() }

func (l *list) Next(id rowID) rowID {
	g := l.groups[id.app]
	if id != g.order.Last() {
		return g.order.Next(id)
	}
	return l.at(l.place(g) + 1).order.First()
}

func (l *list) Prev(id rowID) rowID {
	g := l.groups[id.app]
	if id != g.order.First() {
		return g.order.Prev(id)
	}
	return l.at(l.place(g) - 1).order.Last()
}

// start is the first application's first relation if it has one, so that enter has data to open.
func (l *list) start() rowID {
	g := l.at(0)
	if len(g.rows) == 0 {
		return g.order.First()
	}
	return g.order.Next(g.order.First())
}

// successor is where the cursor goes from a row that was in a group: to the same row, or its endpoint's, or its
// application's, or else that of the application in its place.
func (l *list) successor(id rowID, was *group) rowID {
	g := l.groups[id.app]
	if g == nil || !g.isShown() {
		return l.at(min(l.place(was), len(l.shown)-1)).order.First()
	}
	if g.order.Has(id) {
		return id
	}
	for each := g.order.First(); each != (rowID{}); each = g.order.Next(each) {
		if each.endpoint == id.endpoint {
			return each
		}
	}
	return g.order.First()
}
