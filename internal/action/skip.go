package action

import (
	"context"

	"jtop/model"
)

func skip() Record {
	return Record{
		Verb: model.Skip,
		Noun: "skip",
		Key: Key{
			Name:  "R",
			Help:  "Skip a failed hook; also for a problem or the marks",
			Brief: "skip a failed hook",
			Many:  true,
		},
		Hint:    "skip hook",
		Confirm: Always,
		plan: func(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
			action.Args = jujuArgs(&snap.Meta, "resolved", "--no-retry", e.ID)
			return pinFailedHook(e, action)
		},
		prompt: func(actions []model.Action) wording {
			return wording{
				title: "Skip " + failedHooks(actions),
				warning: "Juju will go on as if " + theOrEach(actions) + " hook had succeeded. " +
					"The work that it should have done stays undone.",
			}
		},
		send: func(ctx context.Context, api API, action model.Action) (Result, error) {
			return Result{}, api.ResolveUnit(ctx, action.Target.ID, false)
		},
		effect: recoveryOrRenewal,
	}
}
