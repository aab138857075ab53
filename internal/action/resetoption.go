package action

import (
	"context"

	"jtop/model"
)

// ResetOption gives an application's ParamOption its default again.
const ResetOption model.Verb = "reset-option"

func resetOption() Record {
	return Record{
		Verb:    ResetOption,
		Noun:    "reset",
		Confirm: Always,
		Params:  []Param{optionParam(), charmPin()},
		plan: func(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
			action.Args = jujuArgs(&snap.Meta, "config", e.ID, "--reset", action.Params[ParamOption])
			return pinApplication(e, action)
		},
		prompt: func(actions []model.Action) wording {
			return wording{
				title:   "Reset " + optionOf(actions[0]),
				warning: "Its value is lost, and the charm's default applies, if there is one. " + reconfigures(actions[0]),
			}
		},
		send: func(ctx context.Context, api API, action model.Action) (Result, error) {
			return Result{}, api.ResetOption(ctx, action.Target.ID, action.Params[ParamOption])
		},
		observe: observeOption,
	}
}
