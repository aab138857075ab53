package scenario

import (
	"fmt"

	"jtop/internal/sim"
)

// fleetNeighbours are the controllers of the fleet scenario, after prod.
func fleetNeighbours() []sim.Options {
	return []sim.Options{
		{Name: "aws", Version: sim.Juju40, Model: awsModel("analytics")},
		{Name: "legacy", Version: sim.Juju29, Model: sim.ModelOptions{Name: "mail"}},
		{Name: "edge", Version: sim.Juju31, Model: sim.ModelOptions{Name: "cos"}},
	}
}

func awsModel(name string) sim.ModelOptions {
	return sim.ModelOptions{Name: name, Cloud: "aws", Region: "eu-west-1"}
}

func fleet(run *Run, start cue) {
	prod, aws, legacy, edge := run.Controller, run.Others[0], run.Others[1], run.Others[2]
	cascade(run, start)
	shopAndDatabase(prod, start)

	const suspended = "suspended since cloud credential is not valid"
	for i, m := range []*sim.Model{aws.Model(), aws.AddModel(awsModel("kafka")), aws.AddModel(awsModel("search"))} {
		start.on(m).settled([]string{"spark", "kafka", "opensearch"}[i], 3)
		start.on(m).minutesBefore(18).do(func(m *sim.Model) { m.SetStatus("suspended", suspended) })
	}

	start.on(legacy.Model()).settled("postfix", 2)
	start.on(legacy.AddModel(sim.ModelOptions{Name: "wiki"})).settled("mediawiki", 2)

	start.on(edge.Model()).settled("prometheus", 1)
	start.on(edge.AddModel(sim.ModelOptions{Name: "sensors"})).settled("mosquitto", 2)
	edge.Stop()
}

// shopAndDatabase adds a model that waits for an offer, and the model in which that offer's application has failed.
func shopAndDatabase(c *sim.Controller, start cue) {
	const hookFailed = `hook failed: "config-changed"`
	database := start.on(c.AddModel(sim.ModelOptions{Name: "postgres", Owner: "data"}))
	database.settled("postgresql", 3)
	endpoint := sim.Provides("database", "postgresql_client")
	database.minutesBefore(24 * 60).do(func(m *sim.Model) {
		m.AddOffer("postgresql", sim.Offer{Name: "postgresql", Endpoints: []sim.CharmEndpoint{endpoint}, Connections: 1})
	})
	database.minutesBefore(9).failOnFullDisk("postgresql/2")

	shop := start.on(c.AddModel(sim.ModelOptions{Name: "shop"}))
	shop.settled("wordpress", 2)
	shop.minutesBefore(24 * 60).do(func(m *sim.Model) {
		m.AddSAAS("postgresql", "data/postgres.postgresql", endpoint)
		m.Relate("postgresql_client", "wordpress:database", "postgresql:database")
	})
	setShop := func(at cue, offer, offerMessage, units, unitMessage string) {
		at.do(func(m *sim.Model) { m.SetWorkload("postgresql", offer, offerMessage) }).shareData("postgresql")
		at.workload("wordpress/0", units, unitMessage).workload("wordpress/1", units, unitMessage)
	}
	setShop(shop.minutesBefore(8), "error", hookFailed, "waiting", "Waiting for database")

	retries := database.agents().retries
	mend := retries["postgresql/2"]
	retries["postgresql/2"] = func(now cue, kind sim.ActionKind) {
		mend(now, kind)
		setShop(now.on(shop.model).after(4), "active", unitReady, "active", unitReady)
	}
}

// settled gives an empty model one application, which has been well for days.
func (c cue) settled(app string, units int) {
	for n := range units {
		unit, machine := fmt.Sprint(app, "/", n), fmt.Sprint(n)
		c.minutesBefore(3*24*60).place(unit, machine).boot(machine, 120).deploy(unit, 30)
	}
}
