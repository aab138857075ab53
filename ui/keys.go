package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/browser"
	"jtop/ui/internal/details"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/field"
	"jtop/ui/internal/fixes"
	"jtop/ui/internal/fleetview"
	"jtop/ui/internal/help"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/logview"
	"jtop/ui/internal/page"
	"jtop/ui/internal/scroll"
)

func (a *app) press(msg tea.KeyPressMsg) tea.Cmd {
	s := a.session
	if hasData(s.snapshot) {
		s.stack.browser.StopFollowing()
	}
	var cmd tea.Cmd
	_, box := s.stack.visible()
	s.actor.Watch(msg, func() (known bool) {
		cmd, known = a.dispatch(msg)
		return known
	})
	if box != nil && msg.Text != "" && s.stack.inForm() {
		s.actor.SkipRestOfWord()
	}
	return cmd
}

// dispatch gives a key to the component on top, and reports whether the key meant anything.
func (a *app) dispatch(msg tea.KeyPressMsg) (cmd tea.Cmd, known bool) {
	s := a.session
	if in := s.stack.input(); in != nil && in.Takes(msg) {
		return nil, true
	}
	if b, bound := keymap.Lookup(a.activeBindings(), msg.String()); bound {
		s.footer.Clear()
		return b.Run(msg.String()), true
	}
	switch s.stack.top().(type) {
	case *dialog.Prompt:
		s.stack.pop()
	case *dialog.Notice:
		s.stack.pop()
		return a.passOn(msg)
	}
	return nil, false
}

// passOn gives a key to what a notice covered, unless it would answer or start something that the user has not seen.
func (a *app) passOn(msg tea.KeyPressMsg) (cmd tea.Cmd, known bool) {
	_, asking := a.session.stack.top().(*dialog.Prompt)
	b, _ := keymap.Lookup(a.activeBindings(), msg.String())
	if asking || a.session.stack.inForm() || b.ActsAtOnce {
		return nil, true
	}
	return a.dispatch(msg)
}

// activeBindings lists the keys that work now. The first that fits a key gets it.
func (a *app) activeBindings() []keymap.Binding {
	s := a.session
	top := s.stack.top()
	own, moves, always := top.Bindings(), scroll.Bindings(top), a.exitKeys()
	if s.stack.field() != nil {
		return slices.Concat(own, moves, always)
	}
	switch top := top.(type) {
	case page.Input, *dialog.Prompt:
		return slices.Concat(own, always)
	case *fleetview.Page:
		return slices.Concat(own, moves, a.helpKey(), a.mouseKey(), a.quitKey(), always)
	case *browser.Browser:
		if a.escapeLeaves() {
			own = append(a.leaveKey(), slices.DeleteFunc(own, func(b keymap.Binding) bool { return b.Keys == "esc" })...)
		}
		return slices.Concat(a.replayKeys(), a.rowKeys(a.logKey()), a.handOverKey(), own, moves,
			a.causeKey(), a.modelKeys(), a.helpKey(), a.mouseKey(), a.quitKey(), always)
	case *details.Page, *details.ModelPage:
		return slices.Concat(a.replayKeys(), a.rowKeys(a.logKey()), a.handOverKey(), own, moves,
			a.causeKey(), a.helpKey(), a.backKeys(), a.mouseKey(), always)
	case *logview.Page:
		return slices.Concat(a.rowKeys(nil), own, moves,
			a.helpKey(), a.backKey(), a.mouseKey(), always)
	case *dialog.Notice:
		if !top.Scrolls() {
			moves = nil
		}
		return slices.Concat(own, moves, a.backKeys(), always)
	case *dialog.Menu:
		return slices.Concat(own, moves, a.backKey(), always)
	case *help.Page:
		return slices.Concat(own, moves, a.backKeys(), a.mouseKey(), always)
	}
	return slices.Concat(own, moves, a.noCopyKey(), a.helpKey(), a.backKey(), a.mouseKey(), always)
}

// rowKeys are those that work on the selected row.
func (a *app) rowKeys(logKey []keymap.Binding) []keymap.Binding {
	s := a.session
	return slices.Concat(s.fixer.Bindings(), s.actor.Bindings(), logKey, s.copier.Bindings())
}

// noCopyKey answers the keys that copy, on a page of values.
func (a *app) noCopyKey() []keymap.Binding {
	refuse := func() { a.session.footer.Say("jtop copies no value. m turns the mouse off, so text can be selected.") }
	return []keymap.Binding{{Keys: "y Y", Run: keymap.Do(refuse)}}
}

