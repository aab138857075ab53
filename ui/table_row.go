package ui

import (
	"fmt"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
)

// gutterWidth holds the cursor and the mark.
const gutterWidth = 2

// columns holds the width of each column. One of width 0 is left out, and the message gets what remains.
type columns struct {
	view                      viewID
	name, state, age, address int
}

func (t *table) columns(a *app) columns {
	const foldAndGlyph = 4
	c := columns{view: t.view, state: len("provisioning error"), age: a.painter.Width(paint.Plain.Of("≥14m02s"))}
	most := either(a.onKubernetes() && t.view == machinesView, a.width*2/5, a.width*3/10+2) // pods have long names
	c.name = min(max(t.tree.Widest()+foldAndGlyph+len("*"), 16), max(most, 18))
	if t.view == problemsView {
		c.name = max(t.tree.Widest()+foldAndGlyph, 16) // a signature's id is for pasting, so it is not cut
		c.name, c.state = min(c.name, a.width*3/5), either(a.width < 110, len("maintenance"), c.state)
	} else if a.width >= 130 {
		c.address = len("255.255.255.255")
	}
	switch {
	case a.width < 36:
		c.name, c.state, c.age = a.width-gutterWidth-9, 8, 0
	case a.width < 72:
		c.state = 11
	}
	return c
}

func (c columns) titles(a *app) paint.Line {
	title := func(text string) paint.Span { return (paint.Muted | paint.Bold).Of(text) }
	name, message := "NAME", "MESSAGE"
	if c.view == problemsView {
		name, message = "SIGNATURE", "PROBLEM"
	}
	state := either(a.outdated(either(a.meta().NamespaceOnly(), model.Pod, model.Unit)), "LAST KNOWN", "STATE")
	return c.line(a, paint.Line{paint.Gap(gutterWidth)}, paint.Line{paint.Gap(4), title(name)},
		title(state), title("FOR"), title("ADDRESS"), paint.Line{title(message)})
}

func (c columns) line(a *app, gutter, name paint.Line, state, age, address paint.Span, message paint.Line) paint.Line {
	p := a.painter
	line := append(append(make(paint.Line, 0, 24), gutter...), p.Fit(name, c.name)...)
	line = append(append(line, paint.Gap(1)), p.Fit(paint.Line{state}, c.state)...)
	if c.age == 0 {
		return line
	}
	line = append(append(append(line, paint.Gap(1)), p.Right(age, c.age)...), paint.Gap(2))
	room := a.width - gutterWidth - c.name - c.state - c.age - 4
	if c.address > 0 {
		line = append(append(line, p.Fit(paint.Line{address}, c.address)...), paint.Gap(2))
		room -= c.address + 2
	}
	return append(append(line, p.Fit(message, room-1)...), paint.Gap(1))
}

func gutter(selected, marked bool) paint.Line {
	return paint.Line{paint.Accent.Of(either(selected, themes.GlyphCursor, " ")), (paint.Accent | paint.Bold).Of(either(marked, themes.GlyphDone, " "))}
}

func (t *table) rowLine(a *app, c columns, row *rows.Row) paint.Line {
	selected := row == t.window.Cursor
	var (
		rowLook      look
		name, state  string
		age          diagnose.Age
		address      string
		message      paint.Line
		kind, leader = row.Key.Kind, false
	)
	if p := row.Problem; p != nil {
		advice := a.advice(p.First())
		rowLook, name, state, age = severityLook(p.Severity()), p.Signature(), p.Severity().String(), a.engine.ProblemAge(p)
		message, kind = paint.Line{paint.Bold.Of(advice.Title)}, p.First().Kind
	} else if e := a.entity(row.Key); e != nil {
		verdict := a.engine.Verdict(row.Key)
		rowLook, name, state, age = healthLook(verdict.Health), e.ID, a.stateWithin(e.Key, c.state), a.engine.Age(e.Key)
		message, address, leader = t.message(a, row, e, verdict), e.Address, e.Leader
	} else {
		rowLook, name = look{"·", paint.Muted}, row.Key.ID
		message = paint.Line{paint.Muted.Of(either(a.meta().NamespaceOnly(), "", "not listed"))}
	}

	lead := append(t.guides(row), rowLook.mark())
	nameStyle := either(t.parent(row) == nil, paint.Bold, paint.Plain)
	star := either(leader, "*", "")
	name = a.painter.Shorten(name, c.name-2*t.depth(row)-4-len(star))
	lead = append(append(lead, highlighted(name, t.tree.Query().Letters(name), nameStyle)...), paint.Muted.Of(star))
	line := c.line(a, gutter(selected, a.marks[row.ID]), lead,
		rowLook.style.Of(state), paint.Plain.Of(age.String()), paint.Muted.Of(address), message)
	if a.outdated(kind) {
		line[gutterWidth:].Dimmed()
	}
	if selected {
		line.With(paint.Selected)
	}
	return line
}

