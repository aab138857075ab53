package act

import (
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/model"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

const nothingSent = "Nothing was sent"

func (a *Actor) ask(proposal action.Proposal, r request) {
	prompt := &dialog.Prompt{
		Title: proposal.Title(), Warning: proposal.Warning(), Model: a.Model.Name(), Style: paint.Accent,
		Commands: proposal.Commands(),
		Confirm:  func() tea.Cmd { return a.confirm(r) },
		Copy:     a.copier(proposal.Commands()),
		Cancel:   a.Screen.CloseDialog,
	}
	if proposal.Dangerous() {
		prompt.Style = paint.Blocked
	}
	if len(proposal.LeftOut) > 0 {
		prompt.LeftOut = append([]dialog.Paragraph{{}}, describeLeftOut(proposal.LeftOut, "Left out: ")...)
	}
	a.Screen.Ask(prompt)
}

// tell opens a notice, which offers the commands to copy if there are any.
func (a *Actor) tell(title string, text []dialog.Paragraph, commands []string) {
	notice := &dialog.Notice{Title: title, Style: paint.Stuck, Text: func() []dialog.Paragraph { return text }}
	if len(commands) > 0 {
		notice.Copy = a.copier(commands)
	}
	a.Screen.Tell(notice)
}

func (a *Actor) copier(commands []string) func() tea.Cmd {
	return func() tea.Cmd {
		a.Screen.CloseDialog()
		return a.Copy(strings.Join(commands, "\n"))
	}
}

// refuse says why plans are not carried out, and offers their commands unless they can no longer work.
func (a *Actor) refuse(err error, plans []action.Plan, warning string) {
	refusal, typed := errors.AsType[*action.Refusal](err)
	if !typed {
		refusal = &action.Refusal{Reason: model.Clean(err.Error())}
	}
	var commands []string
	if refusal.Subject.IsZero() {
		commands = action.Proposal{Plans: plans}.Commands()
	}
	a.refuseWith(refusal, warning, commands)
}

// refused reports whether nothing of a proposal can be sent, and then says why.
func (a *Actor) refused(proposal action.Proposal, warning string) bool {
	switch {
	case proposal.Off != nil:
		a.refuse(proposal.Off, proposal.Plans, warning)
	case len(proposal.Plans) == 0:
		a.tell(nothingSent, describeLeftOut(proposal.LeftOut, ""), nil)
	default:
		return false
	}
	return true
}

func describeLeftOut(groups []action.LeftOut, lead string) []dialog.Paragraph {
	var text []dialog.Paragraph
	for _, group := range groups {
		text = append(text, dialog.Paragraph{Lead: paint.Stuck.Of(lead), Text: paint.Plain.Of(group.Sentence())})
		if len(group.Likewise) > 0 {
			others := paint.Muted.Of("Likewise " + look.List(slices.Values(group.Likewise)) + ".")
			text = append(text, dialog.Paragraph{Lead: paint.Gap(len(lead)), Text: others})
		}
	}
	return text
}
