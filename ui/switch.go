package ui

import (
	"context"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/ui/internal/fleetview"
)

// modelSet is where the list of models comes from. Its methods are called on the key loop, and answer by modelEvents.
type modelSet interface {
	// start is called each time that the list comes on screen, and hidden when it leaves.
	start(ctx context.Context) tea.Cmd
	hidden()
	open(ctx context.Context, name string, at model.Key) tea.Cmd
	logIn(ctx context.Context, controller string, next func() tea.Cmd) tea.Cmd
}

// modelEvents is how a modelSet reaches the root.
type modelEvents struct {
	judged func(*fleet.Verdict) tea.Cmd
	opened func(opening) tea.Cmd
	// failed shows an error over the list, and ended quits with one.
	failed func(error)
	ended  func(error) tea.Cmd
	// current is the name of the model on screen.
	current func() string
}

// connectModels makes the list of models, and its source if the options have one.
func (a *app) connectModels() {
	a.list = fleetview.New(fleetview.Config{
		Open:   a.openModel,
		LogIn:  func(controller string, next func() tea.Cmd) tea.Cmd { return a.models.logIn(a.ctx, controller, next) },
		Covers: func() bool { return a.session.source != nil },
		Back:   func() { a.session.stack.pop() },
		Closed: func() { a.models.hidden() },
		Say:    func(text string) { a.session.footer.Say(text) },
	})
	events := modelEvents{
		judged: a.takeVerdict, opened: a.enter, failed: a.list.Fail, ended: a.quit,
		current: func() string { return a.session.name() },
	}
	switch o := a.options; {
	case o.Fleet != nil:
		a.models = &fleetModels{begin: o.Fleet, events: events, first: a.session.ctx}
	case o.Models != nil:
		a.models = &listedModels{models: o.Models, sources: a.sources, events: events}
	}
}

func (a *app) takeVerdict(v *fleet.Verdict) tea.Cmd {
	a.list.Show(v)
	if a.options.Bell && a.news.In(v, a.session.name()) { // the model on screen rings for itself
		return tea.Raw("\a")
	}
	return nil
}

// listsModels reports whether the list of models is on screen, if only under the help.
func (a *app) listsModels() bool { return slices.Contains(a.session.stack.overlays, overlay(a.list)) }

func (a *app) showModels() tea.Cmd {
	a.session.stack.push(a.list)
	return a.models.start(a.ctx)
}

// findModel lists the models over the one on screen, and gives the letters to the search.
func (a *app) findModel() tea.Cmd {
	if a.models == nil {
		a.session.footer.Say("There are no other models to switch to from here.")
		return nil
	}
	a.list.StartSearch()
	return a.showModels()
}

// followOffer lists the models over the one on screen, with the cursor on the one that offers a SAAS.
func (a *app) followOffer(saas *model.Entity) tea.Cmd {
	s := a.session
	a.list.FollowOffer(fleetview.Consumer{Model: s.name(), Controller: s.snapshot.Meta.Controller, SAAS: saas})
	return a.showModels()
}

// leaveModel ends the session, and goes back to the list that it was entered from.
func (a *app) leaveModel() tea.Cmd {
	watching, stop := context.WithCancel(a.ctx)
	a.switchTo(opening{ctx: watching, stop: stop})
	return a.showModels()
}

func (a *app) openModel(name string, at model.Key) tea.Cmd {
	s := a.session
	switch {
	case s.source != nil && name == s.name():
		s.stack.popAll()
		s.goTo(at)
	case s.watcher.Midway:
		a.list.Fail(errors.New("a replacement is under way in " + s.name() + "; wait for its end"))
	default:
		return a.models.open(a.ctx, name, at)
	}
	return nil
}

// unlessMidway stays in a model while a replacement is being sent, since nothing would tell of the units left spare.
func (a *app) unlessMidway(leave func() tea.Cmd) tea.Cmd {
	if a.session.watcher.Midway {
		a.session.footer.Say("Wait: a replacement is under way. ctrl+c quits, and may leave it half done.")
		return nil
	}
	return leave()
}

func (a *app) enter(next opening) tea.Cmd {
	a.switchTo(next)
	return a.session.awaitChange(0)
}

// switchTo ends the session, and starts another.
func (a *app) switchTo(next opening) {
	a.session.stack.popAll()
	a.session.stop()
	a.session = newSession(next, a.options, a.clock)
}
