// Package intent tells a key that was meant from an accident.
//
// The accidents are text typed into the wrong window, a key that is held down, a cursor that moved just before,
// and a terminal's reply that came in pieces.
package intent

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

const (
	// Keys that are closer than burstGap are one burst. Nobody reads a prompt in less.
	burstGap = 250 * time.Millisecond
	// typingGap takes its place once a letter that is no command has shown that this is text, for slow typists.
	typingGap = 600 * time.Millisecond
	// repeatDelay is the longest that a keyboard waits before it repeats a held key.
	repeatDelay = time.Second

	// AfterAnswer is how long the y of a prompt is held, to see whether it begins a word.
	AfterAnswer = burstGap
	// AfterCommand is the same for a key that acts with no prompt. It is longer, as it is the only check.
	AfterCommand = 400 * time.Millisecond
)

// Effect is what a key does to the work that a Guard holds.
type Effect int

const (
	// None leaves the key to its usual job.
	None Effect = iota
	// Repeat is the key that asked for the work, held down. It must be ignored.
	Repeat
	// Dropped says that the work will not be done, because its key began a word.
	Dropped
)

// Guard lets a key act only if there is a pause on both sides of it. In "retry" the y has none before it,
// and in "yes" it has none after it. T is the work that the key asks for.
type Guard[T any] struct {
	key     string
	pressed time.Time
	// alone says that a pause came before the last key, and typing that the burst it is in has shown itself as text.
	alone, typing bool
	// acted says that the last key asked for work.
	acted bool

	work    T
	holding bool
	hold    time.Duration
	due     time.Time
}

// Press takes every key, before anything else does.
func (g *Guard[T]) Press(key tea.KeyPressMsg, now time.Time) Effect {
	gap := now.Sub(g.pressed)
	g.pressed = now
	if g.acted && key.String() == g.key && gap < repeatDelay {
		g.due = now.Add(g.hold)
		return Repeat
	}
	g.key, g.acted = key.String(), false
	g.typing = g.typing && gap < typingGap
	g.alone = gap >= burstGap && !g.typing
	if g.holding && takesBack(key) {
		g.Cancel()
		g.typing = true
		return Dropped
	}
	return None
}

// takesBack is false of enter, since people answer a prompt with y and enter.
func takesBack(key tea.KeyPressMsg) bool {
	return key.Text != "" || key.Code == tea.KeyBackspace || key.Code == tea.KeyEscape
}

// Stray notes that the last key was a letter that is no command.
func (g *Guard[T]) Stray() { g.typing = true }

// Alone reports whether a pause came before the last key. Only then may it ask for work.
func (g *Guard[T]) Alone() bool { return g.alone }

// Hold keeps the work of the last key until no other has followed for a time. Call Release then.
func (g *Guard[T]) Hold(work T, hold time.Duration) {
	g.work, g.holding, g.acted = work, true, true
	g.hold, g.due = hold, g.pressed.Add(hold)
}

// Cancel forgets the work.
func (g *Guard[T]) Cancel() {
	var none T
	g.work, g.holding = none, false
}

// Left is how much longer the work is held.
func (g *Guard[T]) Left(now time.Time) time.Duration {
	if !g.holding {
		return 0
	}
	return max(g.due.Sub(now), 0)
}

// Release hands the work over, once, if it is due.
func (g *Guard[T]) Release(now time.Time) (work T, due bool) {
	if !g.holding || now.Before(g.due) {
		return work, false
	}
	work = g.work
	g.Cancel()
	return work, true
}
