package report

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

var epoch = time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)

func engineWith(link model.Link, workload model.Status) *diagnose.Engine {
	b := model.NewBuilder(model.Meta{
		Controller: "prod", Owner: "admin", Name: "web", Type: "iaas", Version: "3.6.14",
		Origin: model.FromController, Link: link,
	})
	machine, unit := model.MachineKey("1"), model.Key{Kind: model.Unit, ID: "db/0"}
	started, running, idle := model.Status{Value: "started"}, model.Status{Value: "running"}, model.Status{Value: "idle"}
	b.Put(model.Entity{Key: machine, Agent: started, Instance: running}, epoch)
	b.Put(model.Entity{Key: unit, Parent: machine, App: "db", Agent: idle, Workload: workload}, epoch)
	en := diagnose.NewEngine(diagnose.Options{})
	en.Update(b.Snapshot(), epoch.Add(842*time.Second))
	return en
}

func written(t *testing.T, d Document, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := d.Write(&out, format, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func compactJSON(t *testing.T, d Document) string {
	t.Helper()
	compact, err := json.Marshal(json.RawMessage(written(t, d, JSON)))
	if err != nil {
		t.Fatal(err)
	}
	return string(compact)
}

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %s in\n%s", part, got)
		}
	}
}

func TestJSONKeysArePromised(t *testing.T) {
	failed := model.Status{Value: "error", Message: `hook failed: "install"`, Since: epoch}
	en := engineWith(model.Link{State: model.Live}, failed)
	wantAll(t, compactJSON(t, FromStatus(en)),
		`{"format":1,"as_of":"2026-01-01T10:14:02Z","settled":false,"stale":false,`,
		`"model":{"name":"web","controller":"prod","type":"iaas","version":"3.6.14"`,
		`{"kind":"machine","id":"1","parent":"","health":"ok","agent":{"status":"started","message":""},`+
			`"instance":{"status":"running","message":""},"age_seconds":0,"age_is_minimum":false}`,
		`{"kind":"unit","id":"db/0","parent":"1","health":"failed","agent":{"status":"idle","message":""},`+
			`"workload":{"status":"error",`,
		`{"signature":"hook-failed-install","severity":"error","title":"`, `"explanation":"`, `"commands":["juju `,
		`"entities":["db/0"],"affected":[],"age_seconds":842,"age_is_minimum":false}`,
		`"id":"`+en.ProblemAt(0).ID()+`","cause":null,"exception":null,"caused_by":null,"links":[]`)
}

func TestALogsProblemsHaveTheSameKeys(t *testing.T) {
	const failure = `: 10:00:00 ERROR juju.worker.uniter.operation hook "install" failed: exit status 1` + "\n"
	text := strings.NewReader("unit-db-0" + failure + "unit-web-0" + failure)
	log, err := logscan.Scan(text, catalog.Builtin(), logscan.Source{})
	if err != nil {
		t.Fatal(err)
	}
	d := FromLog(logscan.Join(log), nil)
	if len(d.Problems) != 2 || d.Problems[0].ID == d.Problems[1].ID {
		t.Errorf("got %+v", d.Problems)
	}
	wantAll(t, compactJSON(t, d), `"cause":null,"exception":null,"caused_by":null,"links":[]`)
}

