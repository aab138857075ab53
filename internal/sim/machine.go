package sim

import (
	"fmt"
	"strings"
)

const notCommunicating = "agent is not communicating with the server"

type machine struct {
	record
	id              string
	host            *machine
	containers      map[string]*machine
	units           map[string]*unit // principals only
	agent, instance statusRecord
	added           Status // serves as the modification status

	instanceID, hostname, address, mac string // empty until provisioned

	booted bool // the agent has called in at some time
	lost   bool
	keep   bool // the instance is to outlive the machine
}

// AddMachine adds a pending machine ("3") or container ("3/lxd/0", whose host must exist).
func (m *Model) AddMachine(id string) {
	defer m.lock()()
	m.addMachine(id)
}

func (m *Model) addMachine(id string) *machine {
	mc := &machine{
		id:         id,
		containers: map[string]*machine{},
		units:      map[string]*unit{},
		added:      Status{"idle", "", m.now()},
	}
	if parts := strings.Split(id, "/"); len(parts) > 2 {
		mc.host = find(m.machines, strings.Join(parts[:len(parts)-2], "/"))
		mc.host.containers[id] = mc
	}
	insert(m.machines, id, mc)
	m.set(mc, &mc.agent, "pending", "")
	m.set(mc, &mc.instance, "pending", "")
	m.numbers.use(id)
	return mc
}

// SetInstance sets the instance status of a machine. "running" gives it an instance id and an address.
func (m *Model) SetInstance(id, value, message string) {
	defer m.lock()()
	m.setInstance(find(m.machines, id), value, message)
}

func (m *Model) setInstance(mc *machine, value, message string) {
	if value == "running" && mc.instanceID == "" {
		mc.address = m.nextAddress()
		mc.mac = fmt.Sprintf("00:16:3e:%02x:%02x:%02x", byte(m.serial>>16), byte(m.serial>>8), byte(m.serial))
		mc.instanceID = fmt.Sprintf("%06x", (0x4f2a1+m.serial*7919)%(1<<24)) // looks random, and repeats from run to run
		mc.hostname = "node-" + mc.id
		if mc.host != nil {
			mc.instanceID = "juju-" + m.UUID()[max(len(m.UUID())-6, 0):] + "-" + strings.ReplaceAll(mc.id, "/", "-")
			mc.hostname = mc.instanceID
		}
	}
	m.set(mc, &mc.instance, value, message)
}

// StartMachine makes the instance run and the agent start.
func (m *Model) StartMachine(id string) {
	defer m.lock()()
	mc := find(m.machines, id)
	message := "Deployed"
	if mc.host != nil {
		message = "Container started"
	}
	m.setInstance(mc, "running", message)
	mc.booted = true
	m.set(mc, &mc.agent, "started", "")
}

// FailProvisioning gives up on a machine. Deltas show its agent in error; FullStatus before 4.0 shows it down.
func (m *Model) FailProvisioning(id, cause string) {
	defer m.lock()()
	mc := find(m.machines, id)
	mc.booted, mc.instanceID, mc.hostname, mc.address = false, "", "", ""
	at := m.At(m.now())
	at.set(mc, &mc.agent, "error", cause)
	at.set(mc, &mc.instance, "provisioning error", cause)
}

// RestartProvisioning is the provisioner taking up a failed machine again.
func (m *Model) RestartProvisioning(id string) {
	defer m.lock()()
	mc := find(m.machines, id)
	m.set(mc, &mc.agent, "pending", "")
	m.set(mc, &mc.instance, "allocating", "starting")
}

// SetAgent sets the stored status of a machine's or a unit's agent. Juju never stores "lost" or
// "down": use Disconnect for those.
func (m *Model) SetAgent(id, value, message string) {
	defer m.lock()()
	if mc := m.machines[id]; mc != nil {
		mc.booted = mc.booted || value == "started"
		m.set(mc, &mc.agent, value, message)
		return
	}
	m.setUnitAgent(find(m.units, id), m.newStatus(value, message))
}

// Disconnect cuts off a unit's agent, or a machine's along with the unit agents that run inside it.
// Containers have agents of their own. No delta is sent.
func (m *Model) Disconnect(id string) { m.setLost(id, true) }

// Reconnect undoes Disconnect.
func (m *Model) Reconnect(id string) {
	m.setLost(id, false)
	m.wakeAgents()
}

func (m *Model) setLost(id string, lost bool) {
	defer m.lock()()
	mc := m.machines[id]
	if mc == nil {
		find(m.units, id).lost = lost
		return
	}
	mc.lost = lost
	for _, u := range mc.units {
		u.lost = lost
		for _, sub := range u.subordinates {
			sub.lost = lost
		}
	}
}

// shownAgent is the agent's status in FullStatus.
func (mc *machine) shownAgent(v Version) statusEntry {
	stored := mc.agent.Value
	connected := mc.booted && !mc.lost
	exempt := stored == "pending" || stored == "stopped"
	// Whether 4.0 shows a failed provisioning as "error" or "down" is unconfirmed. Showing "error"
	// there has clients tested on both.
	keepsError := v == Juju40 && !mc.booted
	if connected || exempt || keepsError {
		return mc.agent.statusEntry
	}
	return mc.agent.masked("down", notCommunicating)
}
