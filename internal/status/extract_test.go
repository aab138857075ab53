package status

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"jtop/internal/fixture"
	"jtop/internal/status/paste"
	"jtop/model"
)

func extract(t testing.TB, text string) (rest string, s Status, found bool) {
	t.Helper()
	x := Extract(iotest.HalfReader(strings.NewReader(text)), time.Time{})
	passed, err := io.ReadAll(x)
	if err != nil {
		t.Fatal(err)
	}
	s, found, err = x.Status()
	if err != nil {
		t.Fatal(err)
	}
	return string(passed), s, found
}

func brief(s Status) string {
	var lines []string
	for _, e := range s.Entities {
		lines = append(lines, strings.Join([]string{
			e.ID, e.Parent.ID, joinWords(e.Workload.Value, e.Agent.Value, e.Agent.Message, e.Instance.Value),
			joinWords(e.Address, e.Ports, e.Spec), e.Workload.Message + e.Instance.Message,
		}, "|"))
	}
	for _, key := range s.Unreadable {
		if !key.IsZero() {
			lines = append(lines, key.ID+" unreadable")
		}
	}
	return strings.Join(lines, "\n")
}

func TestRows(t *testing.T) {
	const units = "Unit Workload Agent Machine Public address Ports Message\n"
	for _, c := range []struct{ name, text, want, note string }{
		{
			"machine, not address", "db/0 waiting allocating 3 waiting for machine",
			"db/0|3|waiting allocating||waiting for machine", "",
		},
		{
			"a number after the address", "db/0 active idle 192.0.2.1 3 replicas",
			"db/0||active idle|192.0.2.1|3 replicas", "line 1, unit db/0: its row has an address but no machine",
		},
		{
			"a number that could be either", units + "db/0 active idle 3 replicas", "db/0|3|active idle||replicas",
			"3 was read as its machine",
		},
		{
			"no machines on Kubernetes", "Unit Workload Agent Address Ports Message\ndb/0 active idle 3 replicas",
			"db/0||active idle||3 replicas", "",
		},
		{
			"host name", "db/0 active idle 1 db.internal 5432/tcp Primary",
			"db/0|1|active idle|db.internal 5432/tcp|Primary", "",
		},
		{
			"file name", units + "db/0 waiting allocating 1 config.yaml is missing",
			"db/0|1|waiting allocating||config.yaml is missing", "",
		},
		{"redacted", "db/0 blocked idle 1 <ip> no licence", "db/0|1|blocked idle|<ip>|no licence", ""},
		{
			"code span in a list", "- `db/0* error idle hook failed: \"install\"`",
			`db/0||error idle||hook failed: "install"`, "",
		},
		{
			"hook", "db/0 waiting executing 1 192.0.2.1 (install) (db) not ready",
			"db/0|1|waiting executing running install hook|192.0.2.1|(db) not ready", "",
		},
		{
			"action", "db/0 active executing 1 192.0.2.1 (backup)",
			"db/0|1|active executing running action backup|192.0.2.1|", "",
		},
		{
			"action or not", "db/0 blocked executing 1 192.0.2.1 (amqp) missing",
			"db/0|1|blocked executing|192.0.2.1|(amqp) missing", "could name a running action",
		},
		{
			"ends early", units + "db/0 active idle\ndb/1 blocked\ndb/2 acti\n",
			"db/0||active idle||\ndb/1 unreadable\ndb/2 unreadable", "line 3, unit db/1: its row ends",
		},
		{
			"principal filtered out", units + "db/0 active idle 1 192.0.2.1\n  ntp/4 blocked idle 192.0.2.7 no peers",
			"db/0|1|active idle|192.0.2.1|\nntp/4||blocked idle|192.0.2.7|no peers", "its principal is not listed",
		},
		{
			"principal perhaps cut", "db/0 active idle 1 192.0.2.1\n[...]\nntp/4 active idle 192.0.2.1",
			"db/0|1|active idle|192.0.2.1|\nntp/4|db/0|active idle|192.0.2.1|", "may be in the cut",
		},
		{
			"twice", "db/0 error idle 1 192.0.2.1\nthen:\ndb/0 active idle 1 192.0.2.1",
			"db/0|1|active idle|192.0.2.1|", "also at line 1",
		},
		{
			"stray line", units + "db/0 active idle\nWARNING slow\ndb/1 active idle",
			"db/0||active idle||\ndb/1||active idle||", "line 3: it is inside a table",
		},
		{"failed machine", "3 down pending focal no matching tools", "3||down provisioning error||no matching tools", ""},
		{
			"lost machine", "3 down 192.0.2.1 i-0abc ubuntu@22.04 us-east-1a running",
			"3||down " + agentDown + "|192.0.2.1 availability-zone=us-east-1a|running", "",
		},
		{
			"no address yet", "3 pending x7k2 ubuntu@22.04 default Deploying: Powering on",
			"3||pending|availability-zone=default|Deploying: Powering on", "",
		},
		{"zone or not", "3 pending x7k2 jammy east booting up", "3||pending||east booting up", "could be its zone"},
		{"application", "db 14 beta blocked 0/2 postgresql 14/stable 468 no needs 3 units", "db||blocked||needs 3 units", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, s, _ := extract(t, c.text)
			if got := brief(s); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
			// Every excerpt has the note that says it is one.
			if notes := strings.Join(s.Notes, "\n"); !strings.Contains(notes, c.note) || c.note == "" && len(s.Notes) != 1 {
				t.Errorf("notes are %q, want %q", notes, c.note)
			}
		})
	}
}

