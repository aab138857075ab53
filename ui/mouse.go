package ui

import tea "charm.land/bubbletea/v2"

// frameMap records where the last frame put things.
type frameMap struct {
	bodyTop int
	areas   []area
	// subjectHints is set once the keys for the selected row have been drawn, so that the footer leaves them out.
	subjectHints bool
}

// area is a stretch of one line that answers a click.
type area struct {
	y, from, to int
	click       func()
}

func (m *frameMap) add(y, from, to int, click func()) {
	m.areas = append(m.areas, area{y, from, to, click})
}

// click can only move the cursor, fold and change the view: an action takes a key.
func (a *app) click(at tea.Mouse) {
	if !a.mouse || at.Button != tea.MouseLeft {
		return
	}
	if a.mode() == inNotice {
		a.closeOverlay()
		return
	}
	if a.top().mode()&(inView|inPicker) == 0 {
		return
	}
	a.steered = true
	a.sight.Forget()
	for _, target := range a.drawn.areas {
		if at.Y == target.y && target.from <= at.X && at.X < target.to {
			target.click()
			return
		}
	}
}

func (a *app) wheel(at tea.Mouse) {
	const lines = 3
	if !a.mouse {
		return
	}
	a.steered = true
	switch at.Button {
	case tea.MouseWheelUp:
		a.top().move(-lines)
	case tea.MouseWheelDown:
		a.top().move(lines)
	}
}

func (a *app) toggleMouse() {
	a.mouse = !a.mouse
	a.say(either(a.mouse, "The mouse is on.", "The mouse is off, so text can be selected. m turns it on again."))
}
