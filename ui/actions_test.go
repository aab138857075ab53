package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/model"
)

func (s *screen) clipboard() string {
	s.t.Helper()
	if len(s.copied) == 0 {
		s.t.Fatal("nothing was copied")
	}
	return s.copied[len(s.copied)-1]
}

// closeDialogs presses esc for as long as a box is open.
func (s *screen) closeDialogs() {
	for strings.Contains(s.text(), "╰") {
		s.keys("esc")
	}
}

func TestPrompt(t *testing.T) {
	three := model.MachineKey("3")
	inBubble(t, "defaults to no", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(three)
		s.keys("r enter r n r esc r r R space Y q r c")
		s.did()
		if s.clipboard() != "juju retry-provisioning -m prod:admin/openstack 3" {
			t.Errorf("copied %q", s.clipboard())
		}
	})
	inBubble(t, "reports requested, then what the model did", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(three)
		s.keys("r y")
		s.did("retry 3")
		s.shows("machine 3: retry requested; no change seen yet")
		s.put(model.Entity{Key: three, Agent: status("pending", "", 0), Instance: status("allocating", "starting", 0)})
		s.shows("retry requested; it is now pending: starting")
		s.put(startedMachine("3"))
		s.shows("✓ machine 3: retry requested; it is now started")
		want := []string{"3: after the retry, it is now pending: starting", "3: after the retry, it is now started"}
		if !slices.Equal(s.fake.notes, want) {
			t.Errorf("noted %q", s.fake.notes)
		}
	})
	inBubble(t, "pins its target", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(unitKey("nova-compute/1"))
		s.keys("R")
		s.shows("juju resolved -m prod:admin/openstack --no-retry nova-compute/1")
		s.fake.Remove(unitKey("nova-compute/1"), now())
		s.put(failedUnit("nova-compute/2", "1"))
		s.keys("y")
		s.did("skip nova-compute/1")
	})
	inBubble(t, "sends nothing if the link has gone meanwhile", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(three)
		s.keys("r")
		s.fake.Meta.Link.State = model.Stale
		s.publish()
		s.keys("y")
		s.did()
		s.shows("Nothing was sent")
	})
	inBubble(t, "is skipped by Yes only for one retry or rerun", func(t *testing.T) {
		s := show(t, troubledModel(), Options{Yes: true})
		s.keys("r")
		_, refusal := action.New(s.fake.Snapshot(), model.Retry, model.MachineKey("1/lxd/0"), nil)
		s.shows(refusal.Error())
		s.keys("esc n R n 3 r n 1")
		s.at(model.MachineKey("4"))
		s.keys("A")
		s.shows("restarts every unit agent on machine 4")
		s.keys("n")
		s.did()
		s.at(three)
		s.keys("r")
		s.at(unitKey("nova-compute/0"))
		s.keys("r")
		s.did("retry 3", "resolve nova-compute/0")
	})
}

func TestBulkActions(t *testing.T) {
	inBubble(t, "report per target", func(t *testing.T) {
		s := show(t, troubledModel(), Options{Yes: true})
		s.fake.actErrs = map[string]error{
			"3": &action.Unanswered{Why: "no reply came"}, "nova-compute/0": errors.New("permission denied"),
		}
		s.keys("3 space space j space r")
		s.shows("Left out: 1/lxd/0 is a container", "Likewise 1/lxd/1, 2/lxd/0.")
		s.did()
		s.keys("y")
		s.put(readyUnit("nova-compute/1", "1"))
		s.did("retry 3", "resolve nova-compute/0", "resolve nova-compute/1")
		s.shows("machine 3: retry sent once, outcome unknown: no reply came",
			"nova-compute/0: rerun failed: permission denied", "nova-compute/1: rerun requested; it is now active")
		s.keys("esc")
		s.shows("3 targets: 1 recovered · 1 unknown · 1 failed")
		s.lacks("marked")
	})
	inBubble(t, "stop when the link goes", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.fake.holdActs = make(chan struct{})
		s.at(model.Key{Kind: model.Application, ID: "nova-compute"})
		s.keys("r y")
		s.fake.Meta.Link.State = model.Stale
		s.publish()
		close(s.fake.holdActs)
		s.wait(changePace)
		s.did("resolve nova-compute/0")
		s.shows("nova-compute/1: rerun not sent")
	})
}

func (s *screen) tryEveryActionEverywhere() {
	s.fake.log = tracebackLog()
	for _, view := range []string{"1", "2", "3 z", "4"} {
		s.keys(view + " g")
		for range 20 {
			for _, within := range []string{"", "space k", "l", "enter"} {
				s.keys(within)
				for _, key := range action.Keys() {
					s.keys(key.Name + " y")
					s.closeDialogs()
				}
				s.keys("esc " + view[:1])
			}
			s.keys("j")
		}
	}
}

