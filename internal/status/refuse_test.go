package status

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"jtop/model"
)

func TestRefusals(t *testing.T) {
	table, json, yaml := load(t, "shop.txt"), load(t, "shop.json"), load(t, "shop.yaml")
	upTo := func(text, end string) string { return text[:strings.Index(text, end)] }
	deepList := strings.Repeat("[", 100) + strings.Repeat("]", 100)
	laughs := "model:\n  model-status: &a0 [x, x]\n"
	for i := range 25 {
		laughs += fmt.Sprintf("  k%d: &a%d [*a%d, *a%d]\n", i, i+1, i, i)
	}
	for _, c := range []struct{ name, text, want string }{
		{"nothing", "", "empty"},
		{"white space", "\ufeff \r\n\n", "empty"},
		{"empty gzip", gzipped(""), "empty"},
		{"zeros", strings.Repeat("\x00", 100), "binary"},
		{"noise", gzipped(table)[10:], "binary"},
		{"archive", "PK\x03\x04\x14\x00 and so on", "unpack it if it is an archive"},
		{"gzip twice", gzipped(gzipped(table)), "unpack it"},
		{"UTF-16 with no mark", utf16(table, unicode.BigEndian, unicode.IgnoreBOM), "save it as UTF-8"},
		{"padding in Windows-1252", strings.ReplaceAll(table, "  ", "\xa0 "), "save it as UTF-8"},
		{"UTF-32", "\xff\xfe\x00\x00{\x00\x00\x00", "save it as UTF-8"},
		{"cut gzip", gzipped(table)[:400], "gzip data is truncated"},
		{"failed run", "{}\n", "when it fails"},
		{"failed run with its error", "{}\nERROR model shop not found\n", "model shop not found"},
		{"prose", proseBefore, "no Juju status"},
		{"other JSON", `{"kind":"Pod","password":"s3cret"}`, "JSON, but no Juju status"},
		{"failed call", `{"request-id":1,"error":"permission denied","response":{}}`, "JSON, but no Juju status"},
		{"bundle", "applications:\n  db:\n    charm: mysql\n", "no Juju status"},
		{"cut JSON", json[:len(json)/2], "truncated"},
		{"JSON cut at once", json[:30], "truncated"},
		{"cut JSON after a whole one", json + json[:len(json)/2], "truncated"},
		{"broken JSON", strings.Replace(json, `"type":"iaas"`, `"type" "s3cret"`, 1), "syntax is broken"},
		{"YAML cut after a key", upTo(yaml, "  queue:") + "  queue:\n", "truncated"},
		{"YAML cut in a value", upTo(yaml, "  queue:") + "  queue:\n    charm-origin: charmh", "truncated"},
		{"broken YAML", strings.Replace(yaml, "type: iaas", "type: *s3cret", 1), "malformed"},
		{"one tab in YAML", strings.Replace(yaml, "  name:", "\tname:", 1), "line 2 is indented with a tab"},
		{"table cut in its applications", upTo(table, "queue  "), "before the units of db"},
		{"table cut in its units", upTo(table, "web/0*"), "before the units of web"},
		{"table cut in its machines", upTo(table, "2        pending"), "before machine 10"},
		{"deep JSON", `{"model":` + strings.Repeat("[", 1<<20), "nested more than 64"},
		{"deep YAML", "model:\n  model-status: " + deepList, "nested more than 64"},
		{"YAML that holds itself", "model:\n  model-status: &a [*a]\n", "nested more than 64"},
		{"YAML aliases", laughs, "aliases"},
	} {
		_, err := Read(strings.NewReader(c.text), time.Time{})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestAStrayByteCostsOnlyItsCharacter(t *testing.T) {
	for _, name := range []string{"shop.txt", "shop.json", "shop.yaml"} {
		for _, mark := range []string{"", "\ufeff"} {
			got := mustRead(t, mark+strings.ReplaceAll(load(t, name), "sites served", "caf\xe9s served"))
			want := mustRead(t, strings.ReplaceAll(load(t, name), "sites served", "caf\ufffds served"))
			if d := diff(want, got); d != "" || !strings.Contains(brief(got), "3 caf\ufffds served") {
				t.Errorf("%s:\n%s", name, d)
			}
		}
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestAnEndlessGzipStreamIsRefused(t *testing.T) {
	bomb := &endless{text: gzipped(strings.Repeat("\x1b]0;"+strings.Repeat("x", 1000)+"\a", 1000))}
	if _, err := Read(bomb, time.Time{}); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestASourceErrorIsNotAnEnd(t *testing.T) {
	x := Extract(io.MultiReader(strings.NewReader(load(t, "shop.txt")), iotest.ErrReader(io.ErrClosedPipe)), time.Time{})
	_, readErr := io.ReadAll(x)
	if _, _, err := x.Status(); !errors.Is(err, io.ErrClosedPipe) || !errors.Is(readErr, io.ErrClosedPipe) {
		t.Errorf("got %v and %v", readErr, err)
	}
}

func TestOneBadEntityCostsNoOther(t *testing.T) {
	s := mustRead(t, `{"model":{"name":"m"},
"machines":{"0":{"status-error":"no record"},"1":[{"a":1}],"2":{"juju-status":{"current":"started"}}},
"applications":{"db":{"units":{"db/0":{"open-ports":{"x":[1]},"machine":"0"},
"db/1":{"machine":2,"juju-status":{"current":"idle"}},"db/2":null,
"db/3":{"workload-status":{"status-error":"lost it"}}}}}}`)
	want := []model.Key{model.MachineKey("0"), model.MachineKey("1"), unitKey("db/0"), unitKey("db/2"), unitKey("db/3")}
	if d := diff(want, s.Unreadable); d != "" {
		t.Error(d)
	}
	if len(s.Notes) != len(want) || len(s.Entities) != 4 || !s.Meta.Untimed {
		t.Errorf("entities:\n%s\nnotes: %q", brief(s), s.Notes)
	}
	if parent := find(t, s, model.Unit, "db/1").Parent; parent != model.MachineKey("2") {
		t.Errorf("db/1 is on %v", parent)
	}
}

func TestLargeYAMLIsReadInPieces(t *testing.T) {
	const units = 600
	var text strings.Builder
	text.WriteString("model:\n  name: big\napplications:\n  db:\n    units:\n")
	for i := range units {
		fmt.Fprintf(&text, "      db/%d:\n        juju-status:\n          current: idle\n", i)
		fmt.Fprintf(&text, "          message: %s\n", strings.Repeat("x", 8<<10))
	}
	text.WriteString("    charm: mysql\ncontroller:\n  timestamp: 10:00:00Z\n")
	s := mustRead(t, text.String())
	if len(s.Entities) != units+2 || find(t, s, model.Application, "db").Charm != "mysql" {
		t.Errorf("got %d entities", len(s.Entities))
	}
}
