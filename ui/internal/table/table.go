// Package table is the Machines, Apps and Problems views: a tree of rows with a cursor.
package table

import (
	"cmp"
	"slices"

	"jtop/internal/report"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/marks"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/query"
	"jtop/ui/internal/rows"
	"jtop/ui/internal/scroll"
	"jtop/ui/internal/view"
)

type kind int

const (
	machines kind = iota
	apps
	problems
)

// Table is one of the three views.
type Table struct {
	kind  kind
	model *facts.Model
	trees *rows.Views
	marks *marks.Set
	open  Opener

	list   list
	filter query.Filter
	window scroll.Window[*rows.Row]
	// steps are the lines of a bootstrap, above the list. height is what is left for the list and its titles.
	steps  []paint.Line
	height int
	cols   columns
}

// Machines lists machines and what runs on them or, on Kubernetes, pods, services and claims.
func Machines(m *facts.Model, trees *rows.Views, marked *marks.Set, open Opener) *Table {
	return &Table{kind: machines, list: list{tree: trees.Machines}, model: m, trees: trees, marks: marked, open: open}
}

// Apps lists applications and their units.
func Apps(m *facts.Model, trees *rows.Views, marked *marks.Set, open Opener) *Table {
	return &Table{kind: apps, list: list{tree: trees.Apps}, model: m, trees: trees, marks: marked, open: open}
}

// Problems lists root causes, worst first, each over what it holds up.
func Problems(m *facts.Model, trees *rows.Views, marked *marks.Set, open Opener) *Table {
	return &Table{kind: problems, list: list{tree: trees.Problems}, model: m, trees: trees, marks: marked, open: open}
}

// Title names the tab.
func (t *Table) Title() string {
	switch {
	case t.kind == apps:
		return "Apps"
	case t.kind == problems:
		return "Problems"
	case t.model.Bootstrapping():
		return "Bootstrap"
	case t.model.OnKubernetes():
		return "Pods"
	}
	return "Machines"
}

// Refresh applies the filter, and moves the cursor to a neighbour if its row is no longer listed.
func (t *Table) Refresh(filter query.Filter) {
	t.filter = filter
	t.list.tree.SetFilter(filter)
	t.list.tree.KeepInView(t.window.Cursor)
	t.list.findKept(t.marks.ActedOn())
	if !t.list.isKept(t.window.Cursor) {
		t.window.Cursor = cmp.Or(t.list.tree.Nearest(t.window.Cursor), t.list.First())
	}
}

// Selected is the entity or problem under the cursor.
func (t *Table) Selected() facts.Subject {
	if t.window.Cursor == nil {
		return facts.Subject{}
	}
	return t.window.Cursor.Subject()
}

// PageSize is the number of rows to move for one page.
func (t *Table) PageSize() int { return t.window.Page() }

// Move moves the cursor.
func (t *Table) Move(n int) { t.window.Move(&t.list, n) }

func (t *Table) showsSteps() bool { return t.kind == machines && t.model.Bootstrapping() }

func (t *Table) stepLines(c paint.Canvas, height int) []paint.Line {
	if !t.showsSteps() {
		return nil
	}
	lines := bootstrapSteps(c, t.model)
	return lines[:min(len(lines), max(height, 0))]
}

// Layout scrolls to keep the cursor in view.
func (t *Table) Layout(c paint.Canvas, height int) {
	t.steps, t.cols = t.stepLines(c, height), t.columns(c)
	t.height = height - len(t.steps)
	room := t.height - view.TitleLines(t.height)
	t.foldToFit(room)
	t.window.Layout(&t.list, room, t.linesOf)
	t.list.tree.KeepOpen(t.window.Visible(), t.window.Cursor)
}

// foldToFit folds healthy branches if the rows need more room. With no status, nobody knows which are healthy.
func (t *Table) foldToFit(room int) {
	t.list.tree.SetCrowded(t.kind != problems && t.list.tree.Len() > room && !t.model.Meta().NoStatus)
}

func (t *Table) linesOf(row *rows.Row) int {
	if t.explains(row) {
		return 2
	}
	return 1
}

// explains reports whether a line of explanation goes under a row. Eleven rows with one cause get it once, and again
// under the cursor.
func (t *Table) explains(row *rows.Row) bool {
	if t.kind == problems {
		return row.Problem != nil && aboutProblem(t.model, row, row == t.window.Cursor, t.cols) != ""
	}
	verdict := t.model.Engine.Verdict(row.Key)
	if t.showsSteps() || !verdict.IsRootCause() { // the steps have their own explanation
		return false
	}
	return row == t.window.Cursor || verdict.Problem.First() == row.Key
}

// Draw draws the steps of a bootstrap, the titles and the rows.
func (t *Table) Draw(c paint.Canvas) []paint.Line {
	if t.window.Cursor == nil {
		return slices.Concat(t.steps, view.WithTitles(c, t.height, nil, "", c.Remark(t.whyEmpty())))
	}
	d := drawer{
		canvas: c, columns: t.cols, model: t.model, trees: t.trees,
		list: &t.list, marks: t.marks, cursor: t.window.Cursor,
	}
	var lines []paint.Line
	for _, row := range t.window.Visible() {
		lines = append(lines, t.withReasons(c, row, d.row(row)))
		if t.explains(row) {
			lines = append(lines, d.explanation(row))
		}
	}
	titles, beyond := t.titles(c, d.columns), t.beyond()
	if order := t.list.tree.Order(); order != rows.ByName {
		remark := "by " + order.String()
		if c.Width >= wideScreen { // a narrower one would lose titles to it
			remark = report.Join(remark, beyond)
		}
		titles, beyond = endWith(c, titles, paint.Line{paint.Accent.Of(" " + remark + " ")}), ""
	}
	return slices.Concat(t.steps, view.WithTitles(c, t.height, titles, beyond, lines))
}

// Click selects a row, or folds it if the click is on its arrow.
func (t *Table) Click(x, y int) {
	y -= len(t.steps) + view.TitleLines(t.height)
	if y < 0 {
		return
	}
	for _, row := range t.window.Visible() {
		if y >= t.linesOf(row) {
			y -= t.linesOf(row)
			continue
		}
		onArrow := y == 0 && x < look.GutterWidth+2*t.list.depth(row)+2
		if onArrow && row.Foldable() {
			t.list.tree.Fold(row, !t.list.tree.Folded(row))
		} else {
			t.window.Jump(row)
		}
		return
	}
}

// PaneHeight gives more room to the pane where there are problems to explain.
func (t *Table) PaneHeight(c paint.Canvas, room int) int {
	room -= len(t.stepLines(c, room))
	switch {
	case !pane.Fits(c, room) || t.model.Empty():
		return 0
	case t.model.Engine.ProblemCount() == 0:
		return pane.SmallHeight(room)
	case t.showsSteps():
		return min(max(room*2/3, room-t.list.tree.Len()-1), 14)
	case t.kind == problems:
		return min(room/2, 18)
	case c.Width < wideScreen:
		return min(room*2/5, 12)
	}
	return min(room*2/5, 10)
}

// Pane explains the selected row.
func (t *Table) Pane() pane.Content { return pane.About(t.model, t.Selected()) }
