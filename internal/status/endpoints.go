package status

import (
	"cmp"
	"slices"
	"strconv"

	"jtop/internal/juju"
	"jtop/model"
)

// endpointName is an endpoint of an application or a SAAS.
type endpointName struct{ app, name string }

func (n endpointName) remote() model.Remote { return model.Remote{App: n.app, Endpoint: n.name} }

// endpointSet gathers what the parts of a status say of each endpoint.
type endpointSet map[endpointName]*model.Endpoint

// describe records an endpoint, with as much of its interface and role as is known. The first to be given stays.
func (s endpointSet) describe(at endpointName, iface string, role model.Role) *model.Endpoint {
	e := s[at]
	if e == nil {
		e = &model.Endpoint{Name: at.name}
		s[at] = e
	}
	e.Interface, e.Role = cmp.Or(e.Interface, iface), cmp.Or(e.Role, role)
	return e
}

// relate records one side of a relation. Only a peer relation leads back to its own application.
func (s endpointSet) relate(at endpointName, iface string, role model.Role, remote model.Remote) {
	if remote.App == at.app {
		role = model.Peer
	}
	e := s.describe(at, iface, role)
	e.Remotes = append(e.Remotes, remote)
}

// byApplication returns the sorted endpoints of each application or SAAS.
func (s endpointSet) byApplication() map[string][]model.Endpoint {
	all := map[string][]model.Endpoint{}
	for at, e := range s {
		if at.name != "" { // among bindings, "" is the default space
			e.Remotes = distinctRemotes(e.Remotes)
			all[at.app] = append(all[at.app], *e)
		}
	}
	for _, endpoints := range all {
		slices.SortFunc(endpoints, compareEndpoints)
	}
	return all
}

func compareEndpoints(a, b model.Endpoint) int { return cmp.Compare(a.Name, b.Name) }

// distinctRemotes sorts remotes in place. It drops repeats, and a bare name that is also there with its endpoint.
func distinctRemotes(remotes []model.Remote) []model.Remote {
	slices.SortFunc(remotes, func(a, b model.Remote) int {
		return cmp.Or(cmp.Compare(a.App, b.App), cmp.Compare(a.Endpoint, b.Endpoint), cmp.Compare(a.RelationID, b.RelationID))
	})
	remotes = slices.Compact(remotes)
	kept := remotes[:0]
	for i, remote := range remotes {
		bare := remote == model.Remote{App: remote.App}
		fullerFollows := i+1 < len(remotes) && remotes[i+1].App == remote.App
		if !bare || !fullerFollows {
			kept = append(kept, remote)
		}
	}
	return slices.Clip(kept)
}

// endpointsIn merges a reply's list of relations with what each application and SAAS says of itself. An application's
// unrelated endpoints are the names of its bindings, where an extra binding such as "public" cannot be told apart.
func endpointsIn(full *juju.FullStatus) map[string][]model.Endpoint {
	set := make(endpointSet, 2*len(full.Relations))
	for _, relation := range full.Relations {
		ends := relation.Endpoints
		for i, end := range ends {
			other := ends[len(ends)-1-i] // a peer relation has one end
			remote := model.Remote{App: other.Application, Endpoint: other.Name, RelationID: strconv.Itoa(relation.ID)}
			set.relate(endpointName{end.Application, end.Name}, relation.Interface, roleOf(end.Role), remote)
		}
	}
	for name, app := range full.Applications {
		set.relateListed(name, app.Relations, app.Interfaces)
		for binding := range app.Bindings {
			set.describe(endpointName{name, binding}, "", "")
		}
	}
	for name, saas := range full.RemoteApplications {
		set.relateListed(name, saas.Relations, nil)
		for _, offered := range saas.Endpoints {
			set.describe(endpointName{name, offered.Name}, offered.Interface, roleOf(offered.Role))
		}
	}
	return set.byApplication()
}

func (s endpointSet) relateListed(app string, related map[string][]string, interfaces map[string]string) {
	for endpoint, others := range related {
		for _, other := range others {
			s.relate(endpointName{app, endpoint}, interfaces[endpoint], "", model.Remote{App: other})
		}
	}
}

func roleOf(text string) model.Role {
	switch role := model.Role(text); role {
	case model.Provider, model.Requirer, model.Peer:
		return role
	}
	return ""
}
