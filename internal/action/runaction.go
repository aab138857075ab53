package action

import (
	"context"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/model"
)

// RunAction runs a charm's ParamAction on a unit, or on an application's leader. ActionParams makes its parameters.
const RunAction model.Verb = "run-action"

// The parameters of RunAction. ParamParameters is a JSON object. It also takes ParamSecret, as the names in that
// object whose values are to be masked, with commas between.
const (
	ParamAction     = "action"
	ParamParameters = "parameters"
)

func runAction() Record {
	return Record{
		Verb:       RunAction,
		Noun:       "action",
		Confirm:    Always,
		StartsTask: true,
		Params: []Param{
			{Name: ParamAction, Label: "Action", Required: true, Check: checkName},
			{Name: ParamParameters, Label: "Parameters", Check: checkObject},
			{Name: ParamSecret},
			charmPin(),
		},
		plan: planRunAction,
		commands: func(_ *model.Meta, action model.Action) []string {
			if arguments := argumentsOf(action); !arguments.fitCommandLine() {
				return []string{piped(arguments.maskedJSON(), action)}
			}
			return []string{action.Command()}
		},
		notViaCLI: func(*model.Meta, model.Action) string { return "an action's parameters and results may be secret" },
		logged: func(action model.Action) string {
			return "run the action " + action.Params[ParamAction] + " on " + receiverOf(action)
		},
		values:   func(action model.Action) []value { return argumentsOf(action).values() },
		prompt:   promptRunAction,
		warnings: warnOfAction,
		send: func(ctx context.Context, api API, action model.Action) (Result, error) {
			parameters := []byte(parametersOf(action))
			operation, err := api.RunAction(ctx, receiverOf(action), action.Params[ParamAction], parameters)
			return Result{Output: operation}, err
		},
	}
}

func receiverOf(action model.Action) string {
	if action.Target.Kind == model.Application {
		return action.Target.ID + "/leader"
	}
	return action.Target.ID
}

func planRunAction(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
	app := e
	if e.Kind == model.Unit {
		app = snap.Get(model.Key{Kind: model.Application, ID: e.App})
	}
	switch {
	case app == nil:
		return refuse("the application of %s is no longer in the model", e.ID)
	case e.Dying:
		return refuse("%s is being removed", diagnose.Name(e.Key))
	}

	args := []string{receiverOf(*action), action.Params[ParamAction]}
	if arguments := argumentsOf(*action); arguments.fitCommandLine() {
		args = append(args, arguments.maskedWords()...)
	} else {
		args = append(args, "--params", standardInput)
	}
	action.Args = jujuArgs(&snap.Meta, "run", args...)
	if isJuju2(&snap.Meta) {
		action.Args = jujuArgs(&snap.Meta, "run-action", append(args, "--wait")...)
	}
	return pinApplication(app, action)
}

func promptRunAction(actions []model.Action) wording {
	action := actions[0]
	where := action.Target.ID
	if action.Target.Kind == model.Application {
		where = "the leader of " + where
	}
	return wording{
		title:   "Run " + action.Params[ParamAction] + " on " + where,
		warning: "The charm decides what this does, and jtop cannot undo it.",
	}
}

func warnOfAction(en *diagnose.Engine, actions []model.Action) []string {
	action := actions[0]
	var warnings []string
	if name := action.Params[ParamAction]; diagnose.IsDrastic(name) {
		warnings = append(warnings, "By its name, "+name+" overrides a check or discards something. "+
			"Read its description first.")
	}
	if e := en.Snapshot().Get(action.Target); isLost(e) || e.Agent.Value == "allocating" {
		warnings = append(warnings, "The agent of "+e.ID+" is "+e.Agent.Value+". The action will wait until it is up.")
	}
	if slices.ContainsFunc(argumentsOf(action), func(a argument) bool { return a.secret }) {
		warnings = append(warnings, hiddenWarning)
	}
	return warnings
}

// TaskEffect says how the task of a RunAction stands. It tells nothing of its message, log or results.
func TaskEffect(action model.Action, task inspect.Task) Effect {
	on := " on " + receiverOf(action)
	if task.Unit != "" {
		on = " on " + model.Clean(task.Unit)
	}
	switch status := model.Clean(task.Status); {
	case status == "":
		return Effect{}
	case !task.Ended():
		return Effect{Text: "it is " + status + on}
	case status == "completed":
		return Effect{Text: "it completed" + on, Done: true, Succeeded: true}
	case status == "failed" || status == "error":
		return Effect{Text: "it failed" + on, Done: true}
	default:
		return Effect{Text: "it was " + status + on, Done: true}
	}
}

// TaskUnread is the effect of a RunAction whose task cannot be read, for now or for good.
func TaskUnread(operation string, forGood bool) Effect {
	name := "operation " + model.Clean(operation)
	if forGood {
		return Effect{Text: "jtop cannot follow " + name + ": see juju show-operation", Done: true, Inconclusive: true}
	}
	return Effect{Text: name + " cannot be read just now"}
}
