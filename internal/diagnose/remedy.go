package diagnose

import "jtop/model"

// Remedies are the parts of a problem's advice that jtop can carry out, or show more of.
type Remedies struct {
	// Root is the entity that shows the problem, and App its application, to which all the rest applies.
	Root model.Key
	App  string

	// Relate has every partner that fits an endpoint with no relation.
	Relate []Pairing
	// Trust is set only if a message asks for it.
	Trust bool
	// Options are those that the message names. NeedsOption says that the fix is in the configuration, named or not.
	Options     []string
	NeedsOption bool
	// Actions are those that the message names. NeedsAction says that the fix may be an action, named or not.
	Actions     []NamedAction
	NeedsAction bool
	// Inspect are the relations whose data may show what is wrong.
	Inspect []Mention
}

// Pairing is an application's endpoint and a Partner for it, as "application:endpoint".
type Pairing struct {
	Endpoint, Partner string
}

// NamedAction is a charm's action. Target is a unit, or "application/leader". It is "" if the action is for one unit,
// and nothing says which.
type NamedAction struct {
	Name, Target string
}

// Remedies are those of an entity's Advice. They are zero for an entity that is in no problem.
func (en *Engine) Remedies(key model.Key) Remedies {
	root, problem := en.rootOf(key)
	if root == nil {
		return Remedies{}
	}
	return remediesOf(newDraft(en, root, problem))
}

func remediesOf(d *draft) Remedies {
	r := d.remedies
	r.Root, r.App = d.root.entity.Key, d.root.entity.App
	if r.App == "" {
		return r
	}
	signature := d.problem.Signature()
	r.Trust = signature == needsTrust || d.cause == needsTrust
	r.NeedsOption = signature == blockedConfig
	r.NeedsAction = signature == needsAction && d.root.finding.match.Values()["step"] != seriesUpgrade
	return r
}

// seriesUpgrade is the one step of an operator that is taken on the machine, and never by a charm's action.
const seriesUpgrade = "series"

// WaitsOn lists the relations that a unit waits on: those that its message names, or else the one that leads to its
// likely root. An application's are those of the unit that stands for it.
func (en *Engine) WaitsOn(key model.Key) []Mention {
	n := en.graph.nodes[key]
	if n == nil {
		return nil
	}
	n = representative(n, en.apps)
	if n.wait == nil || n.wait.isHook() {
		return nil
	}
	need, link := n.wait.need, n.finding.link
	if need.named {
		return mentionsOf(need.ends)
	}
	return mentionsOf(filter(need.ends, func(e end) bool { return e.App == link.To && e.Endpoint == link.Endpoint }))
}
