package diagnose

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

const (
	fullDiskTraceback = "Traceback (most recent call last):\n  File \"src/charm.py\", line 7, in run\n" +
		"OSError: [Errno 28] No space left on device\n"
	loggedTraceback = "unit-db-0: 2026-01-02 10:00:00 ERROR unit.db/0.juju-log Cannot write\n" + fullDiskTraceback
	loggedFailure   = loggedTraceback +
		`unit-db-0: 2026-01-02 10:00:00 ERROR juju.worker.uniter.operation hook "install" failed: exit status 1` + "\n"
	loggedPass = `unit-db-0: 2026-01-02 10:00:09 INFO juju.worker.uniter.operation ran "install" hook` + "\n"
)

func scanned(t *testing.T, kind logscan.Kind, text string) logscan.Result {
	t.Helper()
	log, err := logscan.Scan(strings.NewReader(text), catalog.Builtin(), logscan.Source{Kind: kind})
	if err != nil {
		t.Fatal(err)
	}
	return logscan.Join(log)
}

// statusOfDB is a saved model whose one unit is idle.
func statusOfDB(workload, message string, asOf time.Time, x *model.Exception) *Engine {
	b := model.NewBuilder(model.Meta{Name: "prod", Type: "iaas", Version: "2.9.42", AsOf: asOf})
	key, since := model.Key{Kind: model.Unit, ID: "db/0"}, asOf.Add(-time.Hour)
	b.Put(model.Entity{
		Key: key, App: "db", Agent: model.Status{Value: "idle", Since: since},
		Workload: model.Status{Value: workload, Message: message, Since: since},
	}, asOf)
	b.SetException(key, x)
	en := NewEngine(Options{Catalog: catalog.Builtin()})
	en.Update(b.Snapshot(), asOf)
	return en
}

