package main

import (
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/internal/sim/crashdump"
)

// collectorsZone puts a debug-log's times hours away from those of the same lines in the units' own logs.
func collectorsZone() *time.Location { return time.FixedZone("", -5*60*60) }

// incident is a dump of a simulated controller, and the problems that jtop finds live in each model of it.
type incident struct {
	dump crashdump.Dump
	live map[string][]verdict
	// recovered is the unit whose hook failed and then passed, and failed has how often the others' hooks have failed.
	recovered string
	failed    map[string]int
}

// watchLive checks the live run against the incident's script, so that two empty reports cannot agree.
func watchLive(u *user, want map[string]string) map[string][]verdict {
	u.Helper()
	live := map[string][]verdict{}
	for name, expected := range want {
		d := u.report("", "status", "-m", name)
		if got := problems(d); got != expected {
			u.Fatalf("live, %s has %q, want %q", name, got, expected)
		}
		for _, p := range d.Problems {
			live[name] = append(live[name], verdictOf(p))
		}
	}
	return live
}

func onMachines(t *testing.T, zone *time.Location) incident {
	u, c := machineIncident(t)
	live := watchLive(u, map[string]string{
		"controller": "",
		"openstack": "hook-failed-other nova-compute/0,nova-compute/1,nova-compute/2; cloud-quota-exceeded 3; " +
			"hook-failed-other mysql-exporter/0; lxd-image-type-mismatch 1/lxd/1; blocked-needs-action vault/0",
	})
	failed := map[string]int{"nova-compute/0": 6, "mysql-exporter/0": 1}
	return incident{crashdump.OfMachines(c, c.Model(), zone), live, "mysql/0", failed}
}

func onKubernetes(t *testing.T, zone *time.Location) incident {
	u, c, k := kubernetesIncident(t)
	live := watchLive(u, map[string]string{
		"cos":  "k8s-pvc-unbound loki/0; tls-untrusted grafana/0",
		"shop": "hook-failed-other db/0; k8s-crash-loop web/0",
	})
	return incident{crashdump.OfKubernetes(c, k, zone), live, "db/0", map[string]int{"db/0": 1}}
}

func forEachIncident(t *testing.T, test func(*testing.T, incident)) {
	starts := map[string]func(*testing.T, *time.Location) incident{"machines": onMachines, "Kubernetes": onKubernetes}
	for name, start := range starts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, start(t, collectorsZone()))
		})
	}
}

// verdict is what is wrong and why, less where that was read and how to reach the model.
type verdict struct {
	ID, Signature, Severity, Title, Why string
	Cause, CausedBy                     *string
	Exception                           *report.Exception
	Entities, Affected                  []string
	Links                               []report.Link
}

func verdictOf(p report.Problem) verdict {
	return verdict{
		p.ID, p.Signature, p.Severity, p.Title, p.Why, p.Cause, p.CausedBy, p.Exception, p.Entities, p.Affected, p.Links,
	}
}

func (i incident) differences(d report.Document) string {
	found := map[string][]verdict{}
	for _, p := range d.Problems {
		_, name, _ := strings.Cut(p.Model, ":")
		found[name] = append(found[name], verdictOf(p))
	}
	return cmp.Diff(i.live, found)
}

// checkCounts finds any line that has been counted twice.
func (i incident) checkCounts(t *testing.T, d report.Document) {
	t.Helper()
	for _, p := range d.Problems {
		if want, failed := i.failed[p.Entities[0]]; failed && p.Count != want {
			t.Errorf("the hook of %s failed %d times, want %d", p.Entities, p.Count, want)
		}
	}
	if len(d.Recovered) != 1 {
		t.Fatalf("recovered: %+v", d.Recovered)
	}
	passed := d.Recovered[0]
	if !slices.Equal(passed.Entities, []string{i.recovered}) || passed.Count != timesBeforeItRan {
		t.Errorf("%v recovered from %d failures", passed.Entities, passed.Count)
	}
	if x := passed.Exception; x == nil || x.Type+": "+x.Message != refused {
		t.Errorf("it recovered from %+v", x)
	}
}

func explain(t *testing.T, location string) report.Document {
	t.Helper()
	return newUser(t, "").report("", "explain", location)
}

func TestACrashdumpGivesWhatTheLiveRunDoes(t *testing.T) {
	forEachIncident(t, func(t *testing.T, i incident) {
		for name, pack := range packings() {
			t.Run(name, func(t *testing.T) {
				d := explain(t, pack(t, i.dump))
				if diff := i.differences(d); diff != "" {
					t.Errorf("-live +dump:\n%s", diff)
				}
				i.checkCounts(t, d)
				if len(d.Notices) > 0 {
					t.Errorf("a whole dump has notices: %q", d.Notices)
				}
			})
		}
	})
}

// A collector leaves out a log that is too large, and a file whose command failed.
func TestEitherCopyOfALogIsEnough(t *testing.T) {
	forEachIncident(t, func(t *testing.T, i incident) {
		for _, lost := range []string{"debug?log.txt", "*-[0-9].log"} {
			t.Run("without "+lost, func(t *testing.T) {
				d := explain(t, asTarGz(t, i.dump.Without(lost)))
				if diff := i.differences(d); diff != "" {
					t.Errorf("-live +dump:\n%s", diff)
				}
				i.checkCounts(t, d)
			})
		}
	})
}

