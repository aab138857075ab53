//go:build linux

package main

import (
	"strings"
	"testing"
)

func TestTheDemoRestartsALostAgentWithoutJuju(t *testing.T) {
	s := newUser(t, "").start("demo", "--speed", "4")
	s.see("● live", "Wrong LXD image type")
	s.press("/ceph-osd/2\r")
	s.see("A restart agent")
	s.press("A")
	s.see("Restart every agent on machine 2")
	pause()
	s.press("y")
	s.see("it is now")
	s.press("q")
	s.expectExit(exitOK)
}

func TestTheStandInNeedsARunningDemo(t *testing.T) {
	r := newUser(t, "").run("demo", "restart-agents", "prod:admin/openstack", "2")
	if !strings.Contains(r.stderr, "only for the screen of a running demo") || r.stdout != "" {
		t.Errorf("got %+v", r)
	}
}
