package diagnose

import (
	"slices"

	"jtop/model"
)

// edge is a relation along which a wait may be held up.
type edge struct {
	wait *wait
	end  end
	to   *vertex
}

// router chooses the relations that each wait follows.
type router struct {
	*cascade
	// awaits holds each pair of applications of which the first waits for the second: true if its message says so,
	// and false if only its role does.
	awaits map[[2]string]bool
}

func newRouter(c *cascade, waits []*wait) router {
	r := router{c, map[[2]string]bool{}}
	for _, w := range waits {
		for _, e := range w.need.ends {
			if pair := [2]string{w.vertex.name, e.App}; !w.isHook() && (w.need.named || e.side == model.Requirer) {
				r.awaits[pair] = r.awaits[pair] || w.need.named
			}
		}
	}
	return r
}

// edgesOf goes from requirer to provider first, and the other way only if nothing is wrong there.
func (r router) edgesOf(w *wait) []edge {
	if !w.need.named && w.vertex.class.root.exists() {
		return nil // the trouble in its own application is the likelier cause
	}
	var first, second []edge
	for _, e := range w.need.ends {
		next := edge{w, e, r.vertices[e.App]}
		switch {
		case next.to == nil, r.goesBackwards(next):
		case e.side == model.Provider && !w.need.named:
			second = append(second, next)
		default:
			first = append(first, next)
			first = append(first, r.pastRelay(next)...)
		}
	}
	if slices.ContainsFunc(first, edge.leadsToUnwell) {
		return first
	}
	return append(first, filter(second, func(e edge) bool { return e.to.class.root.exists() || e.to.isDependent() })...)
}

func (e edge) leadsToUnwell() bool { return e.to.isUnwell() }

// goesBackwards is true of a guess that leads to an application with a better claim to be waiting for this one.
func (r router) goesBackwards(e edge) bool {
	byName, awaited := r.awaits[[2]string{e.to.name, e.wait.vertex.name}]
	if e.wait.need.named || !awaited {
		return false
	}
	return byName || e.end.side != model.Requirer
}

// pastRelay leads on to the database behind a router that looks well, as one does until its next update-status.
func (r router) pastRelay(e edge) []edge {
	if !isRelay(e.end.charm) || e.to.isUnwell() {
		return nil
	}
	words := e.to.words(r.snap)
	if words == nil {
		return nil
	}
	var edges []edge
	for _, backend := range words.ends {
		to := r.vertices[backend.App]
		isBackend := backend.leadsAway() && slices.Contains(backendEndpoints, phrase(backend.Endpoint))
		if isBackend && to != nil && to != e.wait.vertex {
			past := edge{e.wait, e.end, to}
			past.end.Certain = false
			edges = append(edges, past)
		}
	}
	return edges
}

// downRelation returns the trouble of the relation that an edge follows, if that is down and the message names it.
func (r router) downRelation(e edge) trouble {
	app := r.graph.nodes[appKey(e.wait.vertex.name)]
	if app == nil || !e.wait.need.named {
		return trouble{}
	}
	for _, relation := range app.relations {
		if relation.other == e.to.name && slices.Contains(relation.endpoints, e.end.Endpoint) {
			return trouble{relation.finding.problem, relation.finding.health}
		}
	}
	return trouble{}
}

// keyOf is the key of an application or SAAS.
func (r router) keyOf(v *vertex) model.Key {
	if saas := (model.Key{Kind: model.SAAS, ID: v.name}); r.graph.nodes[saas] != nil {
		return saas
	}
	return appKey(v.name)
}
