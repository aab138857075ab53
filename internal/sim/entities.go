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
	for _, e := range m.allEntities() {
		if shown, ok := m.describe(e); ok {
			all = append(all, shown)
		}
	}
	for _, s := range m.storage {
		all = append(all, s.describe())
	}
	slices.SortFunc(all, func(a, b Entity) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.ID, b.ID))
	})
	return all
}

// Entity returns one entity, or the zero Entity if there is none with that id.
func (m *Model) Entity(id string) Entity {
	defer m.lock()()
	if m.has(id) {
		shown, _ := m.describe(m.entity(id))
		return shown
	}
	if s := m.storage[id]; s != nil {
		return s.describe()
	}
	return Entity{}
}

// Has reports whether the model has a machine, container, application, unit or SAAS with that id.
func (m *Model) Has(id string) bool {
	defer m.lock()()
	return m.has(id)
}

func (m *modelState) has(id string) bool {
	if m.machines[id] != nil || m.units[id] != nil {
		return true
	}
	return m.applications[id] != nil || m.remotes[id] != nil
}

// Status returns the status of the model itself.
func (m *Model) Status() Status {
	defer m.lock()()
	return m.status.Status
}

// describe reports false for what is no Entity: the model, a charm or a relation.
func (m *modelState) describe(e entity) (Entity, bool) {
	v := m.version()
	var shown Entity
	switch e := e.(type) {
	case *machine:
		shown = Entity{Kind: "machine", ID: e.id, Agent: e.shownAgent(v).Status, Instance: e.instance.Status}
		if e.host != nil {
			shown.Kind, shown.Parent = "container", e.host.id
		}
	case *unit:
		agent, workload := e.shownStatus(m, v)
		shown = Entity{Kind: "unit", ID: e.name, Parent: e.machineID(), Agent: agent.Status, Workload: workload.Status}
		if e.principal != nil {
			shown.Parent = e.principal.name
		}
	case *application:
		shown = Entity{Kind: "application", ID: e.name, Workload: e.shownStatus(m, v).Status}
	case *remoteApplication:
		shown = Entity{Kind: "saas", ID: e.name, Workload: e.status.Status}
	}
	shown.Dying = e.base().dying
	return shown, shown.Kind != ""
}

func (s *storage) describe() Entity {
	return Entity{Kind: "storage", ID: s.id, Parent: s.owner.name, Workload: s.status}
}
