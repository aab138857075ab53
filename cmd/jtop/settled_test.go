package main

import (
	"slices"
	"strings"
	"testing"

	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

// relatedApps deploys api and pg, both ready, and returns the key of their relation.
func relatedApps(m *sim.Model) string {
	m.AddMachine("0")
	m.StartMachine("0")
	for _, unit := range []string{"api/0", "pg/0"} {
		m.AddUnit(unit, "0")
		m.StartUnit(unit, "ready")
	}
	return m.Relate("pgsql", "api:db", "pg:database")
}

// waitFails runs a wait that must end with exit code 1, on an error that it sees at once.
func waitFails(u *user) report.Document {
	u.Helper()
	r := u.run("wait", "--settle", "0s", "--error-grace", "0s", "--format", "json")
	if r.code != exitFailed {
		u.Errorf("wait: exit %d: %s", r.code, r.stderr)
	}
	return u.decode(r.stdout)
}

func TestARelationThatIsDownIsAProblem(t *testing.T) {
	for _, status := range []string{"error", "suspended", "broken"} {
		t.Run(status, func(t *testing.T) {
			c, store := simtest.Start(t, sim.Options{})
			c.Model().SetRelation(relatedApps(c.Model()), status, "")
			u := newUser(t, store)

			d := u.report("", "status")
			if got := problems(d); got != "relation-down api,pg" || *d.Settled {
				t.Fatalf("problems %q, settled %v", got, *d.Settled)
			}
			if command := d.Problems[0].Commands[0]; !strings.HasSuffix(command, " --relations") {
				t.Errorf("command: %s", command)
			}
			text := u.run("status").stdout
			for _, want := range []string{"relation db with pg: " + status, "relation database with api: " + status} {
				if !strings.Contains(text, want) {
					t.Errorf("no %q in\n%s", want, text)
				}
			}
			if status == "error" {
				waitFails(u)
			}
		})
	}
}

func TestASuspendedRelationInATableIsAProblemOnItsSAAS(t *testing.T) {
	const table = `Model  Controller  Cloud/Region  Version  SLA          Timestamp
web    prod        maas/default  3.6.5    unsupported  12:38:18Z

SAAS  Status  Store  URL
pg    active  data   admin/db.pg

App  Version  Status  Scale  Charm  Channel  Rev  Exposed  Message
api           active      1  api    stable     7  no

Unit    Workload  Agent  Machine  Public address  Ports  Message
api/0*  active    idle   0        10.0.0.6

Machine  State    Address   Inst id  Base          AZ       Message
0        started  10.0.0.6  node-2   ubuntu@24.04  default  Deployed

Integration provider  Requirer  Interface  Type     Message
pg:database           api:db    pgsql      regular  suspended - unpaid
`
	d := newUser(t, "").report(table, "status", "--from", "-")
	if got := problems(d); got != "relation-down api,pg" || *d.Settled {
		t.Errorf("problems %q, settled %v", got, *d.Settled)
	}
}

func TestAnApplicationScaledToZeroIsNotSettledWhileUnitsRemain(t *testing.T) {
	c, store := simtest.Start(t, sim.Options{Model: sim.ModelOptions{Kubernetes: true}})
	m := c.Model()
	m.AddUnit("api/0", "")
	m.StartUnit("api/0", "ready")
	m.SetScale("api", -1) // the simulator then omits the scale, as Juju does with 0

	// This failure ends the wait, where a timeout would depend on the machine's speed.
	m.AddUnit("pg/0", "")
	m.FailHook("pg/0", "install")
	u := newUser(t, store)
	d := u.decode(u.run("wait", "api", "--error-grace", "0s", "--format", "json").stdout)
	named := func(o report.Obstacle) bool { return o.Reason == "application api has 1 unit and wants 0" }
	if !slices.ContainsFunc(d.Unsettled, named) {
		t.Errorf("unsettled: %+v", d.Unsettled)
	}
}

func TestAStartedMachineWhoseInstanceIsOffFailsAWait(t *testing.T) {
	for _, instance := range [][2]string{{"provisioning error", overQuota}, {"stopped", ""}, {"", "SHUTOFF"}} {
		t.Run(instance[0], func(t *testing.T) {
			c, store := simtest.Start(t, sim.Options{})
			relatedApps(c.Model())
			c.Model().SetInstance("0", instance[0], instance[1])

			d := waitFails(newUser(t, store))
			if got := problems(d); got != "instance-not-running 0" {
				t.Fatalf("problems: %q", got)
			}
			p := d.Problems[0]
			if p.Retry != "no" || strings.Contains(strings.Join(p.Commands, "\n"), "retry-provisioning") {
				t.Errorf("a retry is offered: %+v", p)
			}
		})
	}
}

func TestAStaleInstanceStatusDoesNotStopAWait(t *testing.T) {
	const retrying = "failed to start machine 0 (no capacity), retrying in 10s (9 more attempts)"
	for _, message := range []string{"starting", retrying} {
		c, store := simtest.Start(t, sim.Options{Version: sim.Juju40})
		relatedApps(c.Model())
		c.Model().SetInstance("0", "allocating", message)
		// A machine model reports no scale, which must not read as a scale of 0.
		if r := newUser(t, store).run("wait", "api", "--settle", "0s"); r.code != exitOK {
			t.Errorf("%s: exit %d: %s", message, r.code, r.stdout)
		}
	}
}
