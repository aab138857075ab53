package ui

import (
	"fmt"

	"jtop/ui/internal/paint"
)

// pager scrolls through lines that are drawn anew for each frame.
type pager struct{ offset, height, length int }

func (p *pager) pageSize() int { return max(p.height-1, 1) }

// scrolls reports whether the last frame left lines out.
func (p *pager) scrolls() bool { return p.length > p.height }

func (p *pager) move(n int) { p.offset = max(min(p.offset+n, p.length-p.height), 0) }

// cut returns the lines in view, and where they are in the whole if that is not all of it.
func (p *pager) cut(lines []paint.Line, height int) (shown []paint.Line, position string) {
	p.height, p.length = max(height, 0), len(lines)
	p.move(0)
	end := min(p.offset+p.height, len(lines))
	if p.scrolls() {
		position = fmt.Sprintf("%d-%d of %d · j k scroll", p.offset+1, end, len(lines))
	}
	return lines[p.offset:end], position
}

// page draws lines under a title.
func (p *pager) page(a *app, title paint.Line, lines []paint.Line, height int) []paint.Line {
	shown, position := p.cut(lines, height-1)
	rule := paint.Rule(title)
	if position != "" && a.width >= 60 {
		rule = paint.Rule(title, paint.Muted.Of(position))
	}
	return append([]paint.Line{rule}, shown...)
}

// withSubjectHints ends a page with the keys for what it shows, if there is room.
func (a *app) withSubjectHints(height int, draw func(height int) []paint.Line) []paint.Line {
	hints := a.hints(bySubject)
	if height < 8 || len(hints) == 0 {
		return draw(height)
	}
	a.drawn.subjectHints = true
	return append(padded(draw(height-1), height-1), append(paint.Line{paint.Gap(1)}, a.hintLine(hints, 0, a.width-1)...))
}

func heading(text string) []paint.Line {
	return []paint.Line{nil, {paint.Gap(1), (paint.Accent | paint.Bold).Of(text)}}
}
