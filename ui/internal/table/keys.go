package table

import (
	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
)

// Opener shows the details of a row.
type Opener func(facts.Subject) tea.Cmd

// Bindings returns the keys that open, mark and fold rows.
func (t *Table) Bindings() []keymap.Binding {
	hasRow := func() bool { return t.window.Cursor != nil }
	canMark := func() bool { return hasRow() && action.Off(t.model.Meta()) == nil }
	return []keymap.Binding{
		{
			Section: keymap.Find, Keys: "enter", Brief: "show details",
			Help: "Show details: the whole explanation, statuses, relations, history",
			Hint: keymap.When(hasRow, "details"), Run: keymap.Start(t.openDetails),
		},
		{
			Section: keymap.Act, Keys: "space", Brief: "mark, to act on many",
			Help: "Mark or unmark the row, to act on many",
			Hint: keymap.When(canMark, "mark"), Place: keymap.BySubject, Late: true, Run: keymap.Do(t.toggleMark),
		},
		{
			Section: keymap.Move, Keys: "o", Help: "Fold or unfold the row", Brief: "fold or unfold",
			Hint: t.foldHint, Place: keymap.BySubject, Run: keymap.Do(t.toggleFold),
		},
		{Section: keymap.Move, Keys: "left h", Help: "Fold the row, or go to its parent", Run: keymap.Do(t.foldOrClimb)},
		{Section: keymap.Move, Keys: "right", Help: "Unfold the row", Run: keymap.Do(t.unfold)},
		{
			Section: keymap.Move, Keys: "z", Help: "Fold or unfold every row", Brief: "fold or unfold all",
			Hint: keymap.Always("fold all"), Run: keymap.Do(t.list.tree.ToggleAll),
		},
	}
}

func (t *Table) openDetails() tea.Cmd {
	if t.window.Cursor == nil {
		return nil
	}
	return t.open(t.Selected())
}

func (t *Table) toggleMark() {
	if row := t.window.Cursor; row != nil {
		t.marks.Toggle(row.Unplaced())
		t.Move(1)
	}
}

func (t *Table) foldHint() string {
	switch row := t.window.Cursor; {
	case row == nil || !row.Foldable():
		return ""
	case t.list.tree.Folded(row):
		return "unfold"
	}
	return "fold"
}

func (t *Table) toggleFold() {
	if row := t.window.Cursor; row != nil && t.list.tree.Folded(row) {
		t.unfold()
	} else {
		t.foldOrClimb()
	}
}

func (t *Table) unfold() {
	if row := t.window.Cursor; row != nil {
		t.list.tree.Fold(row, false)
	}
}

func (t *Table) foldOrClimb() {
	switch row := t.window.Cursor; {
	case row == nil:
	case row.Foldable() && !t.list.tree.Folded(row):
		t.list.tree.Fold(row, true)
	case t.list.parent(row) != nil:
		t.window.Jump(row.Parent())
	}
}
