package scroll

import (
	"fmt"

	"jtop/ui/internal/paint"
)

// Pager scrolls through lines.
type Pager struct {
	lines          []paint.Line
	offset, height int
}

// SetLines replaces the lines and the room for them, and stays as near as it can to where it was.
func (p *Pager) SetLines(lines []paint.Line, height int) {
	p.lines, p.height = lines, max(height, 0)
	p.Move(0)
}

// PageSize is the number of lines to move for one page.
func (p *Pager) PageSize() int { return max(p.height-1, 1) }

// Move goes n lines down, or up if n is negative.
func (p *Pager) Move(n int) { p.offset = max(min(p.offset+n, len(p.lines)-p.height), 0) }

// Scrolls reports whether any lines are out of view.
func (p *Pager) Scrolls() bool { return len(p.lines) > p.height }

// Visible returns the lines in view.
func (p *Pager) Visible() []paint.Line {
	end := min(p.offset+p.height, len(p.lines))
	return p.lines[p.offset:end:end]
}

// Position says where the lines in view are, and names the keys that scroll. It is empty if all are in view.
func (p *Pager) Position(keys string) string {
	if !p.Scrolls() {
		return ""
	}
	return fmt.Sprintf("%d-%d of %d · %s scroll", p.offset+1, p.offset+len(p.Visible()), len(p.lines), keys)
}

// Titled returns the lines in view under a rule, which takes one more line.
func (p *Pager) Titled(c paint.Canvas, title paint.Line) []paint.Line {
	rule := paint.Rule(title)
	if p.Scrolls() && c.Width >= 60 {
		rule = paint.Rule(title, paint.Muted.Of(p.Position("j k")))
		if c.Measure(rule...) > c.Width {
			rule = paint.Rule(title, paint.Muted.Of("j k scroll"))
		}
	}
	return append([]paint.Line{rule}, p.Visible()...)
}
