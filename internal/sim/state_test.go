package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
)

const (
	db0       = "applications.db.units.db/0."
	db0Change = "unit change db/0"
)

// withUnit starts a controller whose unit db/0 has been active on machine 0 since the returned time.
func withUnit(t *testing.T, options sim.Options) (*sim.Controller, *sim.Model, time.Time) {
	c, m := start(t, options)
	then := time.Now().Add(-1000 * time.Hour)
	past := m.At(then)
	past.AddMachine("0")
	past.StartMachine("0")
	past.AddUnit("db/0", "0")
	past.StartUnit("db/0", "ready")
	return c, m, then
}

func TestLostAgentsAreOnlyInFullStatus(t *testing.T) {
	c, m, then := withUnit(t, sim.Options{})
	cl := connect(t, c)
	cl.watch()
	m.Disconnect("0")
	cl.status().expect(t,
		"machines.0.agent-status.status", "down", "machines.0.agent-status.since", stamp(then),
		db0+"agent-status.status", "lost", db0+"agent-status.since", stamp(then),
		db0+"workload-status.info", "agent lost, see 'juju show-status-log db/0'",
		"applications.db.status.status", "active")
	if got := m.Entity("db/0"); got.Agent.Value != "lost" || got.Workload.Value != "unknown" || got.Parent != "0" {
		t.Errorf("the entity is %+v", got)
	}
	m.AddMachine("1")
	if batch := cl.next(); batch.size() != 1 {
		t.Errorf("the disconnection sent deltas: %v", batch)
	}
	cl.watch().expect(t, db0Change+".agent-status.current", "idle", "machine change 0.agent-status.current", "started")
	m.RunHook("db/0", "install")
	cl.status().expect(t, db0+"agent-status.status", "executing")
	m.Reconnect("0")
	cl.status().expect(t, "machines.0.agent-status.status", "started")
}

func TestProvisioningErrorIsDownOnlyInFullStatus(t *testing.T) {
	c, m, _ := withUnit(t, sim.Options{})
	m.AddMachine("0/lxd/0")
	m.FailProvisioning("0/lxd/0", "no image")
	cl := connect(t, c)
	delta := cl.watch().at("machine change 0/lxd/0")
	delta.expect(t, "agent-status.current", "error", "agent-status.message", "no image", "instance-id", "")
	cl.status().at("machines", "0", "containers", "0/lxd/0").expect(t,
		"agent-status.status", "down", "instance-status.status", "provisioning error", "instance-id", "pending")
}

func TestHookErrorsAndTheirSince(t *testing.T) {
	for _, version := range sim.Versions() {
		c, m, then := withUnit(t, sim.Options{Version: version})
		cl := connect(t, c)
		first, second := time.Now().Add(-time.Minute), time.Now()
		m.At(first).FailHook("db/0", "install")
		m.At(first.Add(time.Second)).RunHook("db/0", "install")
		cl.status().expect(t, db0+"workload-status.status", "active", db0+"workload-status.since", stamp(then))
		m.At(second).FailHook("db/0", "install")
		workloadSince := second
		if version == sim.Juju40 {
			workloadSince = then
		} else {
			cl.watch().expect(t, db0Change+".workload-status.data.hook", "install", db0Change+".agent-status.current", "idle",
				"application change db.status.current", "unset", "application change db.status.since", absent)
		}
		cl.status().expect(t,
			db0+"agent-status.status", "idle", db0+"agent-status.since", stamp(second),
			db0+"workload-status.info", `hook failed: "install"`, db0+"workload-status.since", stamp(workloadSince),
			db0+"workload-status.data.hook", absent, "applications.db.status.status", "error")
		cl.result("Client.StatusHistory", `{"requests":[{"historyKind":"unit","tag":"unit-db-0","filter":{"size":3}}]}`).
			at("results", "0", "history", "statuses").
			expect(t, "0.status", "error", "0.kind", "juju-unit", "0.since", stamp(first), "1.status", "executing", "3", absent)
	}
}

