package diagnose

import (
	"slices"

	"jtop/model"
)

// rewiring collects the applications whose messages must be read again, because what those can name has changed.
type rewiring struct {
	// apps have other relations, endpoints or twins. renamed have another charm, which their relatives may name.
	apps, renamed map[string]bool
}

// note compares two versions of an application, either of which may be nil.
func (r *rewiring) note(name string, was, is *model.Entity, charms charmIndex) {
	if was != nil && is != nil && sameWiring(was, is) {
		return
	}
	if r.apps == nil {
		r.apps, r.renamed = map[string]bool{}, map[string]bool{}
	}
	r.apps[name] = true
	if from, to := charmOf(was), charmOf(is); from != to {
		r.renamed[name] = true
		for _, twin := range charms.move(name, from, to) {
			r.apps[twin] = true
		}
	}
}

func charmOf(app *model.Entity) string {
	if app == nil {
		return ""
	}
	return app.Charm
}

func sameWiring(a, b *model.Entity) bool {
	sameCharm := a.Charm == b.Charm && a.CharmFacts == b.CharmFacts && a.Subordinate == b.Subordinate
	return sameCharm && slices.Equal(a.Relations, b.Relations) && slices.EqualFunc(a.Endpoints, b.Endpoints, sameEndpoint)
}

func sameEndpoint(a, b model.Endpoint) bool {
	sameNames := a.Name == b.Name && a.Interface == b.Interface && a.Role == b.Role
	return sameNames && slices.Equal(a.Remotes, b.Remotes)
}

// apply queues those applications with their units.
func (r *rewiring) apply(c *cascade, apps appIndex, q *queue) {
	if len(r.renamed) > 0 {
		for name, v := range c.vertices {
			if v.vocabulary != nil && slices.ContainsFunc(v.vocabulary.ends, func(e end) bool { return r.renamed[e.App] }) {
				r.apps[name] = true
			}
		}
	}
	for name := range r.apps {
		c.forget(name)
		q.add(c.graph.nodes[appKey(name)])
		apps.visitUnits(name, q.add)
	}
}
