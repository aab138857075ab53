package ui

import (
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/paint"
)

// prompt asks before actions are sent.
type prompt struct {
	pager
	// actions are pinned when the prompt opens: nothing that happens behind it changes them.
	actions []model.Action
	// subject is the first row that they were asked for. A restart of a unit's agent targets its machine instead.
	subject model.Key
	title   string
	// leftOut says which targets get no action, and why.
	leftOut []paragraph
	// legible is set while the last frame showed the title, a whole command and the question. Only then does y count.
	legible bool
}

func (*prompt) mode() mode { return inPrompt }

func (p *prompt) copyable() string { return commandsOf(p.actions) }

func (p *prompt) style() paint.Style {
	verb := p.actions[0].Verb
	return either(verb == model.Retry || verb == model.Resolve, paint.Accent, paint.Blocked)
}

func question() paint.Line { return paint.Line{paint.Bold.Of("Go ahead? "), paint.Muted.Of("[y/N]")} }

// draw returns the prompt in a box, or nothing if that would cut its title, warning or first command.
func (p *prompt) draw(a *app, height int) []paint.Line {
	const borders, titleMargin = 2, 6
	width, answers := a.width-paint.BoxMargin, []paint.Line{nil, question()}
	room := height - borders - len(answers)
	warning := []paragraph{plain(warningFor(p.actions))}
	p.legible = a.painter.Width(paint.Plain.Of(p.title)) <= a.width-titleMargin &&
		len(a.wrapped(slices.Concat(warning, a.describeActions(p.actions[:1])), width)) <= room
	if !p.legible {
		return nil
	}
	shown, position := p.cut(a.wrapped(slices.Concat(warning, a.describeActions(p.actions), p.leftOut), width), room)
	answers[0] = paint.Line{paint.Muted.Of(strings.Replace(position, "j k", "arrows", 1))}
	return a.painter.Box(p.style(), p.title, slices.Concat(shown, answers), a.width)
}

// drawBare gives the prompt the whole of a screen that is too small for its box, with what matters most first.
func (p *prompt) drawBare(a *app) []paint.Line {
	var text []paragraph
	for _, action := range p.actions {
		text = append(text, paragraph{text: paint.Command.Of(action.Command())})
	}
	title, answer := a.wrapped([]paragraph{{text: (p.style() | paint.Bold).Of(p.title)}}, a.width), question()
	room := a.height - len(title) - 1
	if p.legible = len(a.wrapped(text[:1], a.width)) <= room && a.painter.Width(answer...) <= a.width; !p.legible {
		return padded(a.wrapped([]paragraph{plain("Too small to show what would be run. Enlarge the window, or press esc.")}, a.width), a.height)
	}
	shown, position := p.cut(a.wrapped(slices.Concat(text, []paragraph{plain(warningFor(p.actions))}, p.leftOut), a.width), room)
	if position != "" {
		answer = append(answer, paint.Muted.Of("  down: more"))
	}
	return slices.Concat(title, padded(shown, room), []paint.Line{answer})
}

func countOf(verb model.Verb, actions []model.Action) (n int) {
	for _, action := range actions {
		if action.Verb == verb {
			n++
		}
	}
	return n
}

func titleFor(actions []model.Action) string {
	first, machines := actions[0], countOf(model.Retry, actions)
	hooks := "the failed hooks of " + diagnose.Count(len(actions), "unit")
	if len(actions) == 1 {
		hooks = "the failed " + strings.TrimSpace(first.Hook+" hook of ") + " " + first.Target.ID
	}
	switch {
	case first.Verb == model.Restart:
		return "Restart every agent on " + diagnose.Name(first.Target)
	case first.Verb == model.Skip:
		return "Skip " + hooks
	case machines == 0:
		return "Rerun " + hooks
	case machines < len(actions):
		return "Retry " + diagnose.Count(machines, "machine") + " and rerun " + diagnose.Count(len(actions)-machines, "failed hook")
	}
	return "Retry provisioning of " + either(machines == 1, diagnose.Name(first.Target), diagnose.Count(machines, "machine"))
}

func warningFor(actions []model.Action) string {
	first, machines, many := actions[0], countOf(model.Retry, actions), len(actions) > 1
	switch {
	case first.Verb == model.Restart:
		return "This restarts every unit agent on " + diagnose.Name(first.Target) + " too, and interrupts any hook that they are running."
	case first.Verb == model.Skip:
		return "Juju will go on as if " + either(many, "each", "the") + " hook had succeeded. The work that it should have done stays undone."
	case machines == 0:
		return "Juju will run " + either(many, "each", "the") + " failed hook again."
	case machines < len(actions):
		return "Juju will ask the cloud for each machine again, and run each failed hook again."
	}
	return "Juju will ask the cloud for " + either(many, "each", "an") + " instance again."
}
