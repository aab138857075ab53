package diagnose

import (
	"cmp"
	"time"

	"jtop/model"
)

// stance is the part that a unit, application or SAAS plays in cascades. It never depends on what is folded.
type stance struct {
	// trouble is zero unless the entity is in a problem.
	trouble trouble
	// need is set for a dependent, and for a failed hook that points to a relation.
	need *need
	// isRoot says that the trouble is the entity's own, and inProgress that it is busy with itself and has none yet.
	isRoot, inProgress bool
	// servingSince is when a workload that is well was seen to become so, or zero.
	servingSince time.Time
}

// trouble is a problem, and how bad it is where it shows.
type trouble struct {
	problem problemID
	health  Health
}

func (t trouble) exists() bool { return t != trouble{} }

// isHint is true of what would be stuck if it lasted, in a status with no times.
func (t trouble) isHint() bool { return t.health == Progress }

func worstTroubleFirst(a, b *node) int {
	x, y := a.stance.trouble, b.stance.trouble
	return cmp.Or(cmp.Compare(y.health, x.health), x.problem.compare(y.problem), compareNodes(a, b))
}

// stanceOf classifies an entity by its finding before folding.
func (j *judge) stanceOf(e *model.Entity, f finding, app *vertex) stance {
	var s stance
	if f.inProblem() {
		s.trouble = trouble{f.problem, f.health}
		if cause := j.graph.nodes[f.follows]; cause != nil {
			s.trouble.health = max(f.health, cause.finding.health)
		}
	}
	switch {
	case f.inProblem():
	case e.Kind == model.Application && (e.Derived || j.apps.worstUnit(e.ID) != nil):
		return s // its units speak for it
	case isServing(e):
		return stance{servingSince: servingSince(e)}
	}
	if e.Kind == model.Unit && f.isFailedHook() {
		s.isRoot, s.need = true, app.needOfHook(j.snap, e)
		return s
	}
	if status, ok := waitingStatus(e, f); ok {
		s.need = app.needOf(j.snap, status, func() string {
			return j.lookUp(e, overdueSubject(e, status), "").problem.signature
		})
	}
	s.isRoot = s.need == nil && f.inProblem()
	s.inProgress = s.need == nil && !f.inProblem() && f.health == Progress
	return s
}

// vetoMissing files a message such as "Missing relations: db" under waiting for data, if every relation that it can
// mean exists.
func (j *judge) vetoMissing(f finding, app *vertex) finding {
	if f.problem.signature != missingRelation || !f.isRootCause() {
		return f
	}
	words := app.words(j.snap)
	if words == nil || !words.namesOnlyRelated(f.match.Line) {
		return f
	}
	f.match = j.matches.catalog.Fallback(relationData, f.match.Line)
	f.problem.signature = relationData
	return f
}

// waitingStatus returns the status in which a charm says that it is blocked or waiting, unless more is known to be
// wrong than that: with its agent, host or pod, or with a hook.
func waitingStatus(e *model.Entity, f finding) (model.Status, bool) {
	hasOtherCause := !f.follows.IsZero() || !f.evidenceSource.IsZero() && !f.isSymptom()
	hookIsWrong := f.isLoop() || f.problem.signature == stuckHook
	comingOrGoing := e.Agent.Value == "allocating" || e.Dying
	switch {
	case e.Kind == model.SAAS, f.health == Failed, hasOtherCause, hookIsWrong, comingOrGoing:
		return model.Status{}, false
	case e.Timer.Held.Value == "blocked":
		return e.Timer.Held, true
	}
	return e.Workload, e.Workload.Value == "blocked" || e.Workload.Value == "waiting"
}

// isServing is true of a workload that is up, even while its agent runs a hook.
func isServing(e *model.Entity) bool {
	workloadOnly := model.Entity{Key: model.Key{Kind: model.Application}, Workload: e.Workload}
	return workloadOnly.Condition() == model.Ready && e.Agent.Value != "allocating"
}

// servingSince takes the earlier of two times, since a charm may write its status again with no hook seen to run, and
// may run a hook and leave its status alone.
func servingSince(e *model.Entity) time.Time {
	written := e.Timer.OnClock(e.Workload.Since)
	if inHook := !e.Timer.Start.IsZero(); inHook || written.Before(e.Timer.Ended) {
		return written
	}
	return e.Timer.Ended
}
