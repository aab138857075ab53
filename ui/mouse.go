package ui

import (
	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/browser"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/fleetview"
	"jtop/ui/internal/keymap"
)

func (a *app) click(at tea.Mouse) {
	if !a.mouse || at.Button != tea.MouseLeft {
		return
	}
	s := a.session
	y := at.Y - len(a.layout.header)
	inBody := y >= 0 && y < a.layout.body
	switch top := s.stack.top().(type) {
	case *dialog.Notice:
		s.stack.pop()
	case *fleetview.Page:
		if inBody {
			top.Click(at.X, y)
		}
	case *browser.Browser:
		if inBody {
			top.Click(a.canvas, at.X, y)
			s.actor.CursorPlaced()
		}
	}
}

func (a *app) wheel(at tea.Mouse) {
	const lines = 3
	if !a.mouse {
		return
	}
	s := a.session
	s.stack.browser.StopFollowing()
	s.actor.CursorPlaced()
	switch at.Button {
	case tea.MouseWheelUp:
		s.stack.top().Move(-lines)
	case tea.MouseWheelDown:
		s.stack.top().Move(lines)
	}
}

func (a *app) mouseKey() []keymap.Binding {
	return keymap.General.Of(keymap.Binding{
		Keys: "m", Help: "Turn the mouse off, to select text, or on again", Brief: "mouse off, to select text",
		Run: keymap.Do(a.toggleMouse),
	})
}

func (a *app) toggleMouse() {
	a.mouse = !a.mouse
	if a.mouse {
		a.session.footer.Say("The mouse is on.")
	} else {
		a.session.footer.Say("The mouse is off, so text can be selected. m turns it on again.")
	}
}
