package sim

import (
	"slices"
	"strconv"
	"strings"
)

type unit struct {
	record
	name         string
	application  *application
	machine      *machine // a subordinate has its principal's
	principal    *unit
	subordinates map[string]*unit
	storage      []string
	podAddress   string

	agent, workload statusRecord // a hook failure is stored on the agent
	pod             statusEntry
	lost            bool
	resolved        bool // the agent has yet to act on a resolve
}

// AddUnit adds a unit that waits for its machine, and its application if need be. The machine is ""
// for a unit that is not placed, as on Kubernetes.
func (m *Model) AddUnit(name, machine string) {
	defer m.lock()()
	u := m.newUnit(name, false)
	if machine != "" {
		u.machine = find(m.machines, machine)
		u.machine.units[name] = u
	}
}

// AddSubordinate adds a unit beside a principal unit, and its application if need be.
func (m *Model) AddSubordinate(name, principal string) {
	defer m.lock()()
	m.addSubordinate(name, find(m.units, principal))
}

func (m *Model) addSubordinate(name string, host *unit) {
	u := m.newUnit(name, true)
	u.principal, u.machine = host, host.machine
	if host.subordinates == nil {
		host.subordinates = map[string]*unit{}
	}
	host.subordinates[name] = u
}

func (m *Model) newUnit(name string, subordinate bool) *unit {
	appName, _, _ := strings.Cut(name, "/")
	app := m.applications[appName]
	if app == nil {
		app = m.addApplication(appName, subordinate)
	} else if app.subordinate != subordinate {
		app.subordinate = subordinate
		m.publish(app)
	}
	u := &unit{name: name, application: app}
	insert(m.units, name, u)
	app.units[name] = u
	m.numbers.use(name)
	if app.leader == nil {
		app.leader = u
	}
	message := "waiting for machine"
	if m.options.Kubernetes {
		message, u.podAddress = "installing agent", m.nextAddress()
	}
	m.set(u, &u.agent, "allocating", "")
	m.set(u, &u.workload, "waiting", message)
	return u
}

// StartUnit makes a unit idle and active, with the given message.
func (m *Model) StartUnit(name, message string) {
	defer m.wakeAgents()
	defer m.lock()()
	u := find(m.units, name)
	if m.options.Kubernetes {
		u.pod = m.newStatus("running", "")
	}
	m.setUnitAgent(u, m.newStatus("idle", ""))
	m.set(u, &u.workload, "active", message)
}

func (m *Model) setUnitAgent(u *unit, r statusEntry) {
	if u.agent.write(r) {
		u.resolved = false
		m.publish(u)
	}
}

// SetWorkload sets the status that a charm gives a unit or an application, or the status of a SAAS.
// "unset" returns an application to the status of its worst unit.
func (m *Model) SetWorkload(id, value, message string) {
	defer m.lock()()
	if remote := m.remotes[id]; remote != nil {
		m.set(remote, &remote.status, value, message)
		return
	}
	if app := m.applications[id]; app != nil {
		m.set(app, &app.status, value, message)
		return
	}
	u := find(m.units, id)
	m.set(u, &u.workload, value, message)
	if m.version() == Juju40 {
		u.workload.Since = m.now()
	}
}

// RunHook starts a hook. On a failed unit that is a retry, and the charm's old status shows again
// with its old time.
func (m *Model) RunHook(name, hook string) { m.SetAgent(name, "executing", "running "+hook+" hook") }

// FinishHook leaves a unit's agent idle.
func (m *Model) FinishHook(name string) {
	m.SetAgent(name, "idle", "")
	m.wakeAgents()
}

// FailHook fails a hook. Deltas and FullStatus show the workload in error and the agent idle.
func (m *Model) FailHook(name, hook string) { m.FailRelationHook(name, hook, "") }

// FailRelationHook is FailHook for a hook that ran for a unit of a related application, or for that application.
func (m *Model) FailRelationHook(name, hook, remote string) {
	defer m.lock()()
	u := find(m.units, name)
	r := m.newStatus("error", "hook failed: "+strconv.Quote(hook))
	r.data.hook = hook
	remoteApp, _, isUnit := strings.Cut(remote, "/")
	if isUnit {
		r.data.remoteUnit = remote
	}
	if endpoint, _, ok := strings.Cut(hook, "-relation-"); ok {
		r.data.relation = u.application.oldestRelation(endpoint, remoteApp)
	}
	m.setUnitAgent(u, r)
}

