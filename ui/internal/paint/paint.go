// Package paint turns styled spans of text into terminal lines of an exact width.
package paint

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"jtop/themes"
)

// Style is one colour, or-ed with any attributes.
type Style uint16

// The colours.
const (
	Plain    = Style(themes.Text)
	Muted    = Style(themes.Muted)
	Border   = Style(themes.Border)
	Accent   = Style(themes.Accent)
	OK       = Style(themes.OK)
	Progress = Style(themes.Progress)
	Stuck    = Style(themes.Stuck)
	Blocked  = Style(themes.Blocked)
	Failed   = Style(themes.Failed)
	Command  = Style(themes.Command)
)

// The attributes. Faint stands in for a colour where there is none. Badge makes the colour the background,
// and Selected gives the cursor's.
const (
	Bold Style = 1 << (iota + 4)
	Faint
	Underline
	Badge
	Selected

	styleCount
	colourMask = Bold - 1
)

// Palette holds the Lip Gloss style of each Style, for one theme on one terminal.
type Palette map[Style]pen

// pen is a Lip Gloss style, and the sequences that it puts round a text. Those are the same for any text, and asking
// for them anew for each span was two fifths of a frame's cost.
type pen struct {
	lipgloss.Style
	before, after string
}

func newPen(style lipgloss.Style) pen {
	const sample = "*"
	before, after, _ := strings.Cut(style.Render(sample), sample)
	return pen{style, before, after}
}

// NewPalette returns the styles of a theme at a colour depth.
func NewPalette(theme themes.Theme, depth colorprofile.Profile) Palette {
	palette := Palette{}
	for style := range styleCount {
		if style&colourMask <= Command {
			palette[style] = newPen(lipglossStyle(style, theme, depth))
		}
	}
	return palette
}

func lipglossStyle(style Style, theme themes.Theme, depth colorprofile.Profile) lipgloss.Style {
	gloss := lipgloss.NewStyle().Inline(true).Bold(style&Bold != 0).Underline(style&Underline != 0)
	colour := theme.Color(themes.Role(style&colourMask), depth)
	cursor, onBadge := theme.Color(themes.Cursor, depth), theme.Color(themes.Badge, depth)
	badgeLacksColours := colour == nil || onBadge == nil
	switch {
	case style&Selected != 0 && cursor == nil, style&Badge != 0 && badgeLacksColours:
		return gloss.Reverse(true)
	case style&Badge != 0:
		return gloss.Background(colour).Foreground(onBadge)
	case style&Selected != 0:
		gloss = gloss.Background(cursor)
	}
	if colour == nil {
		return gloss.Faint(style&Faint != 0)
	}
	return gloss.Foreground(colour)
}

// Canvas measures and draws lines for one terminal.
type Canvas struct {
	Palette Palette
	// ASCII limits all that is drawn to ASCII.
	ASCII bool
	Width int
}

// drawn returns text as it will appear.
func (c Canvas) drawn(text string) string {
	if c.ASCII {
		return themes.ASCII(text)
	}
	return text
}

// Render draws lines, each cut or padded to the width.
func (c Canvas) Render(lines []Line) string {
	var out strings.Builder
	out.Grow(len(lines) * c.Width * 2)
	var fitted Line
	for i, line := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		if len(line) == 1 && line[0].rendered {
			out.WriteString(ansi.Truncate(line[0].Text, c.Width, ""))
			continue
		}
		fitted = c.AppendFitted(fitted[:0], line, c.Width)
		c.renderLine(&out, fitted)
	}
	return out.String()
}

// renderLine styles each run of spans that look alike in one go.
func (c Canvas) renderLine(out *strings.Builder, line Line) {
	for len(line) > 0 {
		first := line[0]
		if first.invisible() {
			out.WriteString(first.Text)
			line = line[1:]
			continue
		}
		pen := c.Palette[first.Style]
		out.WriteString(pen.before)
		for len(line) > 0 && line[0].Style == first.Style {
			out.WriteString(line[0].Text)
			line = line[1:]
		}
		out.WriteString(pen.after)
	}
}

// invisible is true of spaces that no style shows on.
func (s Span) invisible() bool {
	return s.Style&(Underline|Badge|Selected) == 0 && strings.TrimLeft(s.Text, " ") == ""
}
