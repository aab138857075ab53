package sim

import "slices"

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

// act is change for a bulk call whose results are only errors.
func (m *Model) act(req request, params any, apply func() []errorResult) (any, error) {
	return m.change(req, params, func() (any, error) { return object{"results": apply()}, nil })
}

// retryEntities is the call of 2.9, with one result for each machine.
func (m *Model) retryEntities(req request) (any, error) {
	var params entities
	return m.act(req, &params, func() (results []errorResult) {
		for _, machineTag := range params.tags() {
			id, err := untag("machine", machineTag)
			if mc := m.machines[id]; mc != nil {
				err = m.markTransient(mc)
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
	return m.act(req, &params, func() (results []errorResult) {
		for _, machineTag := range params.Machines {
			id, err := untag("machine", machineTag)
			if mc := m.machines[id]; mc != nil && !params.All {
				err = m.markTransient(mc)
			}
			if err != nil {
				results = append(results, errorResult{err})
			}
		}
		if params.All {
			for _, mc := range m.machines {
				_ = m.markTransient(mc) // Healthy machines are passed over.
			}
		}
		return results
	})
}

func (m *Model) markTransient(mc *machine) *rpcError {
	if !slices.Contains([]string{"provisioning error", "error"}, mc.instance.Value) {
		return failure("", "machine %s is not in an error state (%s)", mc.id, mc.instance.Value)
	}
	r := m.newStatus(mc.instance.Value, mc.instance.Message)
	r.data.transient = true
	if mc.instance.write(r) {
		m.publish(mc)
	}
	if mc.host == nil && mc.instanceID == "" {
		m.agents.tell(RetryProvisioning, mc.id)
	}
	return nil
}

func (m *Model) resolveUnits(req request) (any, error) {
	var params struct {
		Tags  entities `json:"tags"`
		Retry bool     `json:"retry"`
		All   bool     `json:"all"`
	}
	return m.act(req, &params, func() (results []errorResult) {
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
				m.agents.tell(kind, name)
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
