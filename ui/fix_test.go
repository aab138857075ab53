package ui

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/inspect"
	"jtop/model"
)

func TestOneFixGoesStraightToItsPrompt(t *testing.T) {
	for name, keys := range map[string]string{"machines": "1", "problems": "3", "details": "enter", "log": "l"} {
		inBubble(t, name, func(t *testing.T) {
			s := show(t, charmModel(needsRelation), Options{Yes: true})
			s.keys(keys)
			s.shows("x relate")
			s.keys("x")
			s.wait(time.Second)
			s.shows("web:cache memcached:cache", "Go ahead?")
			s.did()
			s.keys("y")
			s.sent("remote", "memcached:cache")
			s.shows("requested")
		})
	}
}

func TestSeveralFixesComeAsAList(t *testing.T) {
	for keys, want := range map[string]string{"enter": "Go ahead?", "j enter": "Options of web", "2": "Options of web"} {
		inBubble(t, keys, func(t *testing.T) {
			s := show(t, charmModel(needsEither), Options{})
			s.shows("Keys x fixes")
			s.keys("x 9 " + keys)
			s.shows(want)
			s.keys("esc")
			s.lacks("Which fix?", want)
		})
	}
}

func TestWithNoFixTheFooterNamesTheOtherKeys(t *testing.T) {
	inBubble(t, "a unit", func(t *testing.T) {
		s := show(t, charmModel("the moon is in the wrong phase"), Options{})
		s.lacks("Keys x")
		s.keys("x")
		s.shows("no fix for this row. c shows its options, and a its actions.")
		s.keys("1 g c")
		s.shows("Select an application")
	})
}

func TestAFixThatNoLongerAppliesIsNotSent(t *testing.T) {
	for message, keys := range map[string]string{needsRelation: "x", needsOption: "x enter a enter"} {
		inBubble(t, message, func(t *testing.T) {
			s := show(t, charmModel(message), Options{})
			s.keys(keys)
			s.put(readyUnit("web/0", "0"))
			s.keys("y")
			s.did()
			s.shows("Nothing was sent", "no longer calls for it")
		})
	}
	inBubble(t, "but what was typed can then be sent on purpose", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		s.keys("x enter a enter")
		s.put(readyUnit("web/0", "0"))
		s.keys("y space")
		s.wait(time.Second)
		s.keys("enter y")
		s.sent("value", "a")
	})
}

func TestWithActionsOffAFixOffersItsCommand(t *testing.T) {
	readOnly := func(b *model.Builder) { b.Meta.ActionsOff = "--read-only" }
	inBubble(t, "a prompt", func(t *testing.T) {
		s := show(t, changed(blockedOn(needsRelation), readOnly)(), Options{})
		s.lacks("x relate")
		s.keys("x")
		s.shows("Actions are off: --read-only", "To do it yourself", "web:cache memcached:cache")
	})
	inBubble(t, "with the warning that its prompt has", func(t *testing.T) {
		s := show(t, changed(blockedOn(needsOption), readOnly)(), Options{})
		s.keys("c g enter a enter")
		s.shows("Nothing was sent", "put the value there", "'admin-password=<hidden>'")
	})
	inBubble(t, "a replacement through the juju command", func(t *testing.T) {
		b := elevenContainers()
		b.Meta.Origin = model.FromCLI
		s := show(t, b, Options{})
		s.keys("3 x")
		s.shows("Nothing was sent", "Mend the cause first", "destroys by force")
	})
	inBubble(t, "options are still read", func(t *testing.T) {
		s := show(t, changed(blockedOn(needsOption), readOnly)(), Options{})
		s.keys("x")
		s.shows("port int user 8080")
		s.keys("enter a enter")
		s.shows("Nothing was sent", "web site-name=a")
		s.did()
	})
	inBubble(t, "saved data", func(t *testing.T) {
		b := charmModel(needsOption)
		b.Meta.Origin = model.FromFile
		s := show(t, b, Options{})
		s.keys("x")
		s.shows("this is saved data", "juju config")
	})
	inBubble(t, "the link goes under the prompt", func(t *testing.T) {
		s := show(t, charmModel(needsRelation), Options{})
		s.keys("x")
		s.setLink(model.Stale)
		s.keys("y")
		s.shows("the link is stale", "may exchange credentials")
		s.did()
	})
}

