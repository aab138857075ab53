package diagnose

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// judge works out an entity's finding, from its statuses and from the findings of those that it is linked to.
// It changes no node.
type judge struct {
	*moment
	thresholds Thresholds
	graph      *graph
	apps       appIndex
	charms     charmIndex
	matches    *matchCache
	vertexOf   func(*model.Entity) *vertex
}

// judge returns a node's finding, joined with those of its host, unit or supports. For a support it also returns what
// that shows by itself.
func (j *judge) judge(n *node) (own, joined finding) {
	e := n.entity
	switch {
	case e.Kind == model.Application:
		return finding{}, j.groupByCharm(e, j.judgeApplication(e))
	case supportsUnit(e.Kind):
		own = j.judgeSupport(e)
		return own, j.joinUnit(e, own)
	}
	return finding{}, j.judgeOnHost(e)
}

// judgeOnHost judges a unit or container in the light of its machine, and any other entity alone.
func (j *judge) judgeOnHost(e *model.Entity) finding {
	host := j.graph.hostOf(e)
	f := j.judgeAlone(e, host.entityOrNil())
	if host != nil && host.finding.inProblem() && followsHost(e, host.entity) {
		return f.following(host, *host.finding)
	}
	if e.Kind == model.Unit {
		return j.groupByCharm(e, j.joinSupports(e, j.judgeLoop(e, f)))
	}
	return f
}

// followsHost reports whether the trouble of a host is enough to explain an entity's state.
func followsHost(e, host *model.Entity) bool {
	// A container's id is longer than its host's. Otherwise a file has two machines that hold each other.
	circular := e.Kind.IsMachine() && len(e.ID) <= len(host.ID)
	if circular || host.Agent.Value == "started" {
		return false
	}
	condition := e.Condition()
	return condition == model.Lost || condition == model.Working && e.Timer.Held.Value == ""
}

// judgeApplication gives an application a problem of its own only for what its units do not already say.
func (j *judge) judgeApplication(e *model.Entity) finding {
	worst := j.apps.worstUnit(e.ID)
	if worst == nil {
		if e.Derived && !e.Dying {
			return finding{health: j.apps.scaleHealth(e)}
		}
		return j.judgeAlone(e, nil)
	}
	byUnits := finding{health: max(worst.finding.health, j.apps.scaleHealth(e))}
	if e.Derived || e.Condition() <= model.Working {
		return byUnits
	}
	own := j.judgeAlone(e, nil)
	if own.isUnexplained() && byUnits.health >= Blocked {
		return byUnits
	}
	if j.apps.shows(e.ID, own.problem.signature) {
		return byUnits
	}
	return own
}

// judgeAlone judges an entity by its own statuses and timer. host may be nil.
func (j *judge) judgeAlone(e, host *model.Entity) finding {
	condition, status := e.Condition(), e.State()
	if held := e.Timer.Held; held.Value != "" {
		condition, status = model.Failed, held
		if held.Value == "blocked" {
			condition = model.Blocked
		}
	}
	switch condition {
	case model.Failed, model.Lost:
		return j.match(e, failureSubject(e, status), Failed, unknownError)
	case model.Blocked:
		return j.match(e, overdueSubject(e, status), Blocked, unknownBlocked)
	case model.Working:
		return j.judgeWorking(e, host)
	}
	// Some charms stay active and put their failure in the message.
	if e.Kind == model.Unit && status.Message != "" {
		if f := j.match(e, subject(e, status), Blocked, ""); f.known {
			f.start, f.atLeast = e.Timer.OnClock(status.Since), true
			return f
		}
	}
	return finding{health: OK}
}

// isActiveInAHook is true at any moment of some unit in a healthy model, since each runs update-status.
func isActiveInAHook(e *model.Entity) bool {
	return e.Agent.Value == "executing" && e.Workload.Value == "active"
}

