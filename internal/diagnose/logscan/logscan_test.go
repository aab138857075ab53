package logscan

import (
	_ "embed"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/fixture"
	"jtop/internal/status"
	"jtop/model"
)

const (
	proseBefore = `Hi all, I have been trying to get this working since yesterday. At first ` +
		`we saw "quota exceeded" on another
cloud, and a colleague mentioned ImagePullBackOff and CrashLoopBackOff, so maybe it is that
no matching image found thing again? The controller is unable to connect to API servers only on Mondays.

Steps to reproduce: run the command below.

`
	proseAfter = `

Someone suggested that hook failed: "install" could be involved, but there are no units yet.
It is not the unbound immediate PersistentVolumeClaims error from the other report.
Thanks!
`
)

// decoded is a text as explain gives it to Scan, which leaves a lone CR to the decoder.
func decoded(text string) string {
	r, err := status.Decode(strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	all, _ := io.ReadAll(r) // a string is read without fail
	return string(all)
}

// pastings are the ways in which people bring a log.
func pastings() map[string]func(string) string {
	prefixed := func(prefix string) func(string) string {
		return func(log string) string {
			return prefix + strings.ReplaceAll(strings.TrimSuffix(log, "\n"), "\n", "\n"+prefix)
		}
	}
	return map[string]func(string) string{
		"clean":     func(log string) string { return log },
		"quoted":    prefixed("> > "),
		"indented":  prefixed("\t  "),
		"CI":        prefixed("2026-01-02T10:14:02.1234567Z "),
		"CI job":    prefixed("integration test\tRun tests\t2026-01-02T10:14:02.1234567Z "),
		"Jenkins":   prefixed("[2026-01-02T10:14:02.123Z] "),
		"dated":     prefixed("Fri, 20 Jun 2025 01:45:27 GMT "),
		"journal":   prefixed("Jun 20 01:45:27 host1 app[123]: "),
		"CRLF":      strings.NewReplacer("\n", "\r\n").Replace,
		"CR":        func(log string) string { return decoded(strings.ReplaceAll(log, "\n", "\r")) },
		"no-break":  strings.NewReplacer(" ", "\u00a0").Replace,
		"tabs":      strings.NewReplacer(" ", "\t").Replace,
		"spaced":    strings.NewReplacer("\n", "\n\n").Replace,
		"fenced":    func(log string) string { return "```console\nubuntu@lab:~$ juju bootstrap\n" + log + "\n```\n" },
		"discussed": func(log string) string { return proseBefore + log + proseAfter },
	}
}

func TestFoundingLogsHoweverPasted(t *testing.T) {
	for file, want := range map[string]struct {
		family, says string
		count        int
	}{
		"1-image-pull.log": {"image-pull-tag-missing", "--config agent-stream=proposed", 4},
		"2-openstack-endpoint.log": {
			"openstack-malformed-endpoint", "Flavours and your Juju configuration are not at fault", 2,
		},
		"3-loadbalancer.log": {"k8s-loadbalancer-pending", "DNS is not at fault", 3},
	} {
		log, err := os.ReadFile(fixture.Shared(t, "cases", "founding", file))
		if err != nil {
			t.Fatal(err)
		}
		for name, paste := range pastings() {
			result := scan(t, paste(string(log)))
			if families(result) != want.family {
				t.Errorf("%s, %s: got %s", file, name, families(result))
				continue
			}
			f := result.Findings[0]
			if advice := f.Match.Advice(f.Scope); f.Count != want.count || !strings.Contains(advice.Why+advice.Fix, want.says) {
				t.Errorf("%s, %s: count %d, %+v", file, name, f.Count, advice)
			}
		}
	}
}

func TestSharedLogsHoweverPasted(t *testing.T) {
	for _, c := range sharedCases(t) {
		for name, paste := range pastings() {
			if c.Entity != "log" {
				continue
			}
			if got := families(scan(t, paste(c.Text))); got != c.Family {
				t.Errorf("%s, %s: got %s, want %s", c.ID, name, got, c.Family)
			}
		}
	}
}

//go:embed testdata/failed-install.log
var failedInstall string

func TestFailedHookGetsItsOwnTraceback(t *testing.T) {
	for name, paste := range pastings() {
		result := scan(t, paste(failedInstall))
		if families(result) != "hook-failed-install charm-exception" {
			t.Errorf("%s: got %s", name, families(result))
			continue
		}
		f := result.Findings[0]
		placed := slices.Equal(f.Entities, []string{"db/0", "db/10"}) && f.Scope.Unit == "db/0"
		explained := strings.Contains(f.Cause.Advice(f.Scope).Why, "DNS") &&
			strings.HasPrefix(f.Evidence[1].Text, "subprocess.CalledProcessError")
		if !placed || !explained || f.Count != 1 {
			t.Errorf("%s: got %+v", name, f)
		}
	}
	if line := scan(t, failedInstall).Findings[0].Line; line != 9 {
		t.Errorf("line %d", line)
	}
}

func TestFolding(t *testing.T) {
	const (
		timeout = "ERROR failed to bootstrap model: creating statefulset for controller: " +
			"timed out waiting for controller pod: pending:  - \n"
		unbound = "Warning FailedScheduling 9s default-scheduler 0/1 nodes are available: " +
			"pod has unbound immediate PersistentVolumeClaims.\n"
		quota    = "ERROR failed to bootstrap model: Quota exceeded for cores\n"
		complete = "Bootstrap complete, controller \"lab\" is now available\n"
		script   = "Running machine configuration script...\n"
		other    = "10:00:00 INFO juju.worker.uniter something else\n"
		pebble   = "unit-a-0: ERROR juju.worker.uniter pebble poll failed for container \"a\": cannot connect\n"
		hook     = "unit-a-0: ERROR juju.worker.uniter.operation hook \"start\" (via x) failed: exit status 1\n"
		refused  = "ERROR unit.a/0.juju-log nodes is forbidden: User \"system:serviceaccount:m:a\" cannot list resource\n"
	)
	for name, c := range map[string]struct{ log, want string }{
		"a symptom before its cause": {timeout + unbound, "k8s-pvc-unbound"},
		"unrelated faults":           {unbound + quota, "cloud-quota-exceeded k8s-pvc-unbound"},
		"clean-up":                   {quota + "ERROR error cleaning up: (AuthFailure)\n", "cloud-quota-exceeded"},
		"the fatal error first": {
			"WARNING zone a: InsufficientInstanceCapacity\nERROR no image metadata found\n",
			"image-metadata-missing cloud-capacity",
		},
		"passing errors":                 {unbound + "ERROR unable to connect to API: EOF\n" + complete, "healthy"},
		"a failure, then a good attempt": {quota + unbound + complete, "cloud-quota-exceeded"},
		"a failure after a good attempt": {complete + quota, "cloud-quota-exceeded"},
		"ends at progress":               {script + other, "stuck-bootstrap"},
		"goes on after progress":         {script + strings.Repeat(other, 4), "healthy"},
		"fails after progress": {
			script + "ERROR failed to bootstrap model: subprocess encountered error code 1\n", "healthy",
		},
		"interrupted at progress": {
			script + "ERROR failed to bootstrap model: bootstrap cancelled\n", "stuck-bootstrap",
		},
		"waits once": {pebble + strings.Repeat(other, 4), "healthy"},
		"keeps waiting": {
			strings.Repeat(pebble+other, 3) + strings.Repeat(other, 4), "stuck-workload-container",
		},
		"missing trust fails a hook": {refused + hook, "hook-failed-other"},
		"another application's hook": {
			refused + strings.Replace(hook, "unit-a", "unit-b", 1), "hook-failed-other blocked-needs-trust",
		},
		"another unit's hook succeeds": {
			hook + "unit-a-1: INFO juju.worker.uniter.operation ran \"start\" hook\n", "hook-failed-other",
		},
		"a person quotes a message": {
			"I get `Missing relations: database` on my unit, any ideas?", "blocked-missing-relation",
		},
		"a person quotes an error": {
			"We tried again and got this: ERROR failed to bootstrap model: no image metadata found",
			"image-metadata-missing",
		},
		"the last word on each unit": {
			"INFO Waiting for model:\n a/0 [idle] blocked: Missing relation: db\n b/0 [idle] blocked: Unit is sealed\n" +
				"INFO Waiting for model:\n a/0 [idle] active: Ready\n",
			"blocked-needs-action",
		},
	} {
		if got := families(scan(t, c.log)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestScopeFromTheLog(t *testing.T) {
	for log, want := range map[string]catalog.Scope{
		"Name: db-0\nNamespace: prod\nNode: n1/192.0.2.1\n Reason: CrashLoopBackOff": {Namespace: "prod", Pod: "db-0"},
		"prod 2m Warning BackOff pod/db-0 Back-off restarting failed container": {
			Kind: model.Pod, ID: "pod/db-0", Pod: "db-0",
		},
		`machine-1: ERROR juju.provisioner cannot start instance for machine "1/lxd/2": no matching image found`: {
			Kind: model.Container, ID: "1/lxd/2", Machine: "1/lxd/2", Host: "1",
		},
	} {
		if findings := scan(t, log).Findings; len(findings) != 1 || findings[0].Scope != want {
			t.Errorf("%q: got %+v", log, findings)
		}
	}
}

func TestTellingLines(t *testing.T) {
	log := "10:00:00 INFO juju.cmd an error in passing\nWARNING juju.x odd\nWARNING juju.x failed once\n" +
		"ERROR juju.api.watcher error trying to stop watcher: EOF\n" + strings.Repeat("ERROR juju.x broke 7\n", 9)
	want := []Quote{{Line: 5, Text: "ERROR juju.x broke 7"}, {Line: 3, Text: "WARNING juju.x failed once"}}
	if diff := cmp.Diff(want, scan(t, log).Telling); diff != "" {
		t.Error(diff)
	}
}

func TestSecretsAreRemoved(t *testing.T) {
	const secret = "s3cr3tValue99"
	for _, form := range []string{
		"http://user:%@proxy:3128/", "password=%", "password: %", `"api-key": "%"`, `'secret_key': '%'`, "--password %",
		"'--token', '%'",
		"Authorization: Bearer %", "?X-Amz-Signature=%&a=b", "admin-secret: %", "token: %", "eyJhbGciOiJI.%.abc",
		`\"password\":\"%\"`,
	} {
		text := strings.Replace(form, "%", secret, 1)
		result := scan(t, "ERROR source prechecks failed: \x1b[31m"+text+"\nWARNING failed "+text)
		f := result.Findings[0]
		_, exception, _ := Exception([]string{"ValueError: " + text})
		shown := f.Match.Line + f.Evidence[0].Text + f.Match.Advice(f.Scope).Why + result.Telling[0].Text + exception
		if strings.Contains(shown, secret) || strings.Contains(shown, "\x1b") || strings.Count(shown, "[redacted]") != 5 {
			t.Errorf("%s: %s", form, shown)
		}
	}
	const chain = "failed to fetch oauth token: unexpected status: invalid entity name or password (unauthorized access)"
	if logline.Excerpt(chain, len(chain)) != chain {
		t.Errorf("an error lost words: %s", logline.Excerpt(chain, len(chain)))
	}
}

// Redacting the long token brings the place at which the line was cut into view.
func TestAPasswordAtTheCutOfALineStaysHidden(t *testing.T) {
	const start, url = "ERROR token=", " postgresql://admin:QQQQ"
	padding := strings.Repeat("a", 2*logline.MaxMessageBytes-len(start+url))
	text := scan(t, start+padding+url+"QQQQ@db").Findings[0].Evidence[0].Text
	if strings.Contains(text, "Q") || !strings.Contains(text, "admin") {
		t.Errorf("got %s", text)
	}
}

func TestOverlongLinesAreCut(t *testing.T) {
	endless := strings.Repeat("x", 10*maxLineBytes)
	log := "ERROR failed to acquire node " + endless + "\r\n" +
		endless + " ImagePullBackOff\r\n\r\nERROR Quota exceeded for cores"
	for _, r := range []io.Reader{strings.NewReader(log), iotest.HalfReader(strings.NewReader(log))} {
		result, err := scanReader(r)
		foundBoth := err == nil && families(result) == "cloud-quota-exceeded maas-no-matching-machine"
		if !foundBoth || result.Lines != 4 || result.Findings[0].Line != 4 {
			t.Fatalf("got %s in %d lines, %v", families(result), result.Lines, err)
		}
		if size := len(result.Findings[1].Evidence[0].Text); size > logline.MaxQuoteBytes+len("…") {
			t.Errorf("evidence of %d bytes", size)
		}
	}
}

func TestReadErrorIsReported(t *testing.T) {
	broken := errors.New("broken")
	if _, err := scanReader(io.MultiReader(strings.NewReader("a\n"), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestException(t *testing.T) {
	const head, frame = "Traceback (most recent call last):", `  File "charm.py", line 1, in main`
	for name, c := range map[string]struct {
		lines []string
		start int
		want  string
	}{
		"a line each": {
			[]string{"ready", head, frame, "    run()", "KeyError: 'db'", `hook "x" failed: exit status 1`}, 1,
			"KeyError: 'db'",
		},
		"one message": {
			[]string{"a", "Uncaught exception:\n" + head + "\n" + frame + "\n    x()\ntenacity.Stop: gave up"}, 1,
			"tenacity.Stop: gave up",
		},
		"flattened": {
			[]string{model.Clean("Uncaught:\n" + head + "\n" + frame +
				"\n    raise Oops(x)\nops.pebble.ChangeError: no")},
			0, "ops.pebble.ChangeError: no",
		},
		"chained": {
			[]string{head, frame, "x", "OSError: a", "During handling of the above exception:",
				head, frame, "y", "AssertionError"},
			0, "AssertionError",
		},
		"apt": {
			[]string{"Reading package lists...", "E: Unable to locate package x"}, 1, "E: Unable to locate package x",
		},
		"shell": {
			[]string{"./hooks/install: line 4: pip: command not found"}, 0,
			"./hooks/install: line 4: pip: command not found",
		},
		"no exception":   {[]string{"Note: all is well", "Error count: 0"}, 0, ""},
		"cut before end": {[]string{head, frame}, 0, ""},
	} {
		if start, got, ok := Exception(c.lines); start != c.start || got != c.want || ok != (c.want != "") {
			t.Errorf("%s: got %d %q %t", name, start, got, ok)
		}
	}
}

func wantSound(t *testing.T, finding Finding, lines int) {
	t.Helper()
	inLog := finding.Line >= 1 && finding.Line <= lines
	if finding.Count < 1 || !inLog || len(finding.Evidence) == 0 {
		t.Fatalf("%+v in %d lines", finding, lines)
	}
	advice := finding.Match.Advice(finding.Scope)
	worded := []string{advice.Summary, advice.Why}
	for _, quote := range finding.Evidence {
		worded = append(worded, quote.Text)
	}
	for _, shown := range slices.Concat(finding.Entities, finding.Hooks, worded) {
		if strings.ContainsFunc(shown, func(r rune) bool { return r < ' ' || r == 0x7f }) {
			t.Fatalf("not safe to print: %q", shown)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add(failedInstall, uint8(AgentLog))
	f.Add("\f  \f", uint8(WorkloadLog))
	f.Add(proseBefore+"ERROR a:\nb\ncaused by: Quota exceeded\r"+proseAfter, uint8(Paste))
	f.Add(story{}.fails("db/0", 0, "start", chained).passes("db/0", 1, "start").debugLog(time.DateTime, 0).text, uint8(0))
	f.Add("02 Jan 2026 10:00:00Z juju-unit error hook failed: \"a\"\n- status: a\n  type: b", uint8(StatusLog))
	f.Add("2026-01-02 10:05:00 unit-a-0: a/0 uniter (run update-status hook), waited 3m0s, held 5m0s", uint8(MachineLock))
	f.Add("Attempt 1 to download tools\ncurl: (7) no\n│ Error: a\n│ b", uint8(CloudInit))
	for _, m := range readMessages(f, "testdata/messages/lookalikes.txt") {
		f.Add(m.text, uint8(Paste))
	}
	f.Fuzz(func(t *testing.T, text string, kind uint8) {
		result := scan(t, text)
		split, _ := scanReader(iotest.OneByteReader(strings.NewReader(text)))
		if outline(split) != outline(result) || split.Lines != result.Lines {
			t.Fatalf("the result depends on how the input arrives: %s, %s", outline(split), outline(result))
		}
		other := file{Source{File: "b", Kind: Kind(kind) % (CloudInit + 1), Entity: "db/0"}, text}
		joined := joinFiles(t, file{Source{File: "a"}, text}, other)
		overruled := joined.Given(func(Failure) bool { return true }, func(Failure) bool { return false })
		for _, finding := range slices.Concat(result.Findings, joined.Findings, joined.Recovered, overruled.Recovered) {
			wantSound(t, finding, result.Lines)
		}
		Exception(strings.Split(text, "\n"))
		readHookLog(text).Exception("install", failedAt())
	})
}
