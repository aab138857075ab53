package main

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

const noSpace = "OSError: [Errno 28] No space left on device: '/srv'"

func failInstallOnAFullDisk(m *sim.Model, unit string) {
	for _, line := range []string{
		"Traceback (most recent call last):",
		`  File "/var/lib/juju/agents/unit-db-0/charm/./src/charm.py", line 88, in _on_install`,
		"    unpack()",
		noSpace,
	} {
		m.Log(unit, "WARNING", "unit."+unit+".install", line)
	}
	m.Log(unit, "ERROR", "juju.worker.uniter.operation",
		`hook "install" (via hook dispatching script: dispatch) failed: exit status 1`)
	m.FailHook(unit, "install")
}

// awaitProgress runs a wait until its progress has a text. A short grace period could end before the log is read.
func (u *user) awaitProgress(text string) {
	u.Helper()
	ctx, interrupt := context.WithCancel(u.Context())
	defer interrupt()
	reader, writer := io.Pipe()
	go func() {
		defer writer.Close()
		run(ctx, []string{"wait", "--timeout", "1m"}, host{stdout: io.Discard, stderr: writer, environ: u.environ})
	}()
	var progress strings.Builder
	for lines := bufio.NewScanner(reader); lines.Scan(); {
		progress.WriteString(lines.Text() + "\n")
		if strings.Contains(lines.Text(), text) {
			interrupt()
		}
	}
	if !strings.Contains(progress.String(), text) {
		u.Errorf("the progress is\n%s", &progress)
	}
}

func TestStatusAndWaitShowAFailedHooksException(t *testing.T) {
	controllers := map[string]sim.Options{"Kubernetes": {Model: sim.ModelOptions{Kubernetes: true}}}
	for _, version := range sim.Versions() {
		controllers[string(version)] = sim.Options{Version: version}
	}
	for name, options := range controllers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, store := simtest.Start(t, options)
			m, machine := c.Model(), ""
			if !options.Model.Kubernetes {
				machine = "0"
				m.AddMachine(machine)
				m.StartMachine(machine)
			}
			m.AddUnit("db/0", machine)
			m.StartUnit("db/0", "ready")
			failInstallOnAFullDisk(m, "db/0")
			u := newUser(t, store)

			d := u.report("", "status")
			if problems(d) != "hook-failed-install db/0" || d.Problems[0].Exception == nil {
				t.Fatalf("got %+v, with the notices %q", d.Problems, d.Notices)
			}
			p := d.Problems[0]
			if p.Cause == nil || *p.Cause != "disk-full" || p.Exception.Line != 88 {
				t.Errorf("got %+v, with %+v", p, p.Exception)
			}

			r := u.run("wait", "--error-grace", "3s", "--timeout", "1m")
			if r.code != exitFailed || !strings.Contains(r.stdout, noSpace) {
				t.Errorf("got %+v", r)
			}
			u.awaitProgress("install failed: " + noSpace + " (charm.py:88)")
		})
	}
}
