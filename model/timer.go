package model

import (
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"jtop/internal/clock"
)

// Timer follows an entity's episode: the time from leaving Ready until Ready returns.
// Its times are on the controller's clock, and zero where they do not apply or the source has none.
type Timer struct {
	Start time.Time
	// AtLeast says that the episode may have begun before Start.
	AtLeast bool
	// Progress is the last sign of progress in the episode: a hook or message not seen in it before.
	Progress time.Time
	// Lost is when the agent was first seen lost. Juju does not say when contact ended.
	Lost time.Time
	// Ended is when the last episode ended.
	Ended time.Time
	// Held is the error or blocked status that a unit had before its current hook, which may end in it again.
	// Juju hides that status while the hook runs.
	Held Status
	// Loop and Relapses outlast the episode.
	Loop     Loop
	Relapses Relapses

	heldThrough string     // the agent's message while it runs the hook that may clear Held
	seen        []uint32   // checksums of the episode's latest hooks and messages
	sighted     time.Time  // when the episode began, if jtop saw that happen
	step        *clockStep // nil unless the controller's clock has been stepped
}

const maxSeen = 32

// Age is how long the entity has not been Ready, or its agent has been lost, and whether that is only a minimum.
// known is false when it is Ready or the source has no times.
func (t Timer) Age(now time.Time) (age time.Duration, atLeast, known bool) {
	switch {
	case !t.Lost.IsZero():
		return max(now.Sub(t.Lost), 0), true, true
	case t.Start.IsZero():
		return 0, false, false
	}
	return max(now.Sub(t.Start), 0), t.AtLeast, true
}

// advance returns the timer of next, which replaces prev (nil at first sight).
// watched says that jtop has been watching without a gap, so that the change has only just happened.
func advance(prev, next *Entity, now time.Time, watched bool) Timer {
	if prev == nil || prev.Timer.step == nil {
		return advanceOnClock(prev, next, now, watched)
	}
	step := prev.Timer.step.following(next, now)
	t := advanceOnClock(prev.Timer.step.converted(prev), step.converted(next), now, watched)
	t.step = step
	return t
}

// advanceOnClock is advance for entities whose statuses are dated on the same clock as now.
func advanceOnClock(prev, next *Entity, now time.Time, watched bool) Timer {
	timed := *next
	timed.Timer = advanceEpisode(prev, next, now, watched)
	t := timed.Timer
	t.Loop = followLoop(prev, &timed, now, watched)
	t.Relapses = followRelapses(prev, next, now)
	return t
}

func advanceEpisode(prev, next *Entity, now time.Time, watched bool) Timer {
	var t Timer
	if prev != nil {
		t = prev.Timer
	}
	condition := next.Condition()
	if condition == Ready {
		if !t.Start.IsZero() {
			return Timer{Ended: now}
		}
		return Timer{Ended: t.Ended}
	}
	if t.Start.IsZero() {
		t = begin(prev, next, now, watched)
	} else {
		t.noteProgress(prev, next, now)
		t.hold(prev, next)
	}
	if condition != Lost {
		t.Lost = time.Time{}
	} else if t.Lost.IsZero() {
		t.Lost = now
	}
	return t
}

func begin(prev, next *Entity, now time.Time, watched bool) Timer {
	condition, status := next.read()
	t := Timer{Start: status.Since, AtLeast: !watched, seen: progressMarkers(next)}
	if watched {
		t.sighted = now
	}
	neverStarted := next.Agent.Value == "pending" || next.Agent.Value == "allocating"
	switch {
	case condition == Lost:
		t.Start, t.AtLeast = now, true
	case neverStarted && !next.Agent.Since.IsZero():
		t.Start, t.AtLeast = earliest(t.Start, next.Agent.Since), false
	case next.Kind.InCluster() && !status.Since.IsZero():
		t.AtLeast = false // Kubernetes does say when a condition began
	}
	if prev != nil {
		t.Ended = prev.Timer.Ended
		// It was Ready until now, so a time from before it became so is not this episode's.
		if t.Start.Before(clock.Later(t.Ended, prev.State().Since)) {
			t.Start = now
		}
	}
	t.Start = notAfter(t.Start, now)
	t.Progress = t.Start
	if next.Kind == Unit {
		t.Progress = clock.Later(t.Start, notAfter(clock.Later(next.Agent.Since, next.Workload.Since), now))
	}
	return t
}

func (t *Timer) noteProgress(prev, next *Entity, now time.Time) {
	recovering := prev.Condition() > Working && next.Condition() == Working
	startedDying := next.Dying && !prev.Dying
	if startedDying || recovering && next.Agent.Value != "executing" {
		t.Progress = now
	}
	for _, marker := range progressMarkers(next) {
		if slices.Contains(t.seen, marker) {
			continue
		}
		kept := t.seen[max(0, len(t.seen)-maxSeen+1):]
		t.seen = append(slices.Clip(kept), marker) // clipped, because older snapshots share the array
		t.Progress = clock.Later(t.Progress, notAfter(clock.Later(next.Agent.Since, next.Workload.Since), now))
	}
}

// progressMarkers lists what counts as progress the first time that an episode shows it.
// A machine has none: the provisioner's messages change while it gets nowhere.
func progressMarkers(e *Entity) []uint32 {
	if e.Kind.IsMachine() || e.Condition() == Lost {
		return nil
	}
	sum := func(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }
	found := []uint32{sum(e.Workload.Value + " " + Mask(e.Workload.Message))}
	if e.Agent.Value == "executing" && !strings.Contains(e.Agent.Message, "update-status") {
		found = append(found, sum(e.Agent.Message))
	}
	return found
}

// hold keeps a unit's failure or block while a hook runs that may well end in the same.
func (t *Timer) hold(prev, next *Entity) {
	if next.Kind != Unit || next.Agent.Value != "executing" || next.Condition() != Working {
		t.Held, t.heldThrough = Status{}, ""
		return
	}
	running := next.Agent.Message
	switch condition, status := prev.read(); {
	case condition == Blocked || condition == Failed && FailedHook(status.Message) != "":
		t.Held, t.heldThrough = status, running
	case running == t.heldThrough:
	case isRetry(t.heldThrough, t.Held), isRetry(running, t.Held), strings.HasPrefix(t.heldThrough, "running action"):
		t.heldThrough = running
	default: // a different hook has run to its end
		t.Held, t.heldThrough = Status{}, ""
	}
}

func isRetry(running string, failure Status) bool {
	hook := FailedHook(failure.Message)
	return hook != "" && runningHook(running) == hook
}

// FailedHook returns the hook that a `hook failed: "install"` message names, or "".
func FailedHook(message string) string {
	_, rest, found := strings.Cut(message, `hook failed: "`)
	if !found {
		return ""
	}
	hook, _, _ := strings.Cut(rest, `"`)
	return hook
}

// notAfter returns t, or now if t is unknown or in the future.
func notAfter(t, now time.Time) time.Time {
	if t.IsZero() || t.After(now) {
		return now
	}
	return t
}

// earliest ignores a time that is unknown.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
