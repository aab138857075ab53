package ui

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

func TestProblemsUnfoldIntoTheChain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, cascadeModel(), Options{})
		s.cursorIsOn("vault/0")
		s.resize(80, 40)
		s.keys("3")
		s.shows("3 units · holds up 3 applications")
		s.keys("o")
		s.shows("secrets-storage → vault", "certificates → vault", "likely through ovn-central")
		s.lacks("ovn-central/0", "neutron-api/0")
		s.keys("j j o j")
		s.cursorIsOn("ovn-central/0")
		s.keys("j")
		s.cursorIsOn("neutron-api")
		s.keys("k o")
		s.cursorIsOn("ovn-central")

		s.put(readyUnit("neutron-api/0", "0"))
		s.shows("holds up 2 applications")
		s.lacks("neutron-api")
		s.put(readyUnit("vault/0", "0"), readyUnit("vault/1", "0"), readyUnit("vault/2", "0"))
		s.shows("No problems.")
	})
}

func TestOneKeyGoesToWhatHoldsARowUp(t *testing.T) {
	for name, keys := range map[string]string{
		"machines": "1 / n e u t r o n enter", "apps": "2 / n e u t r o n enter", "problems": "3 o j j j",
		"events": "4 / n e u t r o n enter", "details": "2 / n e u t r o n enter enter",
	} {
		inBubble(t, name, func(t *testing.T) {
			s := show(t, cascadeModel(), Options{})
			s.resize(120, 30)
			s.put(readyUnit("neutron-api/0", "0"))
			s.put(*cascadeModel().Get(unitKey("neutron-api/0")))
			s.keys(keys)
			s.shows("u go to ovn-central")
			if name != "problems" {
				s.shows("likely held up by ovn-central")
			}
			s.keys("u")
			s.cursorIsOn("ovn-central")
			s.keys("u")
			if !strings.EqualFold(s.cursor(), "vault") {
				t.Fatalf("the cursor is not on the root:\n%s", s.text())
			}
			s.lacks("u go to")
			s.keys("u")
			s.shows("Nothing is known to hold this row up.")
		})
	}
	inBubble(t, "a host", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(model.Key{Kind: model.Application, ID: "glance"})
		s.keys("u")
		s.cursorIsOn("1/lxd/1")
	})
	inBubble(t, "the footer offers it where there is no pane", func(t *testing.T) {
		s := show(t, cascadeModel(), Options{})
		s.at(unitKey("ceph-osd/0"))
		s.resize(80, 8)
		s.shows("u go to vault")
	})
	inBubble(t, "a failed hook's likely root", func(t *testing.T) {
		s := show(t, cascadeModel(), Options{})
		s.put(unit("ceph-osd/0", "0", "idle", "error", `hook failed: "secrets-storage-relation-changed"`))
		s.cursorIsOn("vault/0")
		s.keys("3")
		s.shows("likely caused by vault/0")
		s.keys("2")
		s.at(unitKey("ceph-osd/0"))
		s.keys("u")
		s.cursorIsOn("vault/0")
	})
}

func TestAnExceptionThatComesLaterIsShownWithNoKey(t *testing.T) {
	const line = "install failed: No space left on device: '/srv' (charm.py:88)"
	for _, keys := range []string{"", "2 j", "3", "enter"} {
		inBubble(t, keys, func(t *testing.T) {
			s := show(t, oneFailedHook(), Options{})
			s.resize(100, 40)
			s.keys(keys)
			s.lacks("charm.py")
			withFullDisk(s.fake.Builder)
			s.publish()
			if keys == "enter" {
				s.shows("Traceback (most recent call last):", "archive.extractall(SITE)")
				return
			}
			s.shows("Seen " + line)
			s.keys("/ e r r n o")
			s.shows(line)
		})
	}
}

func TestACharmsFactsThatComeLaterReachTheAdvice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		blog := application("blog", "blocked")
		blog.CharmURL = "ch:blog-1"
		s := show(t, liveModel(blog, unit("blog/0", "0", "idle", "blocked", "Invalid config: site-name")), Options{})
		s.resize(120, 40)
		s.keys("3")
		s.lacks("front page")
		s.fake.SetCharmFacts(blog.Key, &model.CharmFacts{URL: blog.CharmURL, Options: []model.CharmOption{
			{Name: "site-name", Type: "string", Description: "The title of the front page.", Source: "user"},
		}})
		s.publish()
		s.shows("front page")
	})
}

func TestARowThatKeepsFailingSaysSoWhileItIsWell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, healthyModel(), Options{})
		s.at(unitKey("mysql/0"))
		for range 3 {
			s.put(failedUnit("mysql/0", "0"))
			s.wait(time.Second)
			s.put(readyUnit("mysql/0", "0"))
		}
		s.shows("● mysql/0 active failed and recovered", "failed and recovered 3 times in")
	})
}

func TestAHookLoopReadsAsOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		impatient := diagnose.Options{Thresholds: diagnose.UniformThresholds(8 * time.Second)}
		s := show(t, healthyModel(), Options{Diagnose: impatient})
		s.resize(120, 30)
		running := model.Status{Value: "executing", Message: "running db-relation-changed hook"}
		for range 12 {
			for _, agent := range []model.Status{running, {Value: "idle"}} {
				u := readyUnit("mysql/0", "0")
				u.Agent, u.Agent.Since = agent, now()
				s.put(u)
				s.wait(time.Second / 2)
			}
		}
		s.cursorIsOn("mysql/0")
		s.shows("▲ mysql/0 looping", "reruns with no rest", "db-relation-changed")
	})
}
