package sim

import (
	"slices"
	"strconv"
	"strings"
)

// The facade versions that brought dry-run. Earlier ones ignore the key, and so remove for real.
const (
	machineDryRunSince = 10
	unitDryRunSince    = 17
)

// Destroyed is a machine, container or unit as it stood when a client had it removed.
type Destroyed struct {
	Entity
	// Started says that a machine had an instance, or that a unit's agent was past allocating.
	Started bool
	// Kept says that a machine's instance was left running. A dry run's "keep" counts, as in Juju.
	Kept bool
}

// removals is guarded by its model's lock.
type removals struct {
	held bool
	log  []Destroyed
}

// HoldRemovals leaves what a client removes dying, until Remove is called. By default it is gone before the reply.
func (m *Model) HoldRemovals(held bool) {
	defer m.lock()()
	m.removals.held = held
}

// Destroyed lists all that clients have had removed, in order, with what went along with it.
func (m *Model) Destroyed() []Destroyed {
	defer m.lock()()
	return slices.Clone(m.removals.log)
}

// decommission carries out a client's removal.
func decommission(m *Model, id string) {
	e := m.entity(id)
	condemn(m, e)
	if !m.removals.held {
		m.remove(e)
	}
	m.agents.tell(Decommission, id)
}

// condemn makes a machine or unit dying, with all that it holds.
func condemn(m *Model, e entity) {
	if e.base().dying {
		return
	}
	var noted Destroyed
	noted.Entity, _ = m.describe(e)
	var held []entity
	switch e := e.(type) {
	case *machine:
		noted.Started, noted.Kept = e.instanceID != "", e.keep
		held = append(inOrder(e.units), inOrder(e.containers)...)
	case *unit:
		noted.Started = e.hasRun()
		held = inOrder(e.subordinates)
	}
	m.removals.log = append(m.removals.log, noted)
	e.base().dying = true
	m.publish(e)
	for _, each := range held {
		condemn(m, each)
	}
}

func inOrder[E entity](byName map[string]E) (all []entity) {
	for _, name := range sortedKeys(byName) {
		all = append(all, byName[name])
	}
	return all
}

type destroyMachinesParams struct {
	Tags   []string `json:"machine-tags"`
	Force  bool     `json:"force"`
	Keep   bool     `json:"keep"`
	DryRun bool     `json:"dry-run"`
}

func destroyMachines(m *Model, req request) (any, error) {
	if err := m.controller.checkRemove(); err != nil {
		return nil, err
	}
	var params destroyMachinesParams
	return m.change(req, &params, func() (any, error) {
		params.DryRun = params.DryRun && req.Version >= machineDryRunSince
		var results []object
		for _, machineTag := range params.Tags {
			results = append(results, infoResult(destroyMachine(m, machineTag, params)))
		}
		return object{"results": results}, nil
	})
}

func infoResult(info object, err *rpcError) object {
	if err != nil {
		return object{"error": err}
	}
	return object{"info": info}
}

func destroyMachine(m *Model, machineTag string, params destroyMachinesParams) (object, *rpcError) {
	id, err := untag("machine", machineTag)
	if err != nil {
		return nil, err
	}
	mc := m.machines[id]
	if mc == nil {
		return nil, failure("not found", "machine %s not found", id)
	}
	mc.keep = mc.keep || params.Keep
	info := mc.losses()
	switch {
	case params.DryRun:
		return info, nil
	case isController(m, mc):
		return nil, failure("", "controller %s is the only controller", id)
	case !params.Force && len(mc.containers) > 0:
		return nil, failure("machine is hosting containers",
			"machine %s is hosting container(s) %s", id, quotedKeys(mc.containers))
	case !params.Force && len(mc.units) > 0:
		return nil, failure("machine has assigned units", "machine %s has unit(s) %s assigned", id, quotedKeys(mc.units))
	}
	decommission(m, id)
	return info, nil
}

func isController(m *Model, mc *machine) bool {
	return m.options.Name == "controller" && mc.host == nil
}

func quotedKeys[T any](entities map[string]T) string {
	names := sortedKeys(entities)
	for i, name := range names {
		names[i] = strconv.Quote(name)
	}
	return strings.Join(names, ", ")
}

// losses says what goes with a machine.
func (mc *machine) losses() object {
	var units, stores, containers []object
	for _, name := range sortedKeys(mc.units) {
		u := mc.units[name]
		for _, each := range append([]string{name}, sortedKeys(u.subordinates)...) {
			units = append(units, object{"tag": tag("unit", each)})
		}
		stores = append(stores, u.storageTags()...)
	}
	for _, id := range sortedKeys(mc.containers) {
		containers = append(containers, object{"info": mc.containers[id].losses()})
	}
	info := object{"machine-id": mc.id}
	putList(info, "destroyed-units", units)
	putList(info, "destroyed-storage", stores)
	putList(info, "destroyed-containers", containers)
	return info
}

// putList leaves an empty list out.
func putList(reply object, key string, list []object) {
	if len(list) > 0 {
		reply[key] = list
	}
}

func (u *unit) storageTags() (tags []object) {
	for _, id := range u.storage {
		tags = append(tags, object{"tag": tag("storage", id)})
	}
	return tags
}

func destroyUnits(m *Model, req request) (any, error) {
	if err := m.controller.checkRemove(); err != nil {
		return nil, err
	}
	var params struct {
		Units []struct {
			Tag    string `json:"unit-tag"`
			DryRun bool   `json:"dry-run"`
		} `json:"units"`
	}
	return m.change(req, &params, func() (any, error) {
		if m.options.Kubernetes {
			return nil, failure("not supported", "removing units on a non-container model not supported")
		}
		var results []object
		for _, arg := range params.Units {
			results = append(results, infoResult(destroyUnit(m, arg.Tag, arg.DryRun && req.Version >= unitDryRunSince)))
		}
		return object{"results": results}, nil
	})
}

func destroyUnit(m *Model, unitTag string, dryRun bool) (object, *rpcError) {
	name, err := untag("unit", unitTag)
	u := m.units[name]
	switch {
	case err != nil:
		return nil, err
	case u == nil:
		return nil, failure("", "unit %q does not exist", name)
	case u.principal != nil:
		return nil, failure("", "unit %q is a subordinate, to remove use remove-relation", name)
	}
	info := object{}
	putList(info, "destroyed-storage", u.storageTags())
	switch {
	case dryRun:
	case u.machine != nil && goesWithLastUnit(m, u.machine):
		decommission(m, u.machine.id)
	default:
		decommission(m, name)
	}
	return info, nil
}

func goesWithLastUnit(m *Model, mc *machine) bool {
	return len(mc.units) == 1 && len(mc.containers) == 0 && !isController(m, mc)
}
