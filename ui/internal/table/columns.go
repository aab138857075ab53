package table

import (
	"slices"

	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

const (
	// wideScreen is the width from which there is a column for the address, or in Problems for the signature.
	wideScreen = 130
	// foldAndGlyph is the width of what comes before a name.
	foldAndGlyph = 4
)

// columns holds the width of each column. One of width 0 is left out, and the message gets what remains.
type columns struct{ name, state, age, detail int }

// cells is the text of one line.
type cells struct {
	name               paint.Line
	state, age, detail paint.Span
	message            paint.Line
}

func (t *Table) columns(c paint.Canvas) columns {
	cols := columns{name: t.nameWidth(c), state: len("provisioning error"), age: c.Measure(paint.Plain.Of("≥14m02s"))}
	switch {
	case c.Width < 36:
		cols.name, cols.state, cols.age = c.Width-look.GutterWidth-9, 8, 0
	case t.kind == problems && c.Width < wideScreen: // the title and what it holds up need the room
		cols.state = 0
	case t.kind == problems:
		cols.state, cols.detail = len("maintenance"), c.Width/6
	case c.Width < 72:
		cols.state = len("maintenance")
	case c.Width >= wideScreen:
		cols.detail = len("255.255.255.255")
	}
	return cols
}

func (t *Table) nameWidth(c paint.Canvas) int {
	const least = 16
	if t.kind == problems {
		return min(max(c.Width*2/5, 24), 48)
	}
	widest := t.list.tree.Widest() + foldAndGlyph
	most := c.Width*3/10 + 2
	if t.kind == machines && t.model.OnKubernetes() { // pods have long names
		most = c.Width * 2 / 5
	}
	return min(max(widest+len("*"), least), max(most, least+2))
}

func (t *Table) titles(c paint.Canvas, cols columns) paint.Line {
	name, state, detail, message := "NAME", "STATE", "ADDRESS", "MESSAGE"
	if t.kind == problems {
		name, detail, message = "PROBLEM", "SIGNATURE", "EXTENT"
	}
	mainKind := model.Unit
	if t.model.Meta().NamespaceOnly() {
		mainKind = model.Pod
	}
	if t.model.Outdated(mainKind) {
		state = "LAST KNOWN"
		if cols.state == 0 {
			message = state
		}
	}
	title := look.ColumnTitle.Of
	return slices.Concat(look.Gutter(false, false), cols.line(c, cells{
		name:  paint.Line{paint.Gap(foldAndGlyph), title(name)},
		state: title(state), age: title("FOR"), detail: title(detail), message: paint.Line{title(message)},
	}))
}

// message is the width that remains for the message.
func (cols columns) message(c paint.Canvas) int {
	room := c.Width - look.GutterWidth - (cols.name + 1) - (cols.age + 2) - 1
	if cols.state > 0 {
		room -= cols.state + 1
	}
	if cols.detail > 0 {
		room -= cols.detail + 2
	}
	return room
}

// line lays out all that follows the gutter.
func (cols columns) line(c paint.Canvas, text cells) paint.Line {
	line := make(paint.Line, 0, 24)
	add := func(cell paint.Line, gap int) { line = append(append(line, cell...), paint.Gap(gap)) }
	add(c.Fit(text.name, cols.name), 1)
	if cols.state > 0 {
		add(c.Fit(paint.Line{text.state}, cols.state), 1)
	}
	if cols.age == 0 {
		return line
	}
	add(c.Right(text.age, cols.age), 2)
	if cols.detail > 0 {
		add(c.Fit(paint.Line{text.detail}, cols.detail), 2)
	}
	add(c.Fit(text.message, cols.message(c)), 1)
	return line
}
