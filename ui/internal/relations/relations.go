// Package relations is the Relations view: each application with what it requires and provides, trouble first.
package relations

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/inspect"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/query"
	"jtop/ui/internal/scroll"
	"jtop/ui/internal/view"
)

// View lists the relations.
type View struct {
	model       *facts.Model
	openData    func(inspect.Relation)
	openDetails func(facts.Subject) tea.Cmd

	// changed are the applications to look at when the view is next shown.
	changed map[model.Key]bool
	index   index
	filter  query.Filter
	list    list
	longest lengths
	window  scroll.Window[rowID]
	height  int
}

// New returns the view, which must be told of each change from the first.
func New(m *facts.Model, openData func(inspect.Relation), openDetails func(facts.Subject) tea.Cmd) *View {
	return &View{
		model: m, openData: openData, openDetails: openDetails,
		changed: map[model.Key]bool{}, index: index{}, list: list{groups: map[model.Key]*group{}},
	}
}

// Title names the tab.
func (*View) Title() string { return "Relations" }

// Bindings returns the key that opens a row.
func (v *View) Bindings() []keymap.Binding {
	hint := func() string {
		switch {
		case v.selectedRelation() != nil:
			return "data"
		case !v.Selected().Key.IsZero():
			return "details"
		}
		return ""
	}
	return keymap.Find.Of(keymap.Binding{
		Keys: "enter", Help: "In Relations, show what each side has sent", Hint: hint, Run: keymap.Start(v.open),
	})
}

// selectedRelation is nil on an application's own row, and on a relation that is missing.
func (v *View) selectedRelation() *row {
	if r := v.list.row(v.window.Cursor); r != nil && r.trouble != missing {
		return r
	}
	return nil
}

func (v *View) open() tea.Cmd {
	if r := v.selectedRelation(); r != nil {
		v.openData(r.toInspect())
		return nil
	}
	if v.Selected().Key.IsZero() {
		return nil
	}
	return v.openDetails(v.Selected())
}

// Changed takes what the engine's Update returned.
func (v *View) Changed(keys []model.Key) {
	for _, key := range keys {
		switch key.Kind {
		case model.Application, model.SAAS:
			v.changed[key] = true
		case model.Unit: // it may stand for its application
			name, _, _ := strings.Cut(key.ID, "/")
			v.changed[model.Key{Kind: model.Application, ID: name}] = true
		}
	}
}

// Refresh makes anew the rows of the applications that have changed, or of all if the filter has.
func (v *View) Refresh(filter query.Filter) {
	cursor, was := v.window.Cursor, v.list.groups[v.window.Cursor.app]
	searched := filter.Text != v.filter.Text && filter.Text != ""
	stale := v.catchUp()
	if filter != v.filter {
		v.filter = filter
		for key := range v.index {
			stale[key] = true
		}
	}
	for key := range stale {
		v.list.put(key, v.groupOf(key))
	}
	switch {
	case v.list.total == 0: // whyEmpty says more than bare applications would
		v.window.Cursor = rowID{}
	case searched || was == nil:
		v.window = scroll.Window[rowID]{Cursor: v.list.start()}
	default:
		v.window.Cursor = v.list.successor(cursor, was)
	}
}

// catchUp returns the applications whose rows are out of date.
func (v *View) catchUp() map[model.Key]bool {
	stale := map[model.Key]bool{}
	for changed := range v.changed {
		for _, key := range v.index.update(v.model.Engine, changed) {
			stale[key] = true
		}
	}
	v.changed = map[model.Key]bool{} // a cleared map would keep the cost of its largest size
	return stale
}

// groupOf is nil for an application that has gone.
func (v *View) groupOf(key model.Key) *group {
	a := v.index[key]
	if a == nil {
		return nil
	}
	rows := v.index.rowsOf(a)
	v.longest.fit(rows)
	return newGroup(a, rows, v.filter)
}

// Selected is the application of the row under the cursor.
func (v *View) Selected() facts.Subject { return facts.Subject{Key: v.window.Cursor.app} }

// Move moves the cursor.
func (v *View) Move(n int) {
	if v.list.total > 0 {
		v.window.Move(&v.list, n)
	}
}

// PageSize is the number of rows to move for one page.
func (v *View) PageSize() int { return v.window.Page() }

// Click selects a row.
func (v *View) Click(_, y int) { v.window.Click(y - view.TitleLines(v.height)) }

// Layout scrolls to keep the cursor in view.
func (v *View) Layout(_ paint.Canvas, height int) {
	v.height = height
	v.window.Layout(&v.list, height-view.TitleLines(height), func(rowID) int { return 1 })
}
