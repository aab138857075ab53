package progress

import (
	"cmp"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Phase is how far a unit has come.
type Phase int

// The phases, in the order in which they are listed.
const (
	NeedsMachine Phase = iota
	InstallsAgent
	RunsHooks
	Waits
	Dying
	Blocked
	Failed
	Ready
	phaseCount
)

// String follows a number or a length of time, as in "3 running hooks".
func (p Phase) String() string {
	return [...]string{
		"waiting for a machine", "installing the agent", "running hooks", "waiting", "being removed",
		"blocked", "failed", "ready",
	}[p]
}

func phaseOf(unit *model.Entity, health diagnose.Health) Phase {
	switch {
	case health == diagnose.OK:
		return Ready
	case health == diagnose.Failed:
		return Failed
	case health == diagnose.Blocked:
		return Blocked
	case unit.Dying:
		return Dying
	case unit.Agent.Value == "executing":
		return RunsHooks
	}
	switch unit.Workload.Message { // Juju's own words, until the charm has run
	case "waiting for machine":
		return NeedsMachine
	case "installing agent", "agent initialising", "agent initializing":
		return InstallsAgent
	}
	return Waits
}

// isRoutine is true of a unit that would be ready but for an update-status hook or an action.
func isRoutine(unit *model.Entity, health diagnose.Health) bool {
	if health != diagnose.Progress || unit.Dying || unit.Agent.Value != "executing" {
		return false
	}
	task := unit.Agent.Message
	if !strings.Contains(task, "update-status") && !strings.HasPrefix(task, "running action") {
		return false
	}
	atRest := model.Entity{Key: unit.Key, Agent: model.Status{Value: "idle"}, Workload: unit.Workload}
	if atRest.Condition() == model.Ready {
		return true
	}
	// Some charms say "maintenance" for as long as the hook runs.
	timer := unit.Timer
	return !timer.AtLeast && !timer.Start.Before(timer.OnClock(unit.Agent.Since))
}

// waitsFor says what keeps a unit from being ready.
func waitsFor(en *diagnose.Engine, key model.Key, phase Phase) string {
	unit := en.Snapshot().Get(key)
	if phase == NeedsMachine {
		if host := unstartedHost(en.Snapshot(), unit); !host.IsZero() {
			return "waiting for " + diagnose.Name(host) + ", " + stateOf(en, host)
		}
	}
	state := cmp.Or(diagnose.HookFailure(unit), stateOf(en, key))
	if note := en.Note(key); note != "" {
		return note + " · " + state
	}
	return state
}

// unstartedHost is a unit's machine or, for a container, the outermost host that has yet to start.
func unstartedHost(snap *model.Snapshot, unit *model.Entity) (host model.Key) {
	for key := diagnose.MachineOf(snap, unit); !key.IsZero(); key = key.Host() {
		if machine := snap.Get(key); machine != nil && machine.Agent.Value != "started" {
			host = key
		}
	}
	return host
}

func stateOf(en *diagnose.Engine, key model.Key) string {
	state := en.State(key)
	return strings.TrimSuffix(state.Word+": "+state.Message, ": ")
}
