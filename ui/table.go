package ui

import (
	"cmp"

	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
	"jtop/ui/internal/scroll"
)

// table is the Machines, Apps or Problems view: a tree with a cursor.
type table struct {
	view   viewID
	tree   *rows.Tree
	window scroll.Window[*rows.Row]
	// kept are rows that were acted on and that the filter now hides. They are listed first.
	kept []*rows.Row
}

func (t *table) mode() mode { return inTable }

func (t *table) pageSize() int { return t.window.Page() }

func (t *table) move(n int) { moveIn(&t.window, t, n) }

// moveIn goes to an end of a list without walking there.
func moveIn[T comparable](window *scroll.Window[T], list scroll.List[T], n int) {
	switch n {
	case toEnd:
		window.Jump(list.Last())
	case -toEnd:
		window.Jump(list.First())
	default:
		window.Move(list, n)
	}
}

func (t *table) toggleFold() {
	if row := t.window.Cursor; row != nil && t.tree.Folded(row) {
		t.unfold()
	} else {
		t.foldOrClimb()
	}
}

func (t *table) unfold() {
	if row := t.window.Cursor; row != nil {
		t.tree.Fold(row, false)
	}
}

func (t *table) foldOrClimb() {
	switch row := t.window.Cursor; {
	case row == nil:
	case row.Foldable() && !t.tree.Folded(row):
		t.tree.Fold(row, true)
	case t.parent(row) != nil:
		t.window.Jump(row.Parent())
	}
}

func (t *table) draw(a *app, height int) []paint.Line {
	c := t.columns(a)
	var titles paint.Line
	if t.window.Cursor != nil {
		titles = c.titles(a)
	}
	var visible []*rows.Row
	beyond := func() string { return t.beyond(a, visible) }
	return a.listing(height, titles, beyond, func(height, top int) []paint.Line {
		linesOf := func(row *rows.Row) int { return either(t.explains(a, row), 2, 1) }
		if !a.steered && a.selectedProblem() != nil {
			t.scrollToTrouble(a.engine, height, linesOf)
		}
		visible = t.window.Layout(t, height, linesOf)
		if t.window.Cursor == nil {
			return a.remark(t.whyEmpty(a))
		}
		var lines []paint.Line
		for _, row := range visible {
			y := top + len(lines)
			lines = append(lines, t.rowLine(a, c, row))
			if t.explains(a, row) {
				lines = append(lines, t.explanationLine(a, row))
			}
			if row.Foldable() {
				a.drawn.add(y, 0, gutterWidth+2*t.depth(row)+2, func() { t.tree.Fold(row, !t.tree.Folded(row)) })
			}
			for ; y < top+min(len(lines), height); y++ {
				a.drawn.add(y, 0, a.width, func() { t.window.Jump(row) })
			}
		}
		return lines
	})
}

// explains reports whether a line of explanation goes under a row. Eleven rows with one cause get it once, and again
// under the cursor.
func (t *table) explains(a *app, row *rows.Row) bool {
	if t.view == problemsView {
		return row.Problem != nil
	}
	if t.view == machinesView && len(a.meta().Steps) > 0 {
		return false // the steps above have it
	}
	verdict := a.engine.Verdict(row.Key)
	return isRootCause(verdict) && (row == t.window.Cursor || verdict.Problem.First() == row.Key)
}

func (t *table) whyEmpty(a *app) string {
	meta := a.meta()
	word, detail := a.freshness()
	switch {
	case len(meta.Steps) > 0 && t.view == machinesView:
		return ""
	case a.engine.Snapshot().Len() == 0 && word == string(model.Connecting):
		return report.Join("Connecting…", detail)
	case a.engine.Snapshot().Len() == 0 && meta.Link.State == model.Bootstrapping:
		return cmp.Or(detail, "Waiting for the controller's API.")
	case t.tree.Len() > 0 && a.filter.Text != "":
		return "Nothing here matches the filter. Press esc to clear it."
	case t.tree.Len() > 0:
		return "Nothing here is in trouble. Press f to show everything."
	case t.view == problemsView:
		return either(a.outdated(model.Unit), "No problems were known when the data stopped.", "No problems.")
	case t.view == appsView:
		return "No applications."
	case meta.NamespaceOnly():
		return "No pods, services or claims."
	case a.onKubernetes():
		return "No pods are in view. Press 2 for the applications, or i for what jtop cannot see."
	}
	return "No machines." + either(a.rows.Apps.Len() > 0, " Press 2 for the applications.", "")
}
