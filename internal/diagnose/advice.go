package diagnose

import (
	"cmp"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// Advice explains the problem of an entity's Verdict, with commands for the entity that shows it.
// It returns false for an entity that is in no problem.
func (en *Engine) Advice(key model.Key) (catalog.Advice, bool) {
	verdict := en.Verdict(key)
	if verdict.Problem == nil {
		return catalog.Advice{}, false
	}
	shownBy := en.graph.nodes[cmp.Or(verdict.Follows, key)]
	if shownBy == nil || shownBy.main().finding.match.Signature == nil {
		return catalog.Advice{}, false
	}
	return en.advise(shownBy.main(), verdict.Problem), true
}

// ProblemAdvice explains a problem, with commands for its first entity. It is zero once the problem has ended.
func (en *Engine) ProblemAdvice(p *Problem) catalog.Advice {
	first, lasts := p.roots.Min()
	if !lasts {
		return catalog.Advice{}
	}
	return en.advise(first, p)
}

func (en *Engine) advise(root *node, p *Problem) catalog.Advice {
	advice := root.finding.match.Advice(scopeOf(root, en.snap, en.graph))
	if exception := exceptionOf(root.entity); exception != "" {
		// The signature could only say what the reason usually is.
		advice.Summary, advice.Why = exception, "The hook ended in: "+exception
		if cause, known := en.Catalog.Cause(exception); known {
			advice.Summary, advice.Why = cause, cause+" "+advice.Why
		}
	}
	if related := en.graph.blockedRelative(root.entity); related != "" {
		advice.Why += " Possible cause: the related application " + related + " is blocked."
	}
	allHosts := cmp.Or(en.tally[model.Machine].Total, en.tally[model.Unit].Total)
	if hosts := lostTogether(p, en.graph, allHosts); hosts != "" {
		advice.Summary = "Many agents are lost at once: suspect the controller or the network."
		advice.Why = "Agents on " + hosts + " hosts are lost at once, so the controller or the network is a likelier " +
			"cause than the agents. A controller that has just restarted shows this for a few minutes. " + advice.Why
	}
	return advice
}

// FailingHook is the hook that has failed on a unit, also while it is retried, or "".
func FailingHook(e *model.Entity) string {
	return cmp.Or(model.FailedHook(e.State().Message), model.FailedHook(e.Timer.Held.Message))
}

// exceptionOf returns the line of a unit's log that says why its hook failed, if that has been read.
func exceptionOf(e *model.Entity) string {
	if e.Kind != model.Unit || FailingHook(e) == "" || len(e.Evidence) == 0 {
		return ""
	}
	return e.Evidence[0]
}
