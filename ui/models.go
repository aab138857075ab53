package ui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/picker"
	"jtop/ui/internal/task"
)

// openPicker lists the models. failure, if set, says why the last one can no longer be watched.
func (a *app) openPicker(failure error) tea.Cmd {
	s := a.session
	if a.options.Models == nil {
		s.footer.Say("There are no other models to switch to from here.")
		return nil
	}
	config := picker.Config{
		Current: s.snapshot.Meta.FullName(), List: a.options.Models.List, Open: a.openModel,
		LeaveHint: "back", Leave: func() tea.Cmd {
			s.stack.pop()
			return nil
		},
	}
	if s.source == nil {
		config.LeaveHint, config.Leave = "quit", func() tea.Cmd { return a.quit(nil) }
	}
	page, cmd := picker.Open(s.ctx, config)
	if failure != nil {
		page.Fail(failure)
	}
	s.stack.push(page)
	return cmd
}

// openModel leaves the old model on screen until the new one is open.
func (a *app) openModel(name string, failed func(error)) (cmd tea.Cmd, cancel func()) {
	watching, stop := context.WithCancel(a.ctx)
	return task.Run(watching, func() task.Then {
		source, err := a.options.Models.Open(watching, name)
		if err != nil {
			return func() tea.Cmd {
				failed(err)
				return nil
			}
		}
		a.sources.adopt(watching, source)
		return func() tea.Cmd {
			next := newSession(watching, stop, source, a.options, a.clock)
			next.picked = true
			a.switchTo(next)
			return next.awaitChange(0)
		}
	}), stop
}

// switchTo ends the session, which closes its source, and starts another.
func (a *app) switchTo(next *session) {
	a.session.stop()
	a.session = next
}
