//go:build linux && smoke

package main

import (
	"slices"
	"testing"
	"time"

	"jtop/internal/sim"
)

// This test builds jtop and runs a small benchmark on it, so it needs -tags smoke.
func TestASmallTrialSeesEveryChange(t *testing.T) {
	l, err := newLab(t.Context(), t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	small := trial{version: sim.Juju36, units: 40, probes: 50, others: 50, jtopFor: time.Second, pollerFor: time.Second}
	c, err := small.run(t.Context(), l)
	if err != nil {
		t.Fatal(err)
	}
	for who, seen := range map[string]observation{"jtop": c.jtop, "the poller": c.poller} {
		if least := slices.Min(seen.latencies); least <= 0 {
			t.Errorf("%s saw a change after %v s", who, least)
		}
	}
	if c.jtop.bytesPerSecond <= 0 {
		t.Error("jtop was sent no bytes")
	}
}
