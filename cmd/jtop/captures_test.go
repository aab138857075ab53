package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"jtop/internal/fixture"
	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
)

// captureChecks says how each file of cases/captures must be read. The expectations were written from the raw files.
func captureChecks() map[string]func(t *testing.T, path string) {
	return map[string]func(*testing.T, string){
		"4.0.0-iaas-microk8s.txt": capturedTable("settled", `
			example-lab-maas:microk8s iaas maas_cloud/default 4.0.0
			model microk8s: available version=4.0.0
			machine 0: agent=started instance=(Deployed) 10.241.144.83 id=microk8s-1 ubuntu@22.04 availability-zone=zone1
			machine 1: agent=started instance=(Deployed) 10.241.144.82 id=microk8s-2 ubuntu@22.04 availability-zone=zone2
			machine 2: agent=started instance=(Deployed) 10.241.144.84 id=microk8s-3 ubuntu@22.04 availability-zone=zone3
			application microk8s: active(node is ready) derived microk8s 1.28/stable rev 213 version=1.28.15
			unit microk8s/0: on=0 active(node is ready) agent=idle 10.241.144.83 16443/tcp
			unit microk8s/1: on=1 active(node is ready) agent=idle 10.241.144.82 16443/tcp
			unit microk8s/2: on=2 active(node is ready) agent=idle leader 10.241.144.84 16443/tcp`),
		"4.0.1-iaas-ha-stale-instance.txt": capturedTable("settled", `
			juju-controller:controller iaas maas_cloud/default 4.0.1
			model controller: available version=4.0.1
			machine 0: agent=started instance=(Deployed) 172.16.1.6 id=juju-2 ubuntu@24.04 availability-zone=default
			machine 1: agent=started instance=(starting) 172.16.1.7 id=juju-1 ubuntu@24.04 availability-zone=default
			machine 2: agent=started instance=(starting) 172.16.1.8 id=juju-0 ubuntu@24.04 availability-zone=default
			application controller: active derived juju-controller 4.0/stable rev 157
			unit controller/0: on=0 active agent=idle leader 172.16.1.6
			unit controller/1: on=1 active agent=idle 172.16.1.7
			unit controller/2: on=2 active agent=idle 172.16.1.8`),
		"4.0.1-caas-running-masks-waiting.txt": capturedTable("settled", `
			jujuc-k3s-40:jujubilant0 caas default 4.0.1
			model jujubilant0: available version=4.0.1
			application mysql-test-app: unknown scale=1 mysql-test-app latest/edge rev 85 version=0.0.2
			relation application-peers to mysql-test-app: joined
			unit mysql-test-app/0: running agent=idle leader 10.42.0.13`),
		"4.0.0-caas-stuck-allocating.txt": capturedTable("stuck-agent-install mysql-test-app/1", `
			jujuc-uk8s-40:jujubilant1-40 caas microk8s/localhost 4.0.0
			model jujubilant1-40: available version=4.0.0
			application mysql-test-app: active scale=1 mysql-test-app latest/edge rev 85
			unit mysql-test-app/1: waiting(installing agent) agent=allocating`),
		"4.0.2-iaas-detached-storage.txt": capturedTable("settled", `
			test:controller iaas localhost/localhost 4.0.2.1
			model controller: available version=4.0.2.1
			machine 0: agent=started instance=(Running) 10.68.47.178 id=juju-911693-0 ubuntu@24.04 availability-zone=laptop-one
			machine 3: agent=started instance=(Running) 10.68.47.145 id=juju-911693-3 ubuntu@24.04 availability-zone=laptop-one
			application controller: active derived juju-controller 4.0/stable rev 157
			application dummy-storage: active(Started) derived dummy-storage rev 2
			unit controller/0: on=0 active agent=idle leader 10.68.47.178
			unit dummy-storage/0: on=3 active(Started) agent=idle leader 10.68.47.145
			storage multi-fs/1: detached 10 MiB`),
		"3.6.11-iaas-provisioning-failed.txt": capturedTable("download-source-unreachable 1", `
			lxd36:controller iaas localhost/localhost 3.6.11
			model controller: available version=3.6.11
			machine 0: agent=started instance=(Running) 10.158.110.32 id=juju-847030-0 ubuntu@24.04 availability-zone=lab-host1
			machine 1: agent=down instance=provisioning error(cannot get available image metadata: failed getting `+
			`published images metadata from default ubuntu cloud images: canno...) ubuntu@24.04
			machine 2: agent=started instance=(Running) 10.158.110.199 id=juju-847030-2 ubuntu@24.04 availability-zone=lab-host1
			application controller: waiting(waiting for machine) derived scale=3 juju-controller 3.6/stable rev 116
			unit controller/0: on=0 active agent=idle leader 10.158.110.32 17022/tcp
			unit controller/1: on=1 waiting(waiting for machine) agent=allocating 17022/tcp
			unit controller/2: on=2 active agent=idle 10.158.110.199 17022/tcp`),

		"3.6-delta-machine-cut.json": capturedDelta("%s",
			"machine 0: agent=pending@2024-12-02T11:26:15Z instance=pending@2024-12-02T11:26:15Z ubuntu@22.04"),
		"2.4-delta-application-cut.json": capturedDelta("%s",
			"application mediawiki: blocked(Database required)@2018-07-12T07:28:29Z mediawiki rev 19 version=1.19.14"),
		"3.1.2-delta-application-record.json": capturedDelta(`{"response":{"deltas":[["application","change",%s]]}}`,
			"application calico: unknown derived subordinate calico rev 82"),

		"3.x-debuglog-provisioner.txt": checkProvisionerLog,
		"3.6.1-cli-storage-error.txt":  checkSavedStorageError,
	}
}

