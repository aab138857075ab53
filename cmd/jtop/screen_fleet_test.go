//go:build linux

package main

import (
	"strings"
	"testing"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

func TestTheFleetDemoSaysWhichModelWhyAndWhatToRun(t *testing.T) {
	s := newUser(t, "").start("demo", "fleet")
	s.see("all models", "edge:*", "cannot reach controller edge", "The disk is full", "Run   juju ssh -m prod:admin/open")
	s.press("/shop\t")
	s.see("From  prod:data/postgres")
	s.press("u\r")
	s.see("Machines", "postgresql/2")
	s.press("q")
	s.expectExit(exitOK)
}

func TestOtherModelsAreReadOnlyOnceTheyAreListed(t *testing.T) {
	c, u := failedMachine(t, sim.Options{})
	c.AddModel(sim.ModelOptions{Name: "other"}).Fill(3)
	s := u.start()
	s.see("● live", "provisioning error")
	c.Model().StartMachine("7")
	s.see("machines 2/2")
	if logins := c.Count("Login"); logins != 1 {
		t.Errorf("%d logins before the list was opened", logins)
	}
	s.press(":")
	s.see("all models", "admin/other", "3/3")
	s.press("other\r")
	s.see("sim:admin/other  ", "Machines")
	s.press(":default\r")
	s.see("sim:admin/default  ", "Machines")
	s.press("4")
	s.see("→ started")
	s.press("q")
	s.expectExit(exitOK)
}

func TestAControllerAsksForItsPasswordOnlyWhenItIsEntered(t *testing.T) {
	c, u := failedMachine(t, sim.Options{Login: sim.LocalMacaroon})
	c.ExpireSession()
	s := u.startUnanswered("--all-models") // a late answer would be read as part of the password
	s.see("needs a login", "enter log in")
	s.press("\r")
	s.see("Password for admin")
	s.await("end to the echo", func() bool { return !echoes(s.pty) })
	s.press(c.Credentials().Password + "\r")
	s.see("quota")
	if strings.Contains(s.text(), c.Credentials().Password) {
		t.Error("the password is on the screen")
	}
	s.press("q")
	s.expectExit(exitOK)
}

func TestAPatternThatMatchesNothingEndsTheScreen(t *testing.T) {
	_, store := simtest.Start(t, sim.Options{})
	s := newUser(t, store).start("--all-models", "-m", "defualt")
	s.expectExit(exitUsage)
	s.see("admin/default")
}
