package status

import (
	"cmp"
	"slices"

	"jtop/internal/juju"
	"jtop/model"
)

// relationSide is an application's endpoint, and the application at the other end.
type relationSide struct{ app, endpoint, other string }

// relationState is what a source says of a relation. Any of it may be empty.
type relationState struct{ status, message, kind string }

// relationSet holds the state of each side.
type relationSet map[relationSide]relationState

// add records a side. Two relations share one when an endpoint is related to two endpoints of the same application.
// The worse status is then kept.
func (r relationSet) add(side relationSide, state relationState) {
	known := r[side]
	kind := max(known.kind, state.kind) // whichever is given, in any order
	if state.compare(known) > 0 {
		known = state
	}
	known.kind = kind
	r[side] = known
}

func (s relationState) compare(o relationState) int {
	return cmp.Or(
		cmp.Compare(relationRank(s.status), relationRank(o.status)),
		cmp.Compare(s.status, o.status),
		cmp.Compare(s.message, o.message))
}

// relationType is what juju status calls a relation, or "" if that cannot be told.
func relationType(side relationSide, scope string) string {
	switch {
	case scope == "container":
		return "subordinate"
	case side.app == side.other:
		return "peer"
	case scope == "global":
		return "regular"
	}
	return ""
}

func relationRank(status string) int {
	switch status {
	case "":
		return 0
	case "joined":
		return 1
	case "suspended":
		return 3
	case "broken":
		return 4
	case "error":
		return 5
	}
	return 2 // joining, suspending, or a status of a later Juju
}

// byApplication returns the sorted relations of each application or SAAS.
func (r relationSet) byApplication() map[string][]model.Relation {
	all := map[string][]model.Relation{}
	for side, state := range r {
		all[side.app] = append(all[side.app], model.Relation{
			Endpoint: side.endpoint, App: side.other, Status: state.status, Message: state.message, Type: state.kind,
		})
	}
	for _, relations := range all {
		slices.SortFunc(relations, func(a, b model.Relation) int {
			return cmp.Or(cmp.Compare(a.Endpoint, b.Endpoint), cmp.Compare(a.App, b.App))
		})
	}
	return all
}

// relationsIn merges a reply's list of relations, which has their statuses, with each application's own list, which
// is all that the juju command prints.
func relationsIn(full *juju.FullStatus) map[string][]model.Relation {
	set := make(relationSet, 2*len(full.Relations))
	for _, relation := range full.Relations {
		ends := relation.Endpoints
		for i, end := range ends {
			other := ends[len(ends)-1-i] // a peer relation has one end
			side := relationSide{end.Application, end.Name, other.Application}
			set.add(side, relationState{relation.Status.Status, relation.Status.Message, relationType(side, relation.Scope)})
		}
	}
	for name, app := range full.Applications {
		set.addListed(name, app.Relations, app.Scopes)
	}
	for name, saas := range full.RemoteApplications {
		set.addListed(name, saas.Relations, nil)
	}
	return set.byApplication()
}

func (r relationSet) addListed(app string, related map[string][]string, scopes map[[2]string]string) {
	for endpoint, others := range related {
		for _, other := range others {
			side := relationSide{app, endpoint, other}
			r.add(side, relationState{kind: relationType(side, scopes[[2]string{endpoint, other}])})
		}
	}
}