func TestEveryRealCaptureIsReadRightly(t *testing.T) {
	checks := captureChecks()
	index := strings.TrimSpace(readFile(t, fixture.Shared(t, "cases", "captures", "index.tsv")))
	for _, row := range strings.Split(index, "\n")[1:] {
		name, _, _ := strings.Cut(row, "\t")
		if check := checks[name]; check != nil {
			t.Run(name, func(t *testing.T) { check(t, fixture.Shared(t, "cases", "captures", name)) })
		} else {
			t.Errorf("%s has no expectation", name)
		}
		delete(checks, name)
	}
	for name := range checks {
		t.Errorf("%s is not in the index", name)
	}
}

// capturedTable checks every field of every row, and the verdict: "settled", or the problems.
func capturedTable(verdict, rows string) func(*testing.T, string) {
	return func(t *testing.T, path string) {
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		s, err := status.Read(file, time.Time{})
		if err != nil || len(s.Notes)+len(s.Unreadable) > 0 {
			t.Fatalf("error %v, notes %q, unreadable %v", err, s.Notes, s.Unreadable)
		}
		m := s.Meta
		got := []string{fmt.Sprintf("%s:%s %s %s %s", m.Controller, m.Name, m.Type, m.Cloud, m.Version)}
		for _, e := range s.Entities {
			got = append(got, factsOf(e))
			for _, r := range e.Relations {
				got = append(got, fmt.Sprintf("relation %s to %s: %s", r.Endpoint, r.App, r.Status))
			}
		}
		if d := cmp.Diff(strings.Split(rows, "\n\t\t\t")[1:], got); d != "" {
			t.Error(d)
		}
		for _, args := range [][]string{{"status", "--from", path}, {"explain", path}} {
			d := newUser(t, "").report("", args...)
			got := problems(d)
			if *d.Settled {
				got += "settled"
			}
			if got != verdict {
				t.Errorf("%s: got %q, want %q", args[0], got, verdict)
			}
		}
	}
}

// capturedDelta checks a file that reply, a format, makes into an all-watcher reply with one delta.
func capturedDelta(reply, want string) func(*testing.T, string) {
	return func(t *testing.T, path string) {
		var message struct {
			Response struct {
				Deltas juju.Batch `json:"deltas"`
			} `json:"response"`
		}
		err := json.Unmarshal(fmt.Appendf(nil, reply, readFile(t, path)), &message)
		batch := message.Response.Deltas
		if err != nil || len(batch.Deltas) != 1 || len(batch.Unreadable) > 0 {
			t.Fatalf("got %+v, %v", batch, err)
		}
		if e, _ := status.FromDelta(batch.Deltas[0]); factsOf(e) != want || batch.Deltas[0].Removed {
			t.Errorf("got  %s\nwant %s", factsOf(e), want)
		}
	}
}

// The controller logs the failure, but it is machine 0's. The retries of machine 1's workers are no problem.
func checkProvisionerLog(t *testing.T, path string) {
	d := newUser(t, "").report("", "explain", path)
	if problems(d) != "lxd-create-failed 0" || d.Problems[0].Line != 1 {
		t.Fatalf("got %+v", d.Problems)
	}
	if evidence := strings.Join(d.Problems[0].Evidence, "\n"); !strings.Contains(evidence, "Storage pool not found") {
		t.Errorf("the evidence is %q", evidence)
	}
}

// Saved with the {} that came with it, the error is no empty model.
func checkSavedStorageError(t *testing.T, path string) {
	r := newUser(t, "").pipe("{}\n"+readFile(t, path), "status", "--from", "-")
	if r.code != exitUsage || !strings.Contains(r.stderr, "failed with \"ERROR cannot process storage instances") {
		t.Errorf("got %+v", r)
	}
	d := newUser(t, "").report("", "explain", path)
	if problems(d) != "storage-failed" {
		t.Fatalf("got %+v", d.Problems)
	}
	if why := d.Problems[0].Why; !strings.Contains(why, "archive/6 has no filesystem") || strings.Contains(why, "pool") {
		t.Errorf("why: %s", why)
	}
}

// factsOf writes each field that is set, so that an expectation also holds that the others are not.
func factsOf(e model.Entity) string {
	labelled := func(label, value string) string {
		if value == "" {
			return ""
		}
		return label + "=" + value
	}
	facts := []string{string(e.Kind), e.ID + ":", labelled("on", e.Parent.ID), statusFacts(e.Workload),
		labelled("agent", statusFacts(e.Agent)), labelled("instance", statusFacts(e.Instance))}
	for i, set := range []bool{e.Dying, e.Derived, e.Leader, e.Subordinate} {
		if set {
			facts = append(facts, []string{"dying", "derived", "leader", "subordinate"}[i])
		}
	}
	if e.Scale != 0 {
		facts = append(facts, "scale="+strconv.Itoa(e.Scale))
	}
	facts = append(facts, e.Address, labelled("addresses", e.Addresses), e.Ports, labelled("id", e.ProviderID), e.Base,
		e.Charm, e.Channel, labelled("version", e.Version), e.Spec)
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " ")
}

func statusFacts(s model.Status) string {
	text := s.Value
	if s.Message != "" {
		text += "(" + s.Message + ")"
	}
	if !s.Since.IsZero() {
		text += "@" + s.Since.Format(time.RFC3339)
	}
	return text
}