func TestUnknownStatusValuesAreCarried(t *testing.T) {
	text := strings.NewReplacer(
		"active       2", "sleepy       2", "unknown      lost", "sleepy       away", "10       down", "10       gone",
	).Replace(load(t, "shop.txt"))
	s := mustRead(t, text)
	got := fmt.Sprint(find(t, s, model.Application, "ntp").Workload.Value, " ",
		find(t, s, model.Unit, "web/2").Agent.Value, " ", find(t, s, model.Machine, "10").Agent.Value)
	if got != "sleepy away gone" {
		t.Errorf("got %q", got)
	}
}

func TestOtherTextPassesThrough(t *testing.T) {
	for _, text := range []string{
		proseBefore + proseAfter,
		"mysql/0 blocked idle since yesterday\n",
		"3 started but then it stopped\n2 pending requests remain\n1 error found in 2.9.14\n",
		"0 down pending review by the team\n",
		"it is active 3 times out of 4\nthe unit was blocked 2 hours 5 no less\n",
		"Unit Workload Agent are the columns that matter\n",
		"unit-db-0: 10:14:02 ERROR juju.worker.uniter hook \"install\" failed\nmachine-0: 10:14:03 INFO Message\n",
		"INFO test.py:9 waiting for db/0 active idle\nINFO machine 3 started in 2.9 s\nINFO app is waiting 5 more seconds\n",
		"INFO config is {\n  \"a\": 1\n}\nERROR cannot destroy model:\n  reason: busy\n",
		"controller-0 0/2 Pending 0 5m\npod/db-0 1/1 Running 0 3d\n",
		"01 Jan 2026 10:00:00Z  workload   waiting  waiting for machine\n",
		"{\"model\":\"shop\",\"level\":\"error\"}\n{\n  \"error\": \"quota\"\n}\n{}\n",
		"applications:\n  db:\n    charm: mysql\nmachines:\n  \"0\": {}\n",
		"{\n" + strings.Repeat("[\n", 100),
		"controller:\n" + strings.Repeat("  it goes on\n", 2*paste.MaxHeld/10),
		"ERROR " + strings.Repeat("x", 5*paste.MaxLine) + "\nend",
	} {
		if rest, s, found := extract(t, text); found || rest != text {
			t.Errorf("%.80q gave %q, and passed on %.80q", text, brief(s), rest)
		}
	}
}

