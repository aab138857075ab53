package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	prometheus "github.com/prometheus/common/model"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

// scrape reads metrics with Prometheus's parser. Its keys are the name, and the labels' values in order of name.
func scrape(t *testing.T, text string) map[string]float64 {
	t.Helper()
	parser := expfmt.NewTextParser(prometheus.LegacyValidation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	values := map[string]float64{}
	for name, family := range families {
		for _, series := range family.GetMetric() {
			var labels []string
			for _, label := range series.GetLabel() {
				labels = append(labels, label.GetName()+"="+label.GetValue())
			}
			slices.Sort(labels)
			key := name + " " + strings.Join(labels, " ")
			if _, repeated := values[key]; repeated { // the parser takes that, but a collector does not
				t.Errorf("%s is there twice", key)
			}
			values[key] = series.GetGauge().GetValue()
		}
	}
	return values
}

func expectMetrics(t *testing.T, got, want map[string]float64) {
	t.Helper()
	for key, value := range want {
		if actual, found := got[key]; !found || actual != value {
			t.Errorf("%s is not %v in %v", key, value, got)
		}
	}
}

func TestMetricsOfAFleet(t *testing.T) {
	got := scrape(t, onFleetDemo(t).run("status", "--all-models", "--format", "prometheus").stdout)
	const fullDisk = "cause=disk-full controller=prod model=data/postgres severity=error signature=hook-failed-other"
	expectMetrics(t, got, map[string]float64{
		"jtop_controller_up controller=edge":                                0,
		"jtop_controller_up controller=prod":                                1,
		"jtop_model_read controller=edge model=admin/cos":                   0,
		"jtop_model_read controller=prod model=data/postgres":               1,
		"jtop_model_settled controller=legacy model=admin/wiki":             1,
		"jtop_entities controller=prod kind=unit model=data/postgres":       3,
		"jtop_entities_ready controller=prod kind=unit model=data/postgres": 2,
		"jtop_problems " + fullDisk:                                         1,
	})
	if age := got["jtop_problem_age_seconds "+fullDisk]; age < 9*60 || age > 20*60 {
		t.Errorf("a problem of nine minutes is %v s old", age)
	}
	for key, value := range got {
		if strings.Contains(key, "controller=edge") && (value != 0 || strings.HasPrefix(key, "jtop_entities")) {
			t.Errorf("an unread model has %s %v", key, value)
		}
	}
}

func TestMetricsOfOneModelThatCannotBeRead(t *testing.T) {
	r := onFleetDemo(t).run("status", "-m", "edge:cos", "--format", "prometheus")
	got := scrape(t, r.stdout)
	expectMetrics(t, got, map[string]float64{
		"jtop_model_read controller=edge model=admin/cos": 0, "jtop_model_settled controller=edge model=admin/cos": 0,
	})
	if r.code != exitUnreachable || len(got) != 2 {
		t.Errorf("got %+v", r)
	}
}

func TestMetricsWithHostileNames(t *testing.T) {
	const message = "a message of the charm's own"
	kept := []string{`a"b`, `back\`, `\n`, `x"} 1`, `",severity="none`, "# HELP {} ,=", "größe → ≥ 日本"}
	altered := []string{
		"two\njtop_model_read 1", "\x1b[31mred\x00\r", "\u202eleft",
		strings.Repeat("long ", 100) + "1", strings.Repeat("long ", 100) + "2",
	}
	c, store := simtest.Start(t, sim.Options{})
	for _, name := range slices.Concat(kept, altered) {
		m := c.AddModel(sim.ModelOptions{Name: name})
		m.SetWorkload(m.Fill(1)[0], "blocked", message)
	}
	r := newUser(t, store).run("status", "--all-models", "--format", "prometheus", "--ascii")
	got := scrape(t, r.stdout)
	for _, name := range kept {
		expectMetrics(t, got, map[string]float64{"jtop_model_read controller=sim model=admin/" + name: 1})
	}
	counted := 0.0
	for key, value := range got {
		if strings.HasPrefix(key, "jtop_problems ") {
			counted += value
		}
		if len(key) > 350 || strings.ContainsAny(key, "\n\r\x1b\x00\u202e") {
			t.Errorf("got the series %q", key)
		}
	}
	if int(counted) != len(kept)+len(altered) || strings.Contains(r.stdout, message) {
		t.Errorf("%v problems are counted in\n%s", counted, r.stdout)
	}
}

func TestASavedStatusForScripts(t *testing.T) {
	const saved = `{"model": {"name": %q, "controller": "c", "type": "iaas", "version": "3.6.1"}, "machines": {},
		"applications": {"db": {"units": {"db/0": {"juju-status": {"current": "idle"},
		"workload-status": {"current": "blocked", "message": "Unit is sealed", "since": "01 Jan 2026 10:00:00Z"}}}}}}`
	u := newUser(t, "")
	run := func(args ...string) result {
		args = append([]string{"status", "--from", "-", "--as-of", "2026-01-01T10:14:00Z"}, args...)
		return u.pipe(fmt.Sprintf(saved, `m"\`), args...)
	}
	expectMetrics(t, scrape(t, run("--format", "prometheus").stdout), map[string]float64{
		`jtop_model_as_of_timestamp_seconds controller=c model=m"\`:                                       1767262440,
		`jtop_problem_age_seconds controller=c model=m"\ severity=warning signature=blocked-needs-action`: 14 * 60,
	})
	r := run("--format", "line", "--fail-on", "warning")
	if r.code != exitFailed || !strings.Contains(r.stdout, "saved") || !strings.Contains(r.stdout, "2026-01-01") {
		t.Errorf("got %+v", r)
	}
}

func TestABundleForScripts(t *testing.T) {
	u := newUser(t, "")
	namesakes := tree{"a/status.yaml": failedStatus("testing", "db"), "b/status.yaml": failedStatus("testing", "wp")}
	r := u.run("status", "--from", namesakes.folder(t), "--format", "prometheus", "--fail-on", "error")
	expectMetrics(t, scrape(t, r.stdout), map[string]float64{
		"jtop_problems controller=lxd model=testing severity=error signature=hook-failed-install": 2,
	})
	if r.code != exitFailed {
		t.Errorf("got %+v", r)
	}
	onlyALog := tree{"unit-db-0.log": "2026-01-01 09:00:00 INFO juju.worker.uniter uniter.go:9 unit \"db/0\" started\n"}
	r = u.run("status", "--from", onlyALog.folder(t), "--format", "line", "--fail-on", "warning")
	if r.code != exitUnreachable || !strings.HasPrefix(r.stdout, "UNKNOWN ") {
		t.Errorf("with no status: %+v", r)
	}
}