func TestACrashdumpWithoutItsEvidenceDiffersFromTheLiveRun(t *testing.T) {
	forEachIncident(t, func(t *testing.T, i incident) {
		location := asTarGz(t, i.dump.Without("debug?log.txt").Without("*-[0-9].log"))
		if diff := i.differences(explain(t, location)); !strings.Contains(diff, "The disk is full") {
			t.Errorf("with no logs, the differences are:\n%s", diff)
		}
		if text := newUser(t, "").run("explain", location).stdout; !strings.Contains(text, "is missing") {
			t.Errorf("no log is said to be missing:\n%s", text)
		}
	})
	i := onKubernetes(t, time.UTC)
	d := explain(t, asTarGz(t, i.dump.Without("describe-*")))
	if diff := i.differences(d); !strings.Contains(diff, "tls-untrusted") {
		t.Errorf("with no events, the differences are:\n%s", diff)
	}
}

func TestEvidenceIsAtTheLineThatItNames(t *testing.T) {
	forEachIncident(t, func(t *testing.T, i incident) {
		lines := map[string][]string{}
		for _, f := range i.dump.Files {
			lines[strings.TrimPrefix(f.Name, crashdump.ID+"/")] = strings.Split(f.Text, "\n")
		}
		d := explain(t, asArtifact(t, i.dump))
		for _, p := range slices.Concat(d.Problems, d.Recovered) {
			if len(p.Quotes) != len(p.Evidence) {
				t.Errorf("of %q, only these have a place: %v", p.Evidence, p.Quotes)
			}
			for _, q := range p.Quotes {
				if q.Line < 1 || q.Line > len(lines[q.File]) || !isQuoteOf(q.Text, lines[q.File][q.Line-1]) {
					t.Errorf("%v is no line of the dump", q)
				}
			}
		}
	})
}

// isQuoteOf goes by the last word. A pod's own state is cited at the line of its name.
func isQuoteOf(evidence, line string) bool {
	words := strings.Fields(line)
	return len(words) > 0 && strings.Contains(evidence, strings.Trim(words[len(words)-1], `'"`))
}

// Live, nothing says why a running instance has no agent. Its own cloud-init log does.
func TestACrashdumpSaysWhyAnAgentNeverStarted(t *testing.T) {
	_, c := machineIncident(t)
	booted := c.Model().Ago(2 * time.Hour)
	booted.AddMachine("4")
	booted.SetInstance("4", "running", "Deployed")
	d := explain(t, asTarGz(t, crashdump.OfMachines(c, c.Model(), time.UTC)))
	var cited []string
	for _, p := range d.Problems {
		if slices.ContainsFunc(p.Quotes, func(q report.Line) bool { return strings.Contains(q.File, "cloud-init") }) {
			cited = append(cited, p.Entities...)
			if !strings.Contains(strings.Join(p.Evidence, "\n"), "No route to host") {
				t.Errorf("the evidence is %q", p.Evidence)
			}
		}
	}
	if !slices.Equal(cited, []string{"4"}) {
		t.Errorf("cloud-init is cited for %v, in %s", cited, problems(d))
	}
}

// baited adds an error to each private file, which a report would quote, secret and all, if the file were read.
func baited(d crashdump.Dump) crashdump.Dump {
	const bait = "\nunit-bait-0: 10:00:00 ERROR juju.worker.uniter No space left on device: " + sim.ConfigSecret + "\n"
	d.Files = slices.Clone(d.Files)
	for i, f := range d.Files {
		if f.Private {
			d.Files[i].Text += bait
		}
	}
	return d
}

func TestNoSecretOfACrashdumpIsShown(t *testing.T) {
	forEachIncident(t, func(t *testing.T, i incident) {
		for name, pack := range packings() {
			t.Run(name, func(t *testing.T) {
				u, location := newUser(t, ""), pack(t, baited(i.dump))
				for _, format := range reportFormats {
					wantNoSecret(t, u.run("explain", location, "--format", format))
				}
				for _, format := range append([]string{"line", "prometheus"}, reportFormats...) {
					wantNoSecret(t, u.run("status", "--from", location, "--format", format))
				}
				wantNoSecret(t, u.run("explain", location, "--why"))
			})
		}
	})
}

func wantNoSecret(t *testing.T, r result) {
	t.Helper()
	if r.code != exitOK || r.stdout == "" || strings.Contains(r.stdout+r.stderr, sim.ConfigSecret) {
		t.Errorf("got %+v", r)
	}
}

// This shows that the allow-list keeps those secrets, and not the patterns that hide passwords.
func TestAPrivateFileShowsItsSecretIfTheUserNamesIt(t *testing.T) {
	forEachIncident(t, func(t *testing.T, i incident) {
		tried := map[string]bool{}
		for _, f := range baited(i.dump).Files {
			name := path.Base(f.Name)
			if !f.Private || tried[name] {
				continue
			}
			tried[name] = true
			r := newUser(t, "").run("explain", saveAs(t, name, []byte(f.Text)))
			if !strings.Contains(r.stdout, sim.ConfigSecret) {
				t.Errorf("%s: %+v", f.Name, r)
			}
		}
		if len(tried) < 3 {
			t.Errorf("the private files are only %v", tried)
		}
	})
}
