package diagnose

import (
	"fmt"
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
	if wanted.Interface == "" || wanted.Role == "" {
		return found
	}
	own, _ := endpointNamed(app, wanted.Endpoint)
	own.Interface, own.Role = wanted.Interface, wanted.Role
	for _, other := range others {
		if other == app || other.Dying {
			continue
		}
		endpoints, complete := knownEndpoints(other)
		if !complete {
			found.unread++
		}
		for _, e := range endpoints {
			switch {
			case !fits(app, own, other, e):
			case isFull(other, e):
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

func fits(app *model.Entity, own model.CharmEndpoint, other *model.Entity, theirs model.CharmEndpoint) bool {
	matches := theirs.Interface == own.Interface && theirs.Role == oppositeRole(own.Role)
	inOneContainer := own.ContainerScope || theirs.ContainerScope
	return matches && (!inOneContainer || canShareContainer(app, other))
}

func isFull(e *model.Entity, endpoint model.CharmEndpoint) bool {
	return endpoint.Limit > 0 && relationCount(e, endpoint.Name) >= endpoint.Limit
}

func endpointNamed(e *model.Entity, name string) (model.CharmEndpoint, bool) {
	endpoints, _ := knownEndpoints(e)
	i := slices.IndexFunc(endpoints, func(endpoint model.CharmEndpoint) bool { return endpoint.Name == name })
	if i < 0 {
		return model.CharmEndpoint{}, false
	}
	return endpoints[i], true
}

// CheckRelation says why two endpoints are not known to fit each other. If they do, it reports whether their relation
// would be of container scope, which places a subordinate.
func CheckRelation(app *model.Entity, endpoint string, other *model.Entity, otherEndpoint string) (bool, error) {
	end, otherEnd := app.ID+":"+endpoint, other.ID+":"+otherEndpoint
	own, hasOwn := endpointNamed(app, endpoint)
	theirs, hasTheirs := endpointNamed(other, otherEndpoint)
	switch {
	case !hasOwn || own.Interface == "":
		return false, fmt.Errorf("jtop knows of no endpoint %s", end)
	case !hasTheirs || theirs.Interface == "":
		return false, fmt.Errorf("jtop knows of no endpoint %s", otherEnd)
	case own.Role == model.Peer || !fits(app, own, other, theirs):
		return false, fmt.Errorf("%s does not fit %s", end, otherEnd)
	case isFull(app, own):
		return false, fmt.Errorf("%s takes no further relation", end)
	case isFull(other, theirs):
		return false, fmt.Errorf("the endpoint %s takes no further relation", otherEnd)
	}
	return own.ContainerScope || theirs.ContainerScope, nil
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
