package model

import (
	"cmp"
	"slices"
	"strings"

	"jtop/internal/clock"
)

// Condition is what an entity's statuses say at one instant, before time and signatures are considered.
type Condition int

// The conditions. A status value that jtop does not know counts as Working, never as Ready.
const (
	Ready Condition = iota
	Working
	Blocked
	Lost
	Failed
)

// Condition classifies the entity's present statuses.
func (e *Entity) Condition() Condition {
	condition, _ := e.read()
	return condition
}

// State is the one status that best describes the entity: the one behind its condition.
func (e *Entity) State() Status {
	_, status := e.read()
	return status
}

func (e *Entity) read() (Condition, Status) {
	condition, status := workloadCondition(e.Kind, e.Workload.Value), e.Workload
	switch {
	case e.Kind.IsMachine():
		condition, status = e.readMachine()
	case e.Kind == Unit:
		condition, status = e.readUnit()
	}
	if e.Dying && condition == Ready {
		return Working, Status{Value: "dying", Message: status.Message}
	}
	return condition, status
}

// ProvisioningFailed reports whether Juju has given up on starting a machine or container.
// Once the agent has started, provisioning is over, whatever the instance's status says.
func (e *Entity) ProvisioningFailed() bool {
	return e.Agent.Value != "started" && isInstanceError(e.Instance.Value)
}

func isInstanceError(value string) bool { return value == "provisioning error" || value == "error" }

func (e *Entity) readMachine() (Condition, Status) {
	switch {
	case e.ProvisioningFailed(): // first, because FullStatus also calls such a machine "down"
		return Failed, e.Instance
	case e.Agent.Value == "error":
		return Failed, Status{e.Agent.Value, cmp.Or(e.Agent.Message, e.Instance.Message), e.Agent.Since}
	case e.Agent.Value == "down":
		return Lost, e.Agent
	case e.Modification.Value == "error":
		return Failed, e.Modification
	}
	status := Status{e.Agent.Value, cmp.Or(e.Instance.Message, e.Agent.Message), e.Agent.Since}
	if e.Agent.Value != "started" {
		return Working, status
	}
	if failure, failed := instanceFailure(e.Instance); failed && !e.Dying {
		return Failed, failure
	}
	return Ready, status
}

// instanceFailure reports whether the instance of a started machine is off or has failed, and in which status.
func instanceFailure(instance Status) (Status, bool) {
	// Juju 4.0 can keep a status from while it was provisioning.
	retrying := strings.HasPrefix(instance.Message, "failed to start ") && strings.Contains(instance.Message, "retrying")
	switch {
	case retrying || instance.Message == "starting":
		return Status{}, false
	case isInstanceError(instance.Value) || meansOff(instance.Value):
		return instance, true
	case meansOff(instance.Message): // most providers leave the value empty, and a table has none
		instance.Value = "stopped"
		return instance, true
	}
	return Status{}, false
}

// meansOff knows the clouds' own words for an instance that is not running.
func meansOff(state string) bool {
	words := [...]string{
		"stopped", "stopping", "terminated", "shutting-down", // EC2, GCE and LXD
		"frozen", "freezing", // LXD
		"shutoff", "suspended", "paused", "deleted", // OpenStack
		"poweredOff", // vSphere
	}
	return slices.ContainsFunc(words[:], func(word string) bool { return strings.EqualFold(word, state) })
}

func (e *Entity) readUnit() (Condition, Status) {
	agent, workload := e.Agent, e.Workload
	switch {
	case workload.Value == "error":
		// Juju 4.0 stamps a hook's failure on the agent and leaves the charm's older time on the workload.
		workload.Since = clock.Later(workload.Since, agent.Since)
		return Failed, workload
	case agent.Value == "error" || agent.Value == "failed":
		return Failed, agent
	case agent.Value == "lost":
		return Lost, agent.completedBy(workload)
	case workload.Value == "blocked":
		return Blocked, workload
	case workload.Value != "active" && workload.Value != "running" && workload.Value != "unknown":
		return Working, workload.completedBy(agent)
	case agent.Value != "idle" && agent.Value != "running":
		return Working, agent.completedBy(workload)
	}
	return Ready, workload
}

// completedBy fills an empty value or message from another status.
func (s Status) completedBy(other Status) Status {
	return Status{cmp.Or(s.Value, other.Value), cmp.Or(s.Message, other.Message), s.Since}
}

func workloadCondition(kind Kind, value string) Condition {
	switch value {
	case "", "active", "running", "unknown", "unset", "available", "attached", "detached",
		"ready", "completed", "bound":
		return Ready
	case "blocked", "unschedulable":
		return Blocked
	case "error", "suspended", "missing", "lost":
		return Failed
	case "terminated":
		if kind == SAAS { // the offer is gone
			return Failed
		}
	}
	return Working
}
