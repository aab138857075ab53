package action

import "jtop/model"

// Effect is what the model has shown since an action was accepted. The zero value means nothing yet.
type Effect struct {
	// Text is a clause such as "it is now started".
	Text string
	// Done is true once there is no more to wait for.
	Done bool
	// Succeeded is true if the model shows what the action was for.
	Succeeded bool
}

// recovery is the effect of a verb that is meant to make a failed entity ready.
func recovery(before, now *model.Entity) Effect {
	was, is := before.State(), now.State()
	switch condition := now.Condition(); {
	case condition == model.Ready:
		return Effect{Text: "it is now " + is.Value, Done: true, Succeeded: true}
	case condition == model.Working:
		return working(now)
	case condition == model.Failed && before.Condition() == model.Working:
		return failedAgain(is)
	case is.Value != was.Value || is.Message != was.Message:
		return Effect{Text: "it is now " + describe(is), Done: true}
	}
	return Effect{}
}

// recoveryOrRenewal also takes the same status with a later time for a new failure: a hook can run and fail again
// between two snapshots.
func recoveryOrRenewal(before, now *model.Entity) Effect {
	effect := recovery(before, now)
	if effect.Text == "" && now.State().Since.After(before.State().Since) {
		return failedAgain(now.State())
	}
	return effect
}

func working(e *model.Entity) Effect {
	switch {
	case e.Kind != model.Unit:
		return Effect{Text: "it is now " + describe(e.State())}
	case e.Agent.Value == "executing":
		return Effect{Text: "it is " + e.Agent.Message}
	}
	return Effect{Text: "it has left the error and is " + describe(e.State()), Done: true}
}

func failedAgain(status model.Status) Effect {
	return Effect{Text: "it failed again: " + status.Message, Done: true}
}

func describe(status model.Status) string {
	if status.Message == "" {
		return status.Value
	}
	return status.Value + ": " + status.Message
}
