package table

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
	"jtop/ui/internal/view"
)

// IsHome is true of Apps for a Juju model with no machines, and otherwise of Machines.
func (t *Table) IsHome() bool {
	meta := t.model.Meta()
	isJuju := !meta.NamespaceOnly() && !t.model.Bootstrapping()
	onlyApps := t.trees.Machines.Len() == 0 && t.trees.Apps.Len() > 0
	if isJuju && (meta.Type == "caas" || onlyApps) {
		return t.kind == apps
	}
	return t.kind == machines
}

func (t *Table) rowOf(subject facts.Subject) *rows.Row {
	if t.kind != problems {
		return t.list.tree.Get(rows.ID{Key: subject.Key})
	}
	inChain := t.list.tree.Get(rows.ChainID(subject.Problem, subject.Key.ID))
	if inChain != nil && inChain.Key == subject.Key {
		return inChain
	}
	return t.list.tree.Get(rows.ID{Problem: subject.Problem})
}

// Lists looks for a subject's entity or, in Problems, for its problem or its place in that problem's chain.
func (t *Table) Lists(subject facts.Subject) bool { return t.rowOf(subject) != nil }

// Reveal unfolds what hides a subject, and selects it.
func (t *Table) Reveal(subject facts.Subject) bool {
	row := t.rowOf(subject)
	if !t.list.isKept(row) && !t.list.tree.Reveal(row) {
		return false
	}
	t.window.Jump(row)
	return true
}

// Enter opens Problems on the problem that the cursor was in.
func (t *Table) Enter(from facts.Subject) {
	if t.kind != problems {
		return
	}
	if row := t.rowOf(facts.Subject{Problem: t.model.ProblemOf(from)}); row != nil {
		t.window.Jump(row)
	}
}

// Matches counts the rows that match the filter.
func (t *Table) Matches() int { return t.list.tree.Matched() }

// GoToBestMatch selects the row that best fits the filter.
func (t *Table) GoToBestMatch() {
	if t.window.Cursor != nil {
		t.window.Jump(t.list.tree.Best())
	}
}

// nearbyRow is a row that could share a screen with the cursor.
type nearbyRow struct {
	row   *rows.Row
	lines int
	// problem is set if the row is a root cause.
	problem *diagnose.Problem
}

// ScrollToTrouble picks, of the screenfuls that hold the cursor, the one with the most problems and then with the most
// rows that show one. The cursor's parent counts for a few such rows.
func (t *Table) ScrollToTrouble(c paint.Canvas, height int) {
	const parentWorth = 3
	if t.model.ProblemOf(t.Selected()) == nil {
		return
	}
	height -= len(t.stepLines(c, height))
	height -= view.TitleLines(height)
	t.foldToFit(height)
	nearby, cursor := t.nearbyRows(height)
	parent := slices.IndexFunc(nearby, func(n nearbyRow) bool { return n.row == t.window.Cursor.Parent() })
	best, bestScore := 0, 0
	for top := range cursor + 1 {
		distinct, troubled := countTrouble(nearby[top:], height)
		if top <= parent {
			troubled += parentWorth
		}
		if score := distinct*(height+parentWorth) + troubled; score > bestScore {
			best, bestScore = top, score
		}
	}
	t.window.Jump(nearby[best].row)
	t.window.Layout(&t.list, 1, t.linesOf) // which makes it the top row
	t.window.Move(&t.list, cursor-best)
}

// nearbyRows returns a screenful on each side of the cursor, and the cursor's index.
func (t *Table) nearbyRows(height int) (nearby []nearbyRow, cursor int) {
	first := t.window.Cursor
	room := height - t.linesOf(first)
	for prev := t.list.Prev(first); prev != nil && t.linesOf(prev) <= room; prev = t.list.Prev(prev) {
		first = prev
		room -= t.linesOf(prev)
		cursor++
	}
	for row := first; row != nil && len(nearby) <= cursor+max(height, 0); row = t.list.Next(row) {
		n := nearbyRow{row: row, lines: t.linesOf(row)}
		if verdict := t.model.Engine.Verdict(row.Key); verdict.IsRootCause() {
			n.problem = verdict.Problem
		}
		nearby = append(nearby, n)
	}
	return nearby, cursor
}

// countTrouble counts the problems in the first screenful of rows, and the rows that show one.
func countTrouble(nearby []nearbyRow, room int) (distinct, troubled int) {
	var seen []*diagnose.Problem
	for _, n := range nearby {
		if room <= 0 {
			break
		}
		room -= n.lines
		if n.problem == nil {
			continue
		}
		troubled++
		if !slices.Contains(seen, n.problem) {
			seen = append(seen, n.problem)
		}
	}
	return len(seen), troubled
}
