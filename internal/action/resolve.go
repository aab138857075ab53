package action

import (
	"context"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

func resolve() Record {
	return Record{
		Verb:    model.Resolve,
		Noun:    "rerun",
		Key:     retryKey(),
		Hint:    "rerun hook",
		Confirm: UnlessYes,
		claims:  func(kind model.Kind) bool { return !kind.IsMachine() },
		plan: func(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
			action.Args = jujuArgs(&snap.Meta, "resolved", e.ID)
			return pinFailedHook(e, action)
		},
		prompt: func(actions []model.Action) wording {
			return wording{
				title:       "Rerun " + failedHooks(actions),
				warning:     "Juju will run " + theOrEach(actions) + " failed hook again.",
				titlePart:   "rerun " + diagnose.Count(len(actions), "failed hook"),
				warningPart: "run each failed hook again",
			}
		},
		send: func(ctx context.Context, api API, action model.Action) (Result, error) {
			return Result{}, api.ResolveUnit(ctx, action.Target.ID, true)
		},
		effect: recoveryOrRenewal,
	}
}

// CanRerun reports whether Resolve can work on an entity, at less cost than a plan.
func CanRerun(e *model.Entity) bool { return pinFailedHook(e, &model.Action{}) == nil }

// pinFailedHook ties an action to the hook that has failed on a unit, or says that there is none.
func pinFailedHook(e *model.Entity, action *model.Action) *Refusal {
	status := e.State()
	action.Hook = model.FailedHook(status.Message)
	switch {
	case e.Kind != model.Unit:
		return refuse("%s is neither a failed machine nor a unit with a failed hook", diagnose.Name(e.Key))
	case model.FailedHook(e.Timer.Held.Message) != "":
		return refuse("%s is running a hook right now: wait for its result", e.ID)
	case status.Value != "error":
		return refuse("%s is %s: it has no failed hook", e.ID, status.Value)
	case action.Hook == "" && !strings.Contains(status.Message, "upgrade failed"):
		return refuse("the error of %s is not a failed hook, so there is nothing to rerun: "+
			"fix the cause that its message names", e.ID)
	}
	return nil
}

func failedHooks(actions []model.Action) string {
	first := actions[0]
	switch {
	case len(actions) > 1:
		return "the failed hooks of " + diagnose.Count(len(actions), "unit")
	case first.Hook == "":
		return "the failed hook of " + first.Target.ID
	}
	return "the failed " + first.Hook + " hook of " + first.Target.ID
}

func theOrEach(actions []model.Action) string {
	if len(actions) > 1 {
		return "each"
	}
	return "the"
}
