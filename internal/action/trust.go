package action

import (
	"context"
	"slices"

	"jtop/model"
)

// Trust gives an application the cloud's credential or, on Kubernetes, the cluster.
const Trust model.Verb = "trust"

const clusterScope = "--scope=cluster"

func trust() Record {
	return Record{
		Verb:    Trust,
		Noun:    "trust",
		Confirm: Always,
		Params:  []Param{charmPin()},
		plan: func(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
			action.Args = jujuArgs(&snap.Meta, "trust", e.ID)
			if snap.Meta.Type == "caas" {
				action.Args = append(action.Args, clusterScope)
			}
			return pinApplication(e, action)
		},
		prompt: promptTrust,
		send: func(ctx context.Context, api API, action model.Action) (Result, error) {
			return Result{}, api.SetOption(ctx, action.Target.ID, "trust", "true")
		},
		observe: func(o Observation) Effect { return applicationEffect(o, "") },
	}
}

func promptTrust(actions []model.Action) wording {
	app := actions[0].Target.ID
	access := "the model's cloud credential. Its charm can then do in the cloud all that this credential allows."
	if slices.Contains(actions[0].Args, clusterScope) {
		access = "full access to the whole Kubernetes cluster, and not only to this model's namespace."
	}
	return wording{title: "Trust " + app, warning: "This gives " + app + " " + access}
}