func TestALogBesideAStatus(t *testing.T) {
	after := time.Date(2026, 1, 2, 11, 0, 0, 0, time.UTC)
	const failed = `hook failed: "install"`
	for name, c := range map[string]struct {
		workload, message string
		kind              logscan.Kind
		log, want         string
	}{
		"both show it":           {"error", failed, logscan.Paste, loggedFailure, "hook-failed-install/disk-full"},
		"a traceback of no unit": {"error", failed, logscan.Paste, fullDiskTraceback, "hook-failed-install/disk-full"},
		"failing again":          {"error", failed, logscan.AgentLog, loggedFailure + loggedPass, "hook-failed-install/"},
		"well now":               {"active", "", logscan.Paste, loggedFailure, "[hook-failed-install/disk-full]"},
		"blocked now": {
			"blocked", "Missing relation: s3", logscan.AgentLog, loggedFailure,
			"blocked-missing-relation/ [hook-failed-install/disk-full]",
		},
		"a symptom":   {"blocked", "Oh dear", logscan.AgentLog, loggedTraceback + loggedPass, "unknown-blocked/disk-full"},
		"no symptom":  {"active", "", logscan.AgentLog, loggedTraceback + loggedPass, ""},
		"a test ends": {"blocked", "Oh dear", logscan.Paste, "E   AssertionError: no", "unknown-blocked/ unknown-error/"},
	} {
		problems, recovered := DescribeLog(scanned(t, c.kind, c.log), statusOfDB(c.workload, c.message, after, nil))
		var got []string
		for _, d := range problems {
			got = append(got, d.Signature+"/"+d.Cause)
		}
		for _, d := range recovered {
			got = append(got, "["+d.Signature+"/"+d.Cause+"]")
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestAStatusFromBeforeAFailureDoesNotOverruleIt(t *testing.T) {
	own := strings.ReplaceAll(loggedFailure, "unit-db-0: ", "")
	before := time.Date(2026, 1, 2, 9, 0, 0, 0, time.UTC)
	problems, _ := DescribeLog(scanned(t, logscan.AgentLog, own), statusOfDB("active", "", before, nil))
	if len(problems) != 1 || !strings.Contains(fmt.Sprint(problems[0].Commands), "-m prod") {
		t.Errorf("got %+v", problems)
	}
}

func TestAFailedHookInALogIsWordedAsLive(t *testing.T) {
	logs := scanned(t, logscan.Paste, loggedFailure)
	live := DescribeAll(statusOfDB("error", `hook failed: "install"`, time.Now(), logs.Exception("db/0", "install")))[0]
	problems, _ := DescribeLog(logs, nil)
	words := func(d Description) string {
		return fmt.Sprintln(d.Signature, d.Cause, d.Title, d.Why, d.Fix, d.Exception)
	}
	if words(problems[0]) != words(live) {
		t.Errorf("from a log %slive %s", words(problems[0]), words(live))
	}
}

func TestTheSummaryOfAFailureThatPassed(t *testing.T) {
	again := strings.ReplaceAll(loggedFailure+loggedPass, "01-02", "01-09")
	_, recovered := DescribeLog(scanned(t, logscan.Paste, loggedFailure+loggedPass+again), nil)
	const want = "db/0 failed install 2 times, 2 to 9 Jan: no space is left; recovered"
	if len(recovered) != 1 || recovered[0].Summary != want {
		t.Errorf("got %+v", recovered)
	}
}

func TestAPodsLogGetsNoCommandsForAMachine(t *testing.T) {
	inPod := strings.ReplaceAll(loggedFailure, "unit-db-0: ", "2026-01-02T10:00:00.8Z [container-agent] ")
	refused := strings.NewReplacer(
		"OSError: [Errno 28] No space left on device", "ConnectionRefusedError: [Errno 111] Connection refused")
	for log, onMachine := range map[string]bool{loggedFailure: true, inPod: false} {
		problems, _ := DescribeLog(scanned(t, logscan.Paste, refused.Replace(log)), nil)
		if commands := fmt.Sprint(problems[0].Commands); strings.Contains(commands, "systemctl") != onMachine {
			t.Errorf("got %s for %s", commands, log)
		}
	}
}

func TestARetryForANewReasonIsPlacedWhereThatShows(t *testing.T) {
	bug := strings.Replace(loggedFailure, "OSError: [Errno 28] No space left on device", "KeyError: 'host'", 1)
	problems, _ := DescribeLog(scanned(t, logscan.Paste, loggedFailure+loggedFailure+bug), nil)
	const want = "once from line 15 and 2 times for another reason, 2 Jan 10:00"
	if d := problems[0]; d.Extent != want || d.Line != 15 || d.Count != 3 || d.Exception.Type != "KeyError" {
		t.Errorf("got %+v", d)
	}
}

func TestACauseInAChainedExceptionIsNamed(t *testing.T) {
	const chained = fullDiskTraceback + "\nDuring handling of the above exception, another exception occurred:\n\n" +
		"Traceback (most recent call last):\n  File \"src/charm.py\", line 9, in run\nKeyError: 'host'\n"
	for _, log := range []string{chained, strings.Replace(loggedFailure, fullDiskTraceback, chained, 1)} {
		problems, _ := DescribeLog(scanned(t, logscan.Paste, log), nil)
		if why := problems[0].Why; !strings.Contains(why, "KeyError") || !strings.Contains(why, "came: OSError") {
			t.Errorf("got %s", why)
		}
	}
}

func TestATracebackWithNoException(t *testing.T) {
	const cut = "unit-db-1: 10:00:00 WARNING unit.db/1.start Traceback (most recent call last):\n" +
		`unit-db-1: 10:00:00 WARNING unit.db/1.start   File "src/charm.py", line 7, in run` + "\n"
	status := statusOfDB("error", `hook failed: "install"`, time.Date(2026, 1, 2, 11, 0, 0, 0, time.UTC), nil)
	problems, _ := DescribeLog(scanned(t, logscan.Paste, cut), status)
	if len(problems) != 2 || problems[0].Signature != "hook-failed-install" {
		t.Fatalf("want it after the failed hook, got %+v", problems)
	}
	if why := problems[1].Why; !strings.HasPrefix(why, "db/1 raised in start: ") {
		t.Errorf("want its hook named, got %q", why)
	}
}

func TestAWaitForAnotherApplicationComesLast(t *testing.T) {
	problems := causesFirst([]Description{
		{ID: "a", Signature: relationData, Severity: Hint},
		{ID: "b", Signature: workloadUnhealthy, Severity: Hint},
	})
	if problems[0].ID != "b" {
		t.Errorf("got %+v", problems)
	}
}
