package act

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/model"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/shell"
	"jtop/ui/internal/task"
)

// perform hands a request to the monitor. The link may have gone while its prompt was open.
func (a *Actor) perform(r request) tea.Cmd {
	if r.marked {
		a.Marks.Clear()
	}
	if off := action.Off(a.Model.Meta()); off != nil {
		a.refuse(off, r.plans, r.warning)
		return nil
	}
	if r.applies != nil && !r.applies() {
		const changed = "The model has changed since this fix was offered, and no longer calls for it. Look again."
		a.tell(nothingSent, []dialog.Paragraph{dialog.Plain(changed)}, nil)
		return nil
	}
	if r.plans[0].Record.NeedsTerminal() {
		return a.runInTerminal(r.plans[0])
	}
	batch := a.Monitor.Send(r.plans)
	for _, plan := range r.plans {
		a.Marks.NoteActedOn(plan.Subject)
	}
	a.Screen.ActionSent()
	if r.sent != nil {
		r.sent(batch.Outcomes[0])
	}
	if steps := (action.Proposal{Plans: r.plans}).Commands(); len(steps) > 1 {
		a.Screen.Tell(results(action.Title(r.plans), batch))
	}
	return nil
}

func (a *Actor) runInTerminal(plan action.Plan) tea.Cmd {
	return task.Run(a.ctx, func() task.Then {
		cmd, err := a.Monitor.Command(plan)
		return func() tea.Cmd {
			if err != nil {
				a.refuse(err, []action.Plan{plan}, "")
				return nil
			}
			return func() tea.Msg { return shell.Request{Cmd: cmd, Done: a.whenEnded(plan)} }
		}
	})
}

func (a *Actor) whenEnded(plan action.Plan) func(err error, stderr string) tea.Msg {
	return func(err error, stderr string) tea.Msg {
		return task.Result(a.ctx, func() tea.Cmd {
			advice := a.Monitor.CommandEnded(plan, err, stderr)
			switch {
			case err != nil:
				a.showFailure(plan, err, stderr, advice)
			case plan.Record.HasEffect():
				a.Marks.NoteActedOn(plan.Subject)
			}
			return nil
		})
	}
}

// showFailure puts advice first, where a long stderr cannot push it out of sight. Its command is then the one to copy.
func (a *Actor) showFailure(plan action.Plan, err error, stderr string, advice action.Advice) {
	var text []dialog.Paragraph
	toCopy := plan.Command()
	if advice.Reason != "" {
		text = []dialog.Paragraph{dialog.Plain(advice.Reason), dialog.Command(advice.Command), {}}
		toCopy = advice.Command
	}
	text = append(text, dialog.Command(plan.Command()))
	for line := range strings.Lines(stderr) {
		text = append(text, dialog.Plain(model.Clean(line)))
	}
	a.tell("juju ended with "+model.Clean(err.Error()), text, []string{toCopy})
}
