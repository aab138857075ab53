package paint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"jtop/themes"
)

// Span is a run of text in one style.
type Span struct {
	Text  string
	Style Style
	// fills makes the span repeat its one-cell text over whatever room the line has left.
	fills bool
	// rendered marks a whole line that Lip Gloss has already drawn.
	rendered bool
}

// Line is one line of the screen.
type Line []Span

// Of returns text in the style.
func (s Style) Of(text string) Span { return Span{Text: text, Style: s} }

// Fill returns a span that repeats a one-cell text over the room that its line has left. A line has at most one.
func (s Style) Fill(cell string) Span { return Span{Text: cell, Style: s, fills: true} }

// Gap is n spaces.
func Gap(n int) Span {
	const spaces = "                                                                                "
	if n <= len(spaces) {
		return Span{Text: spaces[:max(n, 0)]}
	}
	return Span{Text: strings.Repeat(" ", n)}
}

// With adds attributes to every span, in place.
func (l Line) With(attributes Style) Line {
	for i := range l {
		l[i].Style |= attributes
	}
	return l
}

// Dimmed returns a copy with the colour taken out of every span.
func (l Line) Dimmed() Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].Style = Muted | Faint
	}
	return l
}

// Measure is the number of cells that the spans take, less any fill.
func (c Canvas) Measure(spans ...Span) int {
	width := 0
	for _, span := range spans {
		if !span.fills {
			width += cells(c.drawn(span.Text))
		}
	}
	return width
}

func cells(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return ansi.StringWidth(text)
		}
	}
	return len(text)
}

// Fit pads or cuts a line to exactly the width.
func (c Canvas) Fit(line Line, width int) Line {
	return c.AppendFitted(make(Line, 0, len(line)+1), line, width)
}

// Row fits a line of a list to the width, with the cursor's bar if it is selected.
// Its last cell is a margin, without which drawing would trim the bar to the text.
func (c Canvas) Row(line Line, width int, selected bool) Line {
	row := append(c.Fit(line, width-1), Gap(1))
	if selected {
		return row.With(Selected)
	}
	return row
}

// Right aligns a span to the right of the width.
func (c Canvas) Right(span Span, width int) Line {
	return c.Fit(Line{Plain.Fill(" "), span}, width)
}

// AppendFitted is Fit onto the end of another line.
func (c Canvas) AppendFitted(fitted, line Line, room int) Line {
	for i, span := range line {
		if room <= 0 {
			break
		}
		text := c.drawn(span.Text)
		if span.fills {
			n := max(room-c.Measure(line[i+1:]...), 0)
			fitted, room = append(fitted, span.Style.Of(strings.Repeat(text, n))), room-n
			continue
		}
		n := cells(text)
		if n >= room && !hasInk(line[i+1:]) {
			text = strings.TrimRight(text, " ") // losing spaces is no loss
			n = cells(text)
		}
		if n > room || (n == room && hasInk(line[i+1:])) {
			text = c.cut(text+" ", room)
			fitted, room = append(fitted, span.Style.Of(text)), room-cells(text)
			break
		}
		fitted, room = append(fitted, span.Style.Of(text)), room-n
	}
	if room > 0 {
		fitted = append(fitted, Gap(room))
	}
	return fitted
}

func hasInk(spans []Span) bool {
	return slices.ContainsFunc(spans, func(s Span) bool { return !s.fills && strings.TrimSpace(s.Text) != "" })
}

func (c Canvas) cut(text string, width int) string {
	mark := c.drawn(themes.GlyphCut)
	if width < cells(mark) {
		mark = ""
	}
	return ansi.Truncate(text, width, mark)
}

// Shorten cuts a name in the middle, since its end often tells it from its neighbours.
func (c Canvas) Shorten(name string, width int) string {
	const kept = 5
	name = c.drawn(name)
	n := cells(name)
	if n <= width || width < 2*kept {
		return name
	}
	end := ansi.TruncateLeft(name, n-kept, "")
	return c.cut(name, width-cells(end)) + end
}
