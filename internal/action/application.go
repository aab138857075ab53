package action

import (
	"errors"
	"regexp"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

const paramCharm = "charm"

// charmPin ties an action to the charm whose endpoints, options and actions the user saw.
func charmPin() Param { return Param{Name: paramCharm, Label: "the charm", Pinned: true} }

// pinApplication says why an entity is not an application that can be changed, or else fills in charmPin.
func pinApplication(e *model.Entity, action *model.Action) *Refusal {
	switch {
	case e.Kind != model.Application:
		return refuse("%s is not an application", diagnose.Name(e.Key))
	case e.Dying:
		return refuse("%s is being removed", e.ID)
	}
	action.Params[paramCharm] = e.CharmURL
	return nil
}

var plainName = regexp.MustCompile(`^\w[\w.-]*$`)

// checkName keeps a charm's name for something from being read as a flag, or as more than a name.
func checkName(name string) error {
	if !plainName.MatchString(name) {
		return errors.New("it may have only letters, digits, dots, hyphens and underscores")
	}
	return nil
}

const (
	// reactionTime is how long a well application is watched for harm from a change.
	reactionTime = 30 * time.Second
	// patience is how long an application in trouble has to react to one.
	patience = 2 * time.Minute
)

// applicationEffect reads what a change has done to its target. sign is how the change itself shows in the model, as a
// clause, or "" if it does not.
func applicationEffect(o Observation, sign string) Effect {
	app := o.Action.Target
	now := BaselineOf(o.Engine, app)
	if now.Entity == nil {
		return Effect{Text: app.ID + " has left the model", Done: true}
	}
	effect := reaction(o, now)
	switch {
	case sign == "":
	case effect.Text == "":
		effect.Text = sign
	default:
		effect.Text = sign + ", and " + effect.Text
		// All is well, and the change has shown.
		effect.Succeeded = effect.Succeeded || effect.Inconclusive
		effect.Inconclusive = false
	}
	return effect
}

func reaction(o Observation, now Baseline) Effect {
	app, was := o.Action.Target, o.Before
	health := o.Engine.Verdict(app).Health
	if health == diagnose.OK {
		return wellEffect(o, now)
	}
	state := describe(now.Status)
	switch {
	case o.Engine.Verdict(o.Engine.State(app).Representative).Retrying, now.Status.Value == "executing":
		return Effect{Text: app.ID + " is running a hook"}
	case now.Status.Value == "active": // its trouble is elsewhere than in the workload
		state = "not well (" + o.Engine.State(app).Word + ")"
	}
	// Blocked and failed last until someone acts. A wait may yet end by itself.
	isOverdue := health != diagnose.Progress && o.Elapsed >= patience
	changed := now.Status.Value != was.Status.Value || now.Status.Message != was.Status.Message
	switch {
	case changed || was.Well:
		return Effect{Text: app.ID + " is now " + state, Done: health >= diagnose.Blocked || isOverdue}
	case isOverdue || o.HasReported:
		return Effect{Text: app.ID + " is still " + state, Done: isOverdue}
	}
	return Effect{}
}

func wellEffect(o Observation, now Baseline) Effect {
	app, state := o.Action.Target.ID, "well"
	if now.Status.Value == "active" {
		state = "active"
	}
	switch watched := o.Elapsed >= reactionTime; {
	case !o.Before.Well:
		return Effect{Text: app + " is now " + state, Done: true, Succeeded: true}
	case watched || o.HasReported:
		return Effect{Text: app + " is still " + state, Done: watched, Inconclusive: watched}
	}
	return Effect{}
}
