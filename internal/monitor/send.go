package monitor

import (
	"context"

	"jtop/internal/action"
	"jtop/internal/diagnose"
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
		if plan.Record.StopsBatch {
			m.outcomes.midway++
		}
	}
	v.setBatch(batch)
	if m.running.Err() != nil {
		for _, o := range batch.Outcomes {
			m.outcomes.replied(o, m.refusal(), v.Engine, v.Now)
		}
		return batch
	}
	m.spawn(func() { m.sendAll(batch.Outcomes) })
	return batch
}

// Dismiss sets View.Batch to nil. Its actions are still sent and followed.
func (v *View) Dismiss() { v.setBatch(nil) }

func (v *View) setBatch(batch *Batch) {
	v.Batch, v.monitor.outcomes.latest = batch, batch
}

func (m *Monitor) sendAll(queue []*Outcome) {
	var stopped error
	for _, o := range queue {
		if stopped != nil {
			m.reply(o, action.Result{}, stopped)
			continue
		}
		err := m.send(o)
		if err != nil && o.Plan.Record.StopsBatch {
			stopped = &action.Refusal{Reason: "the batch stopped at " + diagnose.Name(o.Plan.Subject)}
		}
	}
}

func (m *Monitor) send(o *Outcome) error {
	if err := m.refusal(); err != nil {
		m.reply(o, action.Result{}, err)
		return err
	}
	m.locked(func() {
		o.before = action.BaselineOf(m.engine, o.Plan.Subject)
		o.Seen = o.before.Entity
	})
	result, err := m.act(o.Plan.Action)
	m.reply(o, result, err)
	if err == nil && o.Plan.Record.StartsTask {
		m.spawn(func() { m.followTask(o, result.Output) })
	}
	return err
}

func (m *Monitor) reply(o *Outcome, result action.Result, err error) {
	m.announce(func() {
		o.Result = result
		m.outcomes.replied(o, err, m.engine, m.now())
	})
}

// announce changes an outcome under the lock, and tells the readers and the timeline.
func (m *Monitor) announce(change func()) {
	m.locked(func() {
		change()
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
