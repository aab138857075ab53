package main

import (
	"strings"
	"testing"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

func TestStatusPrintsTheWholeCommandForAMissingRelation(t *testing.T) {
	for _, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			c, store := simtest.Start(t, sim.Options{Version: version})
			m := c.Model()
			m.AddMachine("0")
			m.StartMachine("0")
			for app, endpoint := range map[string]sim.CharmEndpoint{
				"blog": {Name: "db", Interface: "pgsql", Role: "requirer"},
				"pg":   {Name: "database", Interface: "pgsql", Role: "provider"},
			} {
				m.AddUnit(app+"/0", "0")
				m.StartUnit(app+"/0", "ready")
				m.SetCharm(app, sim.Charm{Endpoints: []sim.CharmEndpoint{endpoint}})
			}
			m.SetWorkload("blog/0", "blocked", "Missing relation: db")

			d := newUser(t, store).report("", "status")
			if problems(d) != "blocked-missing-relation blog/0" {
				t.Fatalf("got %+v", d.Problems)
			}
			verb := "juju integrate -m "
			if strings.HasPrefix(string(version), "2.") {
				verb = "juju relate -m "
			}
			p := d.Problems[0]
			isWhole := strings.HasPrefix(p.Commands[0], verb) && strings.HasSuffix(p.Commands[0], " blog:db pg:database")
			if !isWhole || !strings.Contains(p.Fix, "the only endpoint") {
				t.Errorf("fix %q, commands %q, notices %q", p.Fix, p.Commands, d.Notices)
			}
		})
	}
}
