package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"jtop/internal/inspect"
	"jtop/model"
)

const secretData = "hunter2-data"

// sentBy is a unit in scope, with the addresses that Juju writes and more keys, each "key=value".
func sentBy(unit string, pairs ...string) inspect.UnitData {
	addresses := []string{"egress-subnets=10.9.9.9/32", "ingress-address=10.9.9.9", "private-address=10.9.9.9"}
	return inspect.UnitData{Unit: unit, InScope: true, Data: entries(slices.Concat(addresses, pairs)...)}
}

func entries(pairs ...string) (all []inspect.Entry) {
	for _, pair := range slices.Sorted(slices.Values(pairs)) {
		key, value, _ := strings.Cut(pair, "=")
		all = append(all, inspect.Entry{Key: key, Value: inspect.NewValue(value)})
	}
	return all
}

// RelationData has the local end asking, and the remote one silent, unless the test has set other sides.
func (r fakeReader) RelationData(_ context.Context, relation inspect.Relation) ([]inspect.Side, error) {
	if charm := r.charm(); charm.sides != nil || charm.err != nil {
		return charm.sides, charm.err
	}
	asking := inspect.Side{End: relation.Local, Units: []inspect.UnitData{
		sentBy(relation.Local.App+"/0", "backend=charm", "token="+secretData),
	}}
	silent := inspect.Side{End: relation.Remote}
	for i := range 3 {
		silent.Units = append(silent.Units, sentBy(fmt.Sprint(relation.Remote.App, "/", i)))
	}
	return []inspect.Side{asking, silent}, nil
}

// relatedModel is cascadeModel with a suspended relation to a SAAS, and two applications that are well.
func relatedModel() *model.Builder {
	b := cascadeModel()
	for _, e := range relatedApplications("blog db pg", "web cache memcached") {
		e.Workload.Value = "active"
		switch e.ID {
		case "pg":
			e.Kind, e.App, e.Spec = model.SAAS, "", "prod:admin/data.pg"
		case "web":
			e.Relations = slices.Insert(e.Relations, 0, model.Relation{Endpoint: "a-ring", App: "web", Status: "joined"})
		}
		if e.ID == "pg" || e.ID == "blog" {
			e.Relations[0].Status, e.Relations[0].Message = "suspended", "unpaid"
		}
		b.Put(e, now())
		if e.Kind == model.Application {
			b.Put(readyUnit(e.ID+"/0", "0"), now())
		}
	}
	return b
}

func relationScenes() []scene {
	return []scene{
		{name: "relations", model: relatedModel, keys: "5 j j j j"},
		{name: "relations-wide", model: relatedModel, keys: "5", width: 160, height: 36},
		{name: "relation-data", model: cascadeModel, keys: "5 enter", height: 28},
		{name: "relation-value", model: cascadeModel, keys: "5 enter G k k k v"},
	}
}
