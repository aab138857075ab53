package model

import (
	"hash/crc32"
	"slices"
	"strings"
	"time"
)

// LoopRest is how long a unit must be idle for its hooks not to count as one Loop.
const LoopRest = 15 * time.Second

// Loop follows a unit that runs hook after hook with no rest. Unlike an episode, it outlasts a moment of being Ready.
type Loop struct {
	// Since is when the unit last ran a hook, or showed a message, that was new since its last rest.
	Since time.Time
	// Reruns counts the hooks that it has run since then, and Last is when the latest of them, Hook, began.
	Reruns int
	Last   time.Time
	Hook   string

	seen []uint32 // checksums of the hooks and messages since its last rest
}

// maxLoopHooks bounds the memory of a loop. A longer one looks like progress.
const maxLoopHooks = 64

// followLoop returns the Loop of next, which replaces prev.
func followLoop(prev, next *Entity, now time.Time, watched bool) Loop {
	if next.Kind != Unit || next.Condition() > Blocked || next.FailingHook() != "" {
		return Loop{}
	}
	hook, started := "", notAfter(next.Agent.Since, now)
	if next.Agent.Value == "executing" {
		hook = runningHook(next.Agent.Message)
	}
	if hook == "" && next.Agent.Value != "idle" {
		return Loop{}
	}
	var loop Loop
	if watched && prev != nil && !restedBetween(prev, next) {
		loop = prev.Timer.Loop
	}
	if loop.Since.IsZero() && hook == "" {
		return Loop{}
	}
	loop.note(next.Workload.Value+" "+Mask(next.Workload.Message), now)
	ranAgain := hook != "" && !loop.note(next.Agent.Message, started) && !prev.Agent.Equal(next.Agent)
	if ranAgain {
		loop.Reruns++
		loop.Last, loop.Hook = started, hook
	}
	return loop
}

// restedBetween is true if the unit was idle for LoopRest before its agent's status changed.
func restedBetween(prev, next *Entity) bool {
	return prev.Agent.Value == "idle" && next.Agent.Since.Sub(prev.Agent.Since) >= LoopRest
}

// note starts the count again, and reports true, if a hook or a message is new.
func (l *Loop) note(text string, at time.Time) (isNew bool) {
	sum := crc32.ChecksumIEEE([]byte(text))
	if slices.Contains(l.seen, sum) {
		return false
	}
	kept := l.seen[max(0, len(l.seen)-maxLoopHooks+1):]
	*l = Loop{Since: at, seen: append(slices.Clip(kept), sum)} // clipped, because older snapshots share the array
	return true
}

// runningHook returns the hook of a message such as "running db-relation-changed hook for pg/0", or "".
func runningHook(message string) string {
	rest, running := strings.CutPrefix(message, "running ")
	hook, after, _ := strings.Cut(rest, " ")
	if !running || !strings.HasPrefix(after, "hook") {
		return ""
	}
	return hook
}

// RelapseWindow is how long after a recovery the next failure still counts with it.
const RelapseWindow = time.Hour

// Relapses counts the times that an entity has failed and been Ready again.
type Relapses struct {
	Count int
	// First is when the first of those failures began, and Last when the latest ended.
	First, Last time.Time

	failed bool // the present episode has had a failure
}

// followRelapses returns the Relapses of next, which replaces prev.
func followRelapses(prev, next *Entity, now time.Time) Relapses {
	var r Relapses
	if prev != nil {
		r = prev.Timer.Relapses
	}
	switch condition := next.Condition(); {
	case condition > Blocked:
		r.failed = true
	case condition == Ready && r.failed:
		began := prev.Timer.Start
		if r.Count == 0 || began.Sub(r.Last) > RelapseWindow {
			r = Relapses{First: began}
		}
		r.Count++
		r.Last, r.failed = now, false
	}
	return r
}