func TestReadOnlySendsAndRunsNothing(t *testing.T) {
	for _, yes := range []bool{false, true} {
		inBubble(t, fmt.Sprint("yes=", yes), func(t *testing.T) {
			b := troubledModel()
			b.Meta.ActionsOff = "--read-only is set"
			s := show(t, b, Options{Yes: yes})
			s.shows("read-only", "Actions are off: --read-only is set")
			s.resize(40, 8) // for speed
			s.tryEveryActionEverywhere()
			if len(s.handOvers) > 0 {
				t.Error("a command was run")
			}
			s.did()
		})
	}
	inBubble(t, "the same keys do act otherwise", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.resize(40, 8)
		s.tryEveryActionEverywhere()
		for _, want := range []string{"retry 3", "resolve nova-compute/1", "skip nova-compute/1", "restart 4", "shell 0"} {
			if !slices.Contains(s.fake.done, want) {
				t.Errorf("%q is not among %q", want, s.fake.done)
			}
		}
	})
}

func TestTypedAndPastedTextIsNeverAKey(t *testing.T) {
	for _, opening := range []string{"", "/", "l /", ":", "R"} {
		inBubble(t, opening, func(t *testing.T) {
			s := show(t, troubledModel(), Options{Yes: true, Models: newFakeModels()})
			s.at(unitKey("nova-compute/0"))
			s.keys(opening)
			s.send(tea.PasteMsg{Content: "y"})
			s.send(tea.PasteMsg{Content: "\r\nry\x1b"})
			if strings.ContainsAny(opening, "/:") {
				s.keys("r y s q")
				s.shows(labelOf(opening) + "y ryrysq█")
			}
			s.wait(time.Second)
			s.did()
			if s.quits > 0 {
				t.Error("it quit")
			}
		})
	}
}

func TestCommandsInTheTerminal(t *testing.T) {
	inBubble(t, "without juju the text is offered", func(t *testing.T) {
		s := show(t, healthyModel(), Options{})
		s.fake.noJuju = errors.New("there is no juju command on PATH")
		s.keys("s")
		s.shows("There is no juju command on PATH.", "c copy command")
		s.keys("c")
		if s.clipboard() != "juju ssh -m prod:admin/openstack 0" {
			t.Errorf("copied %q", s.clipboard())
		}
	})
	inBubble(t, "a restart is followed up, and a failure is shown", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(unitKey("ceph-osd/1"))
		s.keys("A y")
		s.did("restart 4")
		s.send(s.handOvers[0].Done(errors.New("exit status 255"), ""))
		s.shows("juju ended with exit status 255")
		s.keys("esc A y")
		s.send(s.handOvers[1].Done(nil, ""))
		s.put(readyUnit("ceph-osd/1", "4"))
		s.shows("ceph-osd/1: restart requested; it is now active")
	})
	for _, keys := range []string{"s", "A y"} {
		inBubble(t, "a refused SSH key on Juju 4.0 names the cure: "+keys, func(t *testing.T) {
			b := oneLostAgent()
			b.Meta.Version = "4.0.1"
			s := show(t, b, Options{})
			s.keys(keys)
			s.send(s.handOvers[0].Done(errors.New("exit status 255"), "ubuntu@10.0.0.10: Permission denied (publickey).\n"))
			s.shows("Permission denied (publickey).", "juju add-ssh-key -m prod:admin/openstack")
			s.keys("c")
			if !strings.HasPrefix(s.clipboard(), "juju add-ssh-key") {
				t.Errorf("copied %q", s.clipboard())
			}
		})
	}
	inBubble(t, "an agent that came back behind the prompt is left alone", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.at(model.MachineKey("4"))
		s.keys("A")
		s.put(startedMachine("4"))
		s.keys("y")
		s.did()
		s.shows("is not lost")
	})
}

func TestCopying(t *testing.T) {
	inBubble(t, "the command and the summary", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.keys("y")
		if s.clipboard() != "juju ssh -m prod:admin/openstack 1 sudo lxc image list" {
			t.Errorf("y copied %q", s.clipboard())
		}
		s.resize(160, 50)
		s.keys("enter 2")
		s.shows("Run 2 " + s.clipboard() + " ")
		s.keys("Y")
		if !strings.Contains(s.clipboard(), "lxd-image-type-mismatch") {
			t.Errorf("Y copied %q", s.clipboard())
		}
	})
}
