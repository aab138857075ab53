package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// shift is a live model in which things happen, a minute apart.
type shift struct {
	*model.Builder
	now time.Time
}

func newShift() *shift {
	meta := model.Meta{Name: "shop", Version: "3.6.14", Origin: model.FromController, Link: model.Link{State: model.Live}}
	return &shift{model.NewBuilder(meta), time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)}
}

func (s *shift) units(agent, workload, message string, ids ...string) {
	s.now = s.now.Add(time.Minute)
	for _, id := range ids {
		app, _, _ := strings.Cut(id, "/")
		s.Put(model.Entity{
			Key: model.Key{Kind: model.Unit, ID: id}, App: app, Agent: model.Status{Value: agent, Since: s.now},
			Workload: model.Status{Value: workload, Message: message, Since: s.now},
		}, s.now)
	}
}

func (s *shift) engine() *diagnose.Engine {
	engine := diagnose.NewEngine(diagnose.Options{})
	engine.Update(s.Snapshot(), s.now)
	return engine
}

func (s *shift) written(t *testing.T, format Format, all bool) string {
	t.Helper()
	var text strings.Builder
	d := FromStatus(s.engine())
	if all {
		d.ShowAllRows()
	}
	if err := d.Write(&text, format, false); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func numbered(pattern string, n int) (ids []string) {
	for i := range n {
		ids = append(ids, fmt.Sprintf(pattern, i))
	}
	return ids
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is not in its place in\n%s", part, text)
		}
	}
}

func incident() *shift {
	s, web := newShift(), numbered("web/%d", 11)
	s.units("idle", "active", "", append(web, "db/0")...)
	s.units("idle", "error", `hook failed: "install"`, web...)
	for _, id := range web {
		s.NoteAction(model.Key{Kind: model.Unit, ID: id}, "requested: juju resolved "+id, s.now.Add(time.Second))
	}
	s.units("executing", "maintenance", "installing", web...)
	s.units("idle", "active", "", web...)
	s.units("idle", "blocked", "see <b>[this](http://x)</b>", "db/0")
	return s
}

func TestAHandOverHasProblemsAndThenWhatHappenedInTheUsersZone(t *testing.T) {
	s := incident()
	text, whole := HandOver{Engine: s.engine(), Now: s.now.In(time.FixedZone("IST", 19800))}.Markdown()
	wantInOrder(t, text, "# Hand-over: shop 3.6.14", "2026-01-01 15:35:00 UTC+05:30", "**Data:** live",
		"## Open problems", "db/0", "```sh\njuju ", "## Timeline", "Times are in UTC+05:30")
	_, lines, _ := strings.Cut(text, "UTC+05:30.\n\n")
	const units = "11 units (web/0, web/1, web/2, …) · "
	want := "### 2026-01-01\n\n- 15:32:00 **broke** " + units + "error: hook failed: \"install\"\n" +
		"- 15:32:01 **done** " + units + "requested: juju resolved web/0; likewise for the others\n" +
		"- 15:34:00 **recovered** " + units + "was error: hook failed: \"install\"\n" +
		`- 15:35:00 **broke** db/0 · blocked: see \<b\>\[this\](http\://x)\</b\>` + "\n"
	if lines != want || !whole {
		t.Errorf("got, whole %t,\n%s", whole, lines)
	}
}

// note is a second after the last.
func (s *shift) note(kind model.Kind, id, message string) {
	s.now = s.now.Add(time.Second)
	s.NoteAction(model.Key{Kind: kind, ID: id}, message, s.now)
}

func (s *shift) wantTimeline(t *testing.T, lines ...string) {
	t.Helper()
	text, _ := HandOver{Engine: s.engine(), Now: s.now}.Markdown()
	_, got, _ := strings.Cut(text, "### 2026-01-01\n\n")
	if want := "- " + strings.Join(lines, "\n- ") + "\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestOneActionOnManyIsALineAndItsResultAnother(t *testing.T) {
	s := newShift()
	for _, pattern := range []string{
		"started: replace OLD",
		"requested: replace OLD (done: added APP/1 on NEW)",
		"after the replacement, OLD is still there, and NEW is pending",
		"after the replacement, OLD has gone, and NEW has started",
	} {
		for i, app := range []string{"db", "web"} {
			old := fmt.Sprint("1/lxd/", i)
			names := strings.NewReplacer("OLD", old, "NEW", fmt.Sprint("1/lxd/", i+9), "APP", app)
			s.note(model.Container, old, names.Replace(pattern))
		}
	}
	const both, likewise = "2 containers (1/lxd/0, 1/lxd/1) · ", "; likewise for the others"
	s.wantTimeline(t,
		"10:00:03 to 10:00:04 **done** "+both+"requested: replace 1/lxd/0 (done: added db/1 on 1/lxd/9)"+likewise,
		"10:00:07 to 10:00:08 **result** "+both+"after the replacement, 1/lxd/0 has gone, and 1/lxd/9 has started"+likewise)
}

