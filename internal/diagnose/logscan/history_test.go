package logscan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jtop/internal/diagnose/catalog"
)

// story is what units have logged. It can be written as their own files and as a debug-log.
type story []entry

type entry struct {
	unit string
	at   time.Time
	// text starts at the level, and may have further lines.
	text string
}

func minute(n int) time.Time {
	return failedAt().Add(time.Duration(n)*time.Minute + time.Duration(n%47)*time.Second)
}

func (s story) says(unit string, n int, text string) story {
	return append(s, entry{unit, minute(n), text})
}

func (s story) logs(unit string, n int, level, text string) story {
	return s.says(unit, n, level+" unit."+unit+".juju-log "+text)
}

func (s story) fails(unit string, n int, hook, exception string) story {
	s = s.logs(unit, n, "ERROR", "Uncaught exception while in charm code:\n"+raise("src/charm.py", exception))
	return s.says(unit, n, fmt.Sprintf("ERROR juju.worker.uniter.operation hook %q (via x) failed: exit status 1", hook))
}

func (s story) passes(unit string, n int, hook string) story {
	return s.says(unit, n, fmt.Sprintf("INFO juju.worker.uniter.operation ran %q hook (via x)", hook))
}

type file struct {
	Source
	text string
}

func (s story) ownFile(name, unit string) file {
	f := file{Source: Source{File: name, Kind: AgentLog, Entity: unit}}
	for _, e := range s {
		if e.unit == unit {
			f.text += e.at.Format(time.DateTime) + " " + e.text + "\n"
		}
	}
	return f
}

func (s story) debugLog(layout string, zone time.Duration) file {
	f := file{Source: Source{File: "debug_log.txt", Kind: AgentLog}}
	for _, e := range s {
		f.text += "unit-" + strings.ReplaceAll(e.unit, "/", "-") + ": " + e.at.Add(zone).Format(layout) + " " + e.text + "\n"
	}
	return f
}

// joinFiles also checks that the order of the files changes nothing.
func joinFiles(t *testing.T, files ...file) Result {
	t.Helper()
	var logs []*Log
	for _, f := range files {
		log, err := Scan(strings.NewReader(f.text), catalog.Builtin(), f.Source)
		if err != nil {
			t.Fatal(err)
		}
		logs = append(logs, log)
	}
	result := Join(logs...)
	slices.Reverse(logs)
	other := Join(logs...)
	if outline(other) != outline(result) || !cmp.Equal(other.Events, result.Events) {
		t.Errorf("in one order %s, and in the other %s", outline(result), outline(other))
	}
	return result
}

// outline writes each finding as "entities what×count", with those that have passed in brackets.
func outline(r Result) string {
	write := func(f Finding) string {
		what := strings.Join(f.Hooks, ",")
		if what == "" {
			what = f.Match.Signature.ID
		}
		return strings.TrimSpace(fmt.Sprintf("%s %s×%d", strings.Join(f.Entities, ","), what, f.Count))
	}
	var parts []string
	for _, f := range r.Findings {
		parts = append(parts, write(f))
	}
	for _, f := range r.Recovered {
		parts = append(parts, "["+write(f)+"]")
	}
	return strings.Join(parts, "; ")
}

const (
	noRoute = "ConnectionError: HTTPConnectionPool(host='192.0.2.9', port=8200): [Errno 113] No route to host"
	refused = "ConnectionError: HTTPConnectionPool(host='192.0.2.9', port=8200): [Errno 111] Connection refused"
	bug     = "KeyError: 'port'"
	noAPI   = `ERROR juju.worker.dependency "api-caller" manifold worker returned unexpected error: ` +
		"cannot open api: unable to connect to API: dial tcp 192.0.2.1:17070: i/o timeout"
)