// everyBinding lists the keys of every component, for the help and the manual. They are only to be read, not run.
func (a *app) everyBinding() []keymap.Binding {
	s := a.session
	return slices.Concat(
		a.replayKeys(), a.rowKeys(a.logKey()), new(details.Page).Bindings(), fixes.PageBindings(), scroll.Bindings(nil),
		new(dialog.Prompt).Bindings(), new(dialog.Menu).Bindings(), s.stack.browser.AllBindings(), a.causeKey(),
		a.modelKeys(), new(logview.Page).Bindings(), a.leaveKey(), a.list.AllBindings(), field.EditingHelp(),
		a.handOverKey(), a.helpKey(), a.backKeys(), a.mouseKey(), a.quitKey(), a.exitKeys())
}

func (a *app) replayKeys() []keymap.Binding {
	if a.session.replay == nil {
		return nil
	}
	return a.session.replay.Bindings()
}

func (a *app) logKey() []keymap.Binding {
	s := a.session
	return logview.OpenBinding(s.model, s.stack.Selected, s.openLog)
}

func (a *app) causeKey() []keymap.Binding {
	pages := a.session.stack
	if a.models == nil {
		return pages.browser.CauseBinding(pages.Selected, pages.popAll, nil)
	}
	return pages.browser.CauseBinding(pages.Selected, pages.popAll, a.followOffer)
}

func (a *app) modelKeys() []keymap.Binding {
	canSwitch := func() bool { return a.models != nil }
	infoHint := func() string { return details.ModelHint(a.session.model, a.canvas.Width) }
	return keymap.Find.Of(
		keymap.Binding{
			Keys: "i", Help: "Show the model: its progress, why it is not settled, and what jtop cannot see",
			Brief: "progress, and what is slow", Hint: infoHint, Place: keymap.ByTabs,
			Run: keymap.Do(a.session.openModelInfo),
		},
		keymap.Binding{
			Keys: ":", Help: "List every model with its worst problem, and find one by name", Brief: "list the models",
			Hint: keymap.When(canSwitch, "models"), Place: keymap.ByTabs,
			Run: keymap.Start(a.findModel),
		},
	)
}

// escapeLeaves is true in a model that was entered from the list, once esc has nothing to clear.
func (a *app) escapeLeaves() bool {
	s := a.session
	return s.listedAs != "" && s.stack.browser.IsPlain() && !s.watcher.Batch.IsNews(s.watcher.Now)
}

func (a *app) leaveKey() []keymap.Binding {
	return keymap.Find.Of(keymap.Binding{
		Keys: "esc", Help: "With nothing to clear, go back to the list that the model was entered from",
		Hint: keymap.Always("all models"), Run: keymap.Start(func() tea.Cmd { return a.unlessMidway(a.leaveModel) }),
	})
}

func (a *app) helpKey() []keymap.Binding {
	pages := a.session.stack
	return keymap.General.Of(keymap.Binding{
		Keys: "?", Help: "Show this help", Hint: keymap.Always("help"),
		Run: keymap.Do(func() { pages.push(help.New(a.everyBinding(), pages.top().Bindings(), pages.pop)) }),
	})
}

func (a *app) backKey() []keymap.Binding {
	return keymap.General.Of(keymap.Binding{
		Keys: "esc q", Help: "Go back", Hint: keymap.Always("back"), Run: keymap.Do(a.session.stack.pop),
	})
}

// backKeys adds enter, for a page that has no use for it.
func (a *app) backKeys() []keymap.Binding {
	return append(a.backKey(), keymap.Binding{Keys: "enter", Run: keymap.Do(a.session.stack.pop)})
}

func (a *app) quitKey() []keymap.Binding {
	quit := func() tea.Cmd { return a.quit(nil) }
	return keymap.General.Of(keymap.Binding{
		Keys: "q", Help: "Quit", Brief: "quit", Hint: keymap.Always("quit"),
		Run: keymap.Start(func() tea.Cmd { return a.unlessMidway(quit) }),
	})
}

func (a *app) exitKeys() []keymap.Binding {
	interrupt := func() tea.Cmd { return a.quit(ErrInterrupted) }
	suspend := func() tea.Cmd { return tea.Suspend }
	return keymap.General.Of(
		keymap.Binding{Keys: "ctrl+c", Help: "Quit from anywhere", Run: keymap.Start(interrupt)},
		keymap.Binding{Keys: "ctrl+z", Help: "Suspend to the shell", Run: keymap.Start(suspend)},
	)
}
