package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

const (
	// planted has no character that a report's format would escape.
	planted    = "Tr0ub4dor3"
	plantedURL = "postgresql://admin:" + planted + "@db.internal/shop"
)

var reportFormats = []string{"text", "markdown", "json"}

// wantHidden checks that an output shows what stands around the secret, and not the secret.
func wantHidden(t *testing.T, what, output, around string) {
	t.Helper()
	if strings.Contains(output, planted) || !strings.Contains(output, around) || !strings.Contains(output, "redacted") {
		t.Errorf("%s should show %q and hide the password:\n%s", what, around, output)
	}
}

// leakyModel has a password in the message of a unit and of a machine.
func leakyModel(t *testing.T) *user {
	c, store := simtest.Start(t, sim.Options{})
	m := c.Model()
	m.AddMachine("0")
	m.StartMachine("0")
	m.AddUnit("web/0", "0")
	m.StartUnit("web/0", "ready")
	m.SetWorkload("web/0", "blocked", "cannot reach "+plantedURL)
	m.AddMachine("1")
	m.FailProvisioning("1", "curl -u maas:"+planted+" https://maas.internal failed")
	return newUser(t, store)
}

func TestAPasswordInAStatusReachesNoReport(t *testing.T) {
	u := leakyModel(t)
	for _, format := range reportFormats {
		r := u.run("status", "--format", format)
		wantHidden(t, format, r.stdout+r.stderr, "db.internal")
		wantHidden(t, format, r.stdout+r.stderr, "curl -u maas:")
	}
}

func TestAPasswordInAStatusReachesNeitherProgressNorRecording(t *testing.T) {
	u := leakyModel(t)
	recording := filepath.Join(u.home, "run.jsonl")
	r := u.run("wait", "--error-grace", "1s", "--record", recording)
	wantHidden(t, "the report", r.stdout, "db.internal")
	wantHidden(t, "the progress", r.stderr, "curl -u maas:")
	wantHidden(t, "the recording", readFile(t, recording), "postgresql://admin:")
}

func TestAPasswordInSavedDataReachesNoReport(t *testing.T) {
	for name, text := range map[string]string{
		"an old recording": `{"jtop":"recording","format":1}
{"at":"2026-01-01T10:00:00Z","meta":{"name":"shop","notices":["@"]},"link":{"state":"stale","reason":"@"},` +
			`"put":[{"kind":"pod","id":"pod/web-0","workload":{"status":"error","message":"@"},"evidence":["@"]}]}`,
		"JSON": `{"model":{"name":"shop"},"applications":{"web":{"units":{"web/0":` +
			`{"workload-status":{"current":"blocked","message":"@"},"juju-status":{"current":"idle"}}}}}}`,
		"a table": `Unit    Workload  Agent  Machine  Public address  Ports  Message
web/0*  blocked   idle   0        192.0.2.1              @
`,
	} {
		for _, format := range reportFormats {
			r := newUser(t, "").pipe(strings.ReplaceAll(text, "@", plantedURL), "status", "--from", "-", "--format", format)
			wantHidden(t, name+" as "+format, r.stdout+r.stderr, "db.internal")
		}
	}
}

func TestAPasswordInATracebackIsNotExplained(t *testing.T) {
	const log = `unit-db-0: 10:00:01 ERROR unit.db/0.juju-log Uncaught exception while in charm code:
Traceback (most recent call last):
  File "./src/charm.py", line 9, in <module>
    main()
subprocess.CalledProcessError: Command '%s' returned non-zero exit status 1.
unit-db-0: 10:00:02 ERROR juju.worker.uniter.operation hook "install" failed: exit status 1
`
	for command, around := range map[string]string{
		"['mysql', '-uroot', '-pPW', '-h', 'db1']":     "-uroot",
		"keytool -list -storepass PW -alias kafka":     "-alias kafka",
		"openssl rsa -passin pass:PW -in key.pem":      "key.pem",
		"ceph-authtool ring --add-key=PW":              "ceph-authtool",
		"['pro', 'attach', 'PW']":                      "attach",
		"['rabbitmqctl', 'add_user', 'nova', 'PW']":    "nova",
		"mysql -e CREATE USER nova IDENTIFIED BY 'PW'": "CREATE USER nova",
		"psql -c ALTER ROLE nova WITH PASSWORD 'PW'":   "ALTER ROLE nova",
		"DB_PASS=PW migrate":                           "migrate",
		"migrate nova:PW@tcp(db1:3306)/nova":           "db1:3306",
	} {
		for _, format := range reportFormats {
			text := fmt.Sprintf(log, strings.Replace(command, "PW", planted, 1))
			r := newUser(t, "").pipe(text, "explain", "--format", format)
			wantHidden(t, command+" as "+format, r.stdout+r.stderr, around)
		}
	}
}

// A quotation is cut out of its sentence, which must not part a secret from the name that gives it away.
func TestAPasswordInProseIsNotExplained(t *testing.T) {
	const text = "I get this with my password: " + planted + " and then ImagePullBackOff, any ideas?"
	r := newUser(t, "").pipe(text, "explain")
	wantHidden(t, "the report", r.stdout+r.stderr, "ImagePullBackOff")
}

func TestAnOwnSignaturesAdviceIsNotRedacted(t *testing.T) {
	const fix, command = "Set token=renewed on the charm.", "juju config web token=renewed"
	u := newUser(t, "")
	dir := filepath.Join(u.home, ".config", "jtop")
	signature := fmt.Sprintf("- {id: mine, title: T, why: W, fix: %s, commands: %s, rules: {match: odd}}", fix, command)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "signatures.yaml"), []byte(signature), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, format := range reportFormats {
		r := u.pipe("ERROR something odd", "explain", "--format", format)
		if !strings.Contains(r.stdout, fix) || !strings.Contains(r.stdout, command) {
			t.Errorf("as %s: %+v", format, r)
		}
	}
}

func TestAPasswordInAnErrorReachesNoDebugLog(t *testing.T) {
	c, store := simtest.Start(t, sim.Options{})
	c.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Refuse, Message: "cannot reach " + plantedURL})
	u := newUser(t, store)
	log := filepath.Join(u.home, "debug.log")
	wantHidden(t, "the error", u.run("status", "--debug", log).stderr, "db.internal")
	wantHidden(t, "the debug log", readFile(t, log), "db.internal")
}
