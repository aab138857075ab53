package header

import (
	"slices"
	"strings"

	"jtop/themes"
	"jtop/ui/internal/paint"
)

// part is a piece of a header line.
type part struct {
	spans paint.Line
	// expendable orders the parts that give way on a narrow screen, the highest first. One with 0 never does.
	expendable int
	right      bool
}

func left(expendable int, spans ...paint.Span) part { return part{spans, expendable, false} }

func right(expendable int, spans ...paint.Span) part { return part{spans, expendable, true} }

const leastGap = 2

// spread lays parts out after start, some from the left and some from the right.
func spread(c paint.Canvas, start paint.Line, parts []part) paint.Line {
	parts, spare := keepWhatFits(c, parts, c.Width-c.Measure(start...)+1)
	gap := paint.Gap(leastGap)
	if spare >= len(parts) {
		gap = paint.Gap(leastGap + 1)
	}
	var lefts, rights paint.Line
	for _, p := range parts {
		side := &lefts
		if p.right {
			side = &rights
		}
		if len(*side) > 0 {
			*side = append(*side, gap)
		}
		*side = append(*side, p.spans...)
	}
	if len(rights) > 0 {
		rights = slices.Insert(rights, 0, paint.Gap(1))
	}
	// The right says whether to trust the screen, so it is the left that is cut.
	return append(c.Fit(slices.Concat(start, lefts), c.Width-c.Measure(rights...)-1), rights...)
}

// keepWhatFits drops parts until the rest fit the room, and returns the room that is then spare.
func keepWhatFits(c paint.Canvas, parts []part, room int) (kept []part, spare int) {
	parts = slices.DeleteFunc(parts, func(p part) bool { return c.Measure(p.spans...) == 0 })
	for _, p := range parts {
		room -= c.Measure(p.spans...) + leastGap
	}
	for room < 0 && len(parts) > 0 {
		next := 0
		for i, p := range parts {
			if p.expendable >= parts[next].expendable {
				next = i
			}
		}
		if parts[next].expendable == 0 {
			break
		}
		room += c.Measure(parts[next].spans...) + leastGap
		parts = slices.Delete(parts, next, next+1)
	}
	return parts, room
}

func bar(style paint.Style, fraction float64, width int) paint.Line {
	full := int(min(max(fraction, 0), 1) * float64(width))
	return paint.Line{
		style.Of(strings.Repeat(themes.GlyphFull, full)),
		paint.Border.Of(strings.Repeat(themes.GlyphEmpty, width-full)),
	}
}
