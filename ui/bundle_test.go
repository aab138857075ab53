package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jtop/internal/archive"
	"jtop/internal/bundle"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/fixture"
	"jtop/watch"
)

func failedHookLog(unit, at, exception string) string {
	printed := at + " WARNING unit." + unit + ".update-status logger.go:60 "
	return printed + "Traceback (most recent call last):\n" +
		printed + `  File "./src/charm.py", line 88, in _on_update` + "\n" +
		printed + "    connect(password='hunter2-hunter2')\n" +
		printed + exception + "\n" +
		at + ` ERROR juju.worker.uniter.operation runhook.go:180 hook "update-status" ` +
		"(via hook dispatching script: dispatch) failed: exit status 1\n"
}

func passedHookLog(at string) string {
	return at + ` INFO juju.worker.uniter.operation runhook.go:186 ran "update-status" hook ` +
		"(via hook dispatching script: dispatch)\n"
}

func chatter(at string, lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "%s INFO juju.worker.uniter uniter.go:1 remark %d\n", at, i)
	}
	return text.String()
}

// unitLogs has a unit that has failed, one that has recovered, and a machine with a full disk.
func unitLogs() map[string]string {
	return map[string]string{
		"unit-db-0.log": chatter("1999-12-28 09:00:00", 9000) +
			failedHookLog("db/0", "1999-12-28 10:00:00", "KeyError: 'port'") + chatter("1999-12-28 10:00:01", 9000),
		"unit-web-0.log": failedHookLog("web/0", "1999-12-27 08:00:00", "ValueError: no backend") +
			passedHookLog("1999-12-27 08:05:00") + chatter("1999-12-27 09:00:00", 40),
		"machine-3.log": "1999-12-28 10:00:00 ERROR juju.worker.x x.go:1 write /var/lib/juju: no space left on device\n",
	}
}

// statusOf writes a status with one application for each unit, and no machines.
func statusOf(modelName string, applications ...string) string {
	return fmt.Sprintf(`{"model": {"name": %q, "type": "caas", "controller": "prod", "version": "3.6.14"},
		"machines": {}, "applications": {%s}, "controller": {"timestamp": "10:30:00Z"}}`,
		modelName, strings.Join(applications, ","))
}

func withUnit(name, workload, message string) string {
	app, _, _ := strings.Cut(name, "/")
	const since = `"since": "28 Dec 1999 10:00:00Z"`
	return fmt.Sprintf(`%q: {"charm": "x", "scale": 1, "units": {%q: {"juju-status": {"current": "idle", %s},
		"workload-status": {"current": %q, "message": %q, %s}}}}`, app, name, since, workload, message, since)
}

func readBundle(t *testing.T, files map[string]string) *bundle.Bundle {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := fixture.Backdate(dir); err != nil {
		t.Fatal(err)
	}
	b, err := bundle.Read(t.Context(), []archive.Input{{Path: dir}}, bundle.Options{Catalog: catalog.Builtin()})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func showBundle(t *testing.T, files map[string]string) *screen {
	b := readBundle(t, files)
	return show(t, nil, Options{Source: watch.OpenBundled(b, b.Models[0], time.Time{})})
}

func TestABundleWithNoStatus(t *testing.T) {
	inBubble(t, "has the units of its logs, and calls none well", func(t *testing.T) {
		s := showBundle(t, unitLogs())
		s.shows("No status", "units ?/2", "✗ db/0 error", "KeyError: 'port'", "· web/0 unknown")
		s.lacks("●", "settled", "units ready", "hint")
	})
	inBubble(t, "opens a log at its traceback, and keeps only the lines near that", func(t *testing.T) {
		s := showBundle(t, unitLogs())
		s.keys("l")
		s.shows("unit-db-0.log:9001", "Traceback (most recent call last):", "[redacted]", "8002 lines")
		s.lacks("hunter2", "remark 8999")
		s.keys("g")
		s.shows("left out: the 5000 lines before these")
		s.keys("G")
		s.shows("left out: the rest of the file")
	})
	inBubble(t, "lists failures and recoveries in time, each with its log", func(t *testing.T) {
		s := showBundle(t, unitLogs())
		s.keys("4")
		s.shows("1999-12-28 10:00 ✗ db/0 failed", "1999-12-27 08:05 ✓ web/0 recovered", "1999-12-27 08:00 ✗ web/0 failed")
		s.keys("G l")
		s.shows("unit-web-0.log:1 ", "Traceback: ValueError: no backend")
	})
	inBubble(t, "counts and explains a problem that no row has", func(t *testing.T) {
		s := showBundle(t, unitLogs())
		s.shows("2 errors", "The logs show 1 problem")
		s.keys("0")
		s.shows("The disk is full · machine 3", "machine-3.log:1", "web/0 failed update-status once")
		s.keys("y")
		if len(s.copied) != 1 || !strings.Contains(s.copied[0], "df -h") {
			t.Errorf("y copied %q", s.copied)
		}
		s.keys("l")
		s.shows("no space left on device")
	})
	inBubble(t, "fits every size", func(t *testing.T) {
		files := unitLogs()
		files["unit-db-0.log"] = failedHookLog("db/0", "1999-12-28 10:00:00", "KeyError: "+strings.Repeat("模型🔥\x1b[2J", 90))
		s := showBundle(t, files)
		for _, keys := range []string{"", "l", "q 4", "0", "enter", "l"} {
			s.keys(keys)
			s.checkFitsEverySize()
		}
	})
}

func TestABundleWithAStatus(t *testing.T) {
	inBubble(t, "keeps one unit's lines of a log that several share", func(t *testing.T) {
		var shared strings.Builder
		for _, unit := range []string{"db/0", "web/0"} {
			for line := range strings.Lines(failedHookLog(unit, "1999-12-28 10:00:00", "KeyError: '"+unit+"'")) {
				shared.WriteString("unit-" + strings.ReplaceAll(unit, "/", "-") + ": " + line)
			}
		}
		const failed = `hook failed: "update-status"`
		s := showBundle(t, map[string]string{
			"status.json":   statusOf("shop", withUnit("db/0", "error", failed), withUnit("web/0", "error", failed)),
			"debug_log.txt": shared.String(),
		})
		s.shows("prod:shop", "Saved status")
		s.keys("2 / w e b / 0 enter l")
		s.shows("log of web/0", "debug_log.txt:6", "KeyError: 'web/0'")
		s.lacks("db/0")
	})
	inBubble(t, "is not settled while the logs show a problem", func(t *testing.T) {
		s := showBundle(t, map[string]string{
			"status.json": statusOf("shop", withUnit("db/0", "active", "")),
			"juju.log":    "ERROR cannot deploy: write /var/lib/juju: no space left on device\n",
		})
		s.shows("1 error", "The disk is full · only in the logs")
		s.lacks("settled")
		s.keys("3")
		s.shows("Only the logs show problems")
	})
}
