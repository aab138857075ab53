package ui

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"
)

func TestYConfirmsOnlyWhatIsShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(unitKey("nova-compute/0"))
		sizes := [][2]int{{80, 24}, {45, 12}, {30, 8}, {20, 9}, {250, 3}}
		mustWork := len(sizes)
		for width := 4; width < 80; width += 9 {
			for height := 1; height < 14; height++ {
				sizes = append(sizes, [2]int{width, height})
			}
		}
		for i, size := range sizes {
			s.fake.done = nil
			s.resize(size[0], size[1])
			s.keys("R")
			ink, frame := strings.ReplaceAll(s.prose(), " ", ""), s.text()
			whole := strings.Contains(ink, "Skipthefailedinstallhookofnova-compute/0") && strings.Contains(ink, "[y/N]") &&
				strings.Contains(ink, "jujuresolved-mprod:admin/openstack--no-retrynova-compute/0")
			s.keys("y")
			sent := len(s.fake.done) == 1
			if whole != sent || (i < mustWork && !whole) {
				t.Errorf("at %v, y sent %q from:\n%s", size, s.fake.done, frame)
			}
			s.keys("esc")
		}
		s.fake.done = nil
		s.resize(20, 5)
		s.keys("R y")
		s.shows("Too small", "press esc")
		s.resize(80, 24)
		s.keys("y")
		s.did("skip nova-compute/0")
	})
}

func TestPromptsNameWhatTheyDo(t *testing.T) {
	for keys, want := range map[string]string{
		"3 j r":                     "Rerun the failed hooks of 2 units",
		"3 j R":                     "Skip the failed hooks of 2 units",
		"3 j space j space r":       "Retry 1 machine and rerun 2 failed hooks",
		"/ l o s t enter A":         "Restart every agent on machine 4",
		"/ s e a l e d enter G A":   "The agent of vault/0 is not lost.",
		"/ s e a l e d enter G k r": "Machine 0 is started",
		"2 G k k r":                 "vault is neither",
	} {
		inBubble(t, keys, func(t *testing.T) {
			s := show(t, troubledModel(), Options{})
			s.keys(keys)
			s.shows(want)
		})
	}
}

func TestAKeyAfterARefusal(t *testing.T) {
	refused := func(t *testing.T, o Options) *screen {
		s := show(t, troubledModel(), o)
		s.keys("r")
		s.shows("Nothing was sent")
		return s
	}
	inBubble(t, "closes it and does its usual work", func(t *testing.T) {
		s := refused(t, Options{})
		s.keys("Y")
		if !strings.Contains(s.clipboard(), "lxd-image-type-mismatch") {
			t.Errorf("copied %q", s.clipboard())
		}
		s.keys("r j")
		s.lacks("Nothing was sent")
		s.cursorIsOn("keystone/0")
		s.keys("r")
		s.send(tea.MouseClickMsg{X: 30, Y: 5, Button: tea.MouseLeft})
		s.lacks("Nothing was sent")
		s.keys("r q")
		if s.quits > 0 {
			t.Error("q did more than close it")
		}
	})
	inBubble(t, "scrolls it if it is long", func(t *testing.T) {
		s := refused(t, Options{})
		s.resize(50, 8)
		s.keys("j")
		s.shows("Nothing was sent (2-")
	})
	inBubble(t, "starts nothing that has no prompt", func(t *testing.T) {
		s := show(t, troubledModel(), Options{Yes: true})
		s.at(unitKey("nova-compute/0"))
		s.keys("A r A s")
		s.did()
		s.keys("A R")
		s.shows("Go ahead?")
	})
	inBubble(t, "does not answer a prompt that it covered", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(unitKey("nova-compute/0"))
		s.fake.holdActs, s.fake.noJuju = make(chan struct{}), errors.New("there is no juju command")
		s.keys("s R")
		close(s.fake.holdActs)
		s.settle()
		s.shows("There is no juju command")
		s.keys("y")
		s.did()
		s.shows("Go ahead?")
	})
}

func TestHelpBeginsWithTheMostUsedKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.keys("?")
		s.shows("r retry", "R skip", "A restart", "l read the log", "Y copy", "s open a shell", "space mark", "/ filter",
			"q quit", "✗ failed")
		s.keys("G")
		s.shows("Suspend to the shell")
	})
}