func TestReportsShowTheExceptionAndTheChain(t *testing.T) {
	const exception = "[Errno 28] No space left on device: '<b>```'"
	b := model.NewBuilder(model.Meta{Origin: model.FromController, Link: model.Link{State: model.Live}})
	deploy := func(app string, workload model.Status, relation model.Relation) model.Key {
		key, unit := model.Key{Kind: model.Application, ID: app}, model.Key{Kind: model.Unit, ID: app + "/0"}
		b.Put(model.Entity{Key: key, App: app, Derived: true, Relations: []model.Relation{relation}}, epoch)
		b.Put(model.Entity{Key: unit, App: app, Agent: model.Status{Value: "idle"}, Workload: workload}, epoch)
		return unit
	}
	deploy("blog", model.Status{Value: "waiting", Message: "Waiting for db relation data"},
		model.Relation{Endpoint: "db", App: "pg"})
	failed := deploy("pg", model.Status{Value: "error", Message: `hook failed: "start"`},
		model.Relation{Endpoint: "database", App: "blog"})
	b.SetException(failed, &model.Exception{
		Hook: "start", Type: "OSError", Message: exception, File: "src/charm.py", Line: 88, Function: "start",
		Lines: []string{"the first line", "2", "3", "4", "5", "6", "OSError: " + exception},
	})
	en := diagnose.NewEngine(diagnose.Options{})
	en.Update(b.Snapshot(), epoch.Add(time.Hour))
	d := FromStatus(en)

	wantAll(t, compactJSON(t, d), `"signature":"hook-failed-other"`, `"cause":"disk-full","exception":{"type":"OSError",`,
		`"file":"src/charm.py","line":88,"function":"start","traceback":["the first line",`,
		`"links":[{"from":"blog","to":"pg","endpoint":"db","certain":true}]`)
	wantAll(t, written(t, d, Text), "The disk is full [hook-failed-other]", "holds up 1 application",
		"Traceback …\n            2\n", "OSError: "+exception, "Holds up  blog: db → pg")
	wantAll(t, written(t, d, Markdown), "**Cause:** `disk-full`", "'\\<b\\>\\`\\`\\`' (charm.py:88)",
		"Traceback:\n\n````text\nthe first line\n", "blog: db → pg")
}

func TestALogHasNoModel(t *testing.T) {
	const text = "fine\nERROR juju.worker the flux capacitor overheated\n"
	log, err := logscan.Scan(strings.NewReader(text), catalog.Builtin(), logscan.Source{})
	if err != nil {
		t.Fatal(err)
	}
	d := FromLog(logscan.Join(log), nil)
	wantAll(t, compactJSON(t, d), `"as_of":null,"settled":null`, `"model":null,"entities":[],"problems":[]`)
	for _, format := range []Format{Text, Markdown} {
		wantAll(t, written(t, d, format), "No known signature", "line 2: ERROR juju.worker the flux capacitor")
	}
}

func TestWhatHasPassedIsListedApart(t *testing.T) {
	const text = `2026-01-02 10:00:00 ERROR juju.worker.uniter.operation hook "start" failed: signal: killed
2026-01-02 10:05:00 unit-db-0: db/0 uniter (run start hook), waited 0s, held 5m0s
2026-01-02 10:05:01 unit-web-1: web/1 uniter (run stop hook), waited 4m30s, held 1s
2026-01-02 10:09:00 INFO juju.worker.uniter.operation ran "start" hook
`
	log, err := logscan.Scan(strings.NewReader(text), catalog.Builtin(), logscan.Source{File: "db.log", Entity: "db/0"})
	if err != nil {
		t.Fatal(err)
	}
	d := FromLog(logscan.Join(log), nil)
	wantAll(t, compactJSON(t, d), `"problems":[],"recovered":[{"signature":"hook-failed-other"`,
		`"quotes":[{"file":"db.log","line":1,"text":"ERROR juju`, `"first":"2026-01-02T10:00:00Z"`, `"held_seconds":300`)
	for _, format := range []Format{Text, Markdown} {
		wantAll(t, written(t, d, format), "no problem that lasts", "db/0 failed start once, 2 Jan 10:00: ", "db.log:1: ERROR",
			"db/0 held it for 5m00s (run start hook) until 2 Jan 10:05; web/1 waited 4m30s")
	}
}

func TestStaleDataIsNeverSettled(t *testing.T) {
	link := model.Link{
		State: model.Stale, Reason: "connection refused",
		Since: epoch.Add(13 * time.Minute), NextAttempt: epoch.Add(845 * time.Second),
	}
	d := FromStatus(engineWith(link, model.Status{Value: "active"}))
	wantAll(t, compactJSON(t, d), `"as_of":"2026-01-01T10:13:00Z","settled":false,"stale":true`)
	wantAll(t, written(t, d, Text), "stale · 1m02s old · retry in 3s · connection refused", "Not settled")
}

func TestAWaitIsSettledOnlyIfConfirmed(t *testing.T) {
	en := engineWith(model.Link{State: model.Live}, model.Status{Value: "active"})
	wantAll(t, compactJSON(t, FromWait(en, "", false)), `"settled":false`, "not yet for the whole settling period")
	wantAll(t, compactJSON(t, FromWait(en, "", true)), `"settled":true`, `"unsettled":[]`)
}