func TestRepeatedStatusKeepsItsSinceBeforeJuju4(t *testing.T) {
	for version, wantKept := range map[sim.Version]bool{sim.Juju36: true, sim.Juju40: false} {
		_, m, then := withUnit(t, sim.Options{Version: version})
		m.SetWorkload("db/0", "active", "ready")
		if kept := m.Entity("db/0").Workload.Since.Equal(then); kept != wantKept {
			t.Errorf("%s: since kept = %v", version, kept)
		}
	}
}

func TestHistory(t *testing.T) {
	c, m, _ := withUnit(t, sim.Options{})
	for i := range 900 {
		m.SetWorkload("db/0", "waiting", fmt.Sprint(i))
	}
	cl := connect(t, c)
	history := func(kind, tag, filter string) tree {
		params := fmt.Sprintf(`{"requests":[{"historyKind":%q,"tag":%q,"filter":%s}]}`, kind, tag, filter)
		return cl.result("Client.StatusHistory", params).at("results", "0")
	}
	kept := history("workload", "unit-db-0", `{"size":1000}`)
	kept.expect(t, "history.statuses.0.info", "400", "history.statuses.500", absent)
	history("machine", "machine-0", `{"size":1}`).expect(t, "history.statuses.0.info", "Deployed")
	history("juju-machine", "machine-0", `{"size":1}`).expect(t, "history.statuses.0.status", "started")
	history("juju-machine", "machine-0", `{"delta":3600000000000}`).expect(t, "history.statuses", "[]", "error", absent)
	history("unit", "unit-db-0", `{}`).expect(t, "error.code", "not valid")
	history("unit", "unit-db-0", `{"size":1,"delta":1}`).expect(t, "error.code", "not valid")
	history("unit", "unit-db-7", `{"size":1}`).expect(t, "error.code", "not found")
	history("unit", "db/0", `{"size":1}`).expect(t, "error.message", `"db/0" is not a valid unit tag`)
}

func TestPodCauses(t *testing.T) {
	c, m := start(t, sim.Options{Model: sim.ModelOptions{Kubernetes: true}})
	m.AddUnit("db/0", "")
	cl := connect(t, c)
	cl.watch()
	m.SetPod("db/0", "blocked", "0/1 nodes are available")
	cl.next().expect(t, db0Change+".workload-status.message", "installing agent")
	status := cl.status()
	status.expect(t, db0+"workload-status.info", "0/1 nodes are available")
	status.expect(t, db0+"provider-id", "db-0", "applications.db.int", "1")
	m.SetPod("db/0", "error", "crash loop backoff: x")
	cl.next().expect(t, db0Change+".workload-status.current", "error")
	m.SetPod("db/0", "running", "")
	cl.status().expect(t, db0+"workload-status.status", "running")
	cl.call("MachineManager.RetryProvisioning", "{}").expect(t, "error-code", "not supported")
}

func TestRunningPodHidesACharmsWaitingOnlyOnEarlyJuju4(t *testing.T) {
	for release, want := range map[string]string{"4.0.0": "running", "4.0.1": "running", "4.0.12": "waiting"} {
		model := sim.ModelOptions{Kubernetes: true, AgentVersion: release}
		c, m := start(t, sim.Options{Version: sim.Juju40, Model: model})
		m.AddUnit("db/0", "")
		m.SetPod("db/0", "running", "")
		m.SetWorkload("db/0", "waiting", "no database yet")
		connect(t, c).status().expect(t, "model.version", release, db0+"workload-status.status", want)
	}
}

