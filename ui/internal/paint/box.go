package paint

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
)

// Rule is a horizontal line with a title at its left and a remark at its right.
func Rule(title Line, remark ...Span) Line {
	line := append(Line{Border.Of(" ─ ")}, title...)
	line = append(line, Gap(1), Border.Fill("─"))
	if len(remark) > 0 {
		line = slices.Concat(line, Line{Gap(1)}, remark, Line{Border.Of(" ─")})
	}
	return append(line, Gap(1))
}

// BoxMargin is the width that a Box takes for itself.
const BoxMargin = 4

// Box draws a frame of the full width round lines, which get the width less BoxMargin.
func (c Canvas) Box(style Style, title string, lines []Line) []Line {
	border := lipgloss.RoundedBorder()
	if c.ASCII {
		border = lipgloss.ASCIIBorder()
	}
	// Lip Gloss has no titles, so the top edge is ours.
	top := c.Fit(Line{style.Of(border.Top + " "), (style | Bold).Of(title), Gap(1), style.Fill(border.Top)}, c.Width-2)
	box := []Line{slices.Concat(Line{style.Of(border.TopLeft)}, top, Line{style.Of(border.TopRight)})}

	frame := lipgloss.NewStyle().Border(border, false, true, true, true).Padding(0, 1).
		BorderForeground(c.Palette[style].GetForeground())
	inside := c
	inside.Width = max(c.Width-BoxMargin, 1)
	for text := range strings.SplitSeq(frame.Render(inside.Render(lines)), "\n") {
		box = append(box, Line{{Text: text, rendered: true}})
	}
	return box
}
