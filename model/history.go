package model

import "time"

// Field names one of an entity's statuses.
type Field string

// The fields, named as in jtop's JSON.
const (
	AgentField    Field = "agent"
	InstanceField Field = "instance"
	WorkloadField Field = "workload"
)

// Change is one entry of an entity's status history.
type Change struct {
	Field Field
	Status
}

// backdated returns the entity's timer as it would be had jtop watched the history, oldest first, happen.
// The start only ever moves back, and stays a minimum unless the history reaches the episode's beginning.
func backdated(e *Entity, history []Change) Timer {
	t := e.Timer
	if t.Start.IsZero() || !t.Lost.IsZero() {
		return t
	}
	past, exact, last := replay(e, history, t.Start)
	if past.Start.IsZero() {
		return t
	}
	t.Start, t.AtLeast = earliest(t.Start, past.Start), t.AtLeast && !exact
	if !e.Kind.IsMachine() && !t.Progress.After(last) {
		t.Progress = earliest(t.Progress, past.Progress)
	}
	return t
}

// replay runs a timer over the history. It gives up if the history has the entity Ready after knownBad.
func replay(e *Entity, history []Change, knownBad time.Time) (t Timer, exact bool, last time.Time) {
	state := beforeHistory(e)
	var prev *Entity
	seen := map[Field]bool{}
	for _, change := range history {
		if change.Since.IsZero() {
			continue
		}
		change.Since = e.Timer.OnClock(change.Since)
		state.apply(change)
		ready := state.Condition() == Ready
		if ready && change.Since.After(knownBad) {
			return Timer{}, false, last
		}
		// The start is exact if the history shows the entity being created, or Ready by its own entries and not by
		// beforeHistory's defaults. For a failed hook, which masks the workload status, the agent's entries are enough.
		seen[change.Field] = true
		workloadKnown := seen[WorkloadField] || e.Condition() == Failed
		seenReady := ready && seen[AgentField] && workloadKnown
		seenCreated := prev == nil && isBirth(change)
		exact = exact || seenReady || seenCreated
		next := state
		next.Timer = advance(prev, &next, change.Since, true)
		if !ready && t.Start.IsZero() {
			next.Timer.Start = change.Since
		}
		prev, t, last = &next, next.Timer, change.Since
	}
	return t, exact, last
}

// beforeHistory assumes the best of whatever the history has not mentioned yet, so that no age is overstated.
func beforeHistory(e *Entity) Entity {
	if e.Kind.IsMachine() {
		return Entity{Key: e.Key, Agent: Status{Value: "pending"}}
	}
	return Entity{Key: e.Key, Agent: Status{Value: "idle"}, Workload: Status{Value: "unknown"}}
}

func (e *Entity) apply(change Change) {
	switch change.Field {
	case AgentField:
		e.Agent = change.Status
	case InstanceField:
		e.Instance = change.Status
	case WorkloadField:
		e.Workload = change.Status
	}
}

func isBirth(change Change) bool {
	allocating := change.Field == AgentField && change.Value == "allocating"
	return allocating || change.Value == "pending" || change.Message == "waiting for machine"
}
