package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jtop/internal/sim"
)

// onEveryVersion runs a test against a furnished machine model.
func onEveryVersion(t *testing.T, test func(t *testing.T, c *sim.Controller, m *sim.Model, cl *client)) {
	for _, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			c, m := start(t, sim.Options{Version: version})
			furnish(m, false)
			test(t, c, m, connect(t, c))
		})
	}
}

func same(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func (n tree) mentions(t *testing.T, want string) {
	t.Helper()
	if !strings.Contains(n.String(), want) {
		t.Errorf("%q is not in %.600s", want, n)
	}
}

func setConfig(cl *client, config string) tree {
	return cl.result("Application.SetConfigs", `{"Args":[{"application":"db",`+config+`}]}`).at("results", "0")
}

func TestConfigIsSetFromStringsAndReset(t *testing.T) {
	onEveryVersion(t, func(t *testing.T, c *sim.Controller, m *sim.Model, cl *client) {
		taken := recordActions(m)
		get := func() tree { return cl.result("Application.Get", `{"application":"db"}`) }
		setConfig(cl, `"config":{"port":"x","cluster-name":"a"}`).mentions(t, `option "port" expected int, got "x"`)
		setConfig(cl, `"config":{"port":""}`).mentions(t, `expected int, got ""`)
		setConfig(cl, `"config":{"colour":"red"}`).mentions(t, `unknown option "colour"`)
		cl.call("Application.SetConfigs", `{"Args":[{"application":"db","config":{"port":1}}]}`).mentions(t, "unmarshal")
		get().expect(t, "config.cluster-name.source", "unset", "application-config.trust.value", "false")

		for range 2 {
			setConfig(cl, `"config":{"port":"3307","cluster-name":"","trust":"true"}`).expect(t, "error", absent)
		}
		get().expect(t, "config.port.value", "3307", "config.cluster-name.source", "user", "config.trust", absent,
			"application-config.trust.source", "user", "config.admin-password.value", sim.ConfigSecret)
		same(t, taken(), fmt.Sprint([]sim.Action{{Kind: sim.Configure, Target: "db"}}))

		cl.result("Application.UnsetApplicationsConfig", `{"Args":[{"application":"db","options":["port","trust"]}]}`)
		get().expect(t, "config.port.source", "default", "application-config.trust.value", "false")
		if c.Version() == sim.Juju40 {
			setConfig(cl, `"config-yaml":"db: {}"`).mentions(t, "config yaml not supported")
			return
		}
		cl.watch()
		setConfig(cl, `"config":{"port":"1"}`)
		cl.next().expect(t, "application change db.config.port", "1")
	})
}

func TestAddRelationInfersEndpointsAndRefusesAsJujuDoes(t *testing.T) {
	onEveryVersion(t, func(t *testing.T, _ *sim.Controller, m *sim.Model, cl *client) {
		relate := func(a, b string) tree {
			return cl.call("Application.AddRelation", fmt.Sprintf(`{"endpoints":[%q,%q]}`, a, b))
		}
		m.SetCharm("ca", sim.Charm{Endpoints: []sim.CharmEndpoint{
			sim.Provides("inner", "tls-certificates"), sim.Provides("outer", "tls-certificates"),
		}})
		relate("ca", "db").mentions(t, `ambiguous relation: "ca db" could refer to "db:certificates ca:inner"; "db:`)
		relate("ca", "web-app").expect(t, "error", "no relations found")
		relate("ca:x", "db").expect(t, "error", `application "ca" has no "x" relation`)
		relate("ca:inner", "db").expect(t, "response.endpoints.db.name", "certificates")
		relate("db:certificates", "ca:inner").expect(t, "error-code", "already exists")
		relate("ca:outer", "db").mentions(t, "maximum relation limit of 1")

		m.AddUnit("db/1", "0")
		info := sim.CharmEndpoint{Name: "host", Interface: "juju-info", Role: "requirer", ContainerScope: true}
		m.SetCharm("agent", sim.Charm{Subordinate: true, Endpoints: []sim.CharmEndpoint{info}})
		relate("db", "agent").expect(t, "response.endpoints.db.scope", "container")
		same(t, m.App("agent").Units(), "[agent/0 agent/1]")
		same(t, m.Entity("agent/1").Parent, "db/1")
	})
}

func TestTheSidesOfRelationDataSwap(t *testing.T) {
	for _, tc := range []struct {
		options                sim.Options
		writer, listed, remote string
	}{
		{sim.Options{Version: sim.Juju29}, "db", "db/0", "true"},
		{sim.Options{Version: sim.Juju31}, "db", "db/0", "true"},
		{sim.Options{Version: sim.Juju36}, "db", "db/0", "true"},
		{sim.Options{Version: sim.Juju40}, "web-app", "db/0", "false"},
		{sim.Options{Version: sim.Juju40, OwnUnitsInRelations: true}, "web-app", "web-app/0", "false"},
	} {
		c, m := start(t, tc.options)
		furnish(m, false)
		m.AddUnit("web-app/1", "0")
		r := m.Relation("web-app:db db:db")
		r.SetInScope("web-app/0", true)
		for _, owner := range []string{"db", "db/0", "web-app", "web-app/0"} {
			r.SetData(owner, map[string]string{"by": owner})
		}
		const both = `{"entities":[{"tag":"application-web-app"},{"tag":"unit-db-0"}]}`
		results := connect(t, c).result("Application.UnitsInfo", both).at("results")
		results.expect(t, "0.result.machine", "0/lxd/0", "1.result.tag", "unit-web-app-1", "2.result.tag", "unit-db-0")
		results.at("0", "result", "relation-data", "0").
			expect(t, "ApplicationData.by", tc.writer, "unit-relation-data."+tc.listed+".UnitData.by", tc.listed)
		ofDB := results.at("2", "result", "relation-data")
		ofDB.expect(t, "1.endpoint", "dashboards", "1.cross-model", tc.remote)
		if !tc.options.OwnUnitsInRelations {
			ofDB.expect(t, "2.unit-relation-data.web-app/1", "map[InScope:false UnitData:<nil>]")
		}
	}
}

func enqueue(cl *client, receiver, parameters string) tree {
	const params = `{"actions":[{"receiver":%q,"name":"backup","parameters":%s}]}`
	return cl.result("Action.EnqueueOperation", fmt.Sprintf(params, receiver, parameters))
}

func TestATaskIsCheckedAsItIsEnqueued(t *testing.T) {
	onEveryVersion(t, func(t *testing.T, c *sim.Controller, m *sim.Model, cl *client) {
		m.SetCharm("db", sim.Charm{Actions: []sim.CharmAction{{Name: "backup", Strict: true, Params: []sim.ActionParam{
			{Name: "to", Required: true, Enum: []string{"s3"}}, {Name: "copies", Type: "integer", Default: 2},
		}}}})
		for parameters, want := range map[string]string{
			`{}`:                       `"to" property is missing and required`,
			`{"to":"tape"}`:            `enum values ["s3"], given "tape"`,
			`{"to":"s3","copies":"1"}`: "(root).copies : must be of type integer",
			`{"to":"s3","x":1}`:        `additional property "x"`,
		} {
			reply := enqueue(cl, "db/leader", parameters)
			reply.at("actions", "0", "error").mentions(t, want)
			same(t, reply.at("operation").String() == "", fmt.Sprint(c.Version() == sim.Juju40))
		}
		enqueue(cl, "web-app/leader", "{}").mentions(t, `could not determine leader for "web-app"`)
		enqueue(cl, "unit-ntp-0", "{}").mentions(t, `action "backup" not defined on unit "ntp/0"`)
		enqueue(cl, "db/0", "{}").mentions(t, "not a valid unit tag")
		for range 2 {
			enqueue(cl, "db/leader", `{"to":"s3"}`).at("actions", "0", "action").
				expect(t, "receiver", "unit-db-0", "parameters.copies", "2")
		}
		same(t, len(m.Tasks()), "2")
	})
}

func TestATaskWaitsForALostAgent(t *testing.T) {
	onEveryVersion(t, func(t *testing.T, _ *sim.Controller, m *sim.Model, cl *client) {
		m.StartUnit("db/0", "")
		m.OnAction(func(a sim.Action) { m.Task(a.Target).Log("begun") })
		m.Disconnect("0")
		operation := enqueue(cl, "unit-db-0", "{}").at("operation").String()
		follow := func() tree {
			return cl.result("Action.Operations", `{"entities":[{"tag":"`+operation+`"}]}`).at("results", "0")
		}
		follow().expect(t, "status", "pending")
		m.Reconnect("0")
		follow().expect(t, "status", "running", "actions.0.log.0.message", "begun")
		same(t, m.Entity("db/0").Agent.Message, "running action backup")
		m.Task(m.Tasks()[0].ID).End("failed", "no room", map[string]any{"size": "9"})
		follow().expect(t, "status", "failed", "actions.0.message", "no room", "actions.0.output.size", "9")
		same(t, m.Entity("db/0").Agent.Value, "idle")
	})
}

func addUnit(cl *client, placement string) tree {
	return cl.call("Application.AddUnits", `{"application":"db","num-units":1,"placement":[`+placement+`]}`)
}

func destroy(cl *client, machineTag, flags string) tree {
	return cl.call("MachineManager.DestroyMachineWithParams", `{"machine-tags":["`+machineTag+`"]`+flags+`}`)
}

func TestUnitsArePlacedAndNumbersNeverReused(t *testing.T) {
	onEveryVersion(t, func(t *testing.T, _ *sim.Controller, m *sim.Model, cl *client) {
		m.Remove("0/lxd/0")
		for i, tc := range [][2]string{
			{`{"scope":"lxd","directive":"0"}`, "0/lxd/1"}, {`{"scope":"lxd","directive":"0"}`, "0/lxd/2"},
			{`{"scope":"#","directive":"0/lxd/1"}`, "0/lxd/1"}, {`{"scope":"lxd"}`, "2/lxd/0"}, {``, "3"},
			{`{"scope":"` + m.UUID() + `","directive":"zone=a"}`, "4"},
		} {
			unit := fmt.Sprint("db/", i+1)
			addUnit(cl, tc[0]).expect(t, "response.units.0", unit)
			same(t, m.Entity(unit).Parent, tc[1])
		}
		addUnit(cl, `{"scope":"#","directive":"9"}`).expect(t, "error", "machine 9 not found")
		addUnit(cl, `{"scope":"0"}`).mentions(t, "invalid model UUID")

		cl.result("Application.DestroyUnit", `{"units":[{"unit-tag":"unit-db-1"},{"unit-tag":"unit-db-2"}]}`)
		same(t, []bool{m.Has("0/lxd/1"), m.Has("0/lxd/2")}, "[true false]")
	})
}

func TestADryRunRemovesOnJuju29(t *testing.T) {
	onEveryVersion(t, func(t *testing.T, c *sim.Controller, m *sim.Model, cl *client) {
		destroy(cl, "machine-0-lxd-0", "").mentions(t, `machine 0/lxd/0 has unit(s) "web-app/0" assigned`)
		destroy(cl, "machine-0", "").mentions(t, "is hosting container(s)")
		destroy(cl, "machine-0", `,"force":true,"keep":true,"dry-run":true`).at("response", "results", "0", "info").expect(t,
			"destroyed-units.1.tag", "unit-ntp-0", "destroyed-storage.0.tag", "storage-data-0",
			"destroyed-containers.0.info.destroyed-units.0.tag", "unit-web-app-0")
		same(t, m.Has("db/0"), fmt.Sprint(c.Version() != sim.Juju29))

		destroy(cl, "machine-0", `,"force":true`)
		var gone []string
		for _, d := range m.Destroyed() {
			gone = append(gone, fmt.Sprint(d.ID, " ", d.Started, d.Kept))
		}
		slices.Sort(gone)
		same(t, gone, "[0 true true 0/lxd/0 false false db/0 true false ntp/0 false false web-app/0 false false]")

		m.HoldRemovals(true)
		destroy(cl, "machine-1", "")
		same(t, m.Entity("1").Dying, "true")
	})
}

func TestChangesNeedWriteAccessAndNoBlock(t *testing.T) {
	onEveryVersion(t, func(t *testing.T, c *sim.Controller, _ *sim.Model, cl *client) {
		removals := []string{"MachineManager.DestroyMachineWithParams", "Application.DestroyUnit"}
		changes := slices.Concat(removals, []string{
			"Application.SetConfigs", "Application.UnsetApplicationsConfig", "Application.AddRelation",
			"Application.AddUnits", "Action.EnqueueOperation",
		})
		refused := func(calls []string, code string) {
			for _, call := range calls {
				cl.call(call, `{"dry-run":true}`).expect(t, "error-code", code)
			}
		}
		c.BlockRemovals(true)
		refused(removals, "operation is blocked")
		addUnit(cl, "").expect(t, "error", absent)
		c.BlockRemovals(false)
		c.BlockChanges(true)
		refused(changes, "operation is blocked")
		c.SetAccess(sim.Read)
		refused(changes, "unauthorized access")
		refused([]string{"Application.UnitsInfo", "Action.Operations"}, absent)
	})
}

func TestATestCanStepInAtAChosenCall(t *testing.T) {
	c, m := start(t, sim.Options{})
	furnish(m, false)
	cl := connect(t, c)
	seen := make(chan int, 4)
	count := func(sim.Call) { seen <- len(m.App("db").Units()) }
	c.BeforeCall(count)
	c.AfterCall(count)
	c.Inject(sim.Fault{Method: "AddUnits", Effect: sim.DropAfter, Skip: 1})
	addUnit(cl, "").expect(t, "response.units.0", "db/1")
	cl.send("Application.AddUnits", `{"application":"db","num-units":1}`)
	cl.expectClosed()
	same(t, []int{<-seen, <-seen, <-seen, <-seen}, "[1 2 2 3]")
}
