package ui

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/ui/internal/rows"
)

// scrollToTrouble picks, of the screenfuls that hold the cursor, the one with the most problems and then with the most
// rows that show one. The cursor's parent counts for a few such rows.
func (t *table) scrollToTrouble(engine *diagnose.Engine, height int, linesOf func(*rows.Row) int) {
	// around holds every row that could share a screen with the cursor.
	type measured struct {
		row     *rows.Row
		lines   int
		problem *diagnose.Problem
	}
	var around []measured
	first, cursor := t.window.Cursor, 0
	for room := height - linesOf(first); t.Prev(first) != nil && linesOf(t.Prev(first)) <= room; cursor++ {
		first = t.Prev(first)
		room -= linesOf(first)
	}
	for row := first; row != nil && len(around) <= cursor+height; row = t.Next(row) {
		verdict := engine.Verdict(row.Key)
		around = append(around, measured{row, linesOf(row), either(isRootCause(verdict), verdict.Problem, nil)})
	}
	const parentWorth = 3
	parent := slices.IndexFunc(around, func(m measured) bool { return m.row == t.window.Cursor.Parent() })
	best, bestScore := 0, 0
	problems := map[*diagnose.Problem]bool{}
	for top := range cursor + 1 {
		clear(problems)
		troubled := either(top <= parent, parentWorth, 0)
		for i, room := top, height; i < len(around) && room > 0; i, room = i+1, room-around[i].lines {
			if p := around[i].problem; p != nil {
				problems[p], troubled = true, troubled+1
			}
		}
		if score := len(problems)*(height+parentWorth) + troubled; score > bestScore {
			best, bestScore = top, score
		}
	}
	t.window.Jump(around[best].row)
	t.window.Layout(t, 1, linesOf) // which makes it the top row
	t.window.Move(t, cursor-best)
}

// beyond says what is out of sight: other problems before mere rows, since one problem's rows can fill the screen.
func (t *table) beyond(a *app, visible []*rows.Row) string {
	more := t.window.Beyond()
	if more == "" || t.view == problemsView || a.filter.Text != "" {
		return more
	}
	var inSight []*diagnose.Problem
	for _, row := range visible {
		if p := a.engine.Verdict(row.Key).Problem; p != nil && !slices.Contains(inSight, p) {
			inSight = append(inSight, p)
		}
	}
	if others := a.engine.ProblemCount() - len(inSight); others > 0 {
		return "+" + diagnose.Count(others, "problem")
	}
	return more
}
