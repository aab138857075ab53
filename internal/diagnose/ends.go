package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"jtop/model"
)

// end is one relation of an application, or one of its endpoints that has none.
type end struct {
	Mention
	// charm is the phrase for the charm at the other end.
	charm      string
	relationID string
	// side is Role or, where the source gives none, the role that well-known charms and endpoints imply.
	side model.Role
}

// leadsAway is true of a relation with another application.
func (e end) leadsAway() bool { return e.App != "" && e.Role != model.Peer }

// endsOf joins what an application's relations, endpoints and charm say, in order of endpoint and application.
func endsOf(snap *model.Snapshot, app *model.Entity) []end {
	declared := declaredEndpoints(app)
	relationIDs := map[[2]string]string{} // by endpoint and application
	for _, relation := range app.Relations {
		relationIDs[[2]string{relation.Endpoint, relation.App}] = ""
	}
	for _, endpoint := range app.Endpoints {
		for _, remote := range endpoint.Remotes {
			relationIDs[[2]string{endpoint.Name, remote.App}] = remote.RelationID
		}
	}
	var ends []end
	related, ownCharm := map[string]bool{}, charmPhrase(snap, app.ID)
	for names, id := range relationIDs {
		e := end{Mention: declared[names[0]], charm: charmPhrase(snap, names[1]), relationID: id}
		e.Endpoint, e.App = names[0], names[1]
		if e.App == app.ID {
			e.Role = model.Peer
		}
		e.side = cmp.Or(e.Role, impliedRole(ownCharm, e))
		related[e.Endpoint] = true
		ends = append(ends, e)
	}
	for name, endpoint := range declared {
		if !related[name] {
			ends = append(ends, end{Mention: endpoint, side: endpoint.Role})
		}
	}
	slices.SortFunc(ends, func(a, b end) int {
		return cmp.Or(cmp.Compare(a.Endpoint, b.Endpoint), cmp.Compare(a.App, b.App))
	})
	return ends
}

func declaredEndpoints(app *model.Entity) map[string]Mention {
	declared := map[string]Mention{}
	if app.CharmFacts != nil {
		for _, e := range app.CharmFacts.Endpoints {
			declared[e.Name] = Mention{Endpoint: e.Name, Interface: e.Interface, Role: e.Role}
		}
	}
	for _, e := range app.Endpoints {
		known := declared[e.Name]
		declared[e.Name] = Mention{
			Endpoint: e.Name, Interface: cmp.Or(e.Interface, known.Interface), Role: cmp.Or(e.Role, known.Role),
		}
	}
	return declared
}

// charmPhrase is the phrase for an application's charm, less "-k8s". Its name stands in for a charm that is not known.
func charmPhrase(snap *model.Snapshot, app string) string {
	charm := app
	if e := snap.Get(appKey(app)); e != nil {
		charm = cmp.Or(e.Charm, app)
	}
	return phrase(strings.TrimSuffix(charm, "-k8s"))
}

// impliedRole is the role of an application of ownCharm in a relation, or "" if nothing tells.
func impliedRole(ownCharm string, e end) model.Role {
	endpoint := phrase(e.Endpoint)
	if isRelay(ownCharm) && slices.Contains(backendEndpoints, endpoint) {
		return model.Requirer
	}
	for _, t := range topics {
		switch {
		case !slices.Contains(t.endpoints, endpoint):
		case t.isProvidedBy(ownCharm):
			return model.Provider
		case t.isProvidedBy(e.charm):
			return model.Requirer
		}
	}
	return ""
}

func (t topic) isProvidedBy(charm string) bool {
	return slices.ContainsFunc(t.charms, func(provider string) bool {
		return charm == provider || isRelay(provider) && strings.HasSuffix(charm, provider)
	})
}

// OtherSide returns the relation whose hook has failed on a unit. Its App is the other side, or the unit's own
// application for a peer relation. It returns several if the endpoint has several and nothing says which it was, and
// none if no relation hook has failed or the relation has gone.
func OtherSide(snap *model.Snapshot, unit *model.Entity) []Mention {
	app := snap.Get(appKey(unit.App))
	if app == nil {
		return nil
	}
	return mentionsOf(failedRelations(endsOf(snap, app), unit))
}

func failedRelations(ends []end, unit *model.Entity) []end {
	hook := unit.FailingHook()
	cut := strings.LastIndex(hook, "-relation-")
	if cut < 0 {
		return nil
	}
	onEndpoint := filter(ends, func(e end) bool { return e.Endpoint == hook[:cut] && e.App != "" })
	byID := filter(onEndpoint, func(e end) bool { return e.relationID != "" && e.relationID == unit.FailedRelation })
	if len(byID) > 0 {
		return byID
	}
	// In `hook failed: "db-relation-changed" for pg:db`, Juju names either end of the relation.
	_, named, _ := strings.Cut(ownMessage(unit), `" for `)
	named, _, _ = strings.Cut(named, ":")
	named, _, _ = strings.Cut(named, "/")
	if named == "" || named == unit.App {
		return onEndpoint
	}
	return filter(onEndpoint, func(e end) bool { return e.App == named })
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
