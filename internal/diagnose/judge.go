package diagnose

import (
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// finding is the conclusion about one entity.
type finding struct {
	health Health
	// problem is zero unless the entity is in one.
	problem problemID
	match   catalog.Match
	known   bool
	// follows is the entity whose trouble this one's merely follows; zero for a root cause.
	follows model.Key
	// witness is the pod, claim, service or storage in which the match was found, if not in the entity itself.
	witness model.Key
	start   time.Time
	atLeast bool
	// due is when the entity will be stuck if nothing happens.
	due time.Time
}

func (f finding) inProblem() bool { return f.problem != problemID{} }

// symptom is true of a finding that says that something is wrong but not what.
func (f finding) symptom() bool {
	return !f.known || f.match.Signature.NeedsTime() || f.problem.signature == agentLost
}

func (f finding) same(o finding) bool {
	return f.health == o.health && f.problem == o.problem && f.match.Line == o.match.Line &&
		f.follows == o.follows && f.witness == o.witness && f.start.Equal(o.start) && f.atLeast == o.atLeast
}

// following puts an entity into the problem of another.
func (f finding) following(cause *node, its finding) finding {
	follows := its.follows
	if follows.IsZero() {
		follows = cause.entity.Key
	}
	return finding{health: f.health, problem: its.problem, follows: follows, start: f.start, atLeast: f.atLeast, due: f.due}
}

const agentLost = "agent-lost"

func (en *Engine) judge(n *node) finding {
	e := n.entity
	switch {
	case e.Kind == model.Application:
		return en.judgeApplication(e)
	case supportsUnit(e.Kind):
		return en.judgeSupport(n)
	}
	host := en.hostOf(e)
	var hostEntity *model.Entity
	if host != nil {
		hostEntity = host.entity
	}
	f := en.judgeAlone(e, hostEntity)
	if host != nil && host.finding.inProblem() && followsHost(e, host.entity) {
		return f.following(host, host.finding)
	}
	if e.Kind == model.Unit {
		return en.joinSupports(e, f)
	}
	return f
}

func (en *Engine) hostOf(e *model.Entity) *node {
	for range maxDepth {
		parent := en.nodes[e.Parent]
		if parent == nil || parent.entity.Kind.IsMachine() {
			return parent
		}
		e = parent.entity
	}
	return nil
}

// followsHost reports whether the trouble of a host is enough to explain an entity's state.
func followsHost(e, host *model.Entity) bool {
	if host.Agent.Value == "started" || len(e.ID) <= len(host.ID) && e.Kind.IsMachine() {
		return false
	}
	condition := e.Condition()
	return condition == model.Lost || condition == model.Working && e.Timer.Held.Value == ""
}

// judgeAlone judges an entity by its own statuses and timer.
func (en *Engine) judgeAlone(e, host *model.Entity) finding {
	condition, status := e.Condition(), e.State()
	if held := e.Timer.Held; held.Value != "" {
		condition, status = model.Failed, held
		if held.Value == "blocked" {
			condition = model.Blocked
		}
	}
	switch condition {
	case model.Failed, model.Lost:
		return en.explain(e, status, Failed, false, "unknown-error")
	case model.Blocked:
		return en.explain(e, status, Blocked, true, "unknown-blocked")
	case model.Working:
		return en.judgeWorking(e, host)
	}
	if e.Kind == model.Unit && status.Message != "" {
		if f := en.explain(e, status, Blocked, false, ""); f.known {
			f.start, f.atLeast = e.Timer.OnClock(status.Since), true
			return f
		}
	}
	return finding{health: OK}
}

func (en *Engine) judgeWorking(e, host *model.Entity) finding {
	meta := &en.snap.Meta
	stall, timed := en.Thresholds.stallOf(e, host)
	until := meta.KnownUntil(e.Kind, en.now)
	if timed && !meta.Untimed && !stall.due.After(until) {
		return en.explainStall(e, stall, Stuck)
	}
	f := en.explain(e, e.State(), Stuck, false, "")
	if !f.known {
		if timed && meta.Untimed {
			return en.explainStall(e, stall, Progress)
		}
		f.health = Progress
	}
	if timed && !meta.Untimed && until.Equal(en.now) {
		f.due = stall.due
	}
	return f
}

func (en *Engine) explainStall(e *model.Entity, s stall, health Health) finding {
	// With no hook named, as in a table, what a waiting unit says of itself is the better clue.
	if s.status.Value == "executing" && s.status.Message == "" && e.Workload.Value == "waiting" && !strings.HasPrefix(e.Workload.Message, "(") {
		if f := en.explain(e, e.Workload, health, true, ""); f.known {
			return f
		}
	}
	return en.explain(e, s.status, health, true, "unknown-stuck")
}

// explain looks a status up in the catalogue. With no match and no fallback, the finding is in no problem.
func (en *Engine) explain(e *model.Entity, status model.Status, health Health, overdue bool, fallback string) finding {
	f := finding{health: health, start: e.Timer.Start, atLeast: e.Timer.AtLeast}
	if !e.Timer.Lost.IsZero() {
		f.start, f.atLeast = e.Timer.Lost, true
	}
	found := en.lookUp(subject(e, status, overdue), e.App, fallback)
	f.match, f.known, f.problem = found.match, found.known, found.problem
	return f
}

func subject(e *model.Entity, status model.Status, overdue bool) catalog.Subject {
	s := catalog.Subject{Kind: e.Kind, Status: status.Value, Message: status.Message, Overdue: overdue}
	if e.Kind != model.Unit { // a unit's evidence is an exception, which explains a failed hook but is not its family
		s.Evidence = slices.Clip(e.Evidence)
	}
	// The instance's message of a lost machine is old news, and so is the agent's of a machine that never came up.
	others := []string{e.Agent.Message}
	switch {
	case e.Condition() == model.Lost:
		others = []string{e.Workload.Message}
	case e.Agent.Value == "down" || e.Agent.Value == "lost" || status.Value == "executing":
		others = nil
	}
	for _, message := range others {
		if message != "" && message != status.Message {
			s.Evidence = append(s.Evidence, message)
		}
	}
	return s
}
