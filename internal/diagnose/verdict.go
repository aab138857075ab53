package diagnose

import (
	"strings"
	"time"

	"jtop/model"
)

// Verdict is what jtop concludes about one entity.
type Verdict struct {
	Health Health
	// Problem is the one that the entity shows or follows, or nil. For an application it is its own, else that of its
	// worst relation, else its units' worst.
	Problem *Problem
	// Follows is the entity whose trouble this one's merely follows: in a cascade, the first entity of the root's
	// problem. It is zero for a root cause.
	Follows model.Key
	// HeldUpBy is Follows, but only where the entity waits for that one. An application does not wait for its unit,
	// and a pod is the cause of its unit's trouble. In a cascade it is the next application or SAAS towards the root.
	HeldUpBy model.Key
	// Link is set on a unit or application that is held up by another application, and leads to that.
	Link Link
	// Retrying is true while a failed or blocked unit runs a hook that may clear it; see Timer.Held.
	Retrying bool
	// Stale is true of Kubernetes data that is out of date while Juju's is live.
	Stale bool
}

// IsRootCause reports whether the entity shows a problem itself, and does not merely follow one.
func (v Verdict) IsRootCause() bool { return v.Problem != nil && v.Follows.IsZero() }

// Verdict returns the verdict on an entity, which is OK for one that is not there.
func (en *Engine) Verdict(key model.Key) Verdict {
	n := en.graph.nodes[key]
	if n == nil {
		return Verdict{}
	}
	v := Verdict{
		Health: n.health(), Problem: n.main().problem, Follows: n.finding.follows, HeldUpBy: n.heldUpBy(),
		Retrying: n.entity.Timer.Held.Value != "", Stale: en.outdated(key.Kind),
	}
	if key.Kind == model.Application && v.Problem == nil {
		if p := en.problems.worstOf(en.apps.problems(key.ID)); p != nil {
			v.Problem, v.Follows = p, p.First()
		}
	}
	if shown := representative(n, en.apps); shown.finding.folded && n.main() == n {
		v.Problem, v.Follows = shown.problem, shown.problem.First()
		v.HeldUpBy, v.Link = shown.heldUpBy(), shown.finding.link
	}
	if v.Problem != nil && v.Problem.Len() == 0 {
		v.Problem = nil
	}
	return v
}

// main is the node itself or, if that is in no problem, that of its worst relation that is down.
func (n *node) main() *node {
	if n.problem == nil && len(n.relations) > 0 {
		return n.relations[0].node
	}
	return n
}

func (n *node) heldUpBy() model.Key {
	if supportsUnit(n.entity.Kind) && n.finding.follows.Kind == model.Unit {
		return model.Key{}
	}
	return n.finding.follows
}

// Age is the length of an entity's episode. It stands still while the entity's source is stale.
func (en *Engine) Age(key model.Key) Age {
	n := en.graph.nodes[key]
	switch {
	case n == nil || n.finding.health == OK:
		return Age{}
	case !n.finding.start.IsZero():
		return en.ageOf(n)
	case key.Kind == model.Application && n.problem == nil:
		if unit := representative(n, en.apps); unit.finding.folded {
			return en.Age(unit.entity.Key)
		}
		if p := en.problems.worstOf(en.apps.problems(key.ID)); p != nil {
			return en.ProblemAge(p)
		}
	}
	age, atLeast, known := n.entity.Timer.Age(en.knownUntil(key.Kind))
	return Age{age, atLeast, known}
}

// Began is when an age of this kind of entity began, on the snapshot's clock. It does not change as time passes.
func (en *Engine) Began(kind model.Kind, age Age) time.Time {
	return en.knownUntil(kind).Add(-age.Duration)
}

// ProblemAge is the age of a problem's oldest entity.
func (en *Engine) ProblemAge(p *Problem) Age {
	oldest, found := p.byAge.Min()
	if !found || oldest.finding.start.IsZero() {
		return Age{}
	}
	return en.ageOf(oldest)
}

func (m *moment) ageOf(n *node) Age {
	age := m.knownUntil(n.entity.Kind).Sub(n.finding.start)
	return Age{Duration: max(age, 0), AtLeast: n.finding.atLeast, Known: true}
}

// Note is a remark on an entity that its own status does not make, such as "held up by 1/lxd/0", or "".
func (en *Engine) Note(key model.Key) string {
	n := en.graph.nodes[key]
	switch {
	case n == nil:
		return ""
	case len(n.relations) > 0:
		return describeRelations(n.relations)
	}
	if note := cascadeNote(representative(n, en.apps), &en.problems); note != "" {
		return note
	}
	if cause := n.heldUpBy(); !cause.IsZero() {
		return "held up by " + Name(cause)
	}
	return repetitionNote(n, en.now)
}

// cascadeNote says what a dependent waits for, or is "".
func cascadeNote(n *node, problems *problemSet) string {
	if n.wait == nil || n.wait.isHook() {
		return ""
	}
	switch link, o := n.finding.link, n.wait.outcome; {
	case link.Certain:
		return "held up by " + link.To
	case o.isFolded():
		return "likely held up by " + n.finding.follows.ID
	case o.isHeld() && n.unfolded.health == Stuck:
		return "not counted as stuck while " + o.heldBy + " is coming up"
	}
	var names []string
	for _, root := range problems.candidatesOf(n) {
		names = append(names, Name(root.First()))
	}
	if len(names) == 0 {
		return ""
	}
	return "may be held up by " + strings.Join(names, " or ")
}
