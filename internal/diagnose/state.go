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
	n := en.nodes[key]
	if n == nil {
		return State{}
	}
	shown := en.representative(n)
	verdict := en.Verdict(shown.entity.Key)
	state := State{
		Representative: shown.entity.Key,
		Explained:      key,
		Word:           stateWord(shown.entity, verdict),
		Short:          verdict.Health.String(),
		Message:        stateMessage(n, shown),
	}
	if verdict.Problem != nil {
		state.Explained = state.Representative
	}
	if verdict.Retrying && verdict.Health == Failed {
		state.Short = "retrying"
	}
	return state
}

func (en *Engine) representative(n *node) *node {
	if n.entity.Kind != model.Application || n.finding.inProblem() {
		return n
	}
	unit := en.apps[n.entity.ID].worstUnit()
	if unit == nil || unit.finding.health != n.finding.health {
		return n // it is short of units, or dying
	}
	return unit
}

func stateWord(e *model.Entity, verdict Verdict) string {
	word := e.State().Value
	switch {
	case verdict.Retrying && e.Timer.Held.Value == "blocked":
		return "blocked, in a hook"
	case verdict.Retrying:
		return e.Timer.Held.Value + ", retrying"
	case word == "" || lagsBehindUnits(e, verdict):
		return verdict.Health.String()
	case verdict.Health == Stuck && e.Condition() == model.Working:
		return "stuck: " + word
	}
	return word
}

// lagsBehindUnits is true of an application whose status disagrees with the health that its units give it.
func lagsBehindUnits(e *model.Entity, verdict Verdict) bool {
	return e.Kind == model.Application && !verdict.IsRootCause() && healthOf(e.Condition()) != verdict.Health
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
func stateMessage(n, representative *node) string {
	e := n.entity
	if e.Derived && !n.finding.inProblem() {
		if representative == n {
			return ""
		}
		e = representative.entity
	}
	return cmp.Or(e.Timer.Held.Message, e.State().Message)
}