// judgeWorking tells progress from being stuck, by the clock or by a message that is a failure at any age.
func (j *judge) judgeWorking(e, host *model.Entity) finding {
	stall, canStall := j.thresholds.stallOf(e, host)
	untimed, until := j.snap.Meta.Untimed, j.knownUntil(e.Kind)
	hasDeadline := canStall && !untimed
	if hasDeadline && !stall.due.After(until) {
		return j.matchStall(e, stall, Stuck)
	}
	f := j.match(e, subject(e, e.State()), Stuck, "")
	if !f.known {
		if canStall && untimed && !isActiveInAHook(e) {
			return j.matchStall(e, stall, Progress) // a hint
		}
		f.health = Progress
	}
	if hasDeadline && until.Equal(j.now) { // nothing becomes stuck on stale data
		f.due = stall.due
	}
	return f
}

func (j *judge) matchStall(e *model.Entity, s stall, health Health) finding {
	// A table may not name the hook that a unit is running. The message of a waiting unit is then the better clue.
	unnamedHook := s.status.Value == "executing" && s.status.Message == "" && !strings.HasPrefix(e.Workload.Message, "(")
	if unnamedHook && e.Workload.Value == "waiting" {
		if f := j.match(e, overdueSubject(e, e.Workload), health, ""); f.known {
			return f
		}
	}
	return j.match(e, overdueSubject(e, s.status), health, unknownStuck)
}

// match looks a subject up in the catalogue. With no match and no fallback, the finding is in no problem.
func (j *judge) match(e *model.Entity, s catalog.Subject, health Health, fallback string) finding {
	found := j.lookUp(e, s, fallback)
	f := finding{
		health: health, problem: found.problem, match: found.match, known: found.known, perApp: found.perApp,
		start: e.Timer.Start, atLeast: e.Timer.AtLeast,
	}
	if !e.Timer.Lost.IsZero() {
		f.start, f.atLeast = e.Timer.Lost, true
	}
	return f
}

// lookUp asks the catalogue about a subject, with the facts that the model has of it.
func (j *judge) lookUp(e *model.Entity, s catalog.Subject, fallback string) matchCacheEntry {
	s.Facts = factsOf(&j.snap.Meta)
	if e.Kind != model.SAAS && s.Message != "" && slices.Contains(complaining, s.Status) {
		if app := j.vertexOf(e); app != nil {
			s.Facts.Names = app.namesIn(j.snap, s.Message)
		}
	}
	return j.matches.lookUp(s, e.App, fallback)
}

func factsOf(meta *model.Meta) catalog.Facts {
	return catalog.Facts{ModelType: meta.Type, JujuVersion: meta.Version}
}

// complaining are the statuses in which a charm says what it lacks.
var complaining = []string{"blocked", "waiting", "maintenance"}

// subject is what the catalogue is asked about an entity in a status.
func subject(e *model.Entity, status model.Status) catalog.Subject {
	s := catalog.Subject{Kind: e.Kind, Status: status.Value, Message: status.Message}
	if e.Kind != model.Unit { // a unit's evidence is an exception, which must not change a failed hook's signature
		s.Evidence = slices.Clip(e.Evidence)
	}
	if message := secondMessage(e, status); message != "" && message != status.Message {
		s.Evidence = append(s.Evidence, message)
	}
	return s
}

// secondMessage is the message of the entity's other status, where that can name a cause.
func secondMessage(e *model.Entity, status model.Status) string {
	switch {
	case e.Condition() == model.Lost:
		return e.Workload.Message
	case e.Agent.Value == "down", e.Agent.Value == "lost":
		return "" // Juju also says "not communicating" of a machine that never came up
	case status.Value == "executing":
		return ""
	}
	return e.Agent.Message
}

func overdueSubject(e *model.Entity, status model.Status) catalog.Subject {
	s := subject(e, status)
	s.Overdue = true
	return s
}

// failureSubject leaves out the cloud's message for a started machine whose instance has failed. That could match a
// signature of provisioning, whose retry Juju ignores for a machine that has an instance.
func failureSubject(e *model.Entity, status model.Status) catalog.Subject {
	started := e.Kind.IsMachine() && e.Agent.Value == "started"
	if started && e.Modification.Value != "error" {
		const message = "the agent is started, but the instance is not running"
		return catalog.Subject{Kind: e.Kind, Status: "error", Message: message}
	}
	return subject(e, status)
}
