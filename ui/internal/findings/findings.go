// Package findings is the Logs view of a bundle: the problems that only its logs show, and what has passed.
package findings

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/query"
	"jtop/ui/internal/scroll"
	"jtop/ui/internal/view"
)

// View lists the findings.
type View struct {
	model *facts.Model
	open  func(facts.Subject) tea.Cmd

	// list is what the filter leaves of all.
	all    []*facts.Finding
	filter query.Filter
	list   scroll.Slice[*facts.Finding]
	window scroll.Window[*facts.Finding]
	height int
}

// New returns the view. open shows a finding in full.
func New(m *facts.Model, open func(facts.Subject) tea.Cmd) *View { return &View{model: m, open: open} }

// Title names the tab.
func (*View) Title() string { return "Logs" }

// Bindings returns the key that opens a finding.
func (v *View) Bindings() []keymap.Binding {
	hasRow := func() bool { return v.window.Cursor != nil }
	return keymap.Find.Of(keymap.Binding{
		Keys: "enter", Hint: keymap.When(hasRow, "details"),
		Run: keymap.Start(func() tea.Cmd {
			if !hasRow() {
				return nil
			}
			return v.open(v.Selected())
		}),
	})
}

// Refresh applies the filter.
func (v *View) Refresh(filter query.Filter) {
	all := v.model.Logged.Findings
	if filter == v.filter && len(all) == len(v.all) { // a bundle's findings come once
		return
	}
	v.all, v.filter = all, filter
	q := filter.Query()
	v.list = scroll.SliceOf(slices.DeleteFunc(slices.Clone(all), func(f *facts.Finding) bool {
		hidden := filter.ProblemsOnly && f.Kind != facts.Lasting
		return hidden || !matches(q, filter, f)
	}))
	if !v.list.Has(v.window.Cursor) {
		v.window.Jump(v.list.First())
	}
}

// matches tries a finding with the facts of each of its entities, which a log names by id alone.
func matches(q query.Query, filter query.Filter, f *facts.Finding) bool {
	_, word := pane.LookOfFinding(f)
	name, said := query.Fold(strings.Join(f.Entities, " ")), query.Fold(text(f)+" "+f.Signature)
	accepts := func(item query.Item) bool {
		item.Name, item.State, item.Text = name, word, said
		return q.Accepts(&item)
	}
	if len(f.Entities) == 0 {
		return accepts(query.Item{})
	}
	return slices.ContainsFunc(f.Entities, func(id string) bool {
		return accepts(cmp.Or(filter.About(model.Key{Kind: model.Unit, ID: id}), filter.About(model.MachineKey(id))))
	})
}

// Selected is the finding under the cursor.
func (v *View) Selected() facts.Subject {
	f := v.window.Cursor
	if f == nil {
		return facts.Subject{}
	}
	return facts.Subject{Finding: f, Place: f.Place()}
}

// PageSize is the number of findings to move for one page.
func (v *View) PageSize() int { return v.window.Page() }

// Move moves the cursor.
func (v *View) Move(n int) { v.window.Move(v.list, n) }

// Click selects a finding.
func (v *View) Click(_, y int) { v.window.Click(y - view.TitleLines(v.height)) }

// Layout scrolls to keep the cursor in view.
func (v *View) Layout(_ paint.Canvas, height int) {
	v.height = height
	v.window.Layout(v.list, height-view.TitleLines(height), func(*facts.Finding) int { return 1 })
}

const kindWidth = len("● unexplained ")

// Draw draws the titles and the findings.
func (v *View) Draw(c paint.Canvas) []paint.Line {
	if len(v.all) == 0 {
		return view.WithTitles(c, v.height, nil, "", c.Remark("The logs show nothing that the other views do not."))
	}
	if v.window.Cursor == nil {
		return view.WithTitles(c, v.height, nil, "", c.Remark("Nothing here matches. Press esc to show it all."))
	}
	var lines []paint.Line
	for _, f := range v.window.Visible() {
		kind, word := pane.LookOfFinding(f)
		line := slices.Concat(
			look.Gutter(f == v.window.Cursor, false), c.Fit(paint.Line{kind.Mark(), kind.Style.Of(word)}, kindWidth),
			paint.Line{paint.Plain.Of(text(f))})
		lines = append(lines, c.Row(line, c.Width, f == v.window.Cursor))
	}
	titles := slices.Concat(
		look.Gutter(false, false), c.Fit(paint.Line{look.ColumnTitle.Of("  STATE")}, kindWidth),
		paint.Line{look.ColumnTitle.Of("WHAT THE LOGS SHOW")})
	return view.WithTitles(c, v.height, titles, v.window.Beyond(), lines)
}

func text(f *facts.Finding) string {
	if f.Kind == facts.Lasting {
		return report.Join(f.Title, look.Names(f.Entities), f.Summary)
	}
	return f.Summary
}

// PaneHeight is that of the pane of Problems.
func (v *View) PaneHeight(c paint.Canvas, room int) int {
	if !pane.Fits(c, room) || len(v.all) == 0 {
		return 0
	}
	return min(room/2, 18)
}

// Pane explains the selected finding.
func (v *View) Pane() pane.Content {
	if v.window.Cursor == nil {
		return pane.Content{Title: pane.NothingSelected()}
	}
	return pane.AboutFinding(v.window.Cursor)
}
