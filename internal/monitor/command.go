package monitor

import (
	"os/exec"

	"jtop/internal/action"
	"jtop/model"
)

// Command prepares a plan whose record NeedsTerminal. The caller runs it, keeps the end of its stderr, and then calls
// View.CommandEnded. The error is an *action.Refusal, or the source's. It may block, so call it outside a Read.
func (m *Monitor) Command(plan action.Plan) (*exec.Cmd, error) {
	if err := m.refusal(); err != nil {
		return nil, err
	}
	snap := m.snapshot.Load()
	// The source's gate knows only the target. The chosen agent may have come back while another there is still lost.
	if _, err := action.New(snap, plan.Verb, plan.Subject, plan.Params); err != nil {
		return nil, err
	}
	m.locked(func() { m.outcomes.beforeCommand = snap.Get(plan.Subject) })
	return m.source.Command(plan.Action)
}

// CommandEnded takes the error of running a Command, and its stderr. If the verb has an effect to follow, as a restart
// has and a shell has not, the timeline gets a note, and after a success View.Batch follows that effect.
// After a failure it returns advice on the cause, if that is known, for the screen to show below the stderr.
func (v *View) CommandEnded(plan action.Plan, err error, stderr string) action.Advice {
	m, snap := v.monitor, v.Engine.Snapshot()
	defer signal(m.notesAdded)
	if err != nil {
		if plan.Record.HasEffect() {
			m.outcomes.note(plan.Target, plan.Record.Event+" failed: "+model.Clean(err.Error()))
		}
		return plan.Advise(&snap.Meta, stderr)
	}
	if plan.Record.HasEffect() {
		m.outcomes.note(plan.Target, plan.Record.Event+" requested")
		o := &Outcome{Plan: plan, Seen: m.outcomes.beforeCommand}
		m.outcomes.replied(o, nil, v.Engine, v.Now)
		v.setBatch(&Batch{Outcomes: []*Outcome{o}})
	}
	return action.Advice{}
}
