package ui

import (
	"errors"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/internal/inspect"
	"jtop/model"
)

func TestAFormKeepsWhatWasTyped(t *testing.T) {
	typed := func(t *testing.T) *screen {
		s := show(t, charmModel(needsOption), Options{})
		s.keys("c k enter 1")
		return s
	}
	inBubble(t, "after a wrong value", func(t *testing.T) {
		s := typed(t)
		s.keys("x enter")
		s.shows("> 80801x", "give a whole number")
		s.keys("backspace enter y")
		s.sent("value", "80801")
		s.shows("Options of web", "requested")
	})
	inBubble(t, "after a no", func(t *testing.T) {
		s := typed(t)
		s.keys("enter n")
		s.shows("> 80801")
		s.did()
	})
	for want, err := range map[string]error{
		"failed: the operation has been blocked": errors.New("the operation has been blocked"),
		"outcome unknown: no reply came":         &action.Unanswered{Why: "no reply came"},
	} {
		inBubble(t, want, func(t *testing.T) {
			s := typed(t)
			s.fake.actErrs = map[string]error{"web": err}
			s.keys("enter y")
			s.wait(time.Minute)
			s.shows("> 80801", want)
			s.sent("value", "80801")
		})
	}
}

func TestAFormHintsOnlyAtKeysThatHelp(t *testing.T) {
	inBubble(t, "a number has one line, and an optional choice can be taken back", func(t *testing.T) {
		s := show(t, charmModel(needsAction), Options{})
		s.keys("x enter a")
		s.shows("ctrl+j new line")
		s.keys("tab 3")
		s.lacks("new line")
		s.keys("tab right")
		s.shows("ctrl+x clear")
		s.keys("tab")
		s.lacks("ctrl+x clear")
	})
	inBubble(t, "a narrow window keeps the way on", func(t *testing.T) {
		s := show(t, charmModel(needsAction), Options{})
		s.resize(40, 10)
		s.keys("x enter a")
		s.shows("enter review", "esc back")
	})
}

func TestALongValueArrivesWhole(t *testing.T) {
	for name, line := range map[string]string{"shown": "a\tline of text", "masked": strings.Repeat("MIIB", 16)} {
		inBubble(t, name, func(t *testing.T) {
			s := show(t, charmModel(needsOption), Options{})
			s.keys("x enter")
			s.send(tea.PasteMsg{Content: strings.Repeat(line+"\r\n", 200)})
			s.shows("200 lines", "ends with a line break")
			s.send(tea.PasteMsg{Content: strings.Repeat("x", 64<<10)})
			s.shows("Nothing was put in: a value can have at most 64 KiB")
			s.keys("enter")
			s.checkFits()
			s.shows("Go ahead?")
			s.keys("y")
			s.sent("value", strings.Repeat(line+"\n", 200))
		})
	}
}

func TestAnActionIsRunFromItsForm(t *testing.T) {
	inBubble(t, "on the leader", func(t *testing.T) {
		s := show(t, charmModel(needsAction), Options{})
		s.keys("x enter enter")
		s.shows("it is required")
		s.types("swordfish", 0)
		s.keys("tab 3 tab left")
		s.lacks("swordfish")
		s.keys("enter")
		s.shows("web/leader init")
		s.lacks("swordfish")
		s.changeCharm(func(c *fakeCharm) { c.task.Message = inspect.NewValue("used swordfish") })
		s.keys("y")
		s.sent("parameters", `{"copies":3,"mode":"full","token":"swordfish"}`)
		s.shows("init on web/0", "completed: used [redacted]")
	})
	inBubble(t, "on another unit", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		s.keys("a enter")
		s.types("memcached/0\n", 0)
		s.shows("web has no such unit")
		s.keys("left enter y")
		s.did(string(action.RunAction) + " web/1")
	})
}

func TestATaskIsFollowedToItsEnd(t *testing.T) {
	running := func(t *testing.T) *screen {
		s := show(t, charmModel(needsOption), Options{})
		s.changeCharm(func(c *fakeCharm) { c.task = inspect.Task{Unit: "web/0", Status: "running"} })
		s.keys("a enter enter y")
		s.shows("backup on web/0 · operation 7", "○ running")
		return s
	}
	inBubble(t, "and can be gone back to", func(t *testing.T) {
		s := running(t)
		s.keys("esc")
		s.shows("NAME STATE", "T last task")
		s.changeCharm(func(c *fakeCharm) { c.task = newFakeCharm().task })
		s.wait(time.Second)
		s.keys("T y Y")
		s.shows("✓ completed", "pages 12", "root-password <hidden>", "password=[redacted]")
		s.lacks("hunter2")
		s.keys("v enter")
		s.shows(secretResult)
		s.keys("esc esc")
		s.fake.actErrs = map[string]error{"web": errors.New("no")}
		s.keys("a enter enter y esc esc T")
		s.shows("pages 12")
		s.lacks("hunter2")
		if notes := strings.Join(s.fake.notes, "\n"); len(s.copied) > 0 || strings.Contains(notes, "hunter2") {
			t.Errorf("copied %q, and noted %q", s.copied, notes)
		}
	})
	for reason, fail := range map[string]func(*screen){
		"connection reset": func(s *screen) {
			s.changeCharm(func(c *fakeCharm) { c.err = errors.New("connection reset") })
		},
		"no newer answer":   func(s *screen) { s.changeCharm(func(c *fakeCharm) { c.hold = make(chan struct{}) }) },
		"the link is stale": func(s *screen) { s.setLink(model.Stale) },
	} {
		inBubble(t, reason, func(t *testing.T) {
			s := running(t)
			fail(s)
			s.wait(7 * time.Second)
			s.shows("Its state is not known: "+reason, "it was running")
			s.lacks("○ running")
			s.changeCharm(func(c *fakeCharm) {
				*c = fakeCharm{task: inspect.Task{Status: "failed", Message: inspect.NewValue("disk full")}}
			})
			s.setLink(model.Live)
			s.wait(time.Minute)
			s.shows("✗ failed: disk full")
		})
	}
}
