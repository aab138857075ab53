package table

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/report"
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
	list    *list
	marks   *marks.Set
	cursor  *rows.Row
}

func (d drawer) row(row *rows.Row) paint.Line {
	line := d.columns.line(d.canvas, d.cells(row))
	if d.model.Outdated(row.Subject().Key.Kind) {
		line = line.Dimmed()
	}
	line = slices.Concat(look.Gutter(row == d.cursor, d.marks.Has(row.Unplaced())), line)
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

func (d drawer) problemCells(row *rows.Row) cells {
	p := row.Problem
	rowLook := look.Severity(p.Severity())
	return cells{
		name:    d.name(row, rowLook, p.Signature(), ""),
		state:   rowLook.Style.Of(p.Severity().String()),
		age:     paint.Plain.Of(d.model.Engine.ProblemAge(p).String()),
		message: paint.Line{paint.Bold.Of(d.model.Advice(row.Subject()).Title)},
	}
}

func (d drawer) entityCells(row *rows.Row, e *model.Entity) cells {
	verdict, state := d.model.Engine.Verdict(e.Key), d.model.Engine.State(e.Key)
	rowLook := look.Health(verdict.Health)
	word := rowLook.Style.Of(state.Word)
	if d.canvas.Measure(word) > d.columns.state {
		word.Text = state.Short
	}
	star := ""
	if e.Leader {
		star = "*"
	}
	return cells{
		name:    d.name(row, rowLook, e.ID, star),
		state:   word,
		age:     paint.Plain.Of(d.model.Engine.Age(e.Key).String()),
		address: paint.Muted.Of(e.Address),
		message: d.message(row, e, verdict, state),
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

// phrases is a line of parts with dots between them.
type phrases paint.Line

func (p *phrases) add(span paint.Span) {
	if span.Text == "" {
		return
	}
	if len(*p) > 0 {
		*p = append(*p, paint.Muted.Of(" · "))
	}
	*p = append(*p, span)
}

func (d drawer) message(row *rows.Row, e *model.Entity, verdict diagnose.Verdict, state diagnose.State) paint.Line {
	var line phrases
	if verdict.Stale {
		line.add(paint.Muted.Of("stale"))
	}
	if d.list.isKept(row) {
		line.add(paint.Accent.Of("acted on"))
	}
	d.addCounts(&line, row, e)
	line.add(paint.Muted.Of(d.model.Engine.Note(e.Key)))
	switch {
	case e.Derived && !d.list.tree.Folded(row): // its status is a copy of a unit's, which is on the next line
	case verdict.IsRootCause():
		line.add(paint.Plain.Of(state.Message))
	default:
		line.add(paint.Muted.Of(state.Message))
	}
	if len(line) == 0 {
		line.add(paint.Muted.Of(whatItIs(e)))
	}
	return paint.Line(line)
}

// addCounts sums up what a fold hides, and an application's units.
func (d drawer) addCounts(line *phrases, row *rows.Row, e *model.Entity) {
	var hidden rows.Counts
	if d.list.tree.Folded(row) {
		hidden = row.Below
	}
	if hidden.Failed > 0 {
		line.add(paint.Failed.Of(fmt.Sprintf("%s %d failed", themes.GlyphFailed, hidden.Failed)))
	}
	if hidden.Warned > 0 {
		line.add(paint.Stuck.Of(fmt.Sprintf("%s %d blocked or stuck", themes.GlyphWarning, hidden.Warned)))
	}
	if e.Kind == model.Application {
		units := d.model.Engine.Units(e.ID)
		line.add(paint.Muted.Of(unitsReady(units.OK, max(units.Total, e.Scale))))
	} else if hidden.Units > 0 {
		line.add(paint.Muted.Of(unitsReady(int(hidden.Ready), int(hidden.Units))))
	}
}

func unitsReady(ready, total int) string {
	switch {
	case total == 0:
		return "no units"
	case ready == total:
		return diagnose.Count(total, "unit") + " ready"
	}
	return fmt.Sprintf("%d/%d units ready", ready, total)
}

// whatItIs fills the message of a row that has none.
func whatItIs(e *model.Entity) string {
	switch e.Kind {
	case model.Unit:
		return ""
	case model.SAAS, model.Storage:
		return report.Join(string(e.Kind), e.Spec)
	}
	return e.Spec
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

// explanation is the line under a row: a problem's extent, or an entity's cause.
func (d drawer) explanation(row *rows.Row) paint.Line {
	var text paint.Span
	if row.Problem != nil {
		text = paint.Muted.Of(d.model.Engine.Extent(row.Problem))
	} else {
		text = look.Health(d.model.Engine.Verdict(row.Key).Health).Style.Of(d.model.Advice(row.Subject()).Summary)
	}
	below := "  "
	if row.Foldable() && !d.list.tree.Folded(row) {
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
