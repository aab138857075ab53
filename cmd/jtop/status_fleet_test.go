package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/internal/sim/scenario"
	"jtop/internal/sim/simtest"
)

// onFleetDemo is a user of the fleet scenario's controllers, of which edge is down.
func onFleetDemo(t *testing.T) *user {
	store := t.TempDir()
	run, err := scenario.Start("fleet", 1, store)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := run.Close(); err != nil {
			t.Error(err)
		}
	})
	return newUser(t, store)
}

func problemIn(t *testing.T, d report.Document, model, signature string) report.Problem {
	t.Helper()
	i := slices.IndexFunc(d.Problems, func(p report.Problem) bool { return p.Model == model && p.Signature == signature })
	if i < 0 {
		t.Fatalf("%q has no %s among %s", model, signature, problems(d))
	}
	return d.Problems[i]
}

func TestTheFleetDemoHasAnOffer(t *testing.T) {
	var offers []report.Offered
	for _, e := range onFleetDemo(t).report("", "status", "-m", "prod:data/postgres").Entities {
		offers = append(offers, e.Details.Offers...)
	}
	if got, want := fmt.Sprint(offers), "[{postgresql 1 1 [{database postgresql_client provider}]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheCommandForAnOfferingModelNamesItsController(t *testing.T) {
	commands := onFleetDemo(t).report("", "status", "-m", "prod:shop").Problems[0].Commands
	if !slices.Contains(commands, "jtop status -m prod:data/postgres") {
		t.Errorf("got %q", commands)
	}
}

func TestAllModelsAsJSON(t *testing.T) {
	d := onFleetDemo(t).report("", "status", "--all-models")
	if !d.Stale || *d.Settled || d.Source != "controller" || d.Models[0].Model.Name != "openstack" {
		t.Errorf("stale %v, settled %v, from %s, with %v first", d.Stale, *d.Settled, d.Source, d.Models[0].Model)
	}
	for _, m := range d.Models {
		isDown := m.Model.Controller == "edge"
		if m.Stale != isDown || isDown && (*m.Settled || !strings.Contains(m.Notices[0], "cannot reach")) {
			t.Errorf("%v is stale %v, settled %v, with %q", m.Model, m.Stale, *m.Settled, m.Notices)
		}
		if slices.ContainsFunc(m.Entities, func(e report.Entity) bool { return e.Health == "ok" }) {
			t.Errorf("%v lists entities that are ok", m.Model)
		}
	}
	outage := problemIn(t, d, "", "controller-unreachable")
	if len(outage.Models) != 3 || strings.Count(problems(d), "controller-unreachable") != 1 {
		t.Errorf("the outage covers %q among %s", outage.Models, problems(d))
	}
	if shared := problemIn(t, d, "aws:admin/kafka", "cloud-credential-invalid"); len(shared.Models) != 3 {
		t.Errorf("the credential is shared by %q", shared.Models)
	}
	root := problemIn(t, d, "prod:data/postgres", "hook-failed-other")
	i := slices.IndexFunc(d.Problems, func(p report.Problem) bool { return p.Offer != nil })
	if offer := d.Problems[i].Offer; offer.Model != root.Model || *offer.Problem != root.ID {
		t.Errorf("the SAAS leads to %+v", offer)
	}
}

func TestAllModelsInWords(t *testing.T) {
	u := onFleetDemo(t)
	text := u.run("status", "--all-models").stdout
	table, _, _ := strings.Cut(text, "✗")
	rows := strings.Join(strings.Fields(table), " ")
	for _, want := range []string{
		"WORST PROBLEM prod:admin/openstack error", "edge:admin/cos unknown - cannot reach controller edge",
		"legacy:admin/wiki ok 2/2", "legacy:admin/controller ok 0/0", "→ prod:data/postgres",
	} {
		if !strings.Contains(rows, want) {
			t.Errorf("no %q in the table:\n%s", want, table)
		}
	}
	for _, once := range []string{
		"[cloud-credential-invalid]", "[controller-unreachable]", "connection refused", "Also in   aws:admin/kafka",
		"Offer     prod:data/postgres → The disk is full",
	} {
		if strings.Count(text, once) != 1 {
			t.Errorf("%q is not there once:\n%s", once, text)
		}
	}
	markdown := u.run("status", "--all-models", "--format", "markdown").stdout
	if !strings.Contains(markdown, "\n| edge:admin/cos | unknown | - |  | cannot reach controller edge |\n") {
		t.Errorf("got\n%s", markdown)
	}
}

