//go:build linux

package main

import (
	"regexp"
	"testing"
)

// step is keys, and what is on screen once they have been taken.
type step struct{ keys, shows string }

func TestTheDemosAreMendedByKeys(t *testing.T) {
	const esc, prompt = "\x1b", "Go ahead?"
	offersFix := regexp.MustCompile(`Keys +[xrA] `)
	// Each fix is of the problem that a word finds.
	type mend struct {
		word  string
		steps []step
	}
	for scenario, mends := range map[string][]mend{
		"openstack": {
			{"image", []step{{"x", "33 commands"}, {"y", "results"}, {"", "containers 16/16"}, {esc, "11 targets"}}},
			{"lost", []step{{"x", prompt}, {"y", "restart requested"}}},
			{"quota", []step{{"x", "Which fix?"}, {"\r", prompt}, {"y", "retry requested"}}},
			{"snap", []step{{"x", prompt}, {"y", "rerun requested"}}},
		},
		"cascade": {
			{"disk", []step{{"x", prompt}, {"y", "rerun requested"}}},
			{"missing-relation", []step{{"x", prompt}, {"y", "relation requested"}}},
			{"blocked-config", []step{
				{"x", "enter set"}, {"\rabc\r", prompt}, {"y", "change requested"}, {esc, "3 Problems"},
			}},
			{"sealed", []step{
				{"x", "enter fill in"}, {"\rabc\r", prompt}, {"y", "✓ completed"}, {esc, "3 Problems"},
			}},
		},
	} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			s := newUser(t, "").start("demo", scenario, "--speed", "8")
			s.see("● live")
			s.press("3")
			for _, m := range mends {
				s.press("/\x15" + m.word + "\rg") // ctrl+u drops the last word
				s.see("/" + m.word + " · ")
				s.await("hint", func() bool { return offersFix.MatchString(s.text()) })
				for _, step := range m.steps {
					if step.keys == "y" {
						pause()
					}
					s.press(step.keys)
					s.see(step.shows)
				}
			}
			s.see("✓ settled")
			s.press("q")
			s.expectExit(exitOK)
		})
	}
}
