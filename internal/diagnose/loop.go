package diagnose

import (
	"fmt"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

const (
	hookLoop = "hook-loop"
	// leastReruns keeps two long runs of one hook from counting as a loop.
	leastReruns = 3
)

// judgeLoop replaces a unit's finding if it has rerun the same hooks past the waiting threshold, with no rest.
// A finding that names a cause, or is worse than stuck, stays.
func (j *judge) judgeLoop(e *model.Entity, f finding) finding {
	loop := e.Timer.Loop
	if loop.Reruns < leastReruns || loop.Last.Sub(loop.Since) < j.thresholds.Waiting {
		return f
	}
	if f.health > Stuck || f.inProblem() && f.known {
		return f
	}
	due := f.due
	if e.Agent.Value == "idle" {
		until, rested := j.knownUntil(e.Kind), e.Timer.OnClock(e.Agent.Since).Add(model.LoopRest)
		if !rested.After(until) {
			return f
		}
		if until.Equal(j.now) && (due.IsZero() || rested.Before(due)) { // nothing rests on stale data
			due = rested
		}
	}
	message := "the unit keeps rerunning the " + loop.Hook + " hook"
	looping := j.match(e, catalog.Subject{Kind: e.Kind, Status: "executing", Message: message}, Stuck, hookLoop)
	looping.start, looping.atLeast, looping.due = loop.Since, false, due
	return looping
}

func (f finding) isLoop() bool { return f.problem.signature == hookLoop && f.isRootCause() }

// repetitionNote says how often an entity has rerun its hooks, or has failed and recovered, or is "".
func repetitionNote(n *node, now time.Time) string {
	loop, relapses := n.entity.Timer.Loop, n.entity.Timer.Relapses
	switch {
	case n.finding.isLoop():
		return fmt.Sprintf("%s with no rest, the latest of %s", Count(loop.Reruns, "rerun"), loop.Hook)
	case relapses.Count > 1 && now.Sub(relapses.Last) <= model.RelapseWindow:
		return fmt.Sprintf("failed and recovered %d times in %s", relapses.Count,
			FormatDuration(relapses.Last.Sub(relapses.First)))
	}
	return ""
}
