package diagnose

import (
	"cmp"

	"jtop/model"
)

// State is how the screen and the reports word an entity's row.
type State struct {
	// Representative is the entity whose state the row shows. That is its own, except for an application with no
	// problem of its own: Juju's status for that lags behind its units, so its worst unit stands for it.
	Representative model.Key
	// Explained is the entity whose problem explains the row: the Representative if that is in one, else its own.
	Explained model.Key
	// Word is Juju's word, with jtop's verdict where that says more, as in "stuck: waiting" or "error, retrying".
	Word string
	// Short replaces Word in a narrow column.
	Short   string
	Message string
}

// State words an entity's row, at a cost that does not follow an application's size.
// It is zero for an entity that is not there.
func (en *Engine) State(key model.Key) State {
	n := en.graph.nodes[key]
	if n == nil {
		return State{}
	}
	shown := representative(n, en.apps)
	state := State{
		Representative: shown.entity.Key,
		Explained:      key,
		Word:           stateWord(shown),
		Short:          n.health().String(),
		Message:        stateMessage(n, shown),
	}
	if shown.finding.inProblem() {
		state.Explained = state.Representative
	}
	if n.health() > n.finding.health {
		state.Word = "relation " + n.relations[0].status
	}
	if shown.entity.Timer.Held.Value != "" && shown.finding.health == Failed {
		state.Short = "retrying"
	}
	return state
}

func representative(n *node, apps appIndex) *node {
	if n.entity.Kind != model.Application || n.finding.inProblem() {
		return n
	}
	unit := apps.worstUnit(n.entity.ID)
	if unit == nil || unit.finding.health != n.health() {
		return n // it is short of units or dying, or a relation is worse than any unit
	}
	return unit
}

// stateWord words an entity's own state, apart from its relations.
func stateWord(n *node) string {
	e, health := n.entity, n.finding.health
	word, held := e.State().Value, e.Timer.Held.Value
	switch {
	case n.finding.isLoop():
		return "looping"
	case held == "blocked":
		return "blocked, in a hook"
	case held != "":
		return held + ", retrying"
	case word == "" || lagsBehindUnits(n):
		return health.String()
	case health == Stuck && e.Condition() == model.Working:
		return "stuck: " + word
	}
	return word
}

// lagsBehindUnits is true of an application whose status disagrees with the health that its units give it.
func lagsBehindUnits(n *node) bool {
	judgedByUnits := n.entity.Kind == model.Application && !n.finding.inProblem()
	return judgedByUnits && healthOf(n.entity.Condition()) != n.finding.health
}

func healthOf(condition model.Condition) Health {
	switch condition {
	case model.Ready:
		return OK
	case model.Working:
		return Progress
	case model.Blocked:
		return Blocked
	}
	return Failed
}

// stateMessage keeps an application's own message, unless Juju copied that from a unit.
func stateMessage(n, shown *node) string {
	switch {
	case !n.entity.Derived || n.finding.inProblem():
		return ownMessage(n.entity)
	case shown == n:
		return ""
	}
	return ownMessage(shown.entity)
}

func ownMessage(e *model.Entity) string { return cmp.Or(e.Timer.Held.Message, e.State().Message) }