func TestWhatHasPassed(t *testing.T) {
	var none story
	failed := none.fails("db/0", 0, "install", bug)
	held := `INFO juju.worker.uniter awaiting error resolution for "start" hook`
	for name, c := range map[string]struct {
		story
		want string
	}{
		"retries":        {failed.fails("db/0", 1, "install", noRoute), "db/0 install×2"},
		"passed":         {failed.passes("db/0", 1, "install"), "[db/0 install×1]"},
		"skipped":        {failed.passes("db/0", 1, "start"), "[db/0 install×1]"},
		"another unit":   {failed.passes("db/1", 1, "install"), "db/0 install×1"},
		"the next fails": {failed.fails("db/0", 1, "start", bug), "db/0 start×1; [db/0 install×1]"},
		"failing again": {
			failed.passes("db/0", 1, "install").fails("db/0", 2, "install", bug), "db/0 install×1; [db/0 install×1]",
		},
		"two reasons": {failed.fails("db/1", 1, "install", "EOFError: x"), "db/0 install×1; db/1 install×1"},
		"one cause": {
			none.fails("db/0", 0, "start", noRoute).passes("db/0", 1, "start").
				fails("web/0", 2, "db-relation-changed", refused).passes("web/0", 3, "db-relation-changed"),
			"[db/0,web/0 start,db-relation-changed×2]",
		},
		"two hosts": {
			none.fails("db/0", 0, "start", noRoute).passes("db/0", 1, "start").
				fails("db/0", 2, "start", strings.Replace(noRoute, ".9", ".7", 1)).passes("db/0", 3, "start"),
			"[db/0 start×1]; [db/0 start×1]",
		},
		"errors in a hook that passed": {
			none.logs("db/0", 0, "ERROR", "no\n"+raise("a.py", "OSError: No space left on device")).passes("db/0", 1, "start"),
			"",
		},
		"an agent's error":       {none.says("db/0", 0, noAPI), "db/0 controller-unreachable×1"},
		"one that it went on by": {none.says("db/0", 0, noAPI).passes("db/0", 1, "start"), ""},
		"a restart in a hook":    {none.says("db/0", 0, held).passes("db/0", 1, "start"), ""},
		"a traceback alone": {
			none.says("db/0", 0, "WARNING unit.db/0.start "+raise("src/charm.py", bug)), "db/0 charm-exception×1",
		},
		"another worker's hook": {
			failed.says("db/0", 5, `INFO juju.worker.meterstatus skipped "meter-status-changed" hook (missing)`),
			"db/0 install×1",
		},
		"only held": {none.says("db/0", 0, held), "db/0 start×1"},
		"removed": {
			failed.says("db/0", 1, `INFO juju.worker.uniter unit "db/0" shutting down: agent should be terminated`),
			"[db/0 install×1]",
		},
	} {
		debugLog := c.debugLog(time.DateTime, 0)
		pasted := file{Source{}, debugLog.text}
		own := []file{c.ownFile("a", "db/0"), c.ownFile("b", "db/1"), c.ownFile("c", "web/0")}
		for form, files := range map[string][]file{
			"pasted": {pasted}, "debug-log": {debugLog}, "own files": own,
			"both":                {debugLog, own[0], own[1], own[2]},
			"in another zone":     {c.debugLog(time.DateTime, 5*time.Hour+30*time.Minute), own[0], own[1], own[2]},
			"with no dates":       {c.debugLog(time.TimeOnly, -11*time.Hour), own[0], own[1], own[2]},
			"an own file, copied": {own[0], c.ownFile("d", "db/0"), own[1], own[2]},
		} {
			if got := outline(joinFiles(t, files...)); got != c.want {
				t.Errorf("%s, %s: got %q, want %q", name, form, got, c.want)
			}
		}
	}
}

func TestLogsThatCoverDifferentTimes(t *testing.T) {
	var whole story
	for n := 0; n < 60; n += 10 {
		whole = whole.fails("db/0", n, "update-status", noRoute).passes("db/0", n+1, "update-status")
	}
	const perRun = 3
	older, newer := whole[:3*perRun-1], whole[3*perRun-1:]
	for name, files := range map[string][]file{
		"rotated":               {older.ownFile("unit-db-0-2026.log", "db/0"), newer.ownFile("unit-db-0.log", "db/0")},
		"a later debug-log":     {older.ownFile("a", "db/0"), whole[perRun:].debugLog(time.DateTime, -3*time.Hour)},
		"an earlier one":        {whole[perRun:].ownFile("a", "db/0"), older.debugLog(time.DateTime, 2*time.Hour)},
		"a later, with no date": {older.ownFile("a", "db/0"), whole[perRun:].debugLog(time.TimeOnly, 2*time.Hour)},
	} {
		r := joinFiles(t, files...)
		if got := outline(r); got != "[db/0 update-status×6]" {
			t.Errorf("%s: got %s", name, got)
			continue
		}
		f := r.Recovered[0]
		hasEnd := f.Last.Equal(minute(50)) || strings.Contains(name, "no date")
		if !f.First.Equal(minute(0)) || !hasEnd || len(r.Events) != 12 {
			t.Errorf("%s: from %s to %s, in %d events", name, f.First, f.Last, len(r.Events))
		}
	}
}

