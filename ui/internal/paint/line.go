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

// Dimmed takes the colour out of every span, in place.
func (l Line) Dimmed() Line {
	for i := range l {
		l[i].Style = Muted | Faint
	}
	return l
}

// Width is the number of cells that the spans take, less any fill.
func (p *Painter) Width(spans ...Span) int {
	width := 0
	for _, span := range spans {
		if !span.fills {
			width += cells(p.drawn(span.Text))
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
func (p *Painter) Fit(line Line, width int) Line {
	return p.appendFitted(make(Line, 0, len(line)+1), line, width)
}

// Right aligns a span to the right of the width.
func (p *Painter) Right(span Span, width int) Line {
	return p.Fit(Line{Plain.Fill(" "), span}, width)
}

func (p *Painter) appendFitted(fitted, line Line, room int) Line {
	for i, span := range line {
		if room <= 0 {
			break
		}
		text := p.drawn(span.Text)
		if span.fills {
			n := max(room-p.Width(line[i+1:]...), 0)
			fitted, room = append(fitted, span.Style.Of(strings.Repeat(text, n))), room-n
			continue
		}
		n := cells(text)
		if n >= room && !hasInk(line[i+1:]) {
			text = strings.TrimRight(text, " ") // losing spaces is no loss
			n = cells(text)
		}
		if n > room || n == room && hasInk(line[i+1:]) {
			text = p.cut(text+" ", room)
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

func (p *Painter) cut(text string, width int) string {
	mark := p.drawn(themes.GlyphCut)
	if width < cells(mark) {
		mark = ""
	}
	return ansi.Truncate(text, width, mark)
}

// Shorten cuts a name in the middle, since its end often tells it from its neighbours.
func (p *Painter) Shorten(name string, width int) string {
	const kept = 5
	name = p.drawn(name)
	n := cells(name)
	if n <= width || width < 2*kept {
		return name
	}
	end := ansi.TruncateLeft(name, n-kept, "")
	return p.cut(name, width-cells(end)) + end
}

// Wrap breaks text into lines of at most the width, at spaces where it can. Spaces inside a line are kept.
func (p *Painter) Wrap(text string, width int) []string {
	text, width = p.drawn(text), max(width, 2)
	var lines []string
	for {
		used, end, lastSpace := 0, 0, 0
		for end < len(text) {
			size, n := 1, 1
			if text[end] >= utf8.RuneSelf || end+1 < len(text) && text[end+1] >= utf8.RuneSelf {
				cluster, clusterWidth := ansi.FirstGraphemeCluster(text[end:], ansi.GraphemeWidth)
				size, n = len(cluster), clusterWidth
			}
			if text[end] == ' ' && end > 0 && text[end-1] != ' ' {
				lastSpace = end
			}
			if used+n > width && end > 0 {
				break
			}
			used, end = used+n, end+size
		}
		if end == len(text) {
			return append(lines, text)
		}
		if lastSpace > end/3 {
			end = lastSpace
		}
		lines = append(lines, text[:end])
		if text = strings.TrimLeft(text[end:], " "); text == "" {
			return lines
		}
	}
}

// Paragraph wraps text after a label, and indents the later lines to match.
func (p *Painter) Paragraph(label Line, text Span, width int) []Line {
	indent := p.Width(label...)
	var lines []Line
	for _, part := range p.Wrap(text.Text, width-indent) {
		lines = append(lines, append(slices.Clip(label), text.Style.Of(part)))
		label = Line{Gap(indent)}
	}
	return lines
}

// Rule is a horizontal line with a title at its left and a remark at its right.
func Rule(title Line, remark ...Span) Line {
	line := append(Line{Border.Of(" ─ ")}, title...)
	line = append(line, Gap(1), Border.Fill("─"))
	if len(remark) > 0 {
		line = append(append(append(line, Gap(1)), remark...), Border.Of(" ─"))
	}
	return append(line, Gap(1))
}

// Box draws a frame of the full width round lines, which get the width less BoxMargin.
func (p *Painter) Box(style Style, title string, lines []Line, width int) []Line {
	top := p.Fit(Line{style.Of("─ "), (style | Bold).Of(title), Gap(1), style.Fill("─")}, width-2)
	box := []Line{slices.Concat(Line{style.Of("╭")}, top, Line{style.Of("╮")})}
	for _, line := range lines {
		box = append(box, slices.Concat(Line{style.Of("│ ")}, p.Fit(line, width-BoxMargin), Line{style.Of(" │")}))
	}
	return append(box, Line{style.Of("╰"), style.Fill("─"), style.Of("╯")})
}

// BoxMargin is the width that a Box takes for itself.
const BoxMargin = 4
