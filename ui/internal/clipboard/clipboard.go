// Package clipboard copies commands and summaries through the terminal (OSC 52), so that it works over SSH.
package clipboard

import (
	tea "charm.land/bubbletea/v2"

	"jtop/internal/report"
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
	hasProblem := func() bool { return c.Model.ProblemOf(c.Selected()) != nil }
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

// Suggestion copies one of the suggested commands, counting from 0.
func (c Copier) Suggestion(index int) tea.Cmd {
	commands := c.Model.Advice(c.Selected()).Commands
	if index >= len(commands) {
		c.Say("There is no suggested command to copy here.")
		return nil
	}
	c.Say("To the clipboard, not run: " + commands[index].Line)
	return tea.SetClipboard(commands[index].Line)
}

// Commands copies the commands of a dialog.
func (c Copier) Commands(text string) tea.Cmd {
	c.Say("To the clipboard, not run: the juju command")
	return tea.SetClipboard(text)
}

func (c Copier) problem() tea.Cmd {
	p := c.Model.ProblemOf(c.Selected())
	if p == nil {
		c.Say("This row is in no problem. Press n for the next one.")
		return nil
	}
	c.Say("To the clipboard: the problem as Markdown")
	return tea.SetClipboard(report.ProblemMarkdown(c.Model.Engine, p))
}
