package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Relate adds a relation between an application's ParamEndpoint and ParamRemote.
const Relate model.Verb = "relate"

// The parameters of Relate. The remote one is written "application:endpoint".
const (
	ParamEndpoint = "endpoint"
	ParamRemote   = "remote"

	paramRemoteCharm = "remote-charm"
)

func relate() Record {
	return Record{
		Verb:    Relate,
		Noun:    "relation",
		Confirm: Always,
		Params: []Param{
			{Name: ParamEndpoint, Label: "Endpoint", Required: true, Check: checkName},
			{Name: ParamRemote, Label: "Other end", Required: true, Check: checkEnd},
			charmPin(),
			{Name: paramRemoteCharm, Label: "the charm at the other end", Pinned: true},
		},
		plan: planRelate,
		prompt: func(actions []model.Action) wording {
			return wording{
				title:   "Relate " + localEnd(actions[0]) + " to " + actions[0].Params[ParamRemote],
				warning: "Juju will add the relation. Both charms then run hooks, and may exchange credentials.",
			}
		},
		warnings: warnOfSubordinate,
		send: func(ctx context.Context, api API, action model.Action) (Result, error) {
			return Result{}, api.AddRelation(ctx, localEnd(action), action.Params[ParamRemote])
		},
		observe: observeRelate,
	}
}

func checkEnd(end string) error {
	app, endpoint, _ := strings.Cut(end, ":")
	if checkName(app) != nil || checkName(endpoint) != nil {
		return errors.New("write it as application:endpoint")
	}
	return nil
}

func localEnd(action model.Action) string {
	return action.Target.ID + ":" + action.Params[ParamEndpoint]
}

// remoteEnd returns the application or SAAS at the other end, which is nil if it is not in the model.
func remoteEnd(snap *model.Snapshot, action model.Action) (other *model.Entity, endpoint string) {
	name, endpoint, _ := strings.Cut(action.Params[ParamRemote], ":")
	app, saas := model.Key{Kind: model.Application, ID: name}, model.Key{Kind: model.SAAS, ID: name}
	return cmp.Or(snap.Get(app), snap.Get(saas)), endpoint
}

func planRelate(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
	if refusal := pinApplication(e, action); refusal != nil {
		return refusal
	}
	remote := action.Params[ParamRemote]
	other, otherEndpoint := remoteEnd(snap, *action)
	switch {
	case other == nil:
		return refuse("the other end, %s, is no longer in the model", remote)
	case other.Dying:
		return refuse("the other end, %s, is being removed", remote)
	case isRelated(e, *action):
		return refuse("%s is already related to %s", localEnd(*action), remote)
	}
	if _, err := diagnose.CheckRelation(e, action.Params[ParamEndpoint], other, otherEndpoint); err != nil {
		return refuse("%v", err)
	}
	command := "integrate"
	if isJuju2(&snap.Meta) {
		command = "relate"
	}
	action.Args = jujuArgs(&snap.Meta, command, localEnd(*action), remote)
	action.Params[paramRemoteCharm] = other.CharmURL
	return nil
}

// isRelated reports whether an application has the relation that an action asks for. Where the status does not name
// the other side's endpoint, any of that side's counts.
func isRelated(app *model.Entity, action model.Action) bool {
	endpoint := action.Params[ParamEndpoint]
	other, otherEndpoint, _ := strings.Cut(action.Params[ParamRemote], ":")
	for _, known := range app.Endpoints {
		if known.Name == endpoint && len(known.Remotes) > 0 {
			return slices.ContainsFunc(known.Remotes, func(r model.Remote) bool {
				return r.App == other && cmp.Or(r.Endpoint, otherEndpoint) == otherEndpoint
			})
		}
	}
	return slices.ContainsFunc(app.Relations, func(r model.Relation) bool {
		return r.Endpoint == endpoint && r.App == other
	})
}

func warnOfSubordinate(en *diagnose.Engine, actions []model.Action) []string {
	action := actions[0]
	app := en.Snapshot().Get(action.Target)
	other, otherEndpoint := remoteEnd(en.Snapshot(), action)
	inOneContainer, _ := diagnose.CheckRelation(app, action.Params[ParamEndpoint], other, otherEndpoint)
	if !inOneContainer || app.Subordinate == other.Subordinate {
		return nil
	}
	subordinate, principal := app, other
	if other.Subordinate {
		subordinate, principal = other, app
	}
	where := "every unit of " + principal.ID
	if slices.ContainsFunc(subordinate.Relations, func(r model.Relation) bool { return r.App == principal.ID }) {
		where += " that has none"
	}
	units := diagnose.Count(en.Units(principal.ID).Total, "unit")
	return []string{fmt.Sprintf("%s is a subordinate, so this adds a unit of it to %s. %s has %s.",
		subordinate.ID, where, principal.ID, units)}
}

func observeRelate(o Observation) Effect {
	app := o.Engine.Snapshot().Get(o.Action.Target)
	switch {
	case app == nil || isRelated(app, o.Action):
		return applicationEffect(o, "the two are related")
	case o.Elapsed >= patience || o.HasReported:
		return Effect{Text: "the model does not show it", Done: o.Elapsed >= patience}
	}
	return Effect{}
}
