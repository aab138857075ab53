package main

import (
	"slices"
	"strings"
	"testing"

	"jtop/internal/report"
)

const (
	logOfDB       = "id/0/baremetal/var/log/juju/unit-db-0.log"
	installPassed = `2026-01-01 09:00:00 INFO juju.worker.uniter.operation runhook.go:186 ran "install" hook` + "\n"
)

// atTime moves a log of failedInstall's to another time of its day.
func atTime(clock, log string) string { return strings.ReplaceAll(log, "09:00:00", clock) }

func explainFiles(t *testing.T, files tree) report.Document {
	t.Helper()
	return newUser(t, "").report("", "explain", files.folder(t), "--as-of", "2026-01-01T10:00:00Z")
}

func TestAnEarlierFailureOfAFailingHookHasPassed(t *testing.T) {
	earlier := atTime("08:10:00", failedInstall("db", diskFull)+installPassed)
	d := explainFiles(t, tree{
		"id/juju_status.yaml": failedStatus("shop", "db"),
		logOfDB:               earlier + failedInstall("db", "KeyError: 'a'"),
	})
	expectProblems(t, d, "hook-failed-install db/0")
	if len(d.Recovered) != 1 || d.Recovered[0].Exception.Type != "OSError" {
		t.Errorf("recovered: %+v", d.Recovered)
	}
}

func TestAHookThatFailsAfterTheStatusUnsettlesTheModel(t *testing.T) {
	well := tree{"id/juju_status.yaml": savedYAML("shop", "db", "active", "", "started")}
	if d := explainFiles(t, well); !*d.Settled {
		t.Fatalf("the status alone: %+v", d.Unsettled)
	}
	d := explainFiles(t, well.with(tree{logOfDB: atTime("10:30:00", failedInstall("db", diskFull))}))
	expectProblems(t, d, "hook-failed-install db/0")
	if *d.Settled {
		t.Error("it is called settled")
	}
}

func TestAUnitThatHasGoneIsNotCalledRecovered(t *testing.T) {
	d := explainFiles(t, tree{
		"id/juju_status.yaml": savedYAML("shop", "web", "active", "", "started"),
		logOfDB:               failedInstall("db", diskFull),
	})
	if len(d.Recovered) != 1 || !strings.HasSuffix(d.Recovered[0].Summary, "; since removed") {
		t.Errorf("recovered: %+v", d.Recovered)
	}
}

func TestALogThatEndsInARetryIsOneProblem(t *testing.T) {
	retry, _, _ := strings.Cut(failedInstall("db", "KeyError: 'a'"), "2026-01-01 09:00:00 ERROR")
	log := failedInstall("db", diskFull) + atTime("09:00:05", retry)
	expectProblems(t, newUser(t, "").report(log, "explain"), "hook-failed-install db/0")
}

func TestCommandsAimAtAModelThatOnlyItsLogNames(t *testing.T) {
	log := "unit-db-0: " + strings.ReplaceAll(strings.TrimSpace(failedInstall("db", diskFull)), "\n", "\nunit-db-0: ")
	d := explainFiles(t, tree{".logs/shop-juju-debug.log": log})
	expectProblems(t, d, "hook-failed-install db/0")
	if commands := d.Problems[0].Commands; !slices.Contains(commands, "juju resolved -m shop db/0") {
		t.Errorf("commands: %q", commands)
	}
}
