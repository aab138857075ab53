package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

const (
	imageMismatch = "Requested image's type 'virtual-machine' doesn't match instance type 'container'"
	overQuota     = "Quota exceeded for cores: Requested 16, but already used 64 of 64 cores"
)

func failContainersAndLoseAHost(m *sim.Model) (containers []string) {
	for _, host := range []string{"0", "1"} {
		m.AddMachine(host)
		m.StartMachine(host)
	}
	for i := range 11 {
		id := fmt.Sprint("0/lxd/", i)
		m.AddMachine(id)
		m.AddUnit(fmt.Sprint("api/", i), id)
		m.FailProvisioning(id, imageMismatch)
		containers = append(containers, id)
	}
	m.AddUnit("db/0", "1")
	m.StartUnit("db/0", "ready")
	m.Disconnect("1")
	return containers
}

func TestStatusOnEveryVersion(t *testing.T) {
	for _, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			c, store := simtest.Start(t, sim.Options{Version: version})
			containers := failContainersAndLoseAHost(c.Model().Ago(time.Hour))

			d := newUser(t, store).report("", "status")
			if got, want := problems(d), "lxd-image-type-mismatch "+strings.Join(containers, ",")+"; agent-lost 1"; got != want {
				t.Fatalf("got %s", got)
			}
			mismatch, lost := d.Problems[0], d.Problems[1]
			if len(mismatch.Affected) != 12 || !slices.Contains(lost.Affected, "db/0") {
				t.Errorf("got %+v", d.Problems)
			}
			if *d.Settled || d.Stale || d.Model.Version != string(version) {
				t.Errorf("got %+v", d)
			}
			if *mismatch.Seconds < 3599 || *lost.Seconds > 600 || !lost.IsMinimum {
				t.Errorf("the containers read %d s and the lost agent %d s", *mismatch.Seconds, *lost.Seconds)
			}
		})
	}
}

func TestFailuresToGetIn(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*sim.Controller)
		args  []string
		code  int
		want  string
	}{
		"a wrong password": {func(c *sim.Controller) { c.ChangeCredentials() }, nil, exitUnreachable, "password"},
		"a dead endpoint":  {func(c *sim.Controller) { c.Stop() }, nil, exitUnreachable, "127.0.0.1"},
		"an unknown model": {func(*sim.Controller) {}, []string{"-m", "defualt"}, exitUsage, "default"},
		"a hung status": {func(c *sim.Controller) { c.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang}) },
			[]string{"--timeout", "1s"}, exitUnreachable, "timed out"},
	} {
		t.Run(name, func(t *testing.T) {
			controller, store := simtest.Start(t, sim.Options{})
			c.spoil(controller)
			r := newUser(t, store).run(append([]string{"status"}, c.args...)...)
			saysWhyInOneLine := strings.Contains(r.stderr, c.want) && strings.Count(r.stderr, "\n") == 1
			if r.code != c.code || !saysWhyInOneLine || r.stdout != "" {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func TestWaitExitCodes(t *testing.T) {
	const timeToRead = "10s" // the model must have been read by then, on a slow machine too
	blocked := func(c *sim.Controller) { c.Model().SetWorkload("db/0", "blocked", "Please unseal vault") }
	for name, c := range map[string]struct {
		change func(*sim.Controller)
		args   []string
		code   int
		want   string
	}{
		"settled":         {func(*sim.Controller) {}, []string{"db"}, exitOK, "Settled after"},
		"allowed blocked": {blocked, []string{"--allow-blocked", "db"}, exitOK, "Allowed to be blocked: db"},
		"blocked":         {blocked, []string{"--timeout", timeToRead}, exitTimeout, "unit db/0, for "},
		"empty": {func(c *sim.Controller) { c.Model().Clear() },
			[]string{"--timeout", timeToRead}, exitTimeout, "the model has no units"},
		"an error": {func(c *sim.Controller) { c.Model().FailHook("db/0", "start") },
			[]string{"--error-grace", "50ms"}, exitFailed, "hook-failed-other"},
		"removed":  {func(c *sim.Controller) { c.Model().Destroy() }, nil, exitFailed, "nothing left to wait for"},
		"rejected": {(*sim.Controller).ChangeCredentials, nil, exitUnreachable, "password"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			controller, store := simtest.Start(t, sim.Options{})
			m := controller.Model()
			m.AddMachine("0")
			m.StartMachine("0")
			m.AddUnit("db/0", "0")
			m.StartUnit("db/0", "ready")
			c.change(controller)
			r := newUser(t, store).run(append([]string{"wait", "--settle", "100ms", "--timeout", "2m"}, c.args...)...)
			if r.code != c.code || !strings.Contains(r.stdout, c.want) || r.stderr == "" {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func TestSecretsReachNoOutputAndTheStoreIsNotWritten(t *testing.T) {
	c, store := simtest.Start(t, sim.Options{})
	c.Model().FailHook(c.Model().Fill(2)[0], "install")
	accounts := filepath.Join(store, "accounts.yaml")
	before := readFile(t, accounts)
	u := newUser(t, store)
	debug, recording := filepath.Join(u.home, "debug.log"), filepath.Join(u.home, "run.jsonl")
	r := u.run("wait", "--error-grace", "100ms", "--debug", debug, "--record", recording)
	output := r.stdout + r.stderr + readFile(t, debug) + readFile(t, recording)
	for _, secret := range c.Secrets() {
		if strings.Contains(output, secret) {
			t.Errorf("%q is in the output", secret)
		}
	}
	for _, path := range []string{debug, recording} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", path, info.Mode(), err)
		}
	}
	if !strings.Contains(readFile(t, debug), "FullStatus") || readFile(t, accounts) != before {
		t.Error("the debug log names no call, or the store has changed")
	}
	for _, slip := range [][]string{{"explain", recording}, {"status", "--debug", recording}} {
		if r := u.run(slip...); r.code != exitUsage || !strings.Contains(r.stderr, "recording") {
			t.Errorf("%v: %+v", slip, r)
		}
	}
	if got := problems(u.report("", "status", "--from", recording)); !strings.HasPrefix(got, "hook-failed-install") {
		t.Errorf("the recording holds %s", got)
	}
}
