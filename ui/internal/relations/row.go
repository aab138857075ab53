package relations

import (
	"cmp"
	"slices"

	"jtop/internal/inspect"
	"jtop/model"
)

// trouble is why a relation wants attention, the worst last.
type trouble int

const (
	none trouble = iota
	// otherIsIll says nothing of the relation itself.
	otherIsIll
	// awaited is the other side of waits.
	awaited
	waits
	missing
	hookFailed
	// down is suspended or broken, and failed is in error.
	down
	failed
)

// rowID is a row's identity. That of an application's own row has only app, and that of a missing relation no other.
type rowID struct {
	app      model.Key
	endpoint string
	other    inspect.End
}

// row is one application's side of a relation.
type row struct {
	rowID
	// These are empty where the source does not give them.
	iface    string
	role     model.Role
	relation model.Relation

	trouble trouble
	// likely is set if the diagnosis is not certain of the trouble.
	likely bool
}

// rowsOf lists an application's relations, trouble first.
func (x index) rowsOf(a *app) []row {
	var rows []row
	for _, relation := range a.entity.Relations {
		own := a.endpoint(relation.Endpoint)
		for _, endpoint := range otherEndpoints(own, relation.App) {
			id := rowID{a.entity.Key, relation.Endpoint, inspect.End{App: relation.App, Endpoint: endpoint}}
			r := row{rowID: id, iface: own.Interface, role: own.Role, relation: relation}
			other := x.named(relation.App)
			r.complete(other)
			r.judge(a, other)
			rows = append(rows, r)
		}
	}
	for _, n := range a.needs {
		if n.trouble == missing {
			id := rowID{app: a.entity.Key, endpoint: n.Endpoint}
			rows = append(rows, row{rowID: id, iface: n.Interface, role: n.Role, trouble: missing, likely: !n.Certain})
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(b.trouble, a.trouble), cmp.Compare(roleOrder(a.role), roleOrder(b.role)))
	})
	return rows
}

// otherEndpoints lists those of another application that an endpoint is related to. One that is not known is "".
func otherEndpoints(own model.Endpoint, other string) (endpoints []string) {
	for _, remote := range own.Remotes {
		if remote.App == other && !slices.Contains(endpoints, remote.Endpoint) {
			endpoints = append(endpoints, remote.Endpoint)
		}
	}
	if len(endpoints) == 0 {
		return []string{""}
	}
	return endpoints
}

func roleOrder(role model.Role) int {
	return slices.Index([]model.Role{model.Requirer, model.Provider, "", model.Peer}, role)
}

func (r *row) isPeer() bool { return r.other.App == r.app.ID }

// complete takes from the other side, which may be nil, what only that says of the relation.
func (r *row) complete(other *app) {
	if r.isPeer() {
		r.role, r.other.Endpoint = model.Peer, r.endpoint
		return
	}
	if other == nil {
		return
	}
	if r.other.Endpoint == "" {
		r.other.Endpoint = other.soleEndpointTo(r.app.ID)
	}
	theirs := other.endpoint(r.other.Endpoint)
	r.iface = cmp.Or(r.iface, theirs.Interface)
	switch theirs.Role {
	case model.Provider:
		r.role = cmp.Or(r.role, model.Requirer)
	case model.Requirer:
		r.role = cmp.Or(r.role, model.Provider)
	}
}

func (r *row) judge(own, other *app) {
	var theirs need
	if other != nil {
		theirs = other.needOn(r.other.Endpoint, r.app.ID)
	}
	switch n := own.needOn(r.endpoint, r.other.App); {
	case r.relation.Status == "error":
		r.trouble = failed
	case r.relation.Status == "suspended", r.relation.Status == "broken":
		r.trouble = down
	case n.trouble != none:
		r.trouble, r.likely = n.trouble, !n.Certain
	case r.isPeer():
	case theirs.trouble == waits:
		r.trouble, r.likely = awaited, !theirs.Certain
	case other.isIll():
		r.trouble = otherIsIll
	}
}

// toInspect names the relation with an application of this model as its local end.
func (r *row) toInspect() inspect.Relation {
	own := inspect.End{App: r.app.ID, Endpoint: r.endpoint}
	if r.app.Kind == model.SAAS && r.other.Endpoint != "" {
		return inspect.Relation{Local: r.other, Remote: own}
	}
	return inspect.Relation{Local: own, Remote: r.other}
}
