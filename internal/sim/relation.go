package sim

import "strings"

type relation struct {
	record
	id         int
	key, iface string
	scope      string
	ends       []endpoint
	status     Status
	data       relationData
}

type endpoint struct{ application, name, role string }

// sides returns an application's own end and the other, which for a peer relation is the same.
func (r *relation) sides(application string) (own, other endpoint) {
	first, last := r.ends[0], r.ends[len(r.ends)-1]
	if first.application == application {
		return first, last
	}
	return last, first
}

// remoteApplication is a SAAS: another model's offer, consumed here.
type remoteApplication struct {
	record
	name, url string
	status    statusRecord
	relations map[string]*relation
	offered   []CharmEndpoint
}

// endpoints are those that the offer was given, and any others that its relations use.
func (r *remoteApplication) endpoints() map[string]CharmEndpoint {
	endpoints := map[string]CharmEndpoint{}
	for _, rel := range r.relations {
		own, _ := rel.sides(r.name)
		endpoints[own.name] = CharmEndpoint{Name: own.name, Interface: rel.iface, Role: own.role}
	}
	for _, offered := range r.offered {
		endpoints[offered.Name] = offered
	}
	return endpoints
}

type storage struct {
	id     string
	owner  *unit
	status Status
	// unbacked says that it has no filesystem, as just after a deploy or after a forced removal.
	unbacked bool
}

func (m *modelState) relationsOf(name string) map[string]*relation {
	if remote := m.remotes[name]; remote != nil {
		return remote.relations
	}
	return find(m.applications, name).relations
}

// Relate joins "application:endpoint" pairs, the requirer first; one alone makes a peer relation.
// It returns the relation's key.
func (m *Model) Relate(iface string, endpoints ...string) string {
	defer m.lock()()
	return m.relate(iface, endpoints...).key
}

func (m *Model) relate(iface string, endpoints ...string) *relation {
	m.serial++
	r := &relation{
		id:     m.serial,
		key:    strings.Join(endpoints, " "),
		iface:  iface,
		scope:  "global",
		status: Status{"joined", "", m.now()},
	}
	roles := []string{"requirer", "provider"}
	if len(endpoints) == 1 {
		roles = []string{"peer"}
	}
	insert(m.relations, r.key, r)
	for i, e := range endpoints {
		app, name, _ := strings.Cut(e, ":")
		r.ends = append(r.ends, endpoint{app, name, roles[i]})
		m.relationsOf(app)[r.key] = r
		if m.isPlacedBy(app, name) && len(endpoints) > 1 {
			r.scope = "container"
		}
	}
	m.publish(r)
	return r
}

func (m *modelState) isSubordinate(name string) bool {
	app := m.applications[name]
	return app != nil && app.subordinate
}

// isPlacedBy reports whether an endpoint has container scope. A subordinate's has, unless its charm says otherwise.
func (m *modelState) isPlacedBy(name, endpoint string) bool {
	app := m.applications[name]
	if app == nil {
		return false
	}
	for _, declared := range app.charm.Endpoints {
		if declared.Name == endpoint {
			return declared.ContainerScope
		}
	}
	return app.subordinate
}

// SetRelation sets a relation's status, which only FullStatus shows.
func (m *Model) SetRelation(key, value, message string) {
	defer m.lock()()
	find(m.relations, key).status = Status{value, message, m.now()}
}

// Unrelate removes a relation.
func (m *Model) Unrelate(key string) {
	defer m.lock()()
	m.remove(find(m.relations, key))
}

// RelationID returns the number that Juju knows a relation by.
func (m *Model) RelationID(key string) int {
	defer m.lock()()
	return find(m.relations, key).id
}

// AddSAAS consumes an offer, such as "admin/cos.grafana", with any endpoints that are not related yet.
// It starts active.
func (m *Model) AddSAAS(name, offerURL string, offered ...CharmEndpoint) {
	defer m.lock()()
	remote := &remoteApplication{name: name, url: offerURL, offered: offered, relations: map[string]*relation{}}
	insert(m.remotes, name, remote)
	m.set(remote, &remote.status, "active", "")
}

// AddStorage attaches a filesystem, such as "data/0", to a unit. Only FullStatus shows it, from Client 7.
func (m *Model) AddStorage(id, unit string) {
	defer m.lock()()
	owner := find(m.units, unit)
	insert(m.storage, id, &storage{id: id, owner: owner, status: Status{"attached", "", m.now()}})
	owner.storage = append(owner.storage, id)
}

// SetStorage sets the status of a storage instance.
func (m *Model) SetStorage(id, value, message string) {
	defer m.lock()()
	find(m.storage, id).status = Status{value, message, m.now()}
}

// SetStorageUnbacked takes a storage instance's filesystem away, or gives it back. While one has none, Juju 3.3 to
// 3.6 refuse the whole of a FullStatus that asks for storage.
func (m *Model) SetStorageUnbacked(id string, unbacked bool) {
	defer m.lock()()
	find(m.storage, id).unbacked = unbacked
}

func (m *modelState) storageRefusal() error {
	if m.version() == Juju40 {
		return nil
	}
	for _, s := range m.storage {
		if s.unbacked {
			return failure("not found", "cannot process storage instances: cannot convert storage details for %s: "+
				"filesystem for storage instance %q not found", tag("storage", s.id), s.id)
		}
	}
	return nil
}
