package sim

import (
	"cmp"
	"slices"
	"strings"
)

// Entity is an entity as FullStatus would show it now. Statuses that its kind lacks are zero.
type Entity struct {
	Kind   string // machine, container, application, unit, saas or storage
	ID     string
	Parent string // the host of a container, the machine of a unit, the principal of a subordinate, the owner of storage
	Dying  bool

	Agent, Instance, Workload Status
}

// Entities returns everything in the model, but not the model itself, sorted by kind and id.
func (m *Model) Entities() []Entity {
	defer m.lock()()
	var all []Entity
	for _, e := range m.watchable() {
		if truth, ok := m.truth(e); ok {
			all = append(all, truth)
		}
	}
	for _, s := range m.storage {
		all = append(all, s.truth())
	}
	slices.SortFunc(all, func(a, b Entity) int { return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.ID, b.ID)) })
	return all
}

// Entity returns one entity, or the zero Entity if there is none with that id.
func (m *Model) Entity(id string) Entity {
	defer m.lock()()
	if m.has(id) {
		truth, _ := m.truth(m.entity(id))
		return truth
	}
	if s := m.storage[id]; s != nil {
		return s.truth()
	}
	return Entity{}
}

// Has reports whether the model has a machine, container, application, unit or SAAS with that id.
func (m *Model) Has(id string) bool {
	defer m.lock()()
	return m.has(id)
}

func (m *modelState) has(id string) bool {
	return m.machines[id] != nil || m.units[id] != nil || m.applications[id] != nil || m.remotes[id] != nil
}

// Status returns the status of the model itself.
func (m *Model) Status() Status {
	defer m.lock()()
	return m.status.Status
}

func (m *modelState) truth(e entity) (Entity, bool) {
	v := m.version()
	truth := Entity{Dying: e.base().dying}
	switch e := e.(type) {
	case *machine:
		truth.Kind, truth.ID, truth.Agent, truth.Instance = "machine", e.id, e.shownAgent(v).Status, e.instance.Status
		if e.host != nil {
			truth.Kind, truth.Parent = "container", e.host.id
		}
	case *unit:
		agent, workload := e.shownStatus(m, v)
		truth.Kind, truth.ID, truth.Parent = "unit", e.name, e.machineID()
		truth.Agent, truth.Workload = agent.Status, workload.Status
		if e.principal != nil {
			truth.Parent = e.principal.name
		}
	case *application:
		truth.Kind, truth.ID, truth.Workload = "application", e.name, e.shownStatus(m, v).Status
	case *remoteApplication:
		truth.Kind, truth.ID, truth.Workload = "saas", e.name, e.status.Status
	}
	return truth, truth.Kind != ""
}

func (s *storage) truth() Entity {
	return Entity{Kind: "storage", ID: s.id, Parent: s.owner.name, Workload: s.status}
}