func TestLinesAndExitCodes(t *testing.T) {
	u := onFleetDemo(t)
	for _, c := range []struct {
		args   string
		code   int
		begins string
	}{
		{"--all-models", exitOK, "ERROR "},
		{"--all-models --fail-on error", exitFailed, "ERROR "},
		{"--all-models -c legacy --fail-on warning", exitOK, "OK 3/3 models ok\n"},
		{"--all-models -m controller", exitOK, "UNKNOWN 3/4 models ok · 1 unknown · edge:admin/controller: cannot reach"},
		{"--all-models -m controller --fail-on warning", exitUnreachable, "UNKNOWN "},
		{"--all-models -m edge:*", exitUnreachable, "UNKNOWN 0/3 "},
		{"-m legacy:wiki --fail-on warning", exitOK, "OK legacy:admin/wiki · machines 2/2 · units 2/2\n"},
		{"-m prod:data/postgres", exitOK, "ERROR prod:data/postgres · "},
		{"-m prod:data/postgres --fail-on warning", exitFailed, "ERROR "},
		{"-m edge:cos", exitUnreachable, "UNKNOWN edge:admin/cos · cannot reach"},
	} {
		r := u.run(strings.Fields("status --format line " + c.args)...)
		if r.code != c.code || !strings.HasPrefix(r.stdout, c.begins) || strings.Count(r.stdout, "\n") != 1 {
			t.Errorf("%s: got %+v", c.args, r)
		}
	}
}

func TestAWarningFailsOnlyOnRequest(t *testing.T) {
	c, store := simtest.Start(t, sim.Options{})
	c.Model().SetWorkload(c.Model().Fill(1)[0], "blocked", "Unit is sealed")
	for args, code := range map[string]int{
		"--fail-on error": exitOK, "--fail-on warning": exitFailed,
		"--all-models --fail-on error": exitOK, "--all-models --fail-on warning": exitFailed,
	} {
		r := newUser(t, store).run(strings.Fields("status --format line " + args)...)
		if r.code != code || !strings.HasPrefix(r.stdout, "WARNING ") {
			t.Errorf("%s: got %+v", args, r)
		}
	}
}

func TestMistakesWithAllModels(t *testing.T) {
	u := onFleetDemo(t)
	for _, c := range []struct {
		args string
		code int
		says string
	}{
		{"status --all-models -m prod:opnstack*", exitUsage, "prod:admin/openstack"},
		{"status --all-models -m prd:*", exitUsage, "prod"},
		{"status --all-models -m [a", exitUsage, "cannot read the pattern"},
		{"status --all-models -m opnstack", exitUnreachable, "prod:admin/openstack"}, // edge may have it
		{"status -m prod:*", exitUsage, "only with --all-models"},
		{"status --all-models --from x", exitUsage, "--all-models cannot be used with --from"},
		{"--all-models --namespace x", exitUsage, "--all-models cannot be used with --namespace"},
		{"--all-models --record x", exitUsage, "--all-models cannot be used with --record"},
		{"status --fail-on hint", exitUsage, "choose one of error, warning"},
		{"wait --format prometheus", exitUsage, "choose one of text, json, markdown;"},
	} {
		if r := u.run(strings.Fields(c.args)...); r.code != c.code || !strings.Contains(r.stderr, c.says) {
			t.Errorf("%s: got %+v", c.args, r)
		}
	}
}

func TestATimeoutKeepsWhatWasRead(t *testing.T) {
	all, store := simtest.StartAll(t, sim.Options{Name: "a"}, sim.Options{Name: "silent"})
	slow := all[0].AddModel(sim.ModelOptions{Name: "slow"})
	all[0].Inject(sim.Fault{Method: "FullStatus", Model: slow.UUID(), Effect: sim.Hang})
	all[1].SetSilent(true)
	failContainersAndLoseAHost(all[0].Model().Ago(time.Hour))

	// This is long enough for a slow machine to read the others, and ends before a dial gives up, at 10 s.
	d := newUser(t, store).report("", "status", "--all-models", "--timeout", "7s")
	problemIn(t, d, "a:"+all[0].Model().Name(), "lxd-image-type-mismatch")
	for _, m := range d.Models {
		isLate := m.Model.Name == "slow" || m.Model.Controller == "silent"
		if m.Stale != isLate || isLate && !strings.Contains(m.Notices[0], "--timeout") {
			t.Errorf("%v is stale %v, with %q", m.Model, m.Stale, m.Notices)
		}
	}
	if got := fmt.Sprint(d.Controllers); got != "[{a true} {silent false}]" {
		t.Errorf("the controllers are %s", got)
	}
}
