package diagnose

import (
	"strings"

	"jtop/model"
)

// Verdict is what jtop concludes about one entity.
type Verdict struct {
	Health Health
	// Problem is the one that the entity shows or follows. For an application it may be its units' worst. Nil if none.
	Problem *Problem
	// Follows is the entity whose trouble this one's merely follows. It is zero for a root cause.
	Follows model.Key
	// HeldUpBy is Follows, but only where the entity waits for that one. An application does not wait for its unit,
	// and a pod is the cause of its unit's trouble.
	HeldUpBy model.Key
	// Retrying is true while a failed or blocked unit runs a hook that may clear it; see Timer.Held.
	Retrying bool
	// Stale is true of Kubernetes data that is out of date while Juju's is live.
	Stale bool
}

// IsRootCause reports whether the entity shows a problem itself, and does not merely follow one.
func (v Verdict) IsRootCause() bool { return v.Problem != nil && v.Follows.IsZero() }

// Verdict returns the verdict on an entity, which is OK for one that is not there.
func (en *Engine) Verdict(key model.Key) Verdict {
	n := en.nodes[key]
	if n == nil {
		return Verdict{}
	}
	v := Verdict{
		Health: n.finding.health, Problem: n.problem, Follows: n.finding.follows,
		HeldUpBy: n.heldUpBy(), Retrying: n.entity.Timer.Held.Value != "", Stale: en.outdated(key.Kind),
	}
	if a := en.apps[key.ID]; key.Kind == model.Application && v.Problem == nil && a != nil {
		for p := range a.problems {
			if p.Len() > 0 && (v.Problem == nil || en.problems.order.Less(p, v.Problem)) {
				v.Problem, v.Follows = p, p.First()
			}
		}
	}
	if v.Problem != nil && v.Problem.Len() == 0 {
		v.Problem = nil
	}
	return v
}

// Age is the length of an entity's episode. It stands still while the entity's source is stale.
func (en *Engine) Age(key model.Key) Age {
	n := en.nodes[key]
	switch {
	case n == nil || n.finding.health == OK:
		return Age{}
	case !n.finding.start.IsZero():
		return en.ageOf(n)
	}
	if key.Kind == model.Application {
		if p := en.Verdict(key).Problem; p != nil {
			return en.ProblemAge(p)
		}
	}
	age, atLeast, known := n.entity.Timer.Age(en.snap.Meta.KnownUntil(key.Kind, en.now))
	return Age{age, atLeast, known}
}

// ProblemAge is the age of a problem's oldest entity.
func (en *Engine) ProblemAge(p *Problem) Age {
	oldest, found := p.byAge.Min()
	if !found || oldest.finding.start.IsZero() {
		return Age{}
	}
	return en.ageOf(oldest)
}

func (en *Engine) ageOf(n *node) Age {
	until := en.snap.Meta.KnownUntil(n.entity.Kind, en.now)
	return Age{max(until.Sub(n.finding.start), 0), n.finding.atLeast, true}
}

// Note is a remark on an entity that its own status does not make, such as "held up by 1/lxd/0", or "".
func (en *Engine) Note(key model.Key) string {
	n := en.nodes[key]
	switch {
	case n == nil:
		return ""
	case key.Kind == model.Application:
		return brokenRelation(n.entity)
	case n.finding.follows.IsZero():
		if related := en.blockedRelative(n.entity); related != "" {
			return "possible cause: related application " + related + " is blocked"
		}
		return ""
	case n.heldUpBy().IsZero():
		return ""
	}
	return "held up by " + Name(n.heldUpBy())
}

func (n *node) heldUpBy() model.Key {
	if supportsUnit(n.entity.Kind) && n.finding.follows.Kind == model.Unit {
		return model.Key{}
	}
	return n.finding.follows
}

func brokenRelation(application *model.Entity) string {
	for _, relation := range application.Relations {
		if strings.HasPrefix(relation.Status, "error") || strings.HasPrefix(relation.Status, "suspended") {
			return "relation " + relation.Endpoint + " with " + relation.App + ": " + relation.Status
		}
	}
	return ""
}

func (en *Engine) blockedRelative(e *model.Entity) string {
	own := en.snap.Get(appKey(e.App))
	if e.Kind != model.Unit || e.Workload.Value != "waiting" || e.Agent.Value == "allocating" || own == nil {
		return ""
	}
	for _, relation := range own.Relations {
		if relation.App == e.App {
			continue
		}
		for _, kind := range []model.Kind{model.Application, model.SAAS} {
			if n := en.nodes[model.Key{Kind: kind, ID: relation.App}]; n != nil && n.finding.health == Blocked {
				return relation.App
			}
		}
	}
	return ""
}