func TestStatusInsideAReport(t *testing.T) {
	const before, after = proseBefore + "```\n", "```\nERROR cannot connect\n" + proseAfter
	for _, name := range []string{"shop.txt", "shop.json", "shop.yaml"} {
		text := load(t, name)
		rest, s, _ := extract(t, before+text+after)
		if want := before + strings.Repeat("\n", strings.Count(text, "\n")) + after; rest != want {
			t.Errorf("%s: passed on %q", name, rest)
		}
		if d := diff(mustRead(t, text), s); d != "" {
			t.Errorf("%s:\n%s", name, d)
		}
	}
}

func TestTruncatedJSONIsLeftAsText(t *testing.T) {
	cut := load(t, "shop.json")[:1500] + "\nERROR \"broken\" pipe\n"
	rest, s, _ := extract(t, cut+"3 down pending focal no tools\n")
	saysTruncated := len(s.Notes) == 2 && strings.Contains(s.Notes[1], "truncated")
	if rest != cut+"\n" || len(s.Entities) != 1 || !saysTruncated {
		t.Errorf("got %q with notes %q, and passed on %q", brief(s), s.Notes, rest)
	}
}

func TestTheLastStatusIsUsed(t *testing.T) {
	table, json := load(t, "shop.txt"), load(t, "shop.json")
	s := mustRead(t, strings.ReplaceAll(table, "shop ", "test ")+json+strings.ReplaceAll(table, "web/2 ", "web/7 "))
	find(t, s, model.Unit, "web/7")
	want := []string{
		"the text holds 3 statuses; only the last, at line 44, was read", "earlier statuses are of other models: test",
	}
	if d := diff(want, s.Notes); d != "" || len(s.Entities) != len(mustRead(t, table).Entities) {
		t.Errorf("%d entities; %s", len(s.Entities), d)
	}
	if s := mustRead(t, json+"db/0 active idle 1 192.0.2.1\n"); s.Meta.Name != "shop" || len(s.Notes) != 1 {
		t.Errorf("a quoted row replaced the status: %+v, %q", s.Meta, s.Notes)
	}
}

func TestAnOverlongRowIsCut(t *testing.T) {
	long := strings.Repeat("x", 3*paste.MaxLine)
	rest, s, _ := extract(t, "db/0 blocked idle 1 192.0.2.1 "+long+"\ndb/1 active idle 2 192.0.2.2\nend\n")
	message := find(t, s, model.Unit, "db/0").Workload.Message
	if rest != "\n\nend\n" || len(s.Entities) != 2 || len(message) > paste.MaxLine {
		t.Errorf("%d entities, a message of %d bytes, and passed on %.40q", len(s.Entities), len(message), rest)
	}
}

func TestFoundingReports(t *testing.T) {
	for name, want := range map[string]map[string]int{
		"4-waiting-rows.txt": {"waiting: waiting for machine": 2},
		"5-image-type.txt": {
			"started: Deployed": 3, "started: Container started": 1,
			"provisioning error: Requested image's type 'virtual-machine' doesn't match instance type 'container'": 3,
		},
	} {
		raw, err := os.ReadFile(fixture.Shared(t, "cases", "founding", name))
		if err != nil {
			t.Fatal(err)
		}
		text := string(raw)
		for _, variant := range []string{
			text, proseBefore + text + proseAfter, strings.TrimSpace(proseBefore) + "\n" + text + proseAfter[1:],
			fold(text, 80), wrapWords(text, 72),
			"INFO jubilant:_juju.py:12 " + text, "<pre>" + text, "E   " + strings.ReplaceAll(text, "\n", "\nE   "),
		} {
			_, s, _ := extract(t, variant)
			got := map[string]int{}
			for _, e := range s.Entities {
				got[e.State().Value+": "+e.State().Message]++
			}
			if d := diff(want, got); d != "" {
				t.Errorf("%s\n%s", variant, d)
			}
		}
	}
}
