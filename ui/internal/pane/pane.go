// Package pane explains the selected row, in the space under a list.
package pane

import (
	"fmt"
	"slices"

	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
)

// Content is what a pane has to say, however little room it gets.
type Content struct {
	Title  paint.Line
	Blocks []Block
}

// Block is a labelled paragraph. One with no text is left out.
type Block struct {
	Label string
	Text  paint.Span
	// Least is how many of its lines come before any other block's extra ones. With 0 it is shown whole or not at all.
	Least int
}

// NothingSelected is the title of a pane under an empty list.
func NothingSelected() paint.Line { return paint.Line{paint.Muted.Of("nothing selected")} }

// Fits reports whether a view's room is enough for a list and a pane.
func Fits(c paint.Canvas, room int) bool { return room >= 7 && c.Width >= 40 }

// SmallHeight is the height of a pane with no problem to explain.
func SmallHeight(room int) int { return min(room/3, 5) }

// HasKeys reports whether a pane of a height has a line for the keys of the selected row.
func HasKeys(height int) bool { return height >= 4 }

// Draw returns exactly height lines.
func Draw(c paint.Canvas, content Content, keys []keymap.Hint, height int) []paint.Line {
	var keyLine []paint.Line
	if HasKeys(height) && len(keys) > 0 {
		keyLine = []paint.Line{append(label("Keys"), keymap.HintLine(keys, 0, c.Width-labelWidth)...)}
	}
	room := height - 1 - len(keyLine)
	body := paint.Padded(fill(c, content.Blocks, room), room)
	return slices.Concat([]paint.Line{paint.Rule(content.Title)}, body, keyLine)
}

const labelWidth = 7

func label(text string) paint.Line {
	return paint.Line{(paint.Muted | paint.Bold).Of(fmt.Sprintf(" %-*s", labelWidth-1, text))}
}

// share is a block's lines, and how many of them it has been given room for.
type share struct {
	lines        []paint.Line
	least, given int
}

// fill divides the room among blocks: first their least lines, then the rest of those, then the optional blocks.
func fill(c paint.Canvas, blocks []Block, room int) []paint.Line {
	var shares []*share
	for _, b := range blocks {
		if b.Text.Text != "" {
			shares = append(shares, &share{lines: c.Paragraph(label(b.Label), b.Text, c.Width-1), least: b.Least})
		}
	}
	room = deal(shares, room, func(s *share) bool { return s.given < s.least })
	room = deal(shares, room, func(s *share) bool { return s.least > 0 })
	var lines []paint.Line
	for _, s := range shares {
		if s.least == 0 && len(s.lines) <= room {
			s.given = len(s.lines)
			room -= s.given
		}
		lines = append(lines, paint.Clipped(s.lines, s.given)...)
	}
	return lines
}

// deal gives out lines one at a time, in turn, and returns the room that is left.
func deal(shares []*share, room int, wantsMore func(*share) bool) int {
	for dealt := true; dealt; {
		dealt = false
		for _, s := range shares {
			if room > 0 && s.given < len(s.lines) && wantsMore(s) {
				s.given++
				room--
				dealt = true
			}
		}
	}
	return room
}
