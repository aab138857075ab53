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

// Painter draws for one terminal.
type Painter struct {
	theme themes.Theme
	depth colorprofile.Profile
	ascii bool
	// openers caches each style's escape sequence: Lip Gloss is too slow to ask for every span of every frame.
	openers [styleCount]*string
}

// New returns a Painter. With ascii, all that it draws is ASCII.
func New(theme themes.Theme, depth colorprofile.Profile, ascii bool) *Painter {
	return &Painter{theme: theme, depth: depth, ascii: ascii}
}

// drawn returns text as it will appear.
func (p *Painter) drawn(text string) string {
	if p.ascii {
		return themes.ASCII(text)
	}
	return text
}

// Render draws lines, each cut to the width.
func (p *Painter) Render(lines []Line, width int) string {
	var out strings.Builder
	out.Grow(len(lines) * width * 2)
	var fitted Line
	for i, line := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		open := ""
		fitted = p.appendFitted(fitted[:0], line, width)
		for _, span := range fitted {
			if next := p.opener(span.Style); next != open {
				if open != "" {
					out.WriteString(ansi.ResetStyle)
				}
				out.WriteString(next)
				open = next
			}
			out.WriteString(span.Text)
		}
		if open != "" {
			out.WriteString(ansi.ResetStyle)
		}
	}
	return out.String()
}

func (p *Painter) opener(style Style) string {
	if p.openers[style] == nil {
		opener, _, _ := strings.Cut(p.gloss(style).Render("x"), "x")
		p.openers[style] = &opener
	}
	return *p.openers[style]
}

func (p *Painter) gloss(style Style) lipgloss.Style {
	gloss := lipgloss.NewStyle().Bold(style&Bold != 0).Underline(style&Underline != 0)
	colour := p.theme.Color(themes.Role(style&colourMask), p.depth)
	cursor, onBadge := p.theme.Color(themes.Cursor, p.depth), p.theme.Color(themes.Badge, p.depth)
	switch {
	case style&Selected != 0 && cursor == nil, style&Badge != 0 && (colour == nil || onBadge == nil):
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
