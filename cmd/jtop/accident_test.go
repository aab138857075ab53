//go:build linux

package main

import (
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
)

// pause is the time that a person takes between two keys that they mean.
func pause() { time.Sleep(700 * time.Millisecond) }

func TestOnlyAPressThatIsMeantSendsARequest(t *testing.T) {
	for name, accident := range map[string][]string{
		"pasted text":   {"retry", "sorry", "try"},
		"a split reply": {"\x1b]11;", "r", "gb:1e1e/1e1e/1e1e\a"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, u := failedMachine(t, sim.Options{})
			s := u.startUnanswered("--yes")
			s.see("● live", "provisioning error")
			for _, input := range accident {
				s.press(input)
				pause()
			}
			s.press("b") // which cancels a prompt
			s.press("/quota\r")
			s.see("/quota · ")
			if sent := c.Count("RetryProvisioning"); sent != 0 {
				t.Fatalf("the accident sent %d requests", sent)
			}

			pause()
			s.press(strings.Repeat("r", 30))
			s.see("requested")
			s.press("q")
			s.expectExit(exitOK)
			if sent := c.Count("RetryProvisioning"); sent != 1 {
				t.Errorf("a held key sent %d requests", sent)
			}
		})
	}
}
