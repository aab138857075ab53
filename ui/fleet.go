package ui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/ui/internal/shell"
	"jtop/ui/internal/task"
)

// fleetModels is the models of a fleet, which is started when they are first listed and then runs to the end.
type fleetModels struct {
	begin  func() (*fleet.Fleet, error)
	events modelEvents
	// first lasts as long as the model that the screen began with. That has a monitor of its own, so the fleet must be
	// told that it is on screen. It is nil once that is done.
	first context.Context

	starting bool
	fleet    *fleet.Fleet
}

func (f *fleetModels) start(ctx context.Context) tea.Cmd {
	if f.starting || f.fleet != nil {
		return nil
	}
	f.starting = true
	return task.Run(ctx, func() task.Then {
		started, err := f.begin()
		return func() tea.Cmd {
			f.starting = false
			if err != nil {
				f.events.failed(err)
				return f.events.judged(&fleet.Verdict{Complete: true})
			}
			f.fleet = started
			return f.take(ctx)
		}
	})
}

// take hands on the newest verdict, and waits for the next.
func (f *fleetModels) take(ctx context.Context) tea.Cmd {
	f.keepFirstOnScreen()
	verdict := f.fleet.Verdict()
	return tea.Batch(f.events.judged(verdict), task.Run(ctx, func() task.Then {
		if err := f.fleet.Wait(ctx, verdict); err != nil {
			return func() tea.Cmd { return f.events.ended(err) }
		}
		return func() tea.Cmd { return f.take(ctx) }
	}))
}

// keepFirstOnScreen tries until the model's controller has listed it.
func (f *fleetModels) keepFirstOnScreen() {
	if f.first == nil {
		return
	}
	if f.first.Err() != nil {
		f.first = nil
	} else if entry, err := f.fleet.Enter(f.events.current()); err == nil {
		context.AfterFunc(f.first, entry.Leave)
		f.first = nil
	}
}

func (*fleetModels) hidden() {}

func (f *fleetModels) open(ctx context.Context, name string, at model.Key) tea.Cmd {
	if f.fleet == nil {
		return nil
	}
	entry, err := f.fleet.Enter(name)
	if err != nil {
		f.events.failed(err)
		return nil
	}
	watching, stop := context.WithCancel(ctx)
	context.AfterFunc(watching, entry.Leave)
	return f.events.opened(opening{watching, stop, entry.Source, entry.Monitor, name, at})
}

// logIn gives up the terminal, on which the fleet asks for a password or names a login page.
func (f *fleetModels) logIn(ctx context.Context, controller string, next func() tea.Cmd) tea.Cmd {
	return shell.Ask(func() error { return f.fleet.LogIn(ctx, controller) }, func(err error) tea.Msg {
		return task.Result(ctx, func() tea.Cmd {
			if err != nil {
				f.events.failed(err)
			} else if next != nil {
				return next()
			}
			return nil
		})
	})
}
