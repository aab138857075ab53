package sim

import "slices"

// ActionKind is what a client asked for.
type ActionKind int

// The actions, by their CLI equivalents.
const (
	RetryProvisioning ActionKind = iota // juju retry-provisioning
	RetryHook                           // juju resolved
	SkipHook                            // juju resolved --no-retry
)

// Action is a request that the provisioner or a unit's agent is to act on. A retry of a container, or
// of a machine that has an instance, succeeds on the wire but never becomes one.
type Action struct {
	Kind   ActionKind
	Target string
}

// OnAction sets the function that reacts as the agents would. It is called before the reply, and may change the model.
// Without it an action is only noted, as Juju notes it, and the caller decides what happens next.
func (m *Model) OnAction(react func(Action)) {
	defer m.lock()()
	m.onAction = react
}

// Recover is an OnAction under which every action works at once.
func (m *Model) Recover(a Action) {
	switch {
	case !m.Has(a.Target):
	case a.Kind == RetryProvisioning:
		m.StartMachine(a.Target)
	default:
		m.StartUnit(a.Target, "Unit is ready")
	}
}

type entities struct {
	Entities []struct {
		Tag string `json:"tag"`
	} `json:"entities"`
}

func (list entities) tags() []string {
	var tags []string
	for _, e := range list.Entities {
		tags = append(tags, e.Tag)
	}
	return tags
}

type errorResult struct {
	Error *rpcError `json:"error,omitempty"`
}

// act checks access, applies a change under the lock, and then lets the agents react.
func (m *Model) act(req request, params any, apply func(queue func(Action)) []errorResult) (any, error) {
	if err := req.decode(params); err != nil {
		return nil, err
	}
	if err := m.controller.checkWrite(); err != nil {
		return nil, err
	}
	var queued []Action
	m.mu.Lock()
	results := apply(func(a Action) { queued = append(queued, a) })
	react := m.onAction
	m.mu.Unlock()
	if react != nil {
		for _, a := range queued {
			react(a)
		}
	}
	return object{"results": results}, nil
}

// retryEntities is the call of 2.9, with one result for each machine.
func (m *Model) retryEntities(req request) (any, error) {
	var params entities
	return m.act(req, &params, func(queue func(Action)) (results []errorResult) {
		for _, machineTag := range params.tags() {
			id, err := untag("machine", machineTag)
			if mc := m.machines[id]; mc != nil {
				err = m.markTransient(mc, queue)
			} else if err == nil {
				err = failure("not found", "machine %s not found", id)
			}
			results = append(results, errorResult{err})
		}
		return results
	})
}

// retryMachines is the later call, which lists only failures and passes over unknown machines.
func (m *Model) retryMachines(req request) (any, error) {
	var params struct {
		Machines []string `json:"machines"`
		All      bool     `json:"all"`
	}
	return m.act(req, &params, func(queue func(Action)) (results []errorResult) {
		for _, machineTag := range params.Machines {
			id, err := untag("machine", machineTag)
			if mc := m.machines[id]; mc != nil && !params.All {
				err = m.markTransient(mc, queue)
			}
			if err != nil {
				results = append(results, errorResult{err})
			}
		}
		if params.All {
			for _, mc := range m.machines {
				_ = m.markTransient(mc, queue) // Healthy machines are passed over.
			}
		}
		return results
	})
}

func (m *Model) markTransient(mc *machine, queue func(Action)) *rpcError {
	if !slices.Contains([]string{"provisioning error", "error"}, mc.instance.Value) {
		return failure("", "machine %s is not in an error state (%s)", mc.id, mc.instance.Value)
	}
	r := m.newStatus(mc.instance.Value, mc.instance.Message)
	r.data.transient = true
	if mc.instance.write(r) {
		m.publish(mc)
	}
	if mc.host == nil && mc.instanceID == "" {
		queue(Action{RetryProvisioning, mc.id})
	}
	return nil
}

func (m *Model) resolveUnits(req request) (any, error) {
	var params struct {
		Tags  entities `json:"tags"`
		Retry bool     `json:"retry"`
		All   bool     `json:"all"`
	}
	return m.act(req, &params, func(queue func(Action)) (results []errorResult) {
		kind, tags := SkipHook, params.Tags.tags()
		if params.Retry {
			kind = RetryHook
		}
		if params.All {
			for name, u := range m.units {
				if u.agent.Value == "error" {
					tags = append(tags, tag("unit", name))
				}
			}
		}
		for _, unitTag := range tags {
			name, err := untag("unit", unitTag)
			if err == nil {
				err = m.markResolved(name)
			}
			if err == nil {
				queue(Action{kind, name})
			}
			results = append(results, errorResult{err})
		}
		return results
	})
}

func (m *Model) markResolved(name string) *rpcError {
	u := m.units[name]
	isJuju4 := m.version() == Juju40
	switch {
	case u == nil:
		return failure("not found", "unit %q not found", name)
	case u.agent.Value != "error" && isJuju4:
		return failure("", "checking unit %q status: unit is not in error state", newUUID())
	case u.agent.Value != "error":
		return failure("", "unit %q is not in an error state", name)
	case u.resolved && !isJuju4:
		return failure("", "cannot set resolved mode for unit %q: already resolved", name)
	}
	u.resolved = true
	return nil
}