func (t *table) message(a *app, row *rows.Row, e *model.Entity, verdict diagnose.Verdict) paint.Line {
	var line paint.Line
	add := func(span paint.Span) {
		if span.Text != "" && len(line) > 0 {
			line = append(line, paint.Muted.Of(" · "))
		}
		if span.Text != "" {
			line = append(line, span)
		}
	}
	if verdict.Stale {
		add(paint.Muted.Of("stale"))
	}
	if t.isKept(row) {
		add(paint.Accent.Of("acted on"))
	}
	folded := t.tree.Folded(row)
	if n := row.Below.Failed; folded && n > 0 {
		add(paint.Failed.Of(fmt.Sprintf("%s %d failed", themes.GlyphFailed, n)))
	}
	if n := row.Below.Warned; folded && n > 0 {
		add(paint.Stuck.Of(fmt.Sprintf("%s %d blocked or stuck", themes.GlyphWarning, n)))
	}
	if e.Kind == model.Application {
		units := a.engine.Units(e.ID)
		add(paint.Muted.Of(unitsReady(units.OK, max(units.Total, e.Scale))))
	} else if folded && row.Below.Units > 0 {
		add(paint.Muted.Of(unitsReady(int(row.Below.Ready), int(row.Below.Units))))
	}
	add(paint.Muted.Of(a.engine.Note(e.Key)))
	// A derived status is a copy of a unit's, which is on the next line.
	if !e.Derived || folded {
		add(either(isRootCause(verdict), paint.Plain, paint.Muted).Of(a.stateMessage(e)))
	}
	if len(line) == 0 && e.Kind != model.Unit {
		add(paint.Muted.Of(report.Join(either(e.Kind == model.SAAS || e.Kind == model.Storage, string(e.Kind), ""), e.Spec)))
	}
	return line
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

// parent is the row that one is drawn under. A kept row stands alone.
func (t *table) parent(row *rows.Row) *rows.Row { return either(t.isKept(row), nil, row.Parent()) }

func (t *table) depth(row *rows.Row) int {
	depth := 0
	for above := t.parent(row); above != nil; above = above.Parent() {
		depth++
	}
	return depth
}

// stems draws the lines that run past a row from its ancestors to their later children, two cells a level.
func (t *table) stems(row *rows.Row) string {
	var levels []string
	for ; t.parent(row) != nil; row = row.Parent() {
		levels = append(levels, either(row.IsLast(), "  ", "│ "))
	}
	slices.Reverse(levels)
	return "  " + strings.Join(levels, "")
}

func (t *table) guides(row *rows.Row) paint.Line {
	fold := "  "
	if row.Foldable() {
		fold = either(t.tree.Folded(row), themes.GlyphFolded, themes.GlyphUnfolded) + " "
	}
	if t.parent(row) == nil {
		return paint.Line{paint.Muted.Of(fold)}
	}
	branch := either(row.IsLast(), "└", "├") + either(t.tree.Folded(row), themes.GlyphFolded, " ")
	return paint.Line{paint.Border.Of(t.stems(row.Parent()) + branch)}
}

func (t *table) explanationLine(a *app, row *rows.Row) paint.Line {
	subject := selectionOf(row.ID)
	text := paint.Muted.Of("")
	if subject.problem != nil {
		text.Text = a.engine.Extent(subject.problem)
	} else if advice := a.advice(row.Key); advice.Summary != "" {
		text = healthLook(a.engine.Verdict(row.Key).Health).style.Of(advice.Summary)
	}
	below := either(row.Foldable() && !t.tree.Folded(row), "│ ", "  ")
	line := paint.Line{paint.Gap(gutterWidth), paint.Border.Of(t.stems(row) + below), text.Style.Of(themes.GlyphBecause + " "), text}
	if a.outdated(subject.key.Kind) {
		line.Dimmed()
	}
	return line
}

// highlighted underlines the letters of a text that start at the offsets.
func highlighted(text string, offsets []int, style paint.Style) paint.Line {
	if len(offsets) == 0 {
		return paint.Line{style.Of(text)}
	}
	var line paint.Line
	for at, letter := range text {
		line = append(line, either(slices.Contains(offsets, at), paint.Accent|paint.Bold|paint.Underline, style).Of(string(letter)))
	}
	return line
}
