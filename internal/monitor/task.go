package monitor

import (
	"errors"
	"time"

	"jtop/internal/action"
	"jtop/internal/clock"
	"jtop/internal/inspect"
	"jtop/model"
)

// InspectableSource is a Source that can read what is not in a snapshot. It is optional.
type InspectableSource interface {
	Inspector() inspect.Reader
}

const (
	// A task is read often at first, since most are short, and then less and less.
	firstTaskPause, longestTaskPause = 250 * time.Millisecond, 5 * time.Second
	// mostTaskFailures is how many reads in a row may fail, on a live link, before a task is given up.
	mostTaskFailures = 8
)

// followTask reads the task that an action started until it ends. It keeps only its status and unit.
func (m *Monitor) followTask(o *Outcome, operation string) {
	tell := func(effect action.Effect) { m.announce(func() { m.outcomes.apply(o, effect, m.now()) }) }
	source, canRead := m.source.(InspectableSource)
	if !canRead {
		tell(action.TaskUnread(operation, true))
		return
	}
	failures := 0
	for pause := firstTaskPause; clock.Sleep(m.running, pause); pause = min(2*pause, longestTaskPause) {
		task, err := source.Inspector().Task(m.running, operation)
		effect := action.TaskEffect(o.Plan.Action, task)
		switch link := m.snapshot.Load().Meta.Link.State; {
		case m.running.Err() != nil:
			return
		case err == nil:
			failures = 0
		case link == model.Live:
			failures++
			effect = action.TaskUnread(operation, failures == mostTaskFailures || errors.Is(err, errors.ErrUnsupported))
		default:
			effect = action.TaskUnread(operation, link == model.Gone)
		}
		tell(effect)
		if effect.Done {
			return
		}
	}
}
