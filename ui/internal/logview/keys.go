package logview

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/field"
	"jtop/ui/internal/keymap"
)

// OpenBinding returns the key that opens the log of the selected entity.
func OpenBinding(m *facts.Model, selected func() facts.Subject, open func() tea.Cmd) []keymap.Binding {
	return keymap.Act.Of(keymap.Binding{
		Keys: "l", Help: "Read the log; a failed hook's opens at its traceback", Brief: "read the log or traceback",
		Hint: func() string { return openHint(m, selected()) }, Place: keymap.BySubject, Run: keymap.Start(open),
	})
}

func openHint(m *facts.Model, subject facts.Subject) string {
	e := m.Entity(subject.Key)
	switch {
	case subject.Place.File != "":
		return "log"
	case e == nil, m.Saved() && !m.Bundled:
		return ""
	case e.FailingHook() != "" && e.Kind != model.SAAS:
		return "traceback"
	case e.Kind.IsMachine(), slices.Contains([]model.Kind{model.Unit, model.Application, model.Pod}, e.Kind):
		return "log"
	}
	return ""
}

// Bindings returns the keys that work now.
func (p *Page) Bindings() []keymap.Binding {
	if p.typing != nil {
		return field.Bindings(p.typing, func() { p.typing = nil })
	}
	searching := func() bool { return p.search != "" }
	hasTraceback := func() bool { return p.exception != "" }
	return keymap.Log.Of(
		keymap.Binding{
			Keys: "f p space", Help: "Follow the log, or pause it",
			Hint: p.followHint, Run: keymap.Do(p.toggleFollow),
		},
		keymap.Binding{Keys: "/", Help: "Search the log", Hint: keymap.Always("search"), Run: keymap.Do(p.startSearch)},
		keymap.Binding{
			Keys: "n N", Help: "Go to the next or the previous match",
			Hint: keymap.When(searching, "next match"), Run: keymap.Step("n", p.stepMatch),
		},
		keymap.Binding{
			Keys: "v", Help: "Raise the lowest level shown, and round again",
			Hint: keymap.Always("level"), Run: keymap.Do(p.cycleLevel),
		},
		keymap.Binding{
			Keys: "w", Help: "Wrap long lines, or cut them",
			Hint: keymap.Always("wrap"), Run: keymap.Do(func() { p.wrap = !p.wrap }),
		},
		keymap.Binding{
			Keys: "t", Help: "Go to the last traceback",
			Hint: keymap.When(hasTraceback, "traceback"), Run: keymap.Do(p.showTraceback),
		},
	)
}

func (p *Page) followHint() string {
	switch {
	case p.ended != "", p.model.Bundled:
		return ""
	case p.following:
		return "pause"
	}
	return "follow"
}

func (p *Page) toggleFollow() { p.seeksTraceback, p.following = false, !p.following }

func (p *Page) cycleLevel() { p.level = (p.level + 1) % slices.Index(levels(), "CRITICAL") }

func (p *Page) showTraceback() {
	if p.exception != "" {
		p.top, p.following, p.level = p.traceback, false, 0
	}
}
