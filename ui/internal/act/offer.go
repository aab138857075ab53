package act

import (
	"jtop/internal/action"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/ui/internal/dialog"
)

// Offer is a verb that has no key of its own: a fix, or what a form was filled in for.
type Offer struct {
	Verb     model.Verb
	Subjects []model.Key
	Params   map[string]string
	// Applies, if set, is asked just before anything is sent.
	Applies func() bool
	// Sent, if set, is told of the first request once it is on its way.
	Sent func(*monitor.Outcome)
}

// Offer opens a prompt, whatever --yes says, or a notice of why there is nothing to ask.
func (a *Actor) Offer(o Offer) {
	proposal := action.ProposeVerb(a.Model.Engine, o.Verb, o.Subjects, o.Params)
	r := request{plans: proposal.Plans, applies: o.Applies, sent: o.Sent}
	if len(r.plans) > 0 {
		r.warning = proposal.Warning()
	}
	if !a.refused(proposal, r.warning) {
		a.ask(proposal, r)
	}
}

// Refuse says why nothing can be sent, and offers commands for the user to run.
func (a *Actor) Refuse(refusal *action.Refusal, commands []string) {
	a.refuseWith(refusal, "", commands)
}

// refuseWith also gives the prompt's warning, if any, which holds for whoever runs the commands.
func (a *Actor) refuseWith(refusal *action.Refusal, warning string, commands []string) {
	text := []dialog.Paragraph{dialog.Plain(refusal.Sentence())}
	if len(commands) > 0 {
		text = append(text, dialog.Paragraph{}, dialog.Plain("To do it yourself:"))
		if warning != "" {
			text = append(text, dialog.Plain(warning), dialog.Paragraph{})
		}
		text = append(text, dialog.Runs(a.Model.Name(), commands)...)
	}
	a.tell(nothingSent, text, commands)
}
