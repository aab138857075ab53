package logscan

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/traceback"
	"jtop/model"
)

const (
	charmDir = "/var/lib/juju/agents/unit-db-0/charm/"
	chained  = `Traceback (most recent call last):
  File "` + charmDir + `venv/ops/model.py", line 2499, in _run
    result = run(args)
             ^^^^^^^^^
socket.timeout: timed out

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "` + charmDir + `./src/charm.py", line 212, in <module>
    main(Charm)
  File "` + charmDir + `./src/charm.py", line 88, in _on_changed
    Error
  File "` + charmDir + `lib/charms/data_platform_libs/v0/data.py", line 30, in start
    container.replan()
  File "` + charmDir + `venv/lib/python3.12/site-packages/ops/pebble.py", line 9, in replan
    raise ChangeError(err)
ops.pebble.ChangeError: cannot perform the following tasks:`
	secondLine = `- Start service "db" (exited quickly with code 1)`
)

func failedAt() time.Time { return time.Date(2026, 1, 2, 10, 0, 0, 0, time.UTC) }

func perLine(prefix, text string) string {
	return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) + "\n"
}

func stderrOf(hook, text string) string {
	return perLine("2026-01-02 10:00:00 WARNING unit.db/0."+hook+" logger.go:60 ", text)
}

func logged(level, text string) string {
	return "2026-01-02 10:00:00 " + level + " unit.db/0.juju-log server.go:325 " + text + "\n"
}

func fromAgent(text string) string {
	return "2026-01-02 10:00:00 ERROR juju.worker.uniter.operation runhook.go:180 " + text + "\n"
}

func failureOf(hook string) string {
	return fromAgent(`hook "` + hook + `" (via hook dispatching script: dispatch) failed: exit status 1`)
}

func raise(file, exception string) string {
	return "Traceback (most recent call last):\n  File \"" + file + "\", line 7, in run\n    step()\n" + exception
}

func readHookLog(text string) *HookLog {
	var log HookLog
	for line := range strings.Lines(text) {
		log.AddLine(failedAt(), strings.TrimSuffix(line, "\n"))
	}
	return &log
}

func TestATracebackReadsTheSameInEveryForm(t *testing.T) {
	const hook, whole = "db-relation-changed", chained + "\n" + secondLine
	const uncaught = "Uncaught exception while in charm code:\n"
	inPod := func(text string) string {
		text = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "unit.db/0.", "")
		const pebble = "2026-01-02T10:00:00.000Z [pebble] GET /v1/notices 200\n"
		text = perLine("2026-01-02T10:00:00.000Z [container-agent] ", text)
		return strings.ReplaceAll(text, "\n", "\n"+pebble)
	}
	forms := map[string]*HookLog{
		"stderr":            readHookLog(stderrOf(hook, whole) + failureOf(hook)),
		"stderr, in a pod":  readHookLog(inPod(stderrOf(hook, whole) + failureOf(hook))),
		"bare lines":        readHookLog(logged("ERROR", uncaught+whole) + failureOf(hook)),
		"bare, in a pod":    readHookLog(inPod(logged("ERROR", "db:3: "+uncaught+whole) + failureOf(hook))),
		"a relation's":      readHookLog(logged("DEBUG", "db:3: "+whole) + failureOf(hook)),
		"juju debug-log":    readHookLog(perLine("unit-db-0: 10:00:00 DEBUG unit.db/0."+hook+" ", whole) + failureOf(hook)),
		"with CRLF":         readHookLog(strings.ReplaceAll(stderrOf(hook, whole)+failureOf(hook), "\n", "\r\n")),
		"records, from API": {},
	}
	forms["records, from API"].Add(Record{failedAt(), "ERROR", "unit.db/0.juju-log", "db:3: " + uncaught + whole + "\n"})
	want := &model.Exception{
		Hook: hook, Type: "ops.pebble.ChangeError", Message: "cannot perform the following tasks: " + secondLine,
		Causes: []string{"socket.timeout: timed out"}, File: "charm.py", Line: 88, Function: "_on_changed",
		Lines: strings.Split(strings.ReplaceAll(whole, "\n\n", "\n"), "\n"),
	}
	for name, log := range forms {
		if diff := cmp.Diff(want, log.Exception(hook, failedAt())); diff != "" {
			t.Errorf("%s, -want +got:\n%s", name, diff)
		}
	}
}

