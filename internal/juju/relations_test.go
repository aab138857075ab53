package juju

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"jtop/internal/sim"
)

func TestAFailedRelationHookNamesItsRelation(t *testing.T) {
	for _, version := range sim.Versions() {
		controller, e := startSim(t, sim.Options{Version: version})
		m := controller.Model()
		m.AddUnit("db/0", "")
		m.AddUnit("blog/0", "")
		m.AddUnit("shop/0", "")
		m.Relate("pgsql", "blog:db", "db:database")
		id := fmt.Sprint(m.RelationID(m.Relate("pgsql", "shop:db", "db:database")))
		m.FailRelationHook("db/0", "database-relation-changed", "shop/0")
		conn := e.connect(t, Options{})

		status, err := conn.FullStatus(t.Context())
		check(t, err)
		wantEqual(t, "in FullStatus", status.Applications["db"].Units["db/0"].Workload.Data, StatusData{RelationID: id})
		if version == sim.Juju40 {
			continue
		}
		batch, err := watch(t, conn).Next(t.Context())
		check(t, err)
		i := slices.IndexFunc(batch.Deltas, func(d Delta) bool { return d.Unit != nil && d.Unit.Name == "db/0" })
		want := StatusData{Hook: "database-relation-changed", RemoteUnit: "shop/0", RelationID: id}
		wantEqual(t, "in a delta", batch.Deltas[i].Unit.Workload.Data, want)
	}
}

func TestADeclaredEndpointOutlastsItsRelation(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	m := controller.Model()
	m.SetCharm("blog", sim.Charm{Endpoints: []sim.CharmEndpoint{sim.Requires("db", "pgsql")}})
	m.AddSAAS("pg", "admin/data.pg", sim.Provides("database", "pgsql"))
	m.Unrelate(m.Relate("pgsql", "blog:db", "pg:database"))

	status, err := e.connect(t, Options{}).FullStatus(t.Context())
	check(t, err)
	bindings := slices.Sorted(maps.Keys(status.Applications["blog"].Bindings))
	wantEqual(t, "bindings", fmt.Sprintf("%q", bindings), `["" "db" "public"]`)
	wantEqual(t, "offered", fmt.Sprint(status.RemoteApplications["pg"].Endpoints), "[{database provider pgsql}]")
	wantEqual(t, "relations", len(status.Relations), 0)
}
