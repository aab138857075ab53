package status

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/model"
)

func checkEntities(t *testing.T, s Status) {
	t.Helper()
	for i, e := range s.Entities {
		if e.ID == "" || i > 0 && s.Entities[i-1].Compare(e.Key) > 0 {
			t.Errorf("entity %d, %q, has no id or is out of order", i, e.Key)
		}
	}
}

// checkExtract demands that each line is passed on whole, or else emptied of a status.
func checkExtract(t *testing.T, text string) Status {
	t.Helper()
	x := Extract(strings.NewReader(text), time.Time{})
	passed, _ := io.ReadAll(x)
	s, _, err := x.Status()
	if err != nil {
		t.Skip("past a limit")
	}
	in, out := strings.Split(text, "\n"), strings.Split(string(passed), "\n")
	if len(in) != len(out) {
		t.Fatalf("%d lines became %d", len(in), len(out))
	}
	for i := range in {
		if !strings.HasSuffix(in[i], out[i]) {
			t.Fatalf("line %d, %q, became %q", i+1, in[i], out[i])
		}
	}
	checkEntities(t, s)
	return s
}

func FuzzExtract(f *testing.F) {
	f.Add(proseBefore + load(f, "shop.reply.json") + proseAfter)
	f.Add(fold(load(f, "shop.json")[:900], 80))
	f.Add("> model:\n>   name: m\n>   model-status: {current: busy}\n" +
		"> machines:\n>   \"0\":\n>     juju-status: &a {}\n[...]\n")
	f.Add(`10:00:00 {"model":{"name":"m"},"applications":{"a":{"units":{"a/0":{"juju-status":{"current":"idle"}}}}}} x` +
		"\n0 down pending\n")
	f.Add("E  Error: model:\nE    name: m\nE    model-status: {}\nE  controller:\nE    timestamp: 1```\n" +
		"INFO:a:{\nINFO:a: \"model\": {}\n")
	f.Fuzz(func(t *testing.T, text string) {
		checkExtract(t, text)
		if s, err := Read(strings.NewReader(text), time.Time{}); err == nil {
			checkEntities(t, s)
		}
	})
}

func FuzzTable(f *testing.F) {
	for section := range strings.SplitSeq(load(f, "shop.txt"), "\n\n") {
		f.Add(section)
		f.Add("INFO a.py:1 " + strings.ReplaceAll(section, "\n", "\nINFO "))
		f.Add(fold(section, 60))
		f.Add(wrapWords(strings.ReplaceAll(section, "  ", " "), 60))
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := checkExtract(t, text)
		if !s.Meta.Untimed {
			return
		}
		for _, e := range s.Entities {
			lacksApp := e.Kind == model.Unit && e.App == ""
			if e.Parent == e.Key || slices.Contains(s.Unreadable, e.Key) || lacksApp {
				t.Errorf("impossible entity %+v", e)
			}
		}
	})
}
