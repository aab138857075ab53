// Package clipboard copies commands and summaries through the terminal (OSC 52), so that it works over SSH.
package clipboard

import (
	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
)

// Copier copies what is known of the selected row. The terminal never says whether it took the text.
type Copier struct {
	Model    *facts.Model
	Selected func() facts.Subject
	Say      func(text string)
}

// Bindings returns the keys that copy.
func (c Copier) Bindings() []keymap.Binding {
	hasCommand := func() bool { return len(c.Model.Advice(c.Selected()).Commands) > 0 }
	hasProblem := func() bool {
		finding := c.Model.FindingOf(c.Selected())
		return c.Model.ProblemOf(c.Selected()) != nil || finding != nil && finding.Kind == facts.Lasting
	}
	return keymap.Act.Of(
		keymap.Binding{
			Keys: "y", Help: "Copy the suggested command", Brief: "copy the suggested command",
			Hint: keymap.When(hasCommand, "copy command"), Place: keymap.BySubject,
			Run: keymap.Start(func() tea.Cmd { return c.Suggestion(0) }),
		},
		keymap.Binding{
			Keys: "Y", Help: "Copy the problem as Markdown, for a ticket", Brief: "copy the problem as Markdown",
			Hint: keymap.When(hasProblem, "copy summary"), Place: keymap.BySubject, Run: keymap.Start(c.problem),
		},
	)
}

// HandOverBinding returns the key that copies the whole model. It is in no section yet.
func (c Copier) HandOverBinding() keymap.Binding {
	return keymap.Binding{
		Keys: "H", Help: "Copy a hand-over as Markdown: open problems, and what broke, was done and recovered",
		Hint: keymap.Always("hand-over"), Run: keymap.Start(c.handOver),
	}
}

// Suggestion copies one of the suggested commands, counting from 0.
func (c Copier) Suggestion(index int) tea.Cmd {
	return Suggested(c.Model.Advice(c.Selected()), index, c.Say)
}

// Suggested copies one of an advice's commands, counting from 0, and says so.
func Suggested(advice catalog.Advice, index int, say func(string)) tea.Cmd {
	if index >= len(advice.Commands) {
		say("There is no suggested command to copy here.")
		return nil
	}
	line := advice.Commands[index].Line
	say("To the clipboard, not run: " + line)
	return tea.SetClipboard(line)
}

// Commands copies the commands of a dialog.
func (c Copier) Commands(text string) tea.Cmd {
	c.Say("To the clipboard, not run: the juju command")
	return tea.SetClipboard(text)
}

func (c Copier) problem() tea.Cmd {
	p := c.Model.ProblemOf(c.Selected())
	var text string
	switch finding, joined := c.Model.FindingOf(c.Selected()), c.Model.Logged.Joined(p); {
	case joined != nil:
		text = report.DescriptionMarkdown(c.Model.Engine, *joined, p.First().Kind)
	case p != nil:
		text = report.ProblemMarkdown(c.Model.Engine, p)
	case finding != nil && finding.Kind == facts.Lasting:
		text = report.DescriptionMarkdown(c.Model.Engine, finding.Description, model.Unit)
	case finding != nil:
		c.Say("This is no open problem. H copies the whole model.")
		return nil
	default:
		c.Say("This row is in no problem. Press n for the next one.")
		return nil
	}
	c.Say("To the clipboard: the problem as Markdown")
	return tea.SetClipboard(text)
}

func (c Copier) handOver() tea.Cmd {
	m := c.Model
	if m.Empty() && len(m.Logged.Findings) == 0 {
		c.Say("Nothing is known of the model yet.")
		return nil
	}
	h := report.HandOver{Engine: m.Engine, Progress: m.Progress, Now: m.Clock(), Joined: m.Logged.Joined}
	for _, f := range m.Logged.Findings {
		switch f.Kind {
		case facts.Lasting:
			h.Logged = append(h.Logged, f.Description)
		case facts.Passed:
			h.Passed = append(h.Passed, f.Description)
		}
	}
	text, whole := h.Markdown()
	if whole {
		c.Say("To the clipboard: a hand-over of the whole model, as Markdown")
	} else {
		c.Say("To the clipboard: a hand-over as Markdown, cut to fit; it says what is left out")
	}
	return tea.SetClipboard(text)
}
