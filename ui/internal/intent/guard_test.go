package intent

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"pgregory.net/rapid"

	"jtop/internal/fixture"
)

// keyboard gives every letter the chance to act, which is more than any screen does.
type keyboard struct {
	guard Guard[rune]
	now   time.Time
	acted []rune
}

func (k *keyboard) wait(d time.Duration) {
	k.now = k.now.Add(d)
	if letter, due := k.guard.Release(k.now); due {
		k.acted = append(k.acted, letter)
	}
}

func (k *keyboard) press(letter rune) {
	key := tea.KeyPressMsg{Code: letter, Text: string(letter)}
	if letter == '\n' {
		key = tea.KeyPressMsg{Code: tea.KeyEnter}
	}
	if k.guard.Press(key, k.now) != Repeat && k.guard.Alone() && letter != '\n' {
		k.guard.Hold(letter, AfterAnswer)
	}
}

func newKeyboard() *keyboard { return &keyboard{now: time.Unix(1e9, 0)} }

func TestNoLetterOfOrdinaryTextActs(t *testing.T) {
	common := strings.Fields("Ready retry sorry Really Already Any ry yes ssh you are sure? Ryan's try, sudo")
	word := rapid.OneOf(rapid.SampledFrom(common), rapid.StringMatching(`[A-Za-df-z][e][a-z]{0,8}`))
	gap := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 249))
	fixture.Property(t, func(t *rapid.T) {
		k := newKeyboard()
		for _, w := range rapid.SliceOfN(word, 1, 12).Draw(t, "words") {
			for _, letter := range w {
				k.wait(time.Duration(gap.Draw(t, "gap")) * time.Millisecond)
				k.press(letter)
			}
			if end := rapid.SampledFrom([]rune{0, ' ', '\n'}).Draw(t, "end"); end != 0 {
				k.press(end)
			}
			k.wait(time.Duration(rapid.IntRange(0, 3000).Draw(t, "thought")) * time.Millisecond)
		}
		k.wait(time.Minute)
		if len(k.acted) > 0 {
			t.Fatalf("%q acted", string(k.acted))
		}
	})
}

func TestEveryKeyBetweenPausesActsOnce(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		k := newKeyboard()
		letters := rapid.StringMatching(`(ry|Ry|js){1,8}`).Draw(t, "keys")
		for _, letter := range letters {
			k.press(letter)
			for range rapid.IntRange(0, 40).Draw(t, "repeats") {
				k.wait(33 * time.Millisecond)
				k.press(letter)
			}
			k.wait(time.Duration(rapid.IntRange(250, 2000).Draw(t, "pause")) * time.Millisecond)
		}
		if string(k.acted) != letters {
			t.Fatalf("%q acted", string(k.acted))
		}
	})
}

func TestASlowTypistIsKnownByAStrayLetter(t *testing.T) {
	k := newKeyboard()
	k.guard.Press(tea.KeyPressMsg{Code: 'e', Text: "e"}, k.now)
	k.guard.Stray()
	for _, letter := range "ry" {
		k.wait(500 * time.Millisecond)
		k.press(letter)
	}
	k.wait(time.Minute)
	if len(k.acted) > 0 {
		t.Errorf("%q acted", string(k.acted))
	}
}
