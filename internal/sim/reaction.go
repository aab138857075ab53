package sim

// ActionKind is what a client asked for.
type ActionKind int

// The actions, by their CLI equivalents. Where the target is not plain, it is named.
const (
	RetryProvisioning ActionKind = iota // juju retry-provisioning
	RetryHook                           // juju resolved
	SkipHook                            // juju resolved --no-retry
	Configure                           // juju config or juju trust changed a value: the application
	Integrate                           // juju integrate: the relation's key
	Provision                           // juju add-unit made a machine or container; a host comes before its container
	Deploy                              // juju add-unit or juju integrate made a unit; it comes after its machine
	Decommission                        // juju remove-machine or juju remove-unit: the machine or unit
	RunTask                             // juju run: the task's id, once the unit's agent is there to take it
)

// Action is a request that the provisioner or a unit's agent is to act on. A retry of a container, or
// of a machine that has an instance, succeeds on the wire but never becomes one.
type Action struct {
	Kind   ActionKind
	Target string
}

// agents holds the actions that are yet to be reacted to. It is guarded by its model's lock.
type agents struct {
	react  func(Action)
	queued []Action
}

func (a *agents) tell(kind ActionKind, target string) {
	a.queued = append(a.queued, Action{kind, target})
}

// take empties the queue, and returns the function that reacts to it, which must be called without the lock.
func (a *agents) take() (deliver func()) {
	queued, react := a.queued, a.react
	a.queued = nil
	return func() {
		if react == nil {
			return
		}
		for _, action := range queued {
			react(action)
		}
	}
}

// OnAction sets the function that reacts as the agents would. It is called before the reply, and may change the model.
// Without it an action is only noted, as Juju notes it, and the caller decides what happens next.
func (m *Model) OnAction(react func(Action)) {
	defer m.lock()()
	m.agents.react = react
}

// Recover is an OnAction under which every action works at once. The units of an application that is
// configured or related become active, and a task completes with no results of its own.
func (m *Model) Recover(a Action) {
	switch {
	case a.Kind == RunTask:
		m.Task(a.Target).Complete(nil)
	case a.Kind == Integrate:
		for _, end := range m.Relation(a.Target).Ends() {
			m.Recover(Action{Configure, end.Application})
		}
	case !m.Has(a.Target):
	case a.Kind == Configure:
		for _, name := range m.App(a.Target).Units() {
			m.StartUnit(name, "Unit is ready")
		}
	case a.Kind == Decommission:
		m.Remove(a.Target)
	case a.Kind == RetryProvisioning, a.Kind == Provision:
		m.StartMachine(a.Target)
	default:
		m.StartUnit(a.Target, "Unit is ready")
	}
}

// change checks access, applies a call under the lock, and then lets the agents react.
func (m *Model) change(req request, params any, apply func() (any, error)) (any, error) {
	if err := req.decode(params); err != nil {
		return nil, err
	}
	if err := m.controller.checkWrite(); err != nil {
		return nil, err
	}
	m.mu.Lock()
	result, err := apply()
	deliver := m.agents.take()
	m.mu.Unlock()
	deliver()
	return result, err
}

// wakeAgents hands over the tasks whose agents have come back.
func (m *Model) wakeAgents() {
	m.mu.Lock()
	m.operations.release(&m.agents)
	deliver := m.agents.take()
	m.mu.Unlock()
	deliver()
}
