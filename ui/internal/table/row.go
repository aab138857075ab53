package table

import (
	"slices"

	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/marks"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
)

// drawer draws the rows of one frame.
type drawer struct {
	canvas  paint.Canvas
	columns columns
	model   *facts.Model
	trees   *rows.Views
	list    *list
	marks   *marks.Set
	cursor  *rows.Row
}

func (d drawer) row(row *rows.Row) paint.Line {
	line := d.columns.line(d.canvas, d.cells(row))
	if d.model.Outdated(row.Subject().Key.Kind) {
		line = line.Dimmed()
	}
	line = slices.Insert(line, 0, look.Gutter(row == d.cursor, d.marks.Has(row.Unplaced()))...)
	if row == d.cursor {
		return line.With(paint.Selected)
	}
	return line
}

func (d drawer) cells(row *rows.Row) cells {
	if row.Problem != nil {
		return d.problemCells(row)
	}
	if e := d.model.Entity(row.Key); e != nil {
		return d.entityCells(row, e)
	}
	text := cells{name: d.name(row, look.Neutral(), row.Key.ID, "")}
	if !d.model.Meta().NamespaceOnly() {
		text.message = paint.Line{paint.Muted.Of("not listed")}
	}
	return text
}

func (d drawer) entityCells(row *rows.Row, e *model.Entity) cells {
	state, rowLook := d.model.Engine.State(e.Key), d.model.Look(e.Key)
	word := rowLook.Style.Of(state.Word)
	if d.columns.state > 0 && d.canvas.Measure(word) > d.columns.state {
		word.Text = state.Short
	}
	star := ""
	if e.Leader {
		star = "*"
	}
	text := cells{
		name:  d.name(row, rowLook, e.ID, star),
		state: word,
		age:   paint.Plain.Of(d.model.Engine.Age(e.Key).String()),
	}
	if d.model.Unknown(e.Key) {
		text.state.Text, text.age.Text = "unknown", ""
	}
	if d.columns.extras.total() > 0 {
		d.addExtras(&text, e)
	}
	if row.InChain {
		text.message = d.link(row, state)
		return text
	}
	var message phrases
	if d.columns.state == 0 {
		message.add(text.state)
	}
	d.addMessage(&message, row, e)
	text.message = paint.Line(message)
	return text
}

func (d drawer) addExtras(text *cells, e *model.Entity) {
	view := machines
	if d.list.tree == d.trees.Apps {
		view = apps
	}
	text.extras = extrasOf(d.model.Engine.Snapshot(), view, e)
	// A unit's state is its agent's where that says more. Beside the agent, it would be said twice and hide the workload.
	stateIsAgents := e.Kind == model.Unit && text.state.Text == e.Agent.Value && e.Workload.Value != e.Agent.Value
	if stateIsAgents && d.columns.extras[agentColumn] > 0 {
		text.extras[agentColumn], text.state = text.state, paint.Muted.Of(e.Workload.Value)
	}
}

func (d drawer) name(row *rows.Row, rowLook look.Look, name, star string) paint.Line {
	style := paint.Plain
	if d.list.parent(row) == nil {
		style = paint.Bold
	}
	name = d.canvas.Shorten(name, d.columns.name-2*d.list.depth(row)-foldAndGlyph-len(star))
	letters := paint.Highlighted(name, d.list.tree.Query().Letters(name), style)
	return slices.Concat(paint.Line{d.guides(row), rowLook.Mark()}, letters, paint.Line{paint.Muted.Of(star)})
}

// stems draws the lines that run past a row from its ancestors to their later children, two cells a level.
func (d drawer) stems(row *rows.Row) string {
	levels := ""
	for ; d.list.parent(row) != nil; row = row.Parent() {
		if row.IsLast() {
			levels = "  " + levels
		} else {
			levels = "│ " + levels
		}
	}
	return "  " + levels
}

// guides is the arrow of a top-level row, or the branch that leads to a lower one.
func (d drawer) guides(row *rows.Row) paint.Span {
	arrow := " "
	if d.list.tree.Folded(row) {
		arrow = themes.GlyphFolded
	}
	switch top := d.list.parent(row) == nil; {
	case top && row.Foldable() && !d.list.tree.Folded(row):
		return paint.Muted.Of(themes.GlyphUnfolded + " ")
	case top:
		return paint.Muted.Of(arrow + " ")
	case row.IsLast():
		return paint.Border.Of(d.stems(row.Parent()) + "└" + arrow)
	}
	return paint.Border.Of(d.stems(row.Parent()) + "├" + arrow)
}

// explanation is the line under a row: more about a problem, or an entity's cause.
func (d drawer) explanation(row *rows.Row) paint.Line {
	var text paint.Span
	if row.Problem != nil {
		text = paint.Muted.Of(aboutProblem(d.model, row, row == d.cursor, d.columns))
	} else {
		text = look.Health(d.model.Engine.Verdict(row.Key).Health).Style.Of(d.model.Advice(row.Subject()).Summary)
	}
	below := "  "
	if d.list.tree.HasBelow(row) {
		below = "│ "
	}
	line := paint.Line{
		paint.Gap(look.GutterWidth), paint.Border.Of(d.stems(row) + below), text.Style.Of(themes.GlyphBecause + " "), text,
	}
	if d.model.Outdated(row.Subject().Key.Kind) {
		return line.Dimmed()
	}
	return line
}
