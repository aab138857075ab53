package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/monitor"
	"jtop/model"
	"jtop/ui/internal/browser"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/field"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/logview"
	"jtop/ui/internal/page"
	"jtop/ui/internal/scroll"
)

// component is what has the keys: the browser, or an overlay.
type component interface {
	scroll.Scroller
	Bindings() []keymap.Binding
}

// overlay is a page that covers the browser, or a dialog over the lower part of either.
type overlay = page.Page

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

// Open and Close make a stack a page.Stack.
func (s *stack) Open(p page.Page) { s.push(p) }

func (s *stack) Close(p page.Page) {
	for slices.Contains(s.overlays, p) {
		s.pop()
	}
}

// refresh lets each open page do its own work, the top one first. A page may close itself, or open another.
func (s *stack) refresh() tea.Cmd {
	var cmds []tea.Cmd
	var done []overlay
	for at := len(s.overlays) - 1; at >= 0; at-- {
		o := s.overlays[at]
		if r, refreshes := o.(page.Refresher); refreshes && !slices.Contains(done, o) {
			cmds, done = append(cmds, r.Refresh()), append(done, o)
			at = len(s.overlays) // the stack may have changed
		}
	}
	return tea.Batch(cmds...)
}

// visible returns the page in view, or nil for the browser, and the dialog over that, or nil.
func (s *stack) visible() (inView, box overlay) {
	for _, o := range slices.Backward(s.overlays) {
		if _, isBox := o.(dialog.Box); !isBox {
			return o, box
		}
		if box == nil {
			box = o
		}
	}
	return nil, box
}

// input is where typed and pasted text goes, or nil.
func (s *stack) input() page.Input {
	if f := s.field(); f != nil {
		return f
	}
	in, _ := s.top().(page.Input)
	return in
}

func (s *stack) reports(batch *monitor.Batch) bool {
	r, isReporter := s.top().(page.Reporter)
	return isReporter && r.Reports(batch)
}

// inForm reports whether the page on top takes every letter as text.
func (s *stack) inForm() bool {
	_, types := s.top().(page.Input)
	return types
}

// field is the line that is being typed in the footer, or nil.
func (s *stack) field() *field.Field {
	if t, types := s.top().(typist); types {
		return t.Field()
	}
	return nil
}

// Selected is the subject of the page in view. This and the methods below make a stack an act.Screen.
func (s *stack) Selected() facts.Subject {
	inView, _ := s.visible()
	if inView == nil {
		return s.browser.Selected()
	}
	if p, selects := inView.(selector); selects {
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
