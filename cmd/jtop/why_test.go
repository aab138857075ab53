package main

import (
	"strings"
	"testing"
)

func TestWhyShowsTheRuleAndItsFacts(t *testing.T) {
	const status = `Model  Controller  Cloud/Region         Version  SLA          Timestamp
prod   lxd         localhost/localhost  3.6.4    unsupported  10:00:00Z

Unit      Workload  Agent  Machine  Public address  Ports  Message
vault/0*  waiting   idle   0        192.0.2.1              Waiting for vault
web/0*    error     idle   1        192.0.2.2              hook failed: "install"
odd/0*    blocked   idle   2        192.0.2.3              Something novel

unit-web-0: 09:59:00 WARNING unit.web/0.install OSError: [Errno 28] No space left on device
`
	u := newUser(t, "")
	shown := u.pipe(status, "explain", "--why").stdout
	for _, want := range []string{
		"hook-failed-install: 10-hooks.yaml:", "disk-full: 50-disk-and-memory.yaml:", "matched: No space left on dev",
		"needs names-workload: the message names one", "the status is waiting",
		"unknown-blocked: no rule matched",
	} {
		if !strings.Contains(shown, want) {
			t.Errorf("no %q in:\n%s", want, shown)
		}
	}
	if rules := u.report(status, "explain", "--why").Problems[0].Rules; len(rules) != 2 || rules[1].Tier != "cause" {
		t.Errorf("the rules are %+v", rules)
	}
	if rules := u.report(status, "explain").Problems[0].Rules; rules != nil {
		t.Errorf("unasked, the rules are %+v", rules)
	}
}
