//go:build linux

package main

import (
	"os"
	"testing"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

func TestAllModelsNeverAsksForAPassword(t *testing.T) {
	all, store := simtest.StartAll(t, sim.Options{Name: "a"}, sim.Options{Name: "b", Login: sim.LocalMacaroon})
	all[1].ExpireSession()
	s := newUser(t, store).start("status", "--all-models", "--fail-on", "error")
	s.see("controller b needs a login", "juju login -c b")
	s.expectExit(exitUnreachable)
}

func TestAnInterruptedFleetReportIsNoSuccess(t *testing.T) {
	c, store := simtest.Start(t, sim.Options{})
	hang := c.Inject(sim.Fault{Method: "FullStatus", Model: c.Model().UUID(), Effect: sim.Hang})
	s := newUser(t, store).start("status", "--all-models")
	s.await("a status", func() bool { return hang.Hits() > 0 })
	s.signal(os.Interrupt)
	s.expectExit(exitInterrupted)
}
