package status

import (
	"strings"
	"testing"
)

func TestALoneRowBehindAPrefix(t *testing.T) {
	prefixes := []string{
		"INFO     jubilant:_juju.py:12 ", "E   ", "Jan 02 10:11:12 ", "Jan 02 10:11:12 bastion deploy[77]: ", "INFO:root:",
		"2026-01-01 10:14:02 [INFO] ", "2026-01-01T10:14:02.1234567Z E   ", "<pre>", "It shows: ", "See ```",
	}
	for _, name := range []string{"shop.txt", "2.9.22-iaas-openstack.txt", "3.6.5-caas-openstack.txt"} {
		t.Run(name, func(t *testing.T) {
			for row := range strings.Lines(load(t, name)) {
				_, want, _ := extract(t, row)
				for _, prefix := range prefixes {
					if _, got, _ := extract(t, prefix+row); diff(want, got) != "" {
						t.Errorf("%q:\n%s", prefix+row, diff(want, got))
					}
				}
			}
		})
	}
}

func TestARowInASentenceIsNotedButNotRead(t *testing.T) {
	_, s, _ := extract(t, "db/0 error idle 1 192.0.2.1\n\nI expected db/0 active idle 1 192.0.2.1\n")
	notes := strings.Join(s.Notes, "\n")
	if brief(s) != "db/0|1|error idle|192.0.2.1|" || !strings.Contains(notes, "line 3: a row for db/0") {
		t.Errorf("got %q with notes %q", brief(s), s.Notes)
	}
}

func TestADownMachineHasItsAgentsMessage(t *testing.T) {
	_, s, _ := extract(t, "1 down 192.0.2.1 juju-0-1 ubuntu@22.04 us-east1-c RUNNING\n")
	if e := s.Entities[0]; e.State().Message != agentDown || e.Instance.Message != "RUNNING" {
		t.Errorf("got %+v", e)
	}
}
