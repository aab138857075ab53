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
	const period = 5 * time.Second // a stall as long as this would leave no change to see
	small := trial{version: sim.Juju36, units: 40, probes: 50, others: 50, jtopFor: period, pollerFor: period}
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

func TestEveryKeyOfARoundIsAnswered(t *testing.T) {
	l, err := newLab(t.Context(), t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	keys, escapes, err := pressKeys(t.Context(), l, 4000, time.Second)
	if err != nil || len(keys) < len(round()) || len(escapes) == 0 {
		t.Errorf("%d keys and %d escapes were answered: %v", len(keys), len(escapes), err)
	}
}

func TestASmallBundleIsReadInEveryForm(t *testing.T) {
	l, err := newLab(t.Context(), t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	costs, err := bundleCosts(t.Context(), l, 30, 100e3)
	if err != nil {
		t.Fatal(err)
	}
	if len(costs) != len(bundleForms()) {
		t.Fatalf("got %+v", costs)
	}
	for _, c := range costs {
		if c.bytes < 2.5e6 || c.seconds <= 0 || c.baseline <= 0 {
			t.Errorf("got %+v", c)
		}
	}
}

func TestASmallFleetIsReadThreeWays(t *testing.T) {
	l, err := newLab(t.Context(), t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	e, err := l.newEstate(12)
	if err != nil {
		t.Fatal(err)
	}
	defer e.close()
	loop, err := e.readOneAtATime(t.Context())
	if err != nil || loop < 12*statusDelay.Seconds() {
		t.Errorf("the loop took %v s: %v", loop, err)
	}
	if _, err := e.verdict(t.Context()); err != nil {
		t.Error(err)
	}
	// A controller is left to rest for 12 times as long as a status took, and a stall can make that 2 s.
	steady, err := e.watch(t.Context(), 0, 30*time.Second, "--interval", "500ms")
	if err != nil || min(steady.cpu, steady.busiest, steady.memory) <= 0 {
		t.Errorf("the screen cost %+v: %v", steady, err)
	}
}
