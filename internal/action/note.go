package action

import (
	"errors"
	"strings"

	"jtop/model"
)

// These parts of a note are read back, to tell what an earlier replacement did.
const (
	requestedStage  = "requested"
	unansweredStage = "outcome unknown"
	stepsMark       = "(done: "
)

// Note is what the timeline is told of an admitted action once it has been sent. It holds no value and no parameter.
// err is Send's, and cause words it.
func Note(admitted model.Action, result Result, err error, cause string) string {
	record, _ := Lookup(admitted.Verb)
	what := admitted.Command()
	if record.logged != nil {
		what = record.logged(admitted)
	}
	steps := Plan{Record: record}.Steps(result)

	var note string
	switch {
	case err == nil:
		note = requestedStage + ": " + what
	case errors.Is(err, model.ErrOutcomeUnknown):
		note = unansweredStage + ": " + what
	case len(steps) > 0:
		note = "done in part: " + what + ": " + cause
	case record.values != nil: // Juju quotes a value that it refuses
		note = "not done: " + what
	default:
		note = "not done: " + what + ": " + cause
	}
	if len(steps) > 0 {
		note += " " + stepsMark + strings.Join(steps, "; ") + ")"
	}
	return note
}
