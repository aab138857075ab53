package table

import (
	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/rows"
)

// Opener shows the details of a row.
type Opener func(facts.Subject) tea.Cmd

// Bindings returns the keys that open, mark, fold and sort rows.
func (t *Table) Bindings() []keymap.Binding {
	hasRow := func() bool { return t.window.Cursor != nil }
	canMark := func() bool { return hasRow() && action.Off(t.model.Meta()) == nil }
	return append(t.sortBinding(), []keymap.Binding{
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
			Section: keymap.Move, Keys: "z", Help: "Fold every row, none, or in a large model the healthy ones",
			Brief: "fold or unfold all", Hint: t.foldAllHint,
			Run: keymap.Do(func() { t.list.tree.SetFoldRule(t.list.tree.NextFoldRule()) }),
		},
	}...)
}

// sortBinding is not for Problems, which are always worst first, as n visits them.
func (t *Table) sortBinding() []keymap.Binding {
	if t.kind == problems {
		return nil
	}
	return keymap.Move.Of(keymap.Binding{
		Keys: "S", Help: "Sort Machines or Apps by state, by time, then by name", Brief: "sort by state, time or name",
		Hint: keymap.Always("sort"), Run: keymap.Do(t.sortNext),
	})
}

func (t *Table) sortNext() {
	order := t.list.tree.Order().Next()
	if order == rows.ByTime && t.model.Meta().Untimed {
		order = order.Next()
	}
	t.list.tree.SetOrder(order)
}

func (t *Table) foldAllHint() string {
	switch next := t.list.tree.NextFoldRule(); {
	case next == rows.FoldAll:
		return "fold all"
	case t.list.tree.FoldsAny(next):
		return "fold healthy"
	}
	return "unfold all"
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
