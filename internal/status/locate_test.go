package status

import (
	"strings"
	"testing"
	"time"

	"jtop/model"
)

const locatedYAML = `model:
  name: shop
  type: iaas
machines:
  "0":
    juju-status:
      current: pending
applications:
  api:
    units:
      api/0:
        workload-status:
          current: blocked
          message: needs "db"
          since: 01 Jan 2026 09:00:00Z
        juju-status:
          current: idle
controller:
  timestamp: 10:00:00Z
`

const locatedTable = `$ juju status
Model  Controller  Cloud/Region  Version  SLA          Timestamp
shop   lxd         localhost     3.6.5    unsupported  10:00:00Z

App  Version  Status   Scale  Charm  Channel  Rev  Exposed  Message
api           blocked      1  api               1  no       needs "db"

Unit    Workload  Agent  Machine  Public address  Ports  Message
api/0*  blocked   idle   0                               needs "db"

Machine  State    Address  Inst id  Base          AZ  Message
0        pending           pending  ubuntu@24.04
`

func TestLocateFindsAnEntitysMessageOrItsName(t *testing.T) {
	for text, want := range map[string][2]int{locatedYAML: {14, 5}, locatedTable: {9, 12}} {
		s, err := Read(strings.NewReader(text), time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		lines := Locate(text, 1, s.Entities)
		if got := [2]int{lines[unitKey("api/0")], lines[model.MachineKey("0")]}; got != want {
			t.Errorf("lines %v, not %v, in\n%s", got, want, text)
		}
	}
}

func TestACaptureTimeGivesAStatusItsDate(t *testing.T) {
	noClock := strings.Replace(locatedYAML, "10:00:00Z", `""`, 1)
	for _, test := range []struct{ text, captured, want string }{
		{locatedYAML, "2026-01-05 09:58:00", "2026-01-05 10:00:00"},
		{locatedYAML, "2026-01-05 10:07:00", "2026-01-05 10:00:00"},
		{locatedYAML, "2025-12-01 10:00:00", "2026-01-01 10:00:00"}, // a wrong clock makes nothing younger
		{noClock, "2026-01-05 09:58:00", "2026-01-05 09:58:00"},
	} {
		s, err := Read(strings.NewReader(test.text), time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		captured, _ := time.Parse(time.DateTime, test.captured)
		s.CapturedAt(captured)
		if got := s.Meta.AsOf.Format(time.DateTime); got != test.want {
			t.Errorf("captured at %s: as of %s, not %s", test.captured, got, test.want)
		}
	}
}
