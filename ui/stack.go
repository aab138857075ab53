package ui

import (
	"slices"

	"jtop/model"
	"jtop/ui/internal/browser"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/field"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/logview"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// component is what has the keys: the browser, or an overlay.
type component interface {
	scroll.Scroller
	Bindings() []keymap.Binding
}

// overlay is a page that covers the browser, or a dialog over the lower part of either.
type overlay interface {
	component
	// Layout decides what is in view. Draw then changes nothing.
	Layout(c paint.Canvas, height int)
	Draw(c paint.Canvas) []paint.Line
}

// What a component may also be.
type (
	selector interface{ Selected() facts.Subject }
	typist   interface{ Field() *field.Field }
	closer   interface{ Close() }
)

// stack is the browser and what has been opened over it.
type stack struct {
	browser  *browser.Browser
	overlays []overlay
}

func (s *stack) top() component {
	if len(s.overlays) == 0 {
		return s.browser
	}
	return s.overlays[len(s.overlays)-1]
}

func (s *stack) push(o overlay) {
	s.browser.StopFollowing()
	s.overlays = append(s.overlays, o)
}

func (s *stack) pop() {
	if c, closes := s.top().(closer); closes {
		c.Close()
	}
	s.overlays = slices.Delete(s.overlays, len(s.overlays)-1, len(s.overlays))
}

func (s *stack) popAll() {
	for len(s.overlays) > 0 {
		s.pop()
	}
}

// visible returns the page in view, or nil for the browser, and the dialog over that, or nil.
func (s *stack) visible() (page, box overlay) {
	for _, o := range slices.Backward(s.overlays) {
		switch o.(type) {
		case *dialog.Prompt, *dialog.Notice:
			if box == nil {
				box = o
			}
		default:
			return o, box
		}
	}
	return nil, box
}

// field is where typed and pasted text goes, or nil.
func (s *stack) field() *field.Field {
	if t, types := s.top().(typist); types {
		return t.Field()
	}
	return nil
}

// Selected is the subject of the page in view. This and the methods below make a stack an act.Screen.
func (s *stack) Selected() facts.Subject {
	page, _ := s.visible()
	if page == nil {
		return s.browser.Selected()
	}
	if p, selects := page.(selector); selects {
		return p.Selected()
	}
	return facts.Subject{}
}

func (s *stack) ShowsMarks() bool { return len(s.overlays) == 0 && s.browser.ShowsMarks() }

func (s *stack) GoTo(key model.Key) bool { return len(s.overlays) == 0 && s.browser.GoTo(key) }

func (s *stack) Ask(prompt *dialog.Prompt) { s.push(prompt) }

func (s *stack) Tell(notice *dialog.Notice) { s.push(notice) }

func (s *stack) CloseDialog() { s.pop() }

func (s *stack) ActionSent() {
	if log, reading := s.top().(*logview.Page); reading {
		log.Move(scroll.ToEnd)
	}
}
