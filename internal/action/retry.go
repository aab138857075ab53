package action

import (
	"context"

	"jtop/internal/diagnose"
	"jtop/model"
)

// retryKey is shared by retry and resolve.
func retryKey() Key {
	return Key{
		Name:       "r",
		Help:       "Retry a failed machine, or rerun a failed hook; also for a problem or the marks",
		Brief:      "retry a machine, rerun a hook",
		Many:       true,
		MarkedHint: "retry the marked",
	}
}

func retry() Record {
	return Record{
		Verb:    model.Retry,
		Noun:    "retry",
		Key:     retryKey(),
		Hint:    "retry provisioning",
		Confirm: UnlessYes,
		claims:  model.Kind.IsMachine,
		plan:    planRetry,
		prompt:  promptRetry,
		send: func(ctx context.Context, api API, action model.Action) (Result, error) {
			return Result{}, api.RetryProvisioning(ctx, action.Target.ID)
		},
		// The call itself renews the time of the machine's status, so a later one is no sign of a new failure.
		effect: recovery,
	}
}

func planRetry(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
	const replace = "remove it, which destroys its units, and add them again"
	name, remove := diagnose.Name(e.Key), JujuCommand(&snap.Meta, "remove-machine", e.ID, "--force")
	switch condition := e.Condition(); {
	case !e.Kind.IsMachine():
		return refuse("%s is not a machine", name)
	case condition == model.Lost:
		return refuse("%s was provisioned and its agent is lost, so a retry would do nothing: "+
			"start the machine or restart its agent", name)
	case e.Kind == model.Container && e.ProvisioningFailed() && e.ProviderID == "":
		return refuse("%s is a container, and Juju cannot retry containers: fix the cause, then "+
			"replace it with x, or remove it with its units", name).suggest(remove)
	case e.Kind == model.Container && condition != model.Ready:
		return refuse("%s is a container, and Juju cannot retry containers: fix the cause, then %s",
			name, replace).suggest(remove)
	case condition == model.Failed && e.Agent.Value == "started":
		return refuse("the agent of %s has started, so a retry would do nothing", name)
	case !e.ProvisioningFailed():
		return refuse("%s is %s: only a machine whose provisioning failed can be retried", name, e.State().Value)
	case e.ProviderID != "" && e.ProviderID != "pending":
		return refuse("%s already has an instance (%s), so Juju would ignore a retry: %s",
			name, e.ProviderID, replace).suggest(remove)
	}
	action.Args = jujuArgs(&snap.Meta, "retry-provisioning", e.ID)
	return nil
}

func promptRetry(actions []model.Action) wording {
	machines := diagnose.Count(len(actions), "machine")
	words := wording{
		title:       "Retry provisioning of " + machines,
		warning:     "Juju will ask the cloud for each instance again.",
		titlePart:   "retry " + machines,
		warningPart: "ask the cloud for each machine again",
	}
	if len(actions) == 1 {
		words.title = "Retry provisioning of " + diagnose.Name(actions[0].Target)
		words.warning = "Juju will ask the cloud for an instance again."
	}
	return words
}
