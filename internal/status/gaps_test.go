package status

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"jtop/model"
)

func TestAnIncompleteStatusSaysSo(t *testing.T) {
	table, yaml := load(t, "shop.txt"), load(t, "shop.yaml")
	upTo := func(text, end string) string { return text[:strings.Index(text, end)] }
	replace := func(text, pattern, with string) string {
		return regexp.MustCompile(pattern).ReplaceAllString(text, with)
	}
	const unit = `"applications":{"db":{"units":{"db/0":{"machine":"0","juju-status":{"current":"idle"}}}}}`
	for _, c := range []struct{ name, text, note string }{
		{"cut in its units", upTo(table, "web/0*"), "ends before the units of web"},
		{"no machines", upTo(table, "Machine  State"), "ends before machine 0"},
		{"cut in its last row", upTo(table, "rack1-c"), "middle of a row"},
		{"cut in a relation", upTo(table, "prometheus"), "middle of a row"},
		{"a mark inside", replace(table, `(?m)^2  .*`, "[...]"), "left out"},
		{"a mark with words", replace(table, `(?m)^2  .*`, "... 20 more machines ..."), "left out"},
		{"a mark behind a prefix", replace(replace(table, `(?m)^2  .*`, "[...]"), `(?m)^`, "E   "), "left out"},
		{"a mark at the end", table + "[...]\n", "left out"},
		{"machines alone", table[strings.Index(table, "Machine  State"):], "no Model section"},
		{"no applications", replace(table, `(?s)App  .*?\n\n`, ""), "no row for application db"},
		{"a machine deleted", replace(table, `(?m)^1  .*\n`, ""), "no row for machine 1"},
		{"a unit deleted", replace(table, `(?m)^  ntp/1.*\n`, ""), "some of the units of ntp"},
		{"a garbled row", replace(table, `(?m)^2  `, "#2 "), "is no row"},
		{"a later status that is cut", table + load(t, "shop.json")[:1500], "truncated"},
		{"rows that were not used", yaml + "db/0 error idle 1 192.0.2.1\n", "not used"},
		{"YAML with no end", upTo(yaml, "  queue:"), "may be cut off"},
		{"YAML cut after a key", upTo(yaml, "  queue:") + "  queue:\n", "truncated"},
		{"YAML with a mark", strings.Replace(yaml, "  queue:", "[...]\n  queue:", 1), "left out"},
		{
			"JSON of machines", `{"model":"m","machines":{"0":{"juju-status":{"current":"started"}}}}`,
			"no applications section",
		},
		{"JSON of applications", `{` + unit + `}`, "no model section"},
		{"JSON without machines", `{"model":{"name":"m"},` + unit + `}`, "no machines section"},
	} {
		_, s, _ := extract(t, c.text)
		if !slices.Contains(s.Unreadable, model.Key{}) || !strings.Contains(strings.Join(s.Notes, "\n"), c.note) {
			t.Errorf("%s: unreadable %q, notes %q, want %q", c.name, s.Unreadable, s.Notes, c.note)
		}
	}
}

func TestCutsElsewhereLeaveAStatusWhole(t *testing.T) {
	table := load(t, "shop.txt")
	for _, text := range []string{table + "\nThe log has:\n[...]\nERROR no\n", "db/0 active idle\n[...]\n" + table} {
		if s := mustRead(t, text); len(s.Unreadable) > 0 {
			t.Errorf("notes: %q", s.Notes)
		}
	}
}

func TestHandWrittenYAML(t *testing.T) {
	const text = "---\nmodel:\n  name: m\n# one unit\napplications:\n  db:\n    units:\n      db/0:\n" +
		"        workload-status: {current: active}\n        juju-status:\n          current: idle"
	for _, end := range []string{"", "\n"} {
		s := mustRead(t, text+end)
		agent := find(t, s, model.Unit, "db/0").Agent.Value
		if agent != "idle" || len(s.Unreadable) != 1 || !strings.Contains(s.Notes[0], "may be cut off") {
			t.Errorf("unreadable %q, notes %q", s.Unreadable, s.Notes)
		}
	}
}

func TestAFailedRunIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"{}":                                    "prints when it fails",
		"$ juju status\n{}\nERROR no model m\n": "no model m",
		strings.Repeat("INFO got\n{}\n", 20):    "",
	} {
		rest, s, _ := extract(t, text)
		notes := strings.Join(s.Notes, "\n")
		unwanted := want == "" && notes != ""
		if rest != text || !strings.Contains(notes, want) || unwanted {
			t.Errorf("%q: notes %q", text, notes)
		}
	}
}
