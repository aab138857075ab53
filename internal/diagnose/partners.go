package diagnose

import (
	"slices"

	"jtop/model"
)

// jujuInfo is the endpoint, and its interface, that every application provides without declaring it.
const jujuInfo = "juju-info"

// partners are what an endpoint with no relation could be related to.
type partners struct {
	// fit and full hold "application:endpoint". Those in full would fit, but have as many relations as they take.
	fit, full []string
	// unread counts the applications and SAAS that may have other endpoints than are known.
	unread int
}

// findPartners looks among others for the same interface in the opposite role.
func findPartners(app *model.Entity, wanted Mention, others []*model.Entity) partners {
	var found partners
	own, _ := knownEndpoints(app)
	ownScope := slices.ContainsFunc(own, func(e model.CharmEndpoint) bool {
		return e.Name == wanted.Endpoint && e.ContainerScope
	})
	for _, other := range others {
		if other == app || other.Dying {
			continue
		}
		endpoints, complete := knownEndpoints(other)
		if !complete {
			found.unread++
		}
		for _, e := range endpoints {
			matches := e.Interface == wanted.Interface && e.Role == oppositeRole(wanted.Role)
			inOneContainer := ownScope || e.ContainerScope
			switch {
			case !matches, inOneContainer && !canShareContainer(app, other):
			case e.Limit > 0 && relationCount(other, e.Name) >= e.Limit:
				found.full = append(found.full, other.ID+":"+e.Name)
			default:
				found.fit = append(found.fit, other.ID+":"+e.Name)
			}
		}
	}
	slices.Sort(found.fit)
	slices.Sort(found.full)
	return found
}

// knownEndpoints reports whether they are all. A status lists all of a SAAS's, but describes only those of an
// application that are related.
func knownEndpoints(e *model.Entity) (endpoints []model.CharmEndpoint, complete bool) {
	if e.CharmFacts != nil {
		endpoints, complete = slices.Clip(e.CharmFacts.Endpoints), true
	} else {
		complete = e.Kind == model.SAAS && len(e.Endpoints) > 0
		for _, known := range e.Endpoints {
			endpoints = append(endpoints, model.CharmEndpoint{Name: known.Name, Interface: known.Interface, Role: known.Role})
			complete = complete && known.Interface != "" && known.Role != ""
		}
	}
	declaresInfo := slices.ContainsFunc(endpoints, func(e model.CharmEndpoint) bool { return e.Name == jujuInfo })
	isPrincipal := e.Kind == model.Application && !e.Subordinate
	if isPrincipal && !declaresInfo {
		endpoints = append(endpoints, model.CharmEndpoint{Name: jujuInfo, Interface: jujuInfo, Role: model.Provider})
	}
	return endpoints, complete
}

func oppositeRole(role model.Role) model.Role {
	if role == model.Provider {
		return model.Requirer
	}
	return model.Provider
}

// canShareContainer is what Juju asks of a relation of container scope.
func canShareContainer(app, other *model.Entity) bool {
	return other.Kind == model.Application && (app.Subordinate || other.Subordinate)
}

func relationCount(e *model.Entity, endpoint string) int {
	for _, known := range e.Endpoints {
		if known.Name == endpoint {
			return len(known.Remotes)
		}
	}
	return len(filter(e.Relations, func(r model.Relation) bool { return r.Endpoint == endpoint }))
}
