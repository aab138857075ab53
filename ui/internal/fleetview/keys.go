package fleetview

import (
	tea "charm.land/bubbletea/v2"

	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/ui/internal/clipboard"
	"jtop/ui/internal/keymap"
)

// Bindings returns the keys that work now.
func (p *Page) Bindings() []keymap.Binding {
	if p.typing != nil {
		return append(p.openBinding(), p.typingBindings()...)
	}
	return append(p.openBinding(), p.listBindings()...)
}

// AllBindings returns every key, for the help.
func (p *Page) AllBindings() []keymap.Binding {
	return append(append(p.openBinding(), p.listBindings()...), p.typingBindings()...)
}

func (p *Page) openBinding() []keymap.Binding {
	return keymap.Models.Of(keymap.Binding{
		Keys: "enter", Help: "Go into the model, after a login if its controller needs one",
		Hint: p.openHint, Run: keymap.Start(p.open),
	})
}

func (p *Page) listBindings() []keymap.Binding {
	hasSeveral := func() bool { return len(p.selected().problems()) > 1 }
	hasCommand := func() bool { return len(p.advice().Commands) > 0 }
	hasOffer := func() bool { return p.offer() != nil }
	return keymap.Models.Of(
		keymap.Binding{
			Keys: "/ :", Help: "Search: fuzzy on models' names, exact on their problems",
			Hint: keymap.Always("find"), Run: keymap.Do(p.StartSearch),
		},
		keymap.Binding{
			Keys: "u", Help: "Go from a broken SAAS to the problem in the offering model",
			Hint: keymap.When(hasOffer, "offering model"), Place: keymap.BySubject, Run: keymap.Do(p.goToOffer),
		},
		keymap.Binding{
			Keys: "y", Help: "Copy the suggested command",
			Hint: keymap.When(hasCommand, "copy command"), Place: keymap.BySubject, Run: keymap.Start(p.copyCommand),
		},
		keymap.Binding{
			Keys: "n N", Help: "Explain the model's next or previous problem",
			Hint: keymap.When(hasSeveral, "next problem"), Place: keymap.BySubject, Run: keymap.Step("n", p.stepProblem),
		},
		keymap.Binding{
			Keys: "o", Help: "List the models of a controller that cannot be read, or fold them",
			Hint: p.foldHint, Place: keymap.BySubject, Run: keymap.Do(p.toggleFold),
		},
		keymap.Binding{
			Keys: "esc", Help: "Clear the search, or go back to the model", Hint: p.escapeHint, Run: keymap.Do(p.escape),
		},
		keymap.Binding{Keys: "Y H", Run: keymap.Do(p.sayWhereToCopy)},
	)
}

func (p *Page) typingBindings() []keymap.Binding {
	return keymap.Models.Of(
		keymap.Binding{
			Keys: "tab", Help: "Stop typing and keep the search, so that letters are keys again",
			Hint: keymap.Always("stop typing"), Run: keymap.Do(func() { p.typing = nil }),
		},
		keymap.Binding{Keys: "esc", Hint: p.escapeHint, Run: keymap.Do(p.escape)},
	)
}

func (r row) needsLogin() bool { return r.outage != nil && r.outage.Kind == fleet.NeedsLogin }

func (p *Page) openHint() string {
	switch r := p.selected(); {
	case r.needsLogin():
		return "log in"
	case r.model != nil && !r.model.Unknown:
		return "open"
	}
	return ""
}

func (p *Page) open() tea.Cmd {
	r := p.selected()
	p.failure, p.placed = "", true
	var enter func() tea.Cmd
	if r.model != nil && !r.model.Unknown {
		var at model.Key
		if problem, i := p.problem(); i > 0 { // a model opens on its worst by itself
			at = problem.First
		}
		enter = func() tea.Cmd { return p.config.Open(r.name, at) }
	}
	switch {
	case r.needsLogin():
		return p.config.LogIn(r.outage.Controller, enter)
	case enter != nil:
		return enter()
	case r.isGroup():
		p.toggleFold()
	case r.model != nil:
		p.config.Say("This controller's models are not known.")
	case p.search != "":
		return p.config.Open(p.search, model.Key{})
	}
	return nil
}

func (p *Page) escapeHint() string {
	switch {
	case p.search != "":
		return "clear"
	case p.config.Covers():
		return "back"
	case p.typing != nil:
		return "cancel"
	}
	return ""
}

func (p *Page) escape() {
	p.typing = nil
	if p.search != "" {
		p.setSearch("")
	} else if p.config.Covers() {
		p.config.Back()
	}
}

func (p *Page) stepProblem(step int) {
	if problem, i := p.problem(); problem != nil {
		problems := p.selected().problems()
		p.problemID, p.placed = problems[(i+step+len(problems))%len(problems)].ID, true
	}
}

func (p *Page) copyCommand() tea.Cmd { return clipboard.Suggested(p.advice(), 0, p.config.Say) }

func (p *Page) sayWhereToCopy() {
	p.config.Say("Press enter first: Y and H copy from inside a model.")
}

func (p *Page) foldHint() string {
	switch r := p.selected(); {
	case !r.isGroup() && !r.nested:
		return ""
	case p.unfolded[r.controller()]:
		return "fold"
	}
	return "list its models"
}

func (p *Page) toggleFold() {
	if r := p.selected(); r.isGroup() || r.nested {
		p.unfolded[r.controller()], p.placed = !p.unfolded[r.controller()], true
		p.refresh()
	}
}