// oldestRelation finds an endpoint's relation to an application or, given "", to any. It may return nil.
func (app *application) oldestRelation(endpoint, remoteApp string) (oldest *relation) {
	for _, r := range app.relations {
		own, other := r.sides(app.name)
		wrongRemote := remoteApp != "" && other.application != remoteApp
		if own.name != endpoint || wrongRemote {
			continue
		}
		if oldest == nil || r.id < oldest.id {
			oldest = r
		}
	}
	return oldest
}

// SetPod reports a unit's pod as "waiting" (to be scheduled), "blocked" (unschedulable), "error" or
// "running". As in Juju, that also overwrites the agent's status.
func (m *Model) SetPod(name, value, message string) {
	defer m.lock()()
	u := find(m.units, name)
	u.pod = m.newStatus(value, message)
	switch value {
	case "waiting":
		m.setUnitAgent(u, m.newStatus("allocating", message))
	case "error":
		m.setUnitAgent(u, u.pod)
	default:
		m.setUnitAgent(u, m.newStatus("idle", ""))
	}
	m.publish(u)
}

// deltaStatus moves an agent's error to the workload.
func (u *unit) deltaStatus(v Version) (agent, workload statusEntry) {
	if u.agent.Value != "error" {
		return u.agent.statusEntry, u.workload.statusEntry
	}
	workload = u.agent.statusEntry
	if v == Juju40 {
		workload.Since = u.workload.Since
	}
	return u.agent.masked("idle", ""), workload
}

// connectedStatus is the unit's status in FullStatus while its agent is connected, with the pod's merged in.
func (u *unit) connectedStatus(m *modelState, v Version) (agent, workload statusEntry) {
	agent, workload = u.deltaStatus(v)
	if m.options.Kubernetes && u.agent.Value != "error" && m.podOverrides(u.pod, workload, v) {
		workload = u.pod
	}
	return agent, workload
}

// podOverrides reports whether FullStatus shows the pod's status in place of the charm's.
func (m *modelState) podOverrides(pod, charm statusEntry, v Version) bool {
	if !slices.Contains([]string{"active", "waiting", "blocked"}, charm.Value) {
		return false
	}
	if v == Juju40 && charm.Value == "blocked" {
		return false
	}
	switch pod.Value {
	case "error", "blocked":
		return true
	case "waiting":
		return charm.Value == "active"
	case "running":
		placeholders := []string{"waiting for container", "installing agent", "agent initialising"}
		hidesAny := m.options.AgentVersion == "4.0.0" || m.options.AgentVersion == "4.0.1" // a bug of those releases
		return charm.Value == "waiting" && (hidesAny || slices.Contains(placeholders, charm.Message))
	}
	return false
}

// shownStatus is the unit's status in FullStatus.
func (u *unit) shownStatus(m *modelState, v Version) (agent, workload statusEntry) {
	agent, workload = u.connectedStatus(m, v)
	if !u.lost || !canBeLost(agent, workload, v) {
		return agent, workload
	}
	if v == Juju40 {
		const message = "agent lost, see `juju debug-logs` or `juju show-status-log` for more information"
		workload = workload.masked("unknown", message)
	} else if workload.Value != "error" {
		workload = workload.masked("unknown", "agent lost, see 'juju show-status-log "+u.name+"'")
	}
	return agent.masked("lost", notCommunicating), workload
}

func canBeLost(agent, workload statusEntry, v Version) bool {
	switch {
	case agent.Value == "allocating":
		return false
	case v == Juju40:
		return workload.Value != "error"
	case agent.Value == "running":
		return false
	case agent.Value == "executing":
		return agent.Message != "running install hook"
	}
	return workload.Message != "installing charm software" && workload.Message != "agent initialising"
}

func (u *unit) address() string {
	if u.machine != nil {
		return u.machine.address
	}
	return u.podAddress
}

func (u *unit) machineID() string {
	if u.machine == nil {
		return ""
	}
	return u.machine.id
}
