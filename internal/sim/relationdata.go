package sim

import (
	"maps"
	"strings"
)

// relationData is what the two sides have written. It is guarded by its model's lock.
type relationData struct {
	bags    map[string]map[string]string // by application or unit
	inScope map[string]bool              // by unit, where a test has said
}

// Relation reads and writes one relation's data.
type Relation struct {
	model *Model
	key   string
}

// RelationEnd is one side of a relation.
type RelationEnd struct{ Application, Endpoint, Role, Interface string }

// Relation returns a handle on the relation with a key such as "web:db mysql:database", the requirer first.
func (m *Model) Relation(key string) Relation { return Relation{m, key} }

// Ends returns the requirer and then the provider, or a peer alone. It is empty if there is no such relation.
func (r Relation) Ends() (ends []RelationEnd) {
	defer r.model.lock()()
	if found := r.model.relations[r.key]; found != nil {
		for _, e := range found.ends {
			ends = append(ends, RelationEnd{e.application, e.name, e.role, found.iface})
		}
	}
	return ends
}

// SetData replaces what an application ("db") or a unit ("db/0") has written. A SAAS has the units that are
// given data. As in Juju, a local unit in scope also shows egress-subnets, ingress-address and private-address,
// which no charm wrote.
func (r Relation) SetData(owner string, data map[string]string) {
	defer r.model.lock()()
	d := &find(r.model.relations, r.key).data
	if d.bags == nil {
		d.bags = map[string]map[string]string{}
	}
	d.bags[owner] = maps.Clone(data)
}

// SetInScope says whether a unit has entered the relation. By default it has, once its agent is past allocating.
func (r Relation) SetInScope(unit string, inScope bool) {
	defer r.model.lock()()
	d := &find(r.model.relations, r.key).data
	if d.inScope == nil {
		d.inScope = map[string]bool{}
	}
	d.inScope[unit] = inScope
}

func unitsInfo(m *Model, req request) (any, error) {
	var params entities
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	defer m.lock()()
	results := []object{}
	for _, entityTag := range params.tags() {
		units, err := unitsTagged(m, entityTag)
		if err != nil {
			results = append(results, object{"error": err})
		}
		for _, u := range units {
			results = append(results, object{"result": u.info(m)})
		}
	}
	return object{"results": results}, nil
}

// unitsTagged returns one unit, or all of an application's.
func unitsTagged(m *Model, entityTag string) (units []*unit, err *rpcError) {
	if name, isApplication := strings.CutPrefix(entityTag, "application-"); isApplication {
		app := m.applications[name]
		if app == nil {
			return nil, failure("not found", "application %q not found", name)
		}
		for _, each := range sortedKeys(app.units) {
			units = append(units, app.units[each])
		}
		return units, nil
	}
	u, err := unitTagged(m, entityTag)
	if err != nil {
		return nil, err
	}
	return []*unit{u}, nil
}

func (u *unit) info(m *Model) object {
	app := u.application
	info := object{
		"tag": tag("unit", u.name), "charm": app.charm.url(), "life": u.life(), "workload-version": "",
		"opened-ports": []string{},
	}
	if u.machine != nil {
		info["machine"] = u.machine.id
	}
	if u.address() != "" {
		info["public-address"] = u.address()
	}
	if app.leader == u && u.hasRun() {
		info["leader"] = true
	}
	var relations []object
	for _, key := range sortedKeys(app.relations) {
		relations = append(relations, app.relations[key].seenBy(m, app.name))
	}
	putList(info, "relation-data", relations)
	return info
}

// seenBy is a relation's entry in UnitsInfo. Whose data it holds depends on the release.
func (r *relation) seenBy(m *Model, application string) object {
	own, other := r.sides(application)
	writer, listed := other.application, other.application
	isJuju4 := m.version() == Juju40
	if isJuju4 {
		writer = application
	}
	if isJuju4 && m.controller.options.OwnUnitsInRelations {
		listed = application
	}
	written := map[string]string{}
	maps.Copy(written, r.data.bags[writer])
	return object{
		"relation-id": r.id, "endpoint": own.name, "related-endpoint": other.name,
		"cross-model":     m.remotes[other.application] != nil && !isJuju4,
		"ApplicationData": written, "unit-relation-data": r.data.ofUnits(m, listed),
	}
}

func (d *relationData) ofUnits(m *Model, application string) object {
	units := object{}
	if app := m.applications[application]; app != nil {
		for name, u := range app.units {
			units[name] = d.ofUnit(name, u.hasRun(), u.address())
		}
		return units
	}
	for owner := range d.bags {
		if strings.HasPrefix(owner, application+"/") {
			units[owner] = d.ofUnit(owner, true, "")
		}
	}
	return units
}

func (d *relationData) ofUnit(name string, hasRun bool, address string) object {
	inScope, said := d.inScope[name]
	if !said {
		inScope = hasRun
	}
	if !inScope {
		return object{"InScope": false, "UnitData": nil}
	}
	data := map[string]string{}
	if address != "" {
		data["egress-subnets"], data["ingress-address"], data["private-address"] = address+"/32", address, address
	}
	maps.Copy(data, d.bags[name])
	return object{"InScope": true, "UnitData": data}
}
