package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"jtop/internal/sim"
)

// operator mends a scenario through raw calls. The script all but stands still, except when it is told to pass time.
type operator struct {
	*testing.T
	run   *Run
	model *sim.Model
}

func operate(t *testing.T, name string) operator {
	run, m := play(t, name, minSpeed)
	return operator{t, run, m}
}

func (o operator) call(name, params string, args ...any) string {
	o.Helper()
	facade, method, _ := strings.Cut(name, ".")
	version := map[string]int{"Application": 22, "MachineManager": 10, "Action": 7}[facade]
	filled := json.RawMessage(fmt.Sprintf(params, args...))
	response := string(call(o.T, o.run.Controller, facade, version, method, filled))
	if strings.Contains(response, `"error":`) {
		o.Fatalf("%s: %s", name, response)
	}
	return response
}

// until runs the script up to the given second. Every call counts as made at second 0.
func (o operator) until(seconds float64) {
	o.Helper()
	reached := make(chan struct{})
	c := cue{script: o.run.script, model: o.model}
	c.present().do(func(*sim.Model) { // On the script's own goroutine, so that no two steps run at once.
		o.run.skipTo(seconds)
		close(reached)
	})
	<-reached
}

func (o operator) configure(app, option, value string) {
	o.Helper()
	o.call("Application.SetConfigs", `{"Args":[{"application":%q,"config":{%q:%q}}]}`, app, option, value)
}

func (o operator) replace(container, app string) {
	o.Helper()
	host, _, _ := strings.Cut(container, "/")
	o.call("Application.AddUnits",
		`{"application":%q,"num-units":1,"placement":[{"scope":"lxd","directive":%q}]}`, app, host)
	o.remove(container)
}

func (o operator) remove(machine string) {
	o.Helper()
	o.call("MachineManager.DestroyMachineWithParams",
		`{"machine-tags":["machine-%s"],"force":true}`, strings.ReplaceAll(machine, "/", "-"))
}

func (o operator) expectAllWell() {
	o.Helper()
	if left := unsettled(o.model); len(left) > 0 {
		o.Errorf("still unwell: %v", left)
	}
	if left := len(o.run.script.steps); left > 1 { // One cancelled retry of a hook may be left.
		o.Errorf("%d steps are still to come", left)
	}
}

func TestOpenStackCanBeMended(t *testing.T) {
	o := operate(t, "openstack")
	for _, e := range o.model.Entities() {
		if e.Kind == "unit" && o.model.Entity(e.Parent).Instance.Message == imageTypeMismatch {
			o.replace(e.Parent, applicationOf(e.ID))
		}
	}
	o.call("MachineManager.RetryProvisioning", `{"machines":["machine-4"]}`)
	o.call("Application.ResolveUnitErrors", `{"tags":{"entities":[{"tag":"unit-vault-0"}]},"retry":true}`)
	if err := o.run.RestartAgents("prod:admin/openstack", "2"); err != nil {
		t.Fatal(err)
	}
	o.until(50)
	o.expectAllWell()
	if units := o.model.App("keystone").Units(); !slices.Equal(units, []string{"keystone/1"}) {
		t.Errorf("keystone has %v", units)
	}
	contains(t, o.call("Application.UnitsInfo", `{"entities":[{"tag":"unit-glance-1"}]}`), "service_password")
}

func TestCascadeCanBeMended(t *testing.T) {
	for _, name := range []string{"cascade", Fleet} {
		o := operate(t, name)
		fromVault := func() string { return o.call("Application.UnitsInfo", `{"entities":[{"tag":"unit-ceph-osd-0"}]}`) }
		if data := fromVault(); strings.Contains(data, "vault_url") || !strings.Contains(data, "vault/2") {
			t.Errorf("while vault is sealed: %s", data)
		}
		o.call("Action.EnqueueOperation",
			`{"actions":[{"receiver":"vault/leader","name":"unseal","parameters":{"key":"k"}}]}`)
		o.call("Application.AddRelation", `{"endpoints":["designate:coordinator-memcached","memcached:cache"]}`)
		o.configure("octavia", issuingCA, "abc")
		o.call("Application.ResolveUnitErrors", `{"tags":{"entities":[{"tag":"unit-grafana-0"}]},"retry":true}`)

		o.until(8)
		contains(t, o.model.Entity("keystone/0").Workload.Value, "active")
		contains(t, o.model.Entity("glance/0").Workload.Value, "waiting")
		o.until(30)
		o.expectAllWell()
		contains(t, fromVault(), "vault_url", "token", "cephx")
		contains(t, o.call("Action.Operations", `{"entities":[{"tag":"operation-1"}]}`),
			`"status":"completed"`, "Unsealed vault/2", `"sealed":"false"`)
	}
}

func TestTheWrongChangeRunsAHookAndMendsNothing(t *testing.T) {
	o := operate(t, "cascade")
	before := unsettled(o.model)
	o.configure("octavia", "debug", "true")
	o.configure("designate", "trust", "true")
	o.configure("grafana", "trust", "true")
	o.call("Action.EnqueueOperation", `{"actions":[{"receiver":"unit-vault-1","name":"restart"}]}`)
	o.until(1)
	contains(t, o.model.Entity("octavia/0").Agent.Message, "running config-changed hook")
	contains(t, o.model.Entity("vault/1").Agent.Message, "running action restart")
	o.until(30)
	if after := unsettled(o.model); !slices.Equal(after, before) {
		t.Errorf("unwell: %v, and before: %v", after, before)
	}
	contains(t, o.model.Tasks()[0].Status, "completed")
}

func TestTrustMendsTheCharmThatAsksForIt(t *testing.T) {
	o := operate(t, "kubernetes")
	contains(t, o.model.Entity("postgresql/0").Workload.Message, "juju trust postgresql")
	o.configure("postgresql", "trust", "true")
	o.until(5)
	contains(t, o.model.Entity("postgresql/0").Workload.Value, "active")
	o.configure("postgresql", "trust", "false")
	o.until(5)
	contains(t, o.model.Entity("postgresql/0").Workload.Value, "blocked")
}

func TestANewSubordinateDeploysOnceItsMachineHasStarted(t *testing.T) {
	o := operate(t, "openstack")
	o.call("Application.AddRelation", `{"endpoints":["ntp","nova-compute"]}`)
	o.until(15)
	contains(t, o.model.Entity("ntp/3").Workload.Value, "active")
	contains(t, o.model.Entity("ntp/6").Agent.Value, "allocating")
	o.call("MachineManager.RetryProvisioning", `{"machines":["machine-4"]}`)
	o.until(30)
	contains(t, o.model.Entity("ntp/6").Workload.Value, "active")
}

func TestAScriptOutlivesWhatAClientRemoves(t *testing.T) {
	for _, name := range []string{"openstack", "healthy", "incident"} {
		o := operate(t, name)
		for _, e := range o.model.Entities() {
			if e.Kind == "machine" {
				o.remove(e.ID)
			}
		}
		o.until(3600)
		isLeft := func(e sim.Entity) bool { return e.Agent.Value != "" }
		if slices.ContainsFunc(o.model.Entities(), isLeft) {
			t.Errorf("%s still has %v", name, o.model.Entities())
		}
	}
}

func TestOnlyARunningMachineIsRestarted(t *testing.T) {
	run, _ := play(t, "openstack", minSpeed)
	contains(t, fmt.Sprint(run.RestartAgents("prod:admin/openstack", "4")), `no running machine "4"`)
	contains(t, fmt.Sprint(run.RestartAgents("prod:admin/other", "2")), `no model "prod:admin/other"`)
}
