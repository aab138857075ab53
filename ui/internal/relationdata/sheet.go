package relationdata

import (
	"cmp"
	"slices"

	"jtop/internal/inspect"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// sheet is one answer, set out as rows. It is made off the key loop, since its cost follows the number of units.
type sheet struct {
	// sides has the one that has sent nothing first.
	sides []side
	rows  map[rowID]row
	order scroll.Slice[rowID]
	// keyWidth is the length of the longest key.
	keyWidth int
}

// rowID is the same for a key from one answer to the next. unit is the first of a group, or "" for application data.
type rowID struct{ end, unit, key string }

// row is a key, or a remark in place of keys.
type row struct {
	// headings go above the first row of a side, and of a group.
	headings []paint.Line
	remark   paint.Span
	values   []value
	// fromJuju is true of the addresses that no charm sent.
	fromJuju bool
}

func newSheet(data []inspect.Side, unitsInModel map[string]int) *sheet {
	s := &sheet{rows: map[rowID]row{}}
	for _, each := range data {
		s.sides = append(s.sides, newSide(each, unitsInModel[each.App]))
	}
	slices.SortStableFunc(s.sides, func(a, b side) int { return cmp.Compare(a.standing(), b.standing()) })
	w := writer{sheet: s}
	for _, each := range s.sides {
		w.addSide(each)
	}
	s.order = scroll.SliceOf(w.order)
	return s
}

// start passes over a remark that a key follows, so that there is a value to reveal.
func (s *sheet) start() rowID {
	first := s.order.First()
	if next := s.order.Next(first); first.key == "" && next.key != "" {
		return next
	}
	return first
}

// writer adds rows to a sheet, each under the headings that have come since the last.
type writer struct {
	sheet    *sheet
	order    []rowID
	headings []paint.Line
}

func (w *writer) add(id rowID, r row) {
	if _, listed := w.sheet.rows[id]; listed { // two keys can be one once they are cleaned
		return
	}
	r.headings, w.headings = w.headings, nil
	w.sheet.rows[id], w.order = r, append(w.order, id)
	w.sheet.keyWidth = max(w.sheet.keyWidth, len(id.key))
}

func (w *writer) head(text string) {
	w.headings = append(w.headings, paint.Line{paint.Gap(3), paint.Bold.Of(text)})
}

func (w *writer) addSide(s side) {
	end := s.String()
	w.headings = paint.Heading("From " + end)
	w.head("Application data")
	switch {
	case s.ApplicationUnread != "":
		w.add(rowID{end: end}, unread(s.ApplicationUnread))
	case len(s.Application) == 0:
		w.add(rowID{end: end}, row{remark: paint.Muted.Of("none")})
	}
	for _, entry := range s.Application {
		w.add(rowID{end: end, key: entry.Key}, row{values: []value{{text: entry.Value}}})
	}
	if s.UnitsUnread != "" {
		w.head("Units")
		w.add(rowID{end: end, unit: "unread"}, unread(s.UnitsUnread))
	}
	for _, g := range s.groups {
		w.addGroup(end, g)
	}
	if fewer := s.listsFewer(); fewer != "" {
		w.head("Other units")
		w.add(rowID{end: end, unit: "unlisted"}, unread(fewer))
	}
}

func unread(why string) row { return row{remark: paint.Stuck.Of("not read: " + why)} }

func (w *writer) addGroup(end string, g group) {
	id := rowID{end: end, unit: g.units[0].Unit}
	w.head(g.name())
	switch {
	case !g.inScope:
		w.add(id, row{remark: paint.Stuck.Of("not in scope: yet to enter the relation, or gone from it")})
	case len(g.keys) == 0:
		w.add(id, row{remark: paint.Muted.Of("none")})
	}
	values := valuesByKey(g.units)
	for _, id.key = range g.keys {
		w.add(id, row{values: values[id.key], fromJuju: writtenByJuju(id.key)})
	}
}
