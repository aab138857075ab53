package diagnose

import (
	"cmp"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// Advice explains the problem of an entity's Verdict, with commands for the entity that shows it.
// It returns false for an entity that is in no problem.
func (en *Engine) Advice(key model.Key) (catalog.Advice, bool) {
	root, problem := en.rootOf(key)
	if root == nil {
		return catalog.Advice{}, false
	}
	return advise(en, root, problem).Advice, true
}

// rootOf returns the problem of an entity's Verdict and the node that shows it, or nil.
func (en *Engine) rootOf(key model.Key) (*node, *Problem) {
	verdict := en.Verdict(key)
	if verdict.Problem == nil {
		return nil, nil
	}
	shownBy := en.graph.nodes[cmp.Or(verdict.Follows, key)]
	if shownBy == nil || shownBy.main().finding.match.Signature == nil {
		return nil, nil
	}
	return shownBy.main(), verdict.Problem
}

// ProblemAdvice explains a problem, with commands for its first entity. It is zero once the problem has ended.
func (en *Engine) ProblemAdvice(p *Problem) catalog.Advice {
	first, lasts := p.roots.Min()
	if !lasts {
		return catalog.Advice{}
	}
	return advise(en, first, p).Advice
}

// draft is advice in the making. It starts as the signature's, and the facts of the model then amend it.
type draft struct {
	catalog.Advice
	engine *Engine
	// root is the entity that the advice is for, which shows problem.
	root    *node
	problem *Problem
	scope   catalog.Scope

	// exception is why a hook failed, and cause the id of the signature that it matches.
	exception *model.Exception
	cause     string

	// remedies are gathered as the commands for them are written.
	remedies Remedies
}

func advise(en *Engine, root *node, p *Problem) *draft {
	d := newDraft(en, root, p)
	d.addRoots()
	d.addOfferingModel()
	d.addLostHosts()
	d.addAccess()
	if en.snap.Meta.Untimed && p.Severity() == Hint {
		d.Why = sentences(d.Why, "The status has no times, so this may be ordinary progress.")
	}
	return d
}

// newDraft explains a problem by itself, with no word of any other.
func newDraft(en *Engine, root *node, p *Problem) *draft {
	d := &draft{engine: en, root: root, problem: p, scope: scopeOf(root, en.snap, en.graph)}
	if root.finding.isFailedHook() {
		d.explainHook()
		return d
	}
	d.Advice = root.finding.match.Advice(d.scope)
	d.addCharmFacts()
	return d
}

func (d *draft) addLostHosts() {
	en := d.engine
	allHosts := cmp.Or(en.tally[model.Machine].Total, en.tally[model.Unit].Total)
	if hosts := lostTogether(d.problem, en.graph, allHosts); hosts != "" {
		d.Summary = "Many agents are lost at once: suspect the controller or the network."
		d.Why = "Agents on " + hosts + " hosts are lost at once, so the controller or the network is a likelier " +
			"cause than the agents. A controller that has just restarted shows this for a few minutes. " + d.Why
	}
}

// command fills in a command as a signature would write it. It returns none if a value is unknown or unfit.
func (d *draft) command(run string, values map[string]string) []catalog.Command {
	if command, complete := d.scope.Command(run, values); complete {
		return []catalog.Command{command}
	}
	return nil
}

// addCommands puts commands after the others.
func (d *draft) addCommands(commands []catalog.Command) {
	d.Commands = mergeCommands(d.Commands, commands)
}

// runFirst puts commands before the others.
func (d *draft) runFirst(commands []catalog.Command) {
	d.Commands = mergeCommands(commands, d.Commands)
}

// mergeCommands keeps each once.
func mergeCommands(first, then []catalog.Command) []catalog.Command {
	for _, command := range then {
		first = appendNew(first, command)
	}
	return first
}
