package logscan

import (
	"slices"
	"strings"
	"testing"
)

func TestATracebackAloneHoweverPasted(t *testing.T) {
	whole := raise(charmDir+"src/charm.py", "OSError: [Errno 28] No space left on device")
	_, beheaded, _ := strings.Cut(whole, "\n")
	firstFrame, _, _ := strings.Cut(beheaded, "\n")
	forms := map[string]string{
		"whole":          whole,
		"no head":        beheaded,
		"cut in a chain": whole + "\n\nDuring handling of the above exception, another exception occurred:\n\n" + firstFrame,
		"no indentation": strings.NewReplacer("\n    ", "\n", "\n  ", "\n").Replace(whole),
		"on one line":    strings.ReplaceAll(whole, "\n", " "),
		"escaped":        "stderr: " + strings.NewReplacer("\n", `\n`, `"`, `\"`).Replace(whole),
		"in syslog":      strings.ReplaceAll(whole, "\n", "#012"),
		"stdout":         perLine("10:00:00 DEBUG unit.db/0.install ", whole),
		"in a pod":       perLine("2026-01-02T10:00:00.000Z [container-agent] ", whole),
		"an action's":    "results:\n  stderr: |\n" + perLine("    ", whole) + "status: failed\n",
	}
	for form, text := range forms {
		for name, paste := range pastings() {
			r := scan(t, paste(text))
			if outline(r) != "db/0 disk-full×1" {
				t.Errorf("%s, %s: got %s", form, name, outline(r))
				continue
			}
			f := r.Findings[0]
			if x := f.Exception; x.Type != "OSError" || x.File != "charm.py" || x.Line != 7 || f.Cause.Match.Signature == nil {
				t.Errorf("%s, %s: got %+v", form, name, x)
			}
		}
	}
}