func TestAReplacementOfElevenContainers(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {80, 20}, {60, 24}} {
		inBubble(t, fmt.Sprint("is warned of at ", size), func(t *testing.T) {
			s := show(t, elevenContainers(), Options{Yes: true})
			s.resize(size[0], size[1])
			s.keys("3")
			s.shows("x replace all 11")
			s.keys("x")
			s.shows("Mend the cause first", "1/lxd/10 (openstack-service-k/0)", "prod:admin/openstack", "Go ahead?")
			s.keys("pgdown pgdown pgdown pgdown pgdown pgdown")
			s.shows("1/lxd/10 --force", "Go ahead?")
			s.did()
		})
	}
	inBubble(t, "is called off if one starts", func(t *testing.T) {
		s := show(t, elevenContainers(), Options{})
		s.keys("3 x")
		s.put(startedMachine("1/lxd/7"))
		s.keys("y")
		s.shows("no longer calls for it")
		s.did()
	})
	inBubble(t, "shows the step that failed, also once its notice is closed", func(t *testing.T) {
		s := show(t, elevenContainers(), Options{})
		s.fake.actErrs = map[string]error{"1/lxd/9": errors.New("the host is full")}
		s.keys("3 x y")
		s.shows("Replace 11 containers: results", "the host is full")
		s.keys("esc")
		s.shows("11 targets", "the host is full")
	})
}

func TestAReplacementIsNotCutShortByLeaving(t *testing.T) {
	inBubble(t, "also once its outcome has been cleared", func(t *testing.T) {
		s := show(t, elevenContainers(), Options{})
		s.fake.holdActs = make(chan struct{})
		s.keys("3 x y esc esc q")
		s.shows("a replacement is under way")
		if s.quits > 0 {
			t.Error("it quit midway")
		}
		close(s.fake.holdActs)
		s.wait(time.Second)
		s.keys("q")
		if s.quits != 1 {
			t.Error("it did not quit afterwards")
		}
	})
}

func TestAReplacementIsNotCutShortByASwitch(t *testing.T) {
	inBubble(t, "to another model", func(t *testing.T) {
		s := show(t, elevenContainers(), Options{Models: newFakeModels()})
		s.fake.holdActs = make(chan struct{})
		defer close(s.fake.holdActs)
		s.keys("3 x y esc : c o s enter")
		s.shows("a replacement is under way")
		if s.fake.closes > 0 {
			t.Error("the source was closed midway")
		}
	})
}

func TestAValueOnOneLongLineIsViewedInFull(t *testing.T) {
	inBubble(t, "an option", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		long := strings.Repeat("QUJD", 8<<10) + " the-end"
		s.changeCharm(func(c *fakeCharm) { c.options[2].Value = inspect.NewValue(long) })
		s.keys("c k k v G")
		s.shows("the-end")
	})
}

func TestHelpBeginsWithThePagesOwnKeys(t *testing.T) {
	inBubble(t, "options", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		s.resize(80, 24)
		s.keys("c ?")
		s.shows("Reset it to its default")
		s.lacks("carry out the fix")
	})
}

func TestOptionsHideSecretsUntilAsked(t *testing.T) {
	inBubble(t, "one at a time", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		s.keys("c")
		s.shows("The name that visitors see.")
		s.keys("g y Y")
		s.shows("admin-password string user <hidden>", "default <hidden>", "copies no value")
		s.lacks("hunter2")
		s.keys("v")
		s.shows(secretValue, secretDefault)
		s.keys("j k enter")
		s.lacks("hunter2")
		s.keys("enter")
		s.shows("type the new value")
		s.types("swordfish", 0)
		s.lacks("swordfish")
		s.keys("enter")
		s.lacks("swordfish")
		s.keys("c")
		if len(s.copied) != 1 || s.copied[0] != "juju config -m prod:admin/openstack web 'admin-password=<hidden>'" {
			t.Errorf("copied %q", s.copied)
		}
	})
	inBubble(t, "a search does not look in values", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		s.keys("c / h u n t e r")
		s.shows("Nothing matches")
		s.keys("esc / l i s t e n enter")
		s.shows("8080")
		s.lacks("debug")
	})
}

func TestOptionsNeverPassForCurrent(t *testing.T) {
	inBubble(t, "over a lost link", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		s.keys("c")
		s.shows("read 00:00:00")
		s.setLink(model.Stale)
		s.shows("last known, from 00:00:00", "may have changed since: the link is stale")
		s.wait(5 * time.Second)
		s.changeCharm(func(c *fakeCharm) { c.err = errors.New("upgrade in progress") })
		s.setLink(model.Live)
		s.shows("last known, from 00:00:00", "upgrade in progress")
		s.changeCharm(func(c *fakeCharm) { c.err = nil })
		s.keys("r")
		s.shows("read 00:00:05")
		s.lacks("may have changed")
	})
	inBubble(t, "after a change", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		s.keys("c d")
		s.shows("site-name is not set, so there is nothing to reset")
		s.keys("g j d")
		s.shows("debug is at its default already")
		s.keys("j j d")
		s.changeCharm(func(c *fakeCharm) { c.options[3].Source, c.options[3].Value = "default", c.options[3].Default })
		s.keys("y")
		s.sent("option", "port")
		s.shows("port int default 80")
	})
}
