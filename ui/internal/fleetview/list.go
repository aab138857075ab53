package fleetview

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jtop/internal/monitor/fleet"
	"jtop/ui/internal/query"
	"jtop/ui/internal/scroll"
)

// row is a model or, where model is nil, all the models that an outage keeps from being read.
type row struct {
	name   string
	model  *fleet.Model
	outage *fleet.Outage
	// nested marks a model that is listed under its outage.
	nested bool
}

func (r row) isGroup() bool { return r.model == nil && r.outage != nil }

// problems are those that are known to hold now.
func (r row) problems() []fleet.Problem {
	if r.model == nil || !r.model.IsCurrent() {
		return nil
	}
	return r.model.Problems
}

func (r row) controller() string {
	if r.model != nil {
		return r.model.Controller
	}
	return r.outage.Controller
}

func groupName(controller string) string { return controller + ":*" }

// list is the names of the rows, in order.
type list struct {
	scroll.Slice[string]
	names []string
	rows  map[string]row
	// These are of the widest cells.
	nameWidth, unitsWidth int
}

func newList(v *fleet.Verdict, search string, unfolded map[string]bool) list {
	var rows []row
	if q := query.Parse(search); len(q) > 0 {
		rows = matching(v, q)
	} else {
		rows = grouped(v, unfolded)
	}
	l := list{rows: make(map[string]row, len(rows))}
	for _, r := range rows {
		if _, listed := l.rows[r.name]; !listed {
			l.names, l.rows[r.name] = append(l.names, r.name), r
			l.nameWidth = max(l.nameWidth, ansi.StringWidth(r.name)+r.indent())
			l.unitsWidth = max(l.unitsWidth, len(r.units()))
		}
	}
	l.Slice = scroll.SliceOf(l.names)
	return l
}

func rowOf(m *fleet.Model) row { return row{name: m.Name, model: m, outage: m.Outage} }

// grouped gives an outage of several models one row, at the place of the first.
func grouped(v *fleet.Verdict, unfolded map[string]bool) []row {
	under := map[*fleet.Outage][]row{}
	for i := range v.Models {
		if m := &v.Models[i]; m.Outage != nil && unfolded[m.Controller] {
			under[m.Outage] = append(under[m.Outage], row{m.Name, m, m.Outage, true})
		}
	}
	var rows []row
	done := map[*fleet.Outage]bool{}
	for i := range v.Models {
		switch m := &v.Models[i]; {
		case m.Outage == nil || len(m.Outage.Models) == 1:
			rows = append(rows, rowOf(m))
		case !done[m.Outage]:
			done[m.Outage] = true
			rows = append(rows, row{name: groupName(m.Controller), outage: m.Outage})
			rows = append(rows, under[m.Outage]...)
		}
	}
	return rows
}

// matching lists the models whose names fit best first, and then those that match by their problems alone.
func matching(v *fleet.Verdict, q query.Query) []row {
	names := make([]string, len(v.Models))
	for i := range v.Models {
		names[i] = query.Fold(v.Models[i].Name)
	}
	order := q.Rank(names)
	for i := range names {
		order = append(order, i) // newList drops the repeats
	}
	var rows []row
	for _, i := range order {
		if r := rowOf(&v.Models[i]); q.Matches(names[i], searchText(r)) {
			rows = append(rows, r)
		}
	}
	return rows
}

func searchText(r row) string {
	var words []string
	for _, p := range r.problems() {
		words = append(words, p.Title, p.Signature, p.First.ID)
	}
	return query.Fold(strings.Join(words, " "))
}

// successor is where the cursor goes when its row does: into its outage's row, out of that, or to a neighbour.
func (l list) successor(was list, name string) string {
	gone, existed := was.rows[name]
	if !existed {
		return l.First()
	}
	if group := groupName(gone.controller()); l.Has(group) && l.rows[group].isGroup() {
		return group
	}
	if gone.isGroup() || gone.model.Unknown {
		sameController := func(other string) bool { return l.rows[other].controller() == gone.controller() }
		if i := slices.IndexFunc(l.names, sameController); i >= 0 {
			return l.names[i]
		}
	}
	for next := was.Next(name); next != ""; next = was.Next(next) {
		if l.Has(next) {
			return next
		}
	}
	return l.Last()
}
