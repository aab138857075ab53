package table

import (
	"slices"

	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

const (
	// wideScreen is the width from which there is an address column.
	wideScreen = 130
	// foldAndGlyph is the width of what comes before a name.
	foldAndGlyph = 4
)

// columns holds the width of each column. One of width 0 is left out, and the message gets what remains.
type columns struct{ name, state, age, address int }

// cells is the text of one line.
type cells struct {
	name                paint.Line
	state, age, address paint.Span
	message             paint.Line
}

func (t *Table) columns(c paint.Canvas) columns {
	cols := columns{name: t.nameWidth(c), state: len("provisioning error"), age: c.Measure(paint.Plain.Of("≥14m02s"))}
	switch {
	case c.Width < 36:
		cols.name, cols.state, cols.age = c.Width-look.GutterWidth-9, 8, 0
	case c.Width < 72, t.kind == problems && c.Width < 110:
		cols.state = len("maintenance")
	case t.kind != problems && c.Width >= wideScreen:
		cols.address = len("255.255.255.255")
	}
	return cols
}

func (t *Table) nameWidth(c paint.Canvas) int {
	const least = 16
	widest := t.list.tree.Widest() + foldAndGlyph
	if t.kind == problems { // a signature's id is for pasting, so it is seldom cut
		return min(max(widest, least), c.Width*3/5)
	}
	most := c.Width*3/10 + 2
	if t.kind == machines && t.model.OnKubernetes() { // pods have long names
		most = c.Width * 2 / 5
	}
	return min(max(widest+len("*"), least), max(most, least+2))
}

func (t *Table) titles(c paint.Canvas, cols columns) paint.Line {
	name, state, message := "NAME", "STATE", "MESSAGE"
	if t.kind == problems {
		name, message = "SIGNATURE", "PROBLEM"
	}
	mainKind := model.Unit
	if t.model.Meta().NamespaceOnly() {
		mainKind = model.Pod
	}
	if t.model.Outdated(mainKind) {
		state = "LAST KNOWN"
	}
	title := look.ColumnTitle.Of
	return slices.Concat(look.Gutter(false, false), cols.line(c, cells{
		name:  paint.Line{paint.Gap(foldAndGlyph), title(name)},
		state: title(state), age: title("FOR"), address: title("ADDRESS"), message: paint.Line{title(message)},
	}))
}

// line lays out all that follows the gutter.
func (cols columns) line(c paint.Canvas, text cells) paint.Line {
	line := make(paint.Line, 0, 24)
	add := func(cell paint.Line, gap int) { line = append(append(line, cell...), paint.Gap(gap)) }
	add(c.Fit(text.name, cols.name), 1)
	add(c.Fit(paint.Line{text.state}, cols.state), 1)
	if cols.age == 0 {
		return line
	}
	add(c.Right(text.age, cols.age), 2)
	room := c.Width - look.GutterWidth - cols.name - cols.state - cols.age - 4
	if cols.address > 0 {
		add(c.Fit(paint.Line{text.address}, cols.address), 2)
		room -= cols.address + 2
	}
	add(c.Fit(text.message, room-1), 1)
	return line
}
