package header

import (
	"fmt"
	"slices"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/paint"
)

// banners are as much of the caveats as fits the room. The model's details have them in full.
func banners(c paint.Canvas, m *facts.Model, room int) []paint.Line {
	const mostLines = 3
	var lines []paint.Line
	if m.Meta().Origin == model.FromRecording {
		lines = append(lines, playback(c, m))
	}
	caveats := m.Caveats()
	for i, caveat := range caveats {
		if len(lines) >= room {
			return pointToInfo(c, lines)
		}
		// Each later caveat is left one line.
		share := min(max(room-len(lines)-(len(caveats)-i-1), 1), mostLines)
		wrapped := c.Paragraph(paint.Line{paint.Gap(1), caveatMark(caveat)}, caveat, c.Width-1)
		lines = append(lines, paint.Clipped(wrapped, share)...)
		if len(wrapped) > share {
			lines = pointToInfo(c, lines)
		}
	}
	return lines
}

func caveatMark(caveat paint.Span) paint.Span {
	if caveat.Style == paint.Muted || caveat.Style == paint.Progress {
		return caveat.Style.Of(themes.GlyphProgress + " ")
	}
	return caveat.Style.Of(themes.GlyphWarning + " ")
}

// pointToInfo ends the last line by saying where the rest is.
func pointToInfo(c paint.Canvas, lines []paint.Line) []paint.Line {
	pointer := paint.Accent.Of(" i for more")
	last := lines[len(lines)-1]
	if !slices.Contains(last, pointer) {
		lines[len(lines)-1] = append(c.Fit(last, c.Width-len(pointer.Text)-1), pointer)
	}
	return lines
}

func playback(c paint.Canvas, m *facts.Model) paint.Line {
	meta := m.Meta()
	play := meta.Playback
	at, length := meta.AsOf.Sub(play.Start), play.End.Sub(play.Start)
	state := "playing"
	switch {
	case at >= length:
		state = "at the end"
	case play.Paused:
		state = "paused"
	}
	var speed string
	if play.Speed > 0 { // one moment of a recording has none
		speed = fmt.Sprintf(" %g×", play.Speed)
	}
	return spread(c, paint.Line{paint.Gap(1)}, []part{
		left(0, (paint.Accent | paint.Bold).Of(state), paint.Plain.Of(speed)),
		left(3, bar(paint.Accent, float64(at)/float64(max(length, 1)), c.Width/4)...),
		left(1, paint.Plain.Of(diagnose.FormatDuration(at)+" of "+diagnose.FormatDuration(length))),
		right(2, paint.Muted.Of(meta.AsOf.In(m.Clock().Location()).Format(time.DateTime))),
	})
}