func TestShortPastes(t *testing.T) {
	const (
		failed    = `unit-db-0: 10:00:01 ERROR juju.worker.uniter.operation hook "start" (via x) failed: exit status 1` + "\n"
		restarted = "unit-db-0: 10:00:00 INFO unit.db/0.juju-log restarted db because it was not running\n" +
			`unit-db-0: 10:00:01 INFO juju.worker.uniter.operation ran "update-status" hook (via x)` + "\n"
		table = "$ juju show-status-log db/0\nTime  Type  Status  Message\n" +
			"02 Jan 2026 10:00:00Z  juju-unit  error      hook failed: \"start\"\n" +
			"02 Jan 2026 10:00:05Z  juju-unit  executing  running start hook\n" +
			"02 Jan 2026 10:00:09Z  juju-unit  error      hook failed: \"start\"\n"
		waits   = "02 Jan 2026 10:00:00Z  workload  waiting  waiting to start the server\n"
		crashed = `unit-db-0: 10:00:00 ERROR juju.worker.dependency "odd" manifold worker returned unexpected error: x` + "\n"
		chatter = "unit-db-0: 10:00:09 INFO juju.worker.uniter hooks are retried true\n"
	)
	for name, c := range map[string]struct{ text, want, shows string }{
		"a bare exception":   {"KeyError: 'port'", "charm-exception×1", "KeyError: 'port'"},
		"one with a level":   {"ops.model.ModelError: ERROR odd", "charm-exception×1", "ops.model.ModelError: ERROR odd"},
		"one at INFO":        {"unit-db-0: 10:00:00 INFO unit.db/0.start EOFError: x", "db/0 charm-exception×1", "EOFError"},
		"a failure at INFO":  {"10:00:00 INFO unit.db/0.start cp: No space left on device", "db/0 disk-full×1", "cp"},
		"a charm's remark":   {"unit-db-0: 10:00:00 INFO unit.db/0.juju-log Config: quota exceeded alerts enabled", "", ""},
		"its own failure":    {"10:00:00 INFO unit.db/0.juju-log No space left on device", "db/0 disk-full×1", "space"},
		"the traceback last": {failed + "This is it, I think:\n" + raise("src/charm.py", bug), "db/0 start×1", bug},
		"a unit's own file": {
			"2026-01-02 10:00:00 WARNING unit.db/0.start logger.go:60 sh: x: not found\n" +
				"2026-01-02 10:00:00 " + strings.SplitN(failed, " ", 3)[2],
			"db/0 start×1", "x: not found",
		},
		"from grep -n":       {"81:" + failed, "db/0 start×1", "start"},
		"a test's exception": {"E   AssertionError: assert 1 == 2", "unknown-error×1", "assert 1 == 2"},
		"a test and its log": {"E   juju.errors.JujuUnitError: Unit in error\n" + failed, "db/0 start×1", "start"},
		"Jubilant": {
			"INFO  jubilant.wait:_juju.py:1 [db/0] status changed: waiting (x) -> blocked (Missing relation: s3)",
			"db/0 blocked-missing-relation×1", "s3",
		},
		"a new wait among hooks": {waits + "02 Jan 2026 10:01:00Z  juju-unit  executing  running start hook\n", "", ""},
		"a long wait among hooks": {
			waits + "02 Jan 2026 10:30:00Z  juju-unit  executing  running start hook\n", "workload-unhealthy×1", "server",
		},
		"a wait at rest":              {waits + "02 Jan 2026 10:01:00Z  juju-unit  idle\n", "workload-unhealthy×1", "server"},
		"a worker that keeps failing": {strings.Repeat(crashed, 3), "db/0 unknown-error×3", `"odd"`},
		"a charm's error that recurs": {
			strings.Repeat("unit-db-0: 10:00:00 ERROR unit.db/0.juju-log The widget is odd\n"+chatter, 3), "", "",
		},
		"an error on the next line": {"ERROR \nthe client is too new\nuse an older one", "unknown-error×1", "too new use an"},
		"a command's error in old hook output": {
			"2017-06-20 14:50:39 INFO install Error: the store is odd\n" +
				perLine("2017-06-20 14:50:39 INFO install ", raise(charmDir+"hooks/install", bug)),
			"db/0 charm-exception×1", "the store is odd",
		},
		"a failure alone":    {"open terminal failed: not a terminal", "unknown-error×1", "not a terminal"},
		"a service's remark": {"2026-01-02T10:00:00.000Z [agent] check storage: unable to get config: none", "", ""},
		"a hook that Juju ignores": {
			"unit-db-0: 10:00:00 WARNING unit.db/0.meter-status-changed ModuleNotFoundError: No module named 'ops'", "", "",
		},
		"a command's stderr, quoted": {
			`[DEBUG: 05-02 10:00:00] {'err': 'Launching\nERROR cannot start instance: quota exceeded\n'}` +
				"\n[ERROR: 05-02 10:00:00] It went wrong", "cloud-quota-exceeded×1", "quota",
		},
		"a daemon's error":      {"backup[75]: ERROR: [037]: no option", "", ""},
		"one in the journal":    {"Jun 20 01:45:27 host backup[75]: ERROR: [037]: no option", "", ""},
		"one that failed twice": {strings.Repeat(crashed, 2), "", ""},
		"one that went on":      {strings.Repeat(crashed, 3) + strings.Repeat(chatter, 4), "", ""},
		"a name that is a word": {"cannot start instance for hello: quota exceeded", "cloud-quota-exceeded×1", "hello"},
		"a command's error": {
			"$ juju frob\nERROR cannot frob\n  the widget is upside down\n$ juju status", "unknown-error×1",
			"ERROR cannot frob the widget is upside down",
		},
		"Terraform's": {
			"╷\n│ Error: Client Error\n│\n│   with juju_model.quota_exceeded,\n│\n│ Unable to frob, got error: it is\n" +
				"│ upside down\n╵\n╷\n│ Warning: Deprecated\n╵",
			"unknown-error×1", "juju_model.quota_exceeded, Unable to frob, got error: it is upside down",
		},
		"in each hook":      {strings.Repeat(restarted, 3), "db/0 workload-unhealthy×3", "restarted"},
		"in one hook":       {restarted, "", ""},
		"an agent's error":  {"machine-0: 10:00:00 ERROR juju.worker.frobber it is upside down", "", ""},
		"a charm's error":   {"unit-db-0: 10:00:00 ERROR unit.db/0.juju-log it is upside down", "", ""},
		"a status log":      {table, "db/0 start×2", "start"},
		"one that recovers": {table + "02 Jan 2026 10:01:00Z  juju-unit  idle\n", "[db/0 start×2]", ""},
		"as YAML": {
			"- status: waiting\n  since: 2026-01-02T10:00:00Z\n  type: workload\n" +
				"- status: blocked\n  message: 'Missing relation:\n    s3'\n  since: 2026-01-02T10:00:09Z\n  type: workload\n",
			"blocked-missing-relation×1", "Missing relation: s3",
		},
		"as JSON": {
			`[{"status":"error","message":"hook failed: \"start\"","since":"2026-01-02T10:00:00Z","type":"juju-unit"}]`,
			"start×1", "start",
		},
	} {
		r := scan(t, c.text)
		isShown := func(q Quote) bool { return strings.Contains(q.Text, c.shows) }
		if outline(r) != c.want || c.shows != "" && !slices.ContainsFunc(r.Findings[0].Evidence, isShown) {
			t.Errorf("%s: got %s: %+v", name, outline(r), r.Findings)
		}
	}
}

