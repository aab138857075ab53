package ui

import (
	"slices"

	"jtop/ui/internal/paint"
)

// frame lays the screen out, top to bottom. Where there is no room for everything, the rows go last.
func (a *app) frame() []paint.Line {
	a.drawn = frameMap{}
	if a.height <= 0 {
		return nil
	}
	base, box := a.layers()
	const leastBody = 3
	lines := a.header()
	lines = lines[:min(len(lines), max(a.height-leastBody-1, 1))]
	var strip []paint.Line
	if a.height >= 12 && box == nil {
		strip = a.outcomeStrip()
	}
	room := max(a.height-len(lines)-len(strip)-1, 0)

	a.drawn.bodyTop = len(lines)
	body := padded(base.draw(a, room), room)
	if box != nil {
		over := box.draw(a, room)
		if p, asks := box.(*prompt); asks && !p.legible {
			return p.drawBare(a)
		}
		for _, line := range body {
			line.Dimmed()
		}
		copy(body[room-len(over):], over)
	}
	lines = slices.Concat(lines, body, strip, []paint.Line{a.footer()})
	return lines[:min(len(lines), a.height)]
}

// layers returns the surface that fills the body, and the dialog over it, if any.
func (s *session) layers() (base surface, box dialog) {
	for _, overlay := range slices.Backward(s.overlays) {
		d, isDialog := overlay.(dialog)
		if !isDialog {
			return overlay, box
		}
		if box == nil {
			box = d
		}
	}
	return s.currentView(), box
}

// padded cuts or extends lines to exactly height.
func padded(lines []paint.Line, height int) []paint.Line {
	height = max(height, 0)
	return append(lines[:min(len(lines), height)], make([]paint.Line, max(height-len(lines), 0))...)
}

// listing lays out what the four views share: tabs, then a list, then the pane about the selected row.
func (a *app) listing(height int, columns paint.Line, beyond func() string, list func(height, top int) []paint.Line) []paint.Line {
	var lines []paint.Line
	if height >= 4 {
		lines = append(lines, a.tabs())
	}
	if a.view == machinesView {
		steps := a.bootstrapSteps()
		lines = append(lines, steps[:min(len(steps), max(height-len(lines), 0))]...)
	}
	room := height - len(lines)
	pane := a.pane(a.paneHeight(room))
	room -= len(pane)
	if room < 3 {
		return slices.Concat(lines, padded(list(room, a.drawn.bodyTop+len(lines)), room), pane)
	}
	listed := padded(list(room-1, a.drawn.bodyTop+len(lines)+1), room-1)
	if more := beyond(); more != "" && a.width >= 72 {
		columns = append(a.painter.Fit(columns, a.width-len(more)-1), paint.Muted.Of(more))
	}
	return slices.Concat(lines, []paint.Line{columns}, listed, pane)
}

// remark is a paragraph in place of an empty list.
func (a *app) remark(text string) []paint.Line {
	return a.painter.Paragraph(paint.Line{paint.Gap(3)}, paint.Muted.Of(text), a.width-1)
}
