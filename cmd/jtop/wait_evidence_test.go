package main

import (
	"strings"
	"testing"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

func TestAWaitWithNoGraceStillSaysWhyAHookFailed(t *testing.T) {
	controller, store := simtest.Start(t, sim.Options{})
	m := controller.Model()
	m.AddMachine("0")
	m.StartMachine("0")
	m.AddUnit("db/0", "0")
	const traceback = "Traceback (most recent call last):\n  File \"src/charm.py\", line 88\nOSError: no space on /srv"
	m.Log("db/0", "ERROR", "unit.db/0.juju-log", traceback)
	m.Log("db/0", "ERROR", "juju.worker.uniter.operation", `hook "install" failed: exit status 1`)
	m.FailHook("db/0", "install")
	r := newUser(t, store).run("wait", "--error-grace", "0s", "--timeout", "2m")
	if r.code != exitFailed || !strings.Contains(r.stdout, "no space on /srv") {
		t.Errorf("got %+v", r)
	}
}
