package ui

import (
	"strings"
	"testing"
	"time"

	"jtop/model"
)

func (s *screen) copiedAll(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if !strings.Contains(s.clipboard(), text) {
			s.t.Errorf("%q is not in\n%s", text, s.clipboard())
		}
	}
}

func TestDeployProgressIsFoundFromTheHints(t *testing.T) {
	inBubble(t, "80x24", func(t *testing.T) {
		cache := func(agent, workload, message string) model.Entity {
			return model.Entity{
				Key: unitKey("cache/0"), App: "cache", Agent: model.Status{Value: agent, Since: now()},
				Workload: model.Status{Value: workload, Message: message, Since: now()},
			}
		}
		s := show(t, healthyModel(), Options{})
		s.resize(80, 24)
		s.shows("i info")
		s.put(cache("allocating", "waiting", "installing agent"))
		s.wait(2 * time.Minute)
		s.shows("not settled for 2m", "i slowest")
		s.keys("i")
		s.shows("not settled for 2m00s", "over 2m00s", "1 installing the agent", "Slowest", "H hand-over")

		s.put(cache("idle", "active", ""))
		s.keys("H")
		s.copiedAll("**State:** settling")
		s.wait(time.Minute)
		s.fake.Meta.Link.Polled = now()
		s.publish()
		s.shows("✓ settled after 2m00s", "Took longest", "2m00s installing the agent")
		s.lacks("Slowest")
	})
}

func TestHandOver(t *testing.T) {
	inBubble(t, "is offered in Events, and confirmed", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.resize(80, 24)
		s.keys("4")
		s.shows("H hand-over", "enter go to it")
		s.keys("H")
		s.shows("To the clipboard: a hand-over")
		s.copiedAll("# Hand-over: prod:admin/openstack", "### Wrong LXD image type", "**broke** 3 containers")
	})
	inBubble(t, "has what only a bundle's logs show, as Y has", func(t *testing.T) {
		s := showBundle(t, unitLogs())
		s.keys("H")
		s.copiedAll("### The disk is full", "machine-3.log:1", "KeyError", "web/0 failed update-status once",
			"### 1999-12-27", "08:05:00 **recovered** web/0 · after update-status failed")
		s.keys("0 Y")
		s.copiedAll("## The disk is full", "machine-3.log:1")
	})
}

func TestACrowdedHeaderKeepsTheTimeAndNoUnitIsListedTwice(t *testing.T) {
	inBubble(t, "80x24", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.resize(80, 24)
		s.shows("unsettled ≥14m", "4 errors", "1 warning", "machines 3/5")
		s.resize(80, 60)
		s.keys("i")
		s.shows("vault/0 ≥5m00s blocked", "Also not settled", "machine 3 ·")
		s.lacks("vault/0 ·")
	})
}

func TestASlowUnitsExceptionIsWordedAsOnItsRow(t *testing.T) {
	inBubble(t, "80x24", func(t *testing.T) {
		s := show(t, changed(oneFailedHook, withFullDisk)(), Options{})
		s.keys("i")
		s.shows("install failed: No space left on device")
	})
}

func TestAFoldedUnitCountsItsSubordinates(t *testing.T) {
	inBubble(t, "80x24", func(t *testing.T) {
		ntp := readyUnit("ntp/0", "")
		ntp.Parent, ntp.Subordinate = unitKey("db/0"), true
		s := show(t, liveModel(startedMachine("0"), readyUnit("db/0", "0"), ntp), Options{})
		s.keys("g j o")
		s.shows("1 subordinate ready")
	})
}