func TestTheExceptionIsThisFailures(t *testing.T) {
	early, late := raise("src/charm.py", "KeyError: 'early'"), raise("src/charm.py", "OSError: late")
	const uncaught = "Uncaught exception while in charm code:\n"
	failed, passed := failureOf("install"), fromAgent(`ran "install" hook (via hook dispatching script: dispatch)`)
	held := fromAgent(`awaiting error resolution for "install" hook`)
	onStderr := func(text string) string { return stderrOf("install", text) }
	for name, c := range map[string]struct{ log, want string }{
		"the last retry":         {onStderr(early) + failed + held + onStderr(late) + failed, "OSError|late"},
		"while it is retried":    {onStderr(late) + failed + held + logged("ERROR", early), "OSError|late"},
		"a hook that passed":     {onStderr(early) + passed + failed, ""},
		"a failure that passed":  {onStderr(early) + failed + passed, ""},
		"another hook's failure": {stderrOf("start", early) + failureOf("start"), ""},
		"another hook's stderr":  {stderrOf("start", early) + failed, ""},
		"an action's":            {failed + logged("ERROR", uncaught+early) + held + failed, ""},
		"caught":                 {logged("ERROR", "no\n"+early) + logged("INFO", "going on") + failed, ""},
		"caught, then fatal":     {logged("ERROR", early) + onStderr(late) + failed, "OSError|late"},
		"caught, then apt":       {logged("ERROR", early) + onStderr("E: no package") + failed, "|E: no package"},
		"noise at exit": {
			logged("ERROR", uncaught+late) + onStderr("Exception ignored in: <f>\n"+early) + failed, "OSError|late",
		},
		"stdout at exit": {
			onStderr(late) + "10:00:00 DEBUG unit.db/0.install Reading lists...\n" + failed, "OSError|late",
		},
		"the agent between": {
			onStderr(traceback.Head) + fromAgent("lease lost") + onStderr("  File \"x\", line 1\nEOFError") + failed,
			"EOFError|",
		},
		"a record a line": {
			perLine("10:00:00 INFO unit.db/0.juju-log db:3: ", late) + failed, "OSError|late",
		},
		"a quoted traceback": {
			logged("ERROR", raise("a.py", "ExecError: stderr:\n"+traceback.Head+"\nEOFError")) + failed,
			"ExecError|stderr: " + traceback.Head + " EOFError",
		},
		"a syntax error": {
			onStderr("  File \"./src/charm.py\", line 5\n    def (\n        ^\nSyntaxError: bad") + failed, "SyntaxError|bad",
		},
		"error lines":  {onStderr("cp: no file\nWARNING: old pip") + logged("WARNING", "x") + failed, "|cp: no file"},
		"killed":       {onStderr("50%") + fromAgent(`hook "install" failed: signal: killed`), "|signal: killed"},
		"half written": {onStderr(traceback.Head + ":\n  File \"a.py\", line 1"), ""},
		"a secret":     {onStderr(raise("a.py", "OSError: password=hunter2hunter2")) + failed, "OSError|password=[redacted]"},
	} {
		got := ""
		if x := readHookLog(c.log).Exception("install", failedAt()); x != nil {
			got = x.Type + "|" + x.Message
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestALogReachesOnlyARecentFailureOfTheSameHook(t *testing.T) {
	log := readHookLog(stderrOf("data-storage-attached", "no disk") + failureOf("data-storage-attached"))
	later := failedAt().Add(time.Hour)
	got := fmt.Sprint(
		log.Reaches("storage-attached", failedAt()), log.Reaches("storage-attached", time.Time{}),
		log.Reaches("storage-attached", later), log.Reaches("install", failedAt()),
	)
	log.AddLine(later, fromAgent(`awaiting error resolution for "data-storage-attached" hook`))
	if got != "true true false false" || log.Exception("storage-attached", later) == nil {
		t.Errorf("got %s, and after the agent's restart %+v", got, log.Exception("storage-attached", later))
	}
}

func TestTheFrameIsInTheCharmsOwnCode(t *testing.T) {
	for want, files := range map[string][]string{
		"charm.py":       {"./src/charm.py", charmDir + "lib/charms/a/v0/b.py", charmDir + "venv/ops/main.py"},
		"b.py":           {charmDir + "lib/charms/a/v0/b.py", "/usr/lib/python3.10/subprocess.py"},
		"handlers.py":    {charmDir + "hooks/install", charmDir + "reactive/handlers.py", charmDir + "../.venv/x.py"},
		"install":        {charmDir + "hooks/install", charmDir + "hooks/charmhelpers/fetch/ubuntu.py"},
		"vault.py":       {"reactive/handlers.py", "lib/charm/vault.py"},
		"db/__init__.py": {charmDir + "src/db/__init__.py", "<frozen importlib._bootstrap>"},
		"":               {"/usr/src/app/main.py", "/usr/lib/python3/dist-packages/charm/src/x.py", "lib/ops/main.py"},
	} {
		text := traceback.Head
		for _, file := range files {
			text += "\n  File \"" + file + "\", line 3, in f\n    g()"
		}
		x := readHookLog(stderrOf("install", text+"\nEOFError")).Exception("install", failedAt())
		if x.File != want {
			t.Errorf("%v: got %q, want %q", files, x.File, want)
		}
	}
}

func TestAHugeTracebackIsCut(t *testing.T) {
	frames := strings.Repeat("  File \"src/a.py\", line 3, in f\n    g()\n", 2000)
	cause := raise("a.py", "EOFError\nThe above exception was the direct cause of the following exception:\n")
	text := strings.Repeat(cause, 100) + traceback.Head + "\n" + frames + "OSError: " + strings.Repeat("long\n", 1000)
	x := readHookLog(logged("ERROR", text)).Exception("install", failedAt())
	tooLong := len(x.Lines) > traceback.MaxLines || len(x.Causes) >= traceback.MaxChained ||
		len(x.Message) > logline.MaxQuoteBytes
	if tooLong || x.Type != "OSError" {
		t.Errorf("%s has %d lines, %d causes and %d bytes", x.Type, len(x.Lines), len(x.Causes), len(x.Message))
	}
}
