package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/act"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
)

// layout divides the screen, top to bottom: the header, the body, the outcome of the last action, and the footer.
type layout struct {
	header, outcome []paint.Line
	body            int
	hints           keymap.Hints
	// keyLine is 1 if the body ends with a line for the keys of a page's subject.
	keyLine int
	// barePrompt is set if a prompt needs the whole screen.
	barePrompt bool
}

func (a *app) redraw() {
	a.session.stack.browser.Refresh()
	if a.height > 0 && a.canvas.Width > 0 {
		a.layOut()
		a.frame = a.draw()
	}
}

// layOut gives each component its room. Where there is not enough for everything, the rows go last.
func (a *app) layOut() {
	const leastBody, footerHeight = 3, 1
	s, c := a.session, a.canvas
	page, box := s.stack.visible()
	l := layout{hints: keymap.HintsOf(a.activeBindings())}
	if a.listsModels() {
		l.header = a.list.Header().Draw(c)
	} else {
		l.header = s.header.Draw(c, a.height)
	}
	l.header = l.header[:min(len(l.header), max(a.height-leastBody-footerHeight, 1))]
	if a.showsOutcome() {
		l.outcome = act.Strip(c, s.watcher.Batch)
	}
	l.body = max(a.height-len(l.header)-len(l.outcome)-footerHeight, 0)

	if page == nil {
		s.stack.browser.Layout(c, l.body)
	} else {
		if l.body >= 8 && page != a.list && len(l.hints[keymap.BySubject]) > 0 {
			l.keyLine = 1
		}
		page.Layout(c, l.body-l.keyLine)
	}
	if box != nil {
		box.Layout(c, l.body)
	}
	if prompt, asks := box.(*dialog.Prompt); asks && !prompt.Legible() {
		prompt.LayoutBare(c, a.height)
		l.barePrompt = true
	}
	a.layout = l
}

func (a *app) showsOutcome() bool {
	s := a.session
	_, box := s.stack.visible()
	if a.height < 12 || box != nil || a.listsModels() {
		return false
	}
	return s.watcher.Batch.IsNews(s.watcher.Now) && !s.stack.reports(s.watcher.Batch)
}

// draw makes the frame of the last layout. It changes nothing.
func (a *app) draw() tea.View {
	s, l := a.session, a.layout
	page, box := s.stack.visible()
	var lines []paint.Line
	if l.barePrompt {
		lines = box.Draw(a.canvas)
	} else {
		lines = slices.Concat(l.header, a.drawBody(page, box), l.outcome, []paint.Line{a.drawFooter(page)})
	}
	frame := tea.NewView(a.canvas.Render(paint.Padded(lines, a.height)))
	if a.listsModels() {
		frame.WindowTitle = a.list.Header().Title()
	} else {
		frame.WindowTitle = s.header.Title()
	}
	return frame
}

func (a *app) drawBody(page, box overlay) []paint.Line {
	c, l := a.canvas, a.layout
	var body []paint.Line
	if page == nil {
		body = paint.Padded(a.session.stack.browser.Draw(c, l.hints), l.body)
	} else {
		body = paint.Padded(page.Draw(c), l.body-l.keyLine)
	}
	if l.keyLine > 0 {
		keys := keymap.HintLine(l.hints[keymap.BySubject], 0, c.Width-1)
		body = append(body, append(paint.Line{paint.Gap(1)}, keys...))
	}
	if box == nil {
		return body
	}
	for i, line := range body {
		body[i] = line.Dimmed()
	}
	over := box.Draw(c)
	copy(body[max(len(body)-len(over), 0):], over)
	return body
}

// drawFooter also offers the keys of the selected row, if there was no room for them beside it.
func (a *app) drawFooter(page overlay) paint.Line {
	s, hints := a.session, a.layout.hints
	if !a.offersSubjectKeys(page) {
		hints[keymap.InFooter] = slices.Concat(hints[keymap.BySubject], hints[keymap.InFooter])
	}
	return s.footer.Draw(a.canvas, s.stack.field(), hints[keymap.InFooter])
}

func (a *app) offersSubjectKeys(page overlay) bool {
	switch page {
	case nil:
		return a.session.stack.browser.OffersSubjectKeys()
	case a.list:
		return a.list.OffersSubjectKeys()
	}
	return a.layout.keyLine > 0
}