func TestFreshnessMentionsAnOldFullStatus(t *testing.T) {
	meta := &model.Meta{Origin: model.FromController, Link: model.Link{State: model.Live, Polled: epoch}}
	for age, want := range map[time.Duration]string{30 * time.Second: "", 31 * time.Second: "full status 31s old"} {
		if got := FreshnessOf(meta, epoch.Add(age)); got != (DataFreshness{model.Live, "live", want}) {
			t.Errorf("after %v: %#v", age, got)
		}
	}
}

func TestRemoteTextStaysText(t *testing.T) {
	const hostile = "\x1b[2Jboom\n# heading\u202e [link](http://x.example) <img src=x> @all ``` $(reboot)"
	blocked := model.Status{Value: "blocked", Message: "Missing relations: " + hostile, Since: epoch}
	en := engineWith(model.Link{State: model.Live}, blocked)
	isControl := func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }
	d := FromWait(en, "Gave up: "+hostile, false)
	markdowns := []string{written(t, d, Markdown), ProblemMarkdown(en, en.ProblemAt(0))}
	for _, text := range append(markdowns, written(t, d, Text), written(t, d, JSON)) {
		if strings.ContainsFunc(text, isControl) || strings.Contains(text, "\n# heading") {
			t.Errorf("control characters in %q", text)
		}
	}
	live := regexp.MustCompile(` (\[link\]|<img|@all)`)
	for _, text := range markdowns {
		fence := ""
		for line := range strings.Lines(text) {
			switch ticks := line[:len(line)-len(strings.TrimLeft(line, "`"))]; {
			case fence == "" && len(ticks) >= 3:
				fence = ticks
			case fence != "" && len(ticks) >= len(fence):
				fence = ""
			case fence == "" && live.MatchString(line):
				t.Errorf("live Markdown in %q", line)
			}
		}
		if fence != "" {
			t.Errorf("a fence is left open in\n%s", text)
		}
	}
}

func TestARecordingOfALiveLinkIsNotLive(t *testing.T) {
	meta := &model.Meta{Origin: model.FromRecording, Link: model.Link{State: model.Live}, AsOf: epoch}
	if got := FreshnessOf(meta, epoch); got != (DataFreshness{"", "replay", "as of 2026-01-01 10:00:00Z"}) {
		t.Errorf("%#v", got)
	}
}

func TestDatesShowTheYearWhenItIsNotThisOne(t *testing.T) {
	today := time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)
	lastYear := today.AddDate(-1, 0, 0)
	for _, c := range []struct {
		t, present time.Time
		want       string
	}{
		{today.Add(-time.Hour), today, "11:00:00"},
		{today.AddDate(0, -1, 0), today, "Feb 10 12:00"},
		{lastYear, today, "2025-03-10 12:00"},
		{today.AddDate(1, 0, 0), today, "2027-03-10 12:00"},
		{lastYear.AddDate(0, -1, 0), lastYear, "2025-02-10 12:00"},
	} {
		if got := FormatTime(c.t, c.present, today); got != c.want {
			t.Errorf("%v is written %q, want %q", c.t, got, c.want)
		}
	}
}

func TestTextWordsARowAsTheScreenDoes(t *testing.T) {
	waiting := model.Status{Value: "waiting", Message: "pondering", Since: epoch}
	en := engineWith(model.Link{State: model.Live}, waiting)
	en.Update(en.Snapshot(), epoch.Add(time.Hour))
	wantAll(t, written(t, FromStatus(en), Text), "stuck: waiting")
	wantAll(t, compactJSON(t, FromStatus(en)), `"workload":{"status":"waiting","message":"pondering"}`)
}

func TestASCIIKeepsMessagesAndColumns(t *testing.T) {
	blocked := model.Status{Value: "blocked", Message: "clé ‘absente’", Since: epoch}
	d := FromStatus(engineWith(model.Link{}, blocked))
	var out strings.Builder
	if err := d.Write(&out, Text, true); err != nil {
		t.Fatal(err)
	}
	wantAll(t, out.String(), "STATE    FOR       MESSAGE", "blocked  >=14m02s  clé ‘absente’", "! warning:")
}
