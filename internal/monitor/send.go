package monitor

import (
	"context"

	"jtop/internal/action"
	"jtop/model"
)

// ResultSource is a Source that also hands back what the controller answered. It is optional.
type ResultSource interface {
	// ActWithResult is Act, with the answer.
	ActWithResult(ctx context.Context, a model.Action) (output string, err error)
}

// Send queues plans that need no terminal, and returns at once with their batch, which becomes View.Batch.
// They are sent one at a time, to spare the controller, and each only once. While actions are off, each is Rejected
// with an *action.Refusal. The source notes each in its timeline, and the monitor then notes its effect.
func (v *View) Send(plans []action.Plan) *Batch {
	m := v.monitor
	batch := &Batch{Outcomes: make([]*Outcome, len(plans))}
	for i, plan := range plans {
		batch.Outcomes[i] = &Outcome{Plan: plan, At: v.Now}
	}
	v.setBatch(batch)
	if m.running.Err() != nil {
		for _, o := range batch.Outcomes {
			m.outcomes.replied(o, m.refusal(), v.Engine.Snapshot(), v.Now)
		}
		return batch
	}
	m.spawn(func() {
		for _, o := range batch.Outcomes {
			m.send(o)
		}
	})
	return batch
}

// Dismiss sets View.Batch to nil. Its actions are still sent and followed.
func (v *View) Dismiss() { v.setBatch(nil) }

func (v *View) setBatch(batch *Batch) {
	v.Batch, v.monitor.outcomes.latest = batch, batch
}

func (m *Monitor) send(o *Outcome) {
	var result action.Result
	err := m.refusal()
	if err == nil {
		m.locked(func() { o.Seen = m.engine.Snapshot().Get(o.Plan.Subject) })
		result, err = m.act(o.Plan.Action)
	}
	m.locked(func() {
		o.Result = result
		m.outcomes.replied(o, err, m.engine.Snapshot(), m.now())
		m.wakeReaders(nil)
	})
	signal(m.notesAdded)
}

// refusal says why nothing may be sent now, or is nil. The link may have gone while a prompt was open.
func (m *Monitor) refusal() error {
	if m.running.Err() != nil {
		return &action.Refusal{Reason: "the model is no longer being watched"}
	}
	if off := action.Off(&m.snapshot.Load().Meta); off != nil {
		return off
	}
	return nil
}

func (m *Monitor) act(a model.Action) (action.Result, error) {
	if source, answers := m.source.(ResultSource); answers {
		output, err := source.ActWithResult(m.running, a)
		return action.Result{Output: output}, err
	}
	return action.Result{}, m.source.Act(m.running, a)
}
