package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture"
	"jtop/internal/report"
)

// reportedCase is a line of failures.jsonl.
type reportedCase struct {
	ID, Entity, Text, Family  string
	ModelType                 string `json:"model_type"`
	Agent, Instance, Workload report.Status
}

// asStatus writes a case as the JSON of juju status, with every status set at since.
func (c reportedCase) asStatus(since time.Time) string {
	status := func(s report.Status, otherwise string) string {
		message, _ := json.Marshal(s.Message)
		return fmt.Sprintf(`{"current":%q,"message":%s,"since":%q}`,
			cmp.Or(s.Status, otherwise), message, since.Format("02 Jan 2006 15:04:05Z07:00"))
	}
	var none report.Status
	modelStatus, machines, apps := status(none, "available"), "", ""
	machine := fmt.Sprintf(`{"juju-status":%s,"machine-status":%s}`, status(c.Agent, ""), status(c.Instance, ""))
	switch c.Entity {
	case "model":
		modelStatus = status(c.Workload, "")
	case "machine":
		machines = `"0":` + machine
	case "container":
		machines = fmt.Sprintf(`"0":{"juju-status":%s,"containers":{"0/lxd/0":%s}}`,
			status(none, "started"), machine)
	case "application":
		apps = fmt.Sprintf(`"app":{"application-status":%s}`, status(c.Workload, ""))
	case "unit":
		apps = fmt.Sprintf(`"app":{"units":{"app/0":{"juju-status":%s,"workload-status":%s}}}`,
			status(c.Agent, "idle"), status(c.Workload, "unknown"))
	}
	return fmt.Sprintf(`{"model":{"name":"m","type":%q,"model-status":%s},"machines":{%s},"applications":{%s}}`,
		c.ModelType, modelStatus, machines, apps)
}

func TestReportedCasesGetTheirFamily(t *testing.T) {
	u, since := newUser(t, ""), time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)
	for line := range strings.Lines(readFile(t, fixture.Shared(t, "cases", "failures.jsonl"))) {
		var c reportedCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		asOf := since.Add(time.Second)
		if strings.HasPrefix(c.Family, "stuck-") {
			asOf = since.Add(time.Hour)
		}
		d := u.report(cmp.Or(c.Text, c.asStatus(since)), "explain", "--as-of", asOf.Format(time.RFC3339))
		got := "healthy"
		if len(d.Problems) > 0 {
			got = d.Problems[0].Signature
		}
		if got != c.Family {
			t.Errorf("%s: got %s, want %s", c.ID, got, c.Family)
		}
	}
}

func TestFoundingReports(t *testing.T) {
	const (
		before = "Hi all,\n\nWe upgraded last week and since then the deploy fails. " +
			"At first I suspected DNS or a quota,\n" +
			"but the machine looks fine and no agent is lost. Here is what I see:\n\n"
		after = "\n\nI waited for an hour and retried twice, with the same error.\n" +
			"Is this a timeout, or is the image wrong? Thanks for any help.\n"
	)
	for file, want := range map[string]struct{ problems, severity, says string }{
		"1-image-pull.log":         {"image-pull-tag-missing", "error", "--config agent-stream=proposed"},
		"2-openstack-endpoint.log": {"openstack-malformed-endpoint", "error", "twice"},
		"3-loadbalancer.log":       {"k8s-loadbalancer-pending", "", "DNS is not at fault"},
		"4-waiting-rows.txt":       {"stuck-waiting-for-machine node-exporter/3,node-exporter/7", "hint", "machine"},
		"5-image-type.txt":         {"lxd-image-type-mismatch 4/lxd/0,4/lxd/1,6/lxd/0", "error", "virtual-machine"},
	} {
		clean := readFile(t, fixture.Shared(t, "cases", "founding", file))
		quoted := "> " + strings.ReplaceAll(clean, "\n", "\r\n> ")
		fenced := "```\n" + clean + "```"
		for _, text := range []string{clean, before + clean + after, before + fenced + after, before + quoted + after} {
			d := newUser(t, "").report(text, "explain")
			if len(d.Problems) != 1 || !strings.HasPrefix(problems(d), want.problems) {
				t.Errorf("%s: got %s from\n%s", file, problems(d), text)
				continue
			}
			p := d.Problems[0]
			if !strings.HasPrefix(p.Severity, want.severity) || !strings.Contains(p.Explanation, want.says) {
				t.Errorf("%s: got %s: %s", file, p.Severity, p.Explanation)
			}
		}
	}
}

func TestRealFullStatusCaptures(t *testing.T) {
	for file, want := range map[string]string{
		"2.8.3-fullstatus-hook-failed.json": "map[application:3 machine:4 model:1 unit:3] hook-failed-other haproxy/0",
		"2.4.5-fullstatus-lost-down.json":   "map[application:2 machine:4 model:1 unit:2] agent-lost 1,2,3,4",
		"2.8.3-fullstatus-no-units.json":    "map[application:7 model:1] ",
	} {
		d := newUser(t, "").report("", "status", "--from", filepath.Join(fixture.Shared(t, "upstream", "captures"), file))
		counts := map[string]int{}
		for _, e := range d.Entities {
			counts[string(e.Kind)]++
		}
		if got := fmt.Sprint(counts, " ", problems(d)); got != want || *d.Settled {
			t.Errorf("%s: got %s", file, got)
		}
	}
}
