package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// longestLabel bounds a label's value, in characters.
const longestLabel = 200

// gauge is one family of metrics, in Prometheus's text format. Its names and labels are a promise, as JSON keys are.
type gauge struct {
	name, help string
	// merge joins two values of one series, which may appear only once.
	merge func(a, b int64) int64
	// series are by their labels, as those are written.
	series map[string]int64
}

func sum(a, b int64) int64     { return a + b }
func lowest(a, b int64) int64  { return min(a, b) }
func highest(a, b int64) int64 { return max(a, b) }

func (g *gauge) set(value int64, labels ...string) {
	key := strings.Join(labels, ",")
	if before, found := g.series[key]; found {
		value = g.merge(before, value)
	}
	g.series[key] = value
}

func (g *gauge) write(w *strings.Builder) {
	if len(g.series) == 0 {
		return
	}
	fmt.Fprintf(w, "# HELP %s %s\n# TYPE %s gauge\n", g.name, g.help, g.name)
	for _, labels := range slices.Sorted(maps.Keys(g.series)) {
		fmt.Fprintf(w, "%s{%s} %d\n", g.name, labels, g.series[labels])
	}
}

func label(name, value string) string {
	characters := []rune(value) // which also replaces what is not UTF-8
	value = string(characters[:min(len(characters), longestLabel)])
	for _, pair := range [][2]string{{`\`, `\\`}, {`"`, `\"`}, {"\n", `\n`}} {
		value = strings.ReplaceAll(value, pair[0], pair[1])
	}
	return name + `="` + value + `"`
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// metrics are the gauges of a report.
type metrics struct {
	all                                                         []*gauge
	listed, read, asOf, settled, entities, ready, problems, age *gauge
}

func newMetrics() *metrics {
	m := &metrics{}
	add := func(name string, merge func(a, b int64) int64, help string) *gauge {
		g := &gauge{name, help, merge, map[string]int64{}}
		m.all = append(m.all, g)
		return g
	}
	m.listed = add("jtop_controller_up", lowest, "1 if the controller took the login and listed its models.")
	m.read = add("jtop_model_read", lowest, "1 if all of the model could be read.")
	m.asOf = add("jtop_model_as_of_timestamp_seconds", lowest, "When the data was current, on the controller's clock.")
	m.settled = add("jtop_model_settled", lowest, "1 if the model was read and is settled.")
	m.entities = add("jtop_entities", sum, "Machines, containers, units or pods, in a model that was read.")
	m.ready = add("jtop_entities_ready", sum, "Those of jtop_entities whose health is ok.")
	m.problems = add("jtop_problems", sum, "Problems, each of which is one root cause.")
	m.age = add("jtop_problem_age_seconds", highest, "The least time that the oldest of these problems has lasted.")
	return m
}

func (d *Document) writeMetrics(w *strings.Builder) {
	m := newMetrics()
	for _, c := range d.Controllers {
		m.listed.set(oneIf(c.Listed), label("controller", c.Name))
	}
	for _, each := range d.eachModel() {
		m.add(&each)
	}
	for _, g := range m.all {
		g.write(w)
	}
}

func (m *metrics) add(d *Document) {
	controller, name := d.Model.labels()
	ofModel := label("controller", controller) + "," + label("model", cmp.Or(name, d.name))
	isRead := d.whyUnread() == ""
	m.read.set(oneIf(isRead), ofModel)
	m.settled.set(oneIf(isRead && *d.Settled), ofModel)
	if d.AsOf != nil {
		m.asOf.set(d.AsOf.Unix(), ofModel)
	}
	for kind, tally := range d.tallies {
		if isRead {
			m.entities.set(int64(tally.Total), ofModel, label("kind", string(kind)))
			m.ready.set(int64(tally.OK), ofModel, label("kind", string(kind)))
		}
	}
	for _, p := range d.Problems {
		labels := []string{ofModel, label("severity", p.Severity), label("signature", p.Signature)}
		if p.Cause != nil {
			labels = append(labels, label("cause", *p.Cause))
		}
		m.problems.set(1, labels...)
		if p.Seconds != nil {
			m.age.set(*p.Seconds, labels...)
		}
	}
}

// labels names a model as "owner/name", less what is unknown, and a namespace with no model as "namespace NAME".
func (m *Model) labels() (controller, name string) {
	switch {
	case m == nil:
		return "", ""
	case m.Name == "" && m.Namespace != "":
		return m.Controller, "namespace " + m.Namespace
	case m.Owner == "":
		return m.Controller, m.Name
	}
	return m.Controller, m.Owner + "/" + m.Name
}