func TestOneProgramsLastWords(t *testing.T) {
	const unknown, exception = "unknown-error×1", "charm-exception×1"
	const uncaught = "unit-db-0: 10:00:00 ERROR unit.db/0.juju-log Uncaught exception while in charm code:\n"
	for _, c := range []struct{ text, want, shows string }{
		{`Error from server (NotFound): pods "x" not found`, unknown, "NotFound"},
		{"sudo: frob: command not found", unknown, "frob"},
		{"Operation 1 failed to schedule any tasks:\nn is odd", unknown, "tasks: n is odd"},
		{"Jun 20 01:45:27 host frobd[75]: panic: it is odd", unknown, "it is odd"},
		{`time="2026-01-02T10:00:00Z" level=fatal msg="no frob"`, unknown, "no frob"},
		{"db/0 [executing] maintenance: installing the snap", "db/0 stuck-hook×1", "the snap"},
		{"subprocess.TimeoutExpired: Command 'x' timed out", exception, "'x'"},
		{"ops.model.RelationNotFoundError", exception, "RelationNotFound"},
		{uncaught, "db/0 " + unknown, "Uncaught"},
		{uncaught + strings.Repeat("unit-db-0: 10:30:00 WARNING unit.db/0.juju-log all is well\n", 2), "", ""},
		{"Unable to frob, got error: the\nwidget\nis\nupside\ndown", unknown, "the widget is upside down"},
		// These two ask a question, as people do.
		{"The connection to the server a:6443 was refused - did you specify the right host?", "k8s-api-error×1", "a:6443"},
		{"E: Unable to fetch some archives, maybe run apt-get update?", "install-failed×1", "fetch"},
		// Neither a Go function's name nor a script's trace is a failure.
		{"json.Unmarshal: odd input", "", ""},
		{"+ juju exec --machine 0 'sudo snap refresh x'\nx refreshed", "", ""},
	} {
		r := scan(t, c.text)
		if outline(r) != c.want || c.want != "" && !strings.Contains(r.Findings[0].Evidence[0].Text, c.shows) {
			t.Errorf("%q: got %s: %+v", c.text, outline(r), r.Findings)
		}
	}
}

func TestALongPasteForgetsWhatACharmOnlyLogged(t *testing.T) {
	const passed = `unit-db-0: 10:00:01 INFO juju.worker.uniter.operation ran "start" hook (via x)` + "\n"
	const script = "unit-db-0: 10:00:00 ERROR unit.db/0.juju-log Script failed:\n# I think that this is right.\n" +
		"ERROR No space left on device\n"
	if r := scan(t, strings.Repeat(passed, excerptLines)+script+passed+script); outline(r) != "" || r.Telling != nil {
		t.Errorf("got %s and %v", outline(r), r.Telling)
	}
}

func TestAnErrorIsQuotedWithAllItsReasons(t *testing.T) {
	for _, margin := range []string{"", "  ", " - "} {
		text := "ERROR cannot frob:\n" + margin + "a is odd\n" + margin + "b is odd\n" + margin + "c is odd\n"
		r := scan(t, text+"$ juju status\n")
		if len(r.Findings) != 1 || r.Findings[0].Evidence[0].Text != strings.Join(strings.Fields(text), " ") {
			t.Errorf("%q: got %+v", margin, r.Findings)
		}
	}
	r := scan(t, "ERROR cannot frob:\n"+strings.Repeat("  it is odd\n", 2000))
	if quote := r.Findings[0].Evidence[0].Text; !strings.Contains(quote, "…") {
		t.Errorf("no cut is marked in %s", quote)
	}
}

func TestAnErrorBesideAKnownOne(t *testing.T) {
	const (
		known, alone = "ERROR cannot start instance: quota exceeded: no cores\n", "cloud-quota-exceeded×1"
		both         = alone + "; unknown-error×1"
		terraform    = "Error: Client Error\n\nUnable to create machine, got error: "
	)
	for text, want := range map[string]string{
		known + "$ juju deploy x\nERROR frob is wibbled":      both,
		"ERROR frob is wibbled\n$ juju deploy x\n" + known:    both,
		terraform + "quota exceeded\n\n" + terraform + "frob": both,
		known + "ERROR cannot deploy x: no cores":             alone,
		known + "ERROR failed to bootstrap model: frob":       alone,
		known + "Error: Terraform exited with code 1.":        alone,
		"ERROR cannot frob\n  quota exceeded for cores":       alone,
	} {
		if got := outline(scan(t, text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRecordsInJSONAreSaidToBeUnread(t *testing.T) {
	r := scan(t, `{"timestamp":"2026-01-02T10:00:00Z","module":"unit.db/0.start","message":"No space left on device"}`)
	if outline(r) != "" || len(r.Notices) != 1 || !strings.Contains(r.Notices[0], "JSON") {
		t.Errorf("got %s, and the notices %q", outline(r), r.Notices)
	}
}
