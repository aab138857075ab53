package action

import (
	"context"
	"errors"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/model"
)

// SetOption gives an application's ParamOption the value ParamValue. OptionParams makes its parameters.
const SetOption model.Verb = "set-option"

// The parameters of SetOption. ParamSecret is "true" if the value is to be masked.
const (
	ParamOption = "option"
	ParamValue  = "value"
	ParamSecret = "secret"
)

func optionParam() Param {
	return Param{Name: ParamOption, Label: "Option", Required: true, Check: func(name string) error {
		if name == "trust" { // it would go without its warning
			return errors.New("trust is not an option of the charm")
		}
		return checkName(name)
	}}
}

func setOption() Record {
	return Record{
		Verb:    SetOption,
		Noun:    "change",
		Confirm: Always,
		Params: []Param{
			optionParam(), {Name: ParamValue, Label: "Value", Check: checkText}, {Name: ParamSecret}, charmPin(),
		},
		plan:      planSetOption,
		commands:  setOptionCommands,
		notViaCLI: setOptionNotViaCLI,
		logged:    func(action model.Action) string { return "set " + optionOf(action) },
		values: func(action model.Action) []value {
			return []value{{action.Params[ParamValue], hidesValue(action)}}
		},
		prompt: func(actions []model.Action) wording {
			return wording{title: "Set " + optionOf(actions[0]), warning: reconfigures(actions[0])}
		},
		warnings: warnOfValue,
		send: func(ctx context.Context, api API, action model.Action) (Result, error) {
			return Result{}, api.SetOption(ctx, action.Target.ID, action.Params[ParamOption], action.Params[ParamValue])
		},
		observe: observeOption,
	}
}

func optionOf(action model.Action) string {
	return "the option " + action.Params[ParamOption] + " of " + action.Target.ID
}

func reconfigures(action model.Action) string {
	return "Every unit of " + action.Target.ID + " will run its config-changed hook, which may restart its workload."
}

func hidesValue(action model.Action) bool {
	return action.Params[ParamSecret] == "true" && action.Params[ParamValue] != ""
}

// whyPiped says what juju config would do to the value as an argument, which nothing can escape. It is "" if nothing.
func whyPiped(meta *model.Meta, action model.Action) string {
	switch given := action.Params[ParamValue]; {
	case strings.HasPrefix(given, "@"):
		return "juju would take a value that begins with @ for the name of a file"
	case isJuju2(meta) && strings.TrimSpace(given) != given:
		return "Juju 2 would drop the white space at the ends of the value"
	}
	return ""
}

func shownValue(action model.Action) string {
	if hidesValue(action) {
		return inspect.Hidden
	}
	return action.Params[ParamValue]
}

func planSetOption(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
	shown := shownValue(*action)
	if whyPiped(&snap.Meta, *action) != "" {
		shown = "@" + standardInput
	}
	action.Args = jujuArgs(&snap.Meta, "config", e.ID, action.Params[ParamOption]+"="+shown)
	return pinApplication(e, action)
}

func setOptionCommands(meta *model.Meta, action model.Action) []string {
	if whyPiped(meta, action) != "" {
		return []string{piped(shownValue(action), action)}
	}
	return []string{action.Command()}
}

func setOptionNotViaCLI(meta *model.Meta, action model.Action) string {
	if hidesValue(action) {
		return inProcessList
	}
	return whyPiped(meta, action)
}

func warnOfValue(en *diagnose.Engine, actions []model.Action) []string {
	action, meta := actions[0], &en.Snapshot().Meta
	switch given := action.Params[ParamValue]; {
	case hidesValue(action):
		return []string{hiddenWarning}
	case secretURI.MatchString(given):
		grant := JujuCommand(meta, "grant-secret", given, action.Target.ID)
		return []string{"The charm cannot read this secret until it has been granted, which jtop does not do: " + grant}
	case given == "":
		return []string{"This sets it to an empty string, which is not the same as resetting it."}
	}
	return nil
}

func observeOption(o Observation) Effect {
	name := o.Action.Params[ParamOption]
	was, is := sourceOf(o.Before.Entity, name), sourceOf(o.Engine.Snapshot().Get(o.Action.Target), name)
	var sign string
	switch {
	case was == "" || was == is:
	case is == "user" && o.Action.Verb == SetOption:
		sign = name + " is set"
	case is == "default":
		sign = name + " has its default"
	case is == "unset" && o.Action.Verb == ResetOption:
		sign = name + " is unset"
	}
	return applicationEffect(o, sign)
}

// sourceOf is "" if the application's options have not been read.
func sourceOf(app *model.Entity, option string) string {
	if app == nil || app.CharmFacts == nil {
		return ""
	}
	for _, o := range app.CharmFacts.Options {
		if o.Name == option {
			return o.Source
		}
	}
	return ""
}
