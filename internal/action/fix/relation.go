package fix

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/model"
)

// forRelations offers the data of some of an application's relations.
func forRelations(en *diagnose.Engine, app string, mentions []diagnose.Mention) []Fix {
	var fixes []Fix
	for _, m := range mentions {
		local := inspect.End{App: app, Endpoint: m.Endpoint}
		remote, related := remoteOf(en.Snapshot().Get(appKey(app)), local, m.App)
		if !related {
			continue
		}
		fixes = append(fixes, Fix{
			Kind: ShowRelation, Label: "Show the data between " + local.String() + " and " + remote.String(),
			Hint: "relation data", Relation: inspect.Relation{Local: local, Remote: remote},
		})
	}
	return fixes
}

// remoteOf finds the end that an application's local one has in another. Not every status gives its endpoint.
func remoteOf(app *model.Entity, local inspect.End, other string) (remote inspect.End, related bool) {
	if app == nil {
		return inspect.End{}, false
	}
	for _, endpoint := range app.Endpoints {
		i := slices.IndexFunc(endpoint.Remotes, func(r model.Remote) bool { return r.App == other })
		if endpoint.Name == local.Endpoint && i >= 0 {
			return inspect.End{App: other, Endpoint: endpoint.Remotes[i].Endpoint}, true
		}
	}
	return inspect.End{App: other}, slices.ContainsFunc(app.Relations, func(r model.Relation) bool {
		return r.Endpoint == local.Endpoint && r.App == other
	})
}
