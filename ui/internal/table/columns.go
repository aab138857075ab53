package table

import (
	"slices"

	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

const (
	// wideScreen is the width from which there is always room for the address, or in Problems for the signature.
	wideScreen = 130
	// foldAndGlyph is the width of what comes before a name.
	foldAndGlyph = 4
	// leastMessage is what extra columns leave to the message, on a screen of up to five times that width.
	leastMessage = 48
)

// columns holds the width of each column. One of width 0 is left out, and the message gets what remains.
type columns struct {
	name, state, age int
	// signature is only in Problems, and extras are in the other views.
	signature int
	extras    extraWidths
}

// cells is the text of one line.
type cells struct {
	name                  paint.Line
	state, age, signature paint.Span
	extras                extraCells
	message               paint.Line
}

func (t *Table) columns(c paint.Canvas) columns {
	cols := columns{name: t.nameWidth(c), state: len("provisioning error"), age: c.Measure(paint.Plain.Of("≥14m02s"))}
	switch {
	case c.Width < 36:
		cols.name, cols.state, cols.age = c.Width-look.GutterWidth-9, 8, 0
	case t.kind == problems && c.Width < wideScreen: // the title and what it holds up need the room
		cols.state = 0
	case t.kind == problems:
		cols.state, cols.signature = len("maintenance"), c.Width/6
	case c.Width < 72:
		cols.state = len("maintenance")
	default:
		cols.extras = t.extraWidths(c, cols)
	}
	return cols
}

func (t *Table) extraWidths(c paint.Canvas, cols columns) extraWidths {
	room := cols.message(c) - max(leastMessage, c.Width/5)
	if c.Width >= wideScreen {
		room = max(room, addressColumn.firstWidth()+extraGap)
	}
	return fitExtras(preferred(t.kind), longestValues(t.model.Engine.Snapshot(), t.kind), room)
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
	name, state, message := "NAME", "STATE", "MESSAGE"
	if t.kind == problems {
		name, message = "PROBLEM", "EXTENT"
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
	text := cells{
		name:  paint.Line{paint.Gap(foldAndGlyph), title(name)},
		state: title(state), age: title("FOR"), signature: title("SIGNATURE"), message: paint.Line{title(message)},
	}
	for x := range extraCount {
		text.extras[x] = title(x.title())
	}
	return slices.Concat(look.Gutter(false, false), cols.line(c, text))
}

// message is the width that remains for the message.
func (cols columns) message(c paint.Canvas) int {
	room := c.Width - look.GutterWidth - (cols.name + 1) - (cols.age + 2) - 1
	if cols.state > 0 {
		room -= cols.state + 1
	}
	if cols.signature > 0 {
		room -= cols.signature + 2
	}
	return room - cols.extras.total()
}

// line lays out all that follows the gutter.
func (cols columns) line(c paint.Canvas, text cells) paint.Line {
	const usualSpans = 42
	line := make(paint.Line, 0, usualSpans)
	add := func(cell paint.Line, width, gap int) {
		line = append(c.AppendFitted(line, cell, width), paint.Gap(gap))
	}
	add(text.name, cols.name, 1)
	if cols.state > 0 {
		add(paint.Line{text.state}, cols.state, 1)
	}
	if cols.age == 0 {
		return line
	}
	add(paint.Line{paint.Plain.Fill(" "), text.age}, cols.age, 2)
	if cols.signature > 0 {
		add(paint.Line{text.signature}, cols.signature, 2)
	}
	for x := range extraCount {
		if width := cols.extras[x]; width > 0 {
			line = append(x.appendCell(c, line, text.extras[x], width), paint.Gap(extraGap))
		}
	}
	add(text.message, cols.message(c), 1)
	return line
}
