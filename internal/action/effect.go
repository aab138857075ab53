package action

import (
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Effect is what the model has shown since an action was accepted. The zero value means nothing yet.
type Effect struct {
	// Text is a clause such as "it is now started".
	Text string
	// Done is true once there is no more to wait for.
	Done bool
	// Succeeded is true if the model shows what the action was for.
	Succeeded bool
	// Inconclusive is true of an end that shows neither success nor failure.
	Inconclusive bool
}

// Observation is all that an effect can go by. It must not be kept.
type Observation struct {
	Engine *diagnose.Engine
	Action model.Action
	Result Result
	Before Baseline
	// Elapsed is the time since the action was accepted.
	Elapsed time.Duration
	// HasReported says that an earlier Effect had a Text. That stays on the screen until there is another.
	HasReported bool
}

// Baseline is how an action's subject stood just before it was sent.
type Baseline struct {
	// Entity is nil if the subject was not in the model.
	Entity *model.Entity
	// Well is also true of a subject that is active and only running a hook.
	Well bool
	// Status is the subject's own, or for an application that of the unit that stands for it.
	Status model.Status
}

// BaselineOf reads how a subject stands now.
func BaselineOf(en *diagnose.Engine, subject model.Key) Baseline {
	snap := en.Snapshot()
	health := en.Verdict(subject).Health
	baseline := Baseline{Entity: snap.Get(subject), Well: health == diagnose.OK}
	if shown := snap.Get(en.State(subject).Representative); shown != nil {
		baseline.Status = shown.State()
		baseline.Well = baseline.Well || (health == diagnose.Progress && shown.Workload.Value == "active")
	}
	return baseline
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