func TestWhatFailedOrHasNotEndedKeepsItsLine(t *testing.T) {
	s := newShift()
	s.note(model.Container, "1/lxd/0", "started: replace 1/lxd/0")
	s.note(model.Container, "1/lxd/1", "started: replace 1/lxd/1")
	s.note(model.Container, "1/lxd/1", "done in part: replace 1/lxd/1: refused (done: added db/1)")
	s.note(model.Unit, "db/0", "requested: juju resolved db/0")
	s.note(model.Unit, "db/0", "after the rerun, it failed again")
	s.note(model.Unit, "db/0", "requested: juju resolved db/0")
	s.note(model.Unit, "db/0", "after the rerun, it is running install hook")
	s.wantTimeline(t,
		"10:00:01 **done** 1/lxd/0 · started: replace 1/lxd/0",
		"10:00:03 **tried** 1/lxd/1 · done in part: replace 1/lxd/1: refused (done: added db/1)",
		"10:00:04 **done** db/0 · requested: juju resolved db/0",
		"10:00:05 **result** db/0 · after the rerun, it failed again",
		"10:00:06 **done** db/0 · requested: juju resolved db/0",
		"10:00:07 **result** db/0 · after the rerun, it is running install hook")
}

func TestEachActionOnAnApplicationKeepsItsResultOnAUnit(t *testing.T) {
	s := newShift()
	s.units("idle", "active", "", "db/0")
	s.note(model.Application, "db", "requested: set port")
	s.note(model.Unit, "db/0", "after the change, it is still blocked")
	s.note(model.Application, "db", "requested: set host")
	s.note(model.Unit, "db/0", "after the change, it is now active")
	text, _ := HandOver{Engine: s.engine(), Now: s.now}.Markdown()
	wantInOrder(t, text, "set port", "still blocked", "set host", "now active")
}

func TestARecoveryThatLaterHooksHideIsGivenAsABound(t *testing.T) {
	s := incident()
	s.units("executing", "active", "", "web/0")
	s.units("idle", "active", "", "web/0")
	text, _ := HandOver{Engine: s.engine(), Now: s.now}.Markdown()
	wantInOrder(t, text, "10:04:00 to 10:07:00 or before **recovered** 11 units")
}

func TestAHandOverFitsAClipboardAndSaysWhatIsLeftOut(t *testing.T) {
	const osc52 = 74_994
	s := newShift()
	for i := range 2100 {
		name := strings.Map(func(digit rune) rune { return digit - '0' + 'g' }, fmt.Sprint(i))
		s.units("idle", "blocked", name+strings.Repeat(" *_*", 100), name+"/0")
	}
	text, whole := HandOver{Engine: s.engine(), Now: s.now}.Markdown()
	if whole || len(text) > osc52 {
		t.Errorf("it has %d bytes, and is whole: %t", len(text), whole)
	}
	wantInOrder(t, text, "### ", "more problems, none worse", "Complete from 2026-01-01 11:41:00 UTC", "dropped older",
		"lines before these", "### 2026-01-02", "21:00:00")
}

func TestOnlyAReportFromARecordingHasATimeline(t *testing.T) {
	s := incident()
	for format, parts := range map[Format][]string{
		Text: {
			"Timeline. From 2026-01-01 10:00:00 UTC", "2026-01-01  10:02:00    broke",
			"\n            10:02:01    done", "recovered",
		},
		Markdown: {"## Timeline", "**broke**", "**done**", "**recovered**"},
		JSON:     {`"timeline"`, `"from": "2026-01-01T10:00:00Z"`, `"what": "broke"`, `"web/10"`, `"what": "done"`},
	} {
		s.Meta.Origin = model.FromController
		if text := s.written(t, format, false); strings.Contains(text, parts[0]) {
			t.Errorf("a live report has a timeline:\n%s", text)
		}
		s.Meta.Origin, s.Meta.Playback.Start = model.FromRecording, newShift().now
		wantInOrder(t, s.written(t, format, false), parts...)
	}
}

func TestALargeModelsReportLeadsWithProblemsAndSumsUpTheHealthy(t *testing.T) {
	s := newShift()
	s.units("idle", "active", "", numbered("web/%d", mostRows-1)...)
	s.units("idle", "blocked", "no key", "db/0")
	wantInOrder(t, s.written(t, Text, false), "warning: ", "KIND", "db/0", "web/98", "Not settled")

	s.units("idle", "active", "", "web/99")
	text := s.written(t, Text, false)
	wantInOrder(t, text, "warning: ", "KIND", "db/0", "Healthy, and not listed: 100 units.", "--all", "Not settled")
	if strings.Contains(text+s.written(t, Markdown, false), "web/") {
		t.Errorf("a healthy row is listed:\n%s", text)
	}
	wantInOrder(t, s.written(t, Text, true), "warning: ", "web/99")
	wantInOrder(t, s.written(t, Markdown, true), "**Severity:**", "| unit | web/99 | ok |")
	if json := s.written(t, JSON, false); json != s.written(t, JSON, true) || !strings.Contains(json, "web/99") {
		t.Error("JSON does not have every entity either way")
	}
}
