package ui

import (
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"jtop/internal/report"
)

// copyText goes through the terminal (OSC 52), so it works over SSH. The terminal never says whether it took the text.
func (a *app) copyText(text, saying string) tea.Cmd {
	a.say(saying)
	return request(sequenceMsg(ansi.SetSystemClipboard(text)))
}

func (a *app) copyCommand(index int) tea.Cmd {
	advice := a.advice(a.selected().key)
	if index >= len(advice.Commands) {
		a.say("There is no suggested command to copy here.")
		return nil
	}
	line := advice.Commands[index].Line
	return a.copyText(line, "To the clipboard, not run: "+line)
}

func (a *app) copyProblem() tea.Cmd {
	p := a.selectedProblem()
	if p == nil {
		a.say("This row is in no problem. Press n for the next one.")
		return nil
	}
	return a.copyText(report.ProblemMarkdown(a.engine, p), "To the clipboard: the problem as Markdown")
}

func (a *app) copyFromDialog() tea.Cmd {
	commands := a.top().(dialog).copyable()
	a.closeOverlay()
	return a.copyText(commands, "To the clipboard, not run: the juju command")
}
