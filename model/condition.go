package model

import "cmp"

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
// Once the agent has started, an instance status that still says so is only stale.
func (e *Entity) ProvisioningFailed() bool {
	return e.Agent.Value != "started" && (e.Instance.Value == "provisioning error" || e.Instance.Value == "error")
}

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
	if e.Agent.Value == "started" {
		return Ready, status
	}
	return Working, status
}

func (e *Entity) readUnit() (Condition, Status) {
	agent, workload := e.Agent, e.Workload
	switch {
	case workload.Value == "error":
		// Juju 4.0 stamps a hook's failure on the agent and leaves the charm's older time on the workload.
		workload.Since = latest(workload.Since, agent.Since)
		return Failed, workload
	case agent.Value == "error" || agent.Value == "failed":
		return Failed, agent
	case agent.Value == "lost":
		return Lost, Status{agent.Value, cmp.Or(agent.Message, workload.Message), agent.Since}
	case workload.Value == "blocked":
		return Blocked, workload
	case workload.Value != "active" && workload.Value != "running" && workload.Value != "unknown":
		return Working, Status{cmp.Or(workload.Value, agent.Value), cmp.Or(workload.Message, agent.Message), workload.Since}
	case agent.Value != "idle" && agent.Value != "running":
		return Working, Status{cmp.Or(agent.Value, workload.Value), cmp.Or(agent.Message, workload.Message), agent.Since}
	}
	return Ready, workload
}

func workloadCondition(kind Kind, value string) Condition {
	switch value {
	case "active", "running", "unknown", "unset", "available", "attached", "detached", "ready", "completed", "bound", "":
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
