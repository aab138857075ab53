package paint

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jtop/themes"
)

// Wrap breaks text into lines of at most the width, at spaces where it can.
func (c Canvas) Wrap(text string, width int) []string {
	// ansi.Wrap also breaks at hyphens, which would split "--no-retry" and "nova-compute/0".
	const nonBreakingHyphen = "\u2011"
	text, width = c.drawn(text), max(width, 2)
	if cells(text) <= width {
		return []string{text}
	}
	wrapped := ansi.Wrap(strings.ReplaceAll(text, "-", nonBreakingHyphen), width, "")
	return strings.Split(strings.ReplaceAll(wrapped, nonBreakingHyphen, "-"), "\n")
}

// Paragraph wraps text after a label, and indents the later lines to match.
func (c Canvas) Paragraph(label Line, text Span, width int) []Line {
	indent := c.Measure(label...)
	var lines []Line
	for _, part := range c.Wrap(text.Text, width-indent) {
		lines = append(lines, append(slices.Clip(label), text.Style.Of(part)))
		label = Line{Gap(indent)}
	}
	return lines
}

// Remark is a paragraph in place of an empty list.
func (c Canvas) Remark(text string) []Line {
	return c.Paragraph(Line{Gap(3)}, Muted.Of(text), c.Width-1)
}

// Clipped keeps the first lines of a paragraph, and marks the last if there were more.
func Clipped(lines []Line, most int) []Line {
	if len(lines) <= most || most <= 0 {
		return lines[:min(len(lines), max(most, 0))]
	}
	lines = slices.Clone(lines[:most])
	lines[most-1] = append(slices.Clip(lines[most-1]), Muted.Of(" "+themes.GlyphCut))
	return lines
}

// Padded returns a copy of lines that is cut or extended to exactly height.
func Padded(lines []Line, height int) []Line {
	padded := make([]Line, max(height, 0))
	copy(padded, lines)
	return padded
}

// Heading is a blank line and a title.
func Heading(text string) []Line {
	return []Line{nil, {Gap(1), (Accent | Bold).Of(text)}}
}

// Highlighted underlines the letters of a text that start at the offsets.
func Highlighted(text string, offsets []int, style Style) Line {
	if len(offsets) == 0 {
		return Line{style.Of(text)}
	}
	var line Line
	for at, letter := range text {
		span := style.Of(string(letter))
		if slices.Contains(offsets, at) {
			span.Style = Accent | Bold | Underline
		}
		line = append(line, span)
	}
	return line
}
