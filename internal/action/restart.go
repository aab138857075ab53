package action

import (
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

func restart() Record {
	return Record{
		Verb:  model.Restart,
		Noun:  "restart",
		Event: "restart of the agent",
		Key: Key{
			Name:  "A",
			Help:  "Restart a lost agent, and with it every unit agent on its machine",
			Brief: "restart a lost agent",
		},
		Hint:    "restart agent",
		Confirm: Always,
		plan:    planRestart,
		subject: lostAgentOn,
		prompt: func(actions []model.Action) wording {
			machine := diagnose.Name(actions[0].Target)
			return wording{
				title: "Restart every agent on " + machine,
				warning: "This restarts every unit agent on " + machine + " too, " +
					"and interrupts any hook that they are running.",
			}
		},
		effect: recoveryOrRenewal,
		advise: adviseOnSSH,
	}
}

// planRestart targets the machine of a lost agent, since unit agents run inside the machine's.
func planRestart(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
	if !isLost(e) {
		return refuse("the agent of %s is not lost", diagnose.Name(e.Key))
	}
	action.Target = diagnose.MachineOf(snap, e)
	if action.Target.IsZero() {
		return refuse("%s is not on a machine, so it has no agent service to restart: look at its pod", e.ID)
	}
	service := catalog.Scope{JujuVersion: snap.Meta.Version}.AgentService(action.Target.ID)
	action.Args = jujuArgs(&snap.Meta, "ssh", action.Target.ID, "sudo", "systemctl", "restart", service)
	return nil
}

func isLost(e *model.Entity) bool {
	return e.Condition() == model.Lost || e.Agent.Value == "lost"
}

// lostAgentOn finds an agent that a restart on a machine would be for: the machine's own or a unit's.
// If none is lost it returns the machine, which planRestart then refuses.
func lostAgentOn(snap *model.Snapshot, machine model.Key) model.Key {
	for e := range snap.All() {
		if isLost(e) && diagnose.MachineOf(snap, e) == machine {
			return e.Key
		}
	}
	return machine
}
