package status

import (
	"cmp"
	"slices"

	"jtop/internal/juju"
	"jtop/model"
)

// relationSide is an application's endpoint, and the application at the other end.
type relationSide struct{ app, endpoint, other string }

// relationSet holds the status of each side, which is empty where the source gives none.
type relationSet map[relationSide]string

// add records a side. Two relations share one when an endpoint is related to two endpoints of the same application.
// The worse status is then kept.
func (r relationSet) add(side relationSide, status string) {
	known := r[side]
	if cmp.Or(cmp.Compare(relationRank(status), relationRank(known)), cmp.Compare(status, known)) >= 0 {
		r[side] = status
	}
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
	for side, status := range r {
		all[side.app] = append(all[side.app], model.Relation{Endpoint: side.endpoint, App: side.other, Status: status})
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
			set.add(relationSide{end.Application, end.Name, other.Application}, relation.Status.Status)
		}
	}
	for name, app := range full.Applications {
		set.addListed(name, app.Relations)
	}
	for name, saas := range full.RemoteApplications {
		set.addListed(name, saas.Relations)
	}
	return set.byApplication()
}

func (r relationSet) addListed(app string, related map[string][]string) {
	for endpoint, others := range related {
		for _, other := range others {
			r.add(relationSide{app, endpoint, other}, "")
		}
	}
}