func TestBatchesAreCoalesced(t *testing.T) {
	c, m, _ := withUnit(t, sim.Options{})
	m.AddSubordinate("ntp/0", "db/0")
	cl := connect(t, c)
	first := cl.watch()
	first.expect(t, "unit change ntp/0.machine-id", "0", "application change db.config.admin-password", sim.ConfigSecret)
	status := cl.status()
	status.expect(t, db0+"subordinates.ntp/0.machine", "")
	status.at("applications", "ntp").expect(t, "units", absent, "subordinate-to", "[db]")

	m.SetWorkload("db/0", "waiting", "one")
	m.SetWorkload("db/0", "blocked", "two")
	m.AddMachine("1")
	m.Remove("1")
	batch := cl.next()
	batch.expect(t, db0Change+".workload-status.message", "two")
	if batch.size() != 1 {
		t.Errorf("got %v, want only db/0", batch)
	}

	m.AddMachine("1")
	cl.next()
	m.Remove("1")
	m.AddMachine("1")
	cl.next().expect(t, "machine remove 1", absent, "machine change 1.id", "1")

	m.SetDying("0")
	cl.status().expect(t, "machines.0.agent-status.life", "dying", db0+"agent-status.life", "")
	m.Remove("0")
	batch = cl.next()
	batch.expect(t, "unit remove db/0.name", "db/0", "unit remove ntp/0.name", "ntp/0")
	batch.expect(t, "machine remove 0.life", "dying")
}

func TestDestroyedModel(t *testing.T) {
	c, m, _ := withUnit(t, sim.Options{})
	cl := connect(t, c)
	cl.watch()
	m.Destroy()
	cl.next().expect(t, "model remove default.model-uuid", m.UUID())
	cl.call("Client.FullStatus", "{}").expect(t, "error-code", "model not found")
	dial(t, c, modelAPI(c), nil).login(passwordLogin(c, "")).expect(t, "error", "invalid entity name or password")
	cl = dial(t, c, "/api", nil)
	cl.login(passwordLogin(c, ""))
	listed := cl.result("ModelManager.ListModels", `{"tag":"user-admin"}`)
	listed.expect(t, "user-models.0.model.name", "controller", "user-models.1", absent)
}

func TestJuju4HasNoWatcher(t *testing.T) {
	c, _, _ := withUnit(t, sim.Options{Version: sim.Juju40})
	cl := connect(t, c)
	if v, listed := cl.facades["AllWatcher"]; listed {
		t.Errorf("AllWatcher %d is listed", v)
	}
	cl.call("Client.WatchAll", "{}").expect(t, "error-code", "not implemented")
	cl.call("Client.StatusHistory", `{"requests":[{},{}]}`).expect(t, "error-code", "not supported")
	cl.status().expect(t, db0+"agent-status.life", "alive", "machines.0.agent-status.version", "")
}

func TestClock(t *testing.T) {
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	c, m := start(t, sim.Options{Now: func() time.Time { return noon }})
	c.SetSkew(time.Hour)
	m.Ago(time.Minute).AddMachine("0")
	status := connect(t, c).status()
	status.expect(t, "controller-timestamp", "2026-01-01T13:00:00Z")
	status.expect(t, "machines.0.agent-status.since", "2026-01-01T12:59:00Z")
}

func TestFillAndClear(t *testing.T) {
	_, m := start(t, sim.Options{})
	names := append(m.Fill(70), m.Fill(5)...)
	units := 0
	for _, e := range m.Entities() {
		if e.Kind == "unit" && e.Workload.Value == "active" && m.Entity(e.Parent).Agent.Value == "started" {
			units++
		}
	}
	if units != 75 || len(names) != 75 {
		t.Errorf("%d healthy units and %d names, want 75", units, len(names))
	}
	furnished := m.Entities()
	m.Clear()
	if left := m.Entities(); len(left) > 0 {
		t.Errorf("%d of %d entities are left", len(left), len(furnished))
	}
}

func TestUnknownEntityPanics(t *testing.T) {
	_, m := start(t, sim.Options{})
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, `"db/0"`) {
			t.Errorf("recovered %s", message)
		}
	}()
	m.FailHook("db/0", "install")
}