func TestAPassInAnotherFileNeedsAMarginIfTheZoneIsUnknown(t *testing.T) {
	var none story
	failed := none.fails("db/0", 60, "start", bug)
	passesAt := func(n int) story { return none.passes("db/0", n, "install") }
	for name, c := range map[string]struct {
		own, relayed story
		zone         time.Duration
		want         string
	}{
		"west":       {passesAt(0), slices.Concat(passesAt(0), failed), -5 * time.Hour, "db/0 start×1"},
		"east":       {failed, passesAt(0), 9 * time.Hour, "db/0 start×1"},
		"days later": {passesAt(48 * 60), failed, -5 * time.Hour, "[db/0 start×1]"},
	} {
		r := joinFiles(t, c.own.ownFile("a", "db/0"), c.relayed.debugLog(time.DateTime, c.zone))
		if got := outline(r); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestALogOfOnlyWarnings(t *testing.T) {
	failed := story{}.fails("db/0", 0, "update-status", bug)
	lock := func(n int) file {
		text := minute(n).Format(time.DateTime) + " unit-db-0: db/0 uniter (run update-status hook), waited 0s, held 1s\n"
		return file{Source{File: "machine-lock.log", Kind: MachineLock}, text}
	}
	metrics := failed.logs("db/0", 30, "DEBUG", "ops 2.9 up and running.").
		logs("db/0", 30, "DEBUG", "Emitting Juju event collect_metrics.").
		says("db/0", 35, "WARNING unit.db/0.meter-status-changed x")
	action := failed.says("db/0", 30, "WARNING unit.db/0.get-password x")
	logsAt := func(n int) file { return failed.logs("db/0", n, "WARNING", "x").ownFile("a", "db/0") }
	for name, c := range map[string]struct {
		files []file
		want  string
	}{
		"a retry":                {[]file{logsAt(5)}, "db/0 update-status×1"},
		"the charm goes on":      {[]file{logsAt(30)}, "[db/0 update-status×1]"},
		"an action is run":       {[]file{action.ownFile("a", "db/0")}, "db/0 update-status×1"},
		"only metrics go on":     {[]file{metrics.ownFile("a", "db/0")}, "db/0 update-status×1"},
		"a lock in another zone": {[]file{failed.ownFile("a", "db/0"), lock(9 * 60)}, "db/0 update-status×1"},
		"a lock days later":      {[]file{failed.ownFile("a", "db/0"), lock(72 * 60)}, "[db/0 update-status×1]"},
	} {
		if got := outline(joinFiles(t, c.files...)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAMachinesErrors(t *testing.T) {
	const (
		other   = "INFO juju.worker.deployer checking unit"
		quota   = `ERROR juju.worker.provisioner cannot start instance for machine "3": Quota exceeded for cores`
		started = `INFO juju.worker.provisioner started machine 3 as instance "i-1"`
	)
	of := func(s story) file { return s.ownFile("var/log/juju/machine-0.log", "0") }
	unit := story{}.passes("db/0", 30, "start").ownFile("var/log/juju/unit-db-0.log", "db/0")
	cutOff, overQuota := story{}.says("0", 0, noAPI), story{}.says("0", 0, quota)
	for name, c := range map[string]struct {
		files []file
		want  string
		leads int
	}{
		"its last word":   {[]file{of(cutOff.says("0", 1, other))}, "0 controller-unreachable×1", 0},
		"it goes on":      {[]file{of(cutOff.says("0", 30, other))}, "", 0},
		"its units go on": {[]file{of(cutOff), unit}, "", 1},
		"another's":       {[]file{of(overQuota.says("0", 30, other))}, "3 cloud-quota-exceeded×1", 0},
		"that one starts": {[]file{of(overQuota.says("0", 30, started))}, "[3 cloud-quota-exceeded×1]", 0},
	} {
		if r := joinFiles(t, c.files...); outline(r) != c.want || len(r.Leads) != c.leads {
			t.Errorf("%s: got %s and %d leads", name, outline(r), len(r.Leads))
		}
	}
}

func TestUnitsAndEvents(t *testing.T) {
	s := story{}.fails("db/0", 0, "install", bug).passes("db/0", 1, "install").
		fails("db/0", 2, "db-relation-changed", bug).fails("db/0", 3, "db-relation-changed", "EOFError: last")
	r := joinFiles(t, s.ownFile("db.log", "db/0"), s.ownFile("web.log", "web/0"))
	wantEvents := []Event{
		{minute(0), "db/0", false, Quote{File: "db.log", Line: 6, Text: "install failed: " + bug}},
		{minute(1), "db/0", true, Quote{File: "db.log", Line: 7, Text: "recovered from install"}},
		{minute(2), "db/0", false, Quote{File: "db.log", Line: 13, Text: "db-relation-changed failed: " + bug}},
	}
	if diff := cmp.Diff(wantEvents, r.Events); diff != "" {
		t.Error(diff)
	}
	db := r.Units[0]
	if len(r.Units) != 2 || !db.Since.Equal(minute(2)) || db.Traceback.Line != 15 || r.Units[1].Hook != "" {
		t.Errorf("got %+v", r.Units)
	}
	x := r.Exception("db/0", "db-relation-changed")
	if x.String() != "EOFError: last" || r.Exception("db/0", "install") != nil {
		t.Errorf("got %+v", x)
	}
}

func TestFailuresPastWhatIsKeptAreStillCounted(t *testing.T) {
	const failures = 5000
	var text strings.Builder
	for n := range failures {
		text.WriteString(story{}.fails("db/0", n, "start", bug).ownFile("", "db/0").text)
	}
	own := file{Source{File: "a", Kind: AgentLog, Entity: "db/0"}, text.String()}
	copied := file{Source{File: "b", Kind: AgentLog, Entity: "db/0"}, own.text}
	if got := outline(joinFiles(t, own, copied)); got != fmt.Sprint("db/0 start×", failures) {
		t.Errorf("got %s", got)
	}
}

func TestLongHoldsOfTheLock(t *testing.T) {
	const text = `2026-01-02 09:00:00 === agent unit-db-0 started ===
2026-01-02 09:10:00 unit-db-0: db/0 uniter (run install hook), waited 0s, held 9m0s
2026-01-02 10:05:01 unit-web-1: web/1 uniter (run update-status hook), waited 4m30s, held 1s
2026-01-02 10:05:00 unit-db-0: db/0 uniter (run relation-changed (3; unit: a/0) hook), waited 0s, held 5m0s
2026-01-02 10:07:01 unit-db-0: db/0 uniter (run start hook), waited 0s, held 2m0s
`
	for _, kind := range []Kind{MachineLock, Paste} {
		r := joinFiles(t, file{Source{Kind: kind}, text})
		if len(r.Holds) != 1 || len(r.Findings) > 0 {
			t.Fatalf("got %+v", r)
		}
		h := r.Holds[0]
		got := fmt.Sprintln(h.Line, h.Holder, h.Task, h.Held, h.Waiter, h.Waited)
		if got != "4 db/0 run relation-changed (3; unit: a/0) hook 5m0s web/1 4m30s\n" {
			t.Errorf("got %s", got)
		}
	}
}

func TestCloudInit(t *testing.T) {
	const (
		attempt = "Attempt 1 to download agent binaries from https://192.0.2.1:17070/model/0a1b/tools/3.6.1...\n"
		timeout = "curl: (28) Failed to connect to 192.0.2.1 port 17070 after 20001 ms: Timeout was reached\n"
		started = "Agent binaries downloaded successfully.\nStarting Juju machine agent (service jujud-machine-3)\n"
		noise   = "ERROR: ld.so: object 'libeatmydata.so' from LD_PRELOAD cannot be preloaded: ignored.\n"
		noApt   = "E: Failed to fetch http://archive.example.com/a.deb\n"
	)
	for name, c := range map[string]struct {
		text, want string
		leads      int
	}{
		"no route to the controller": {noise + attempt + timeout + attempt + timeout, "3 controller-unreachable×1", 0},
		"a second attempt":           {attempt + timeout + attempt + started + noApt, "", 0},
		"before Juju's script":       {noApt, "", 1},
		"only noise":                 {noise, "", 0},
	} {
		r := joinFiles(t, file{Source{Kind: CloudInit, Entity: "3"}, c.text})
		if outline(r) != c.want || len(r.Leads) != c.leads {
			t.Errorf("%s: got %s and %d leads", name, outline(r), len(r.Leads))
		}
	}
}
