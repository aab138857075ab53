package relations

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
)

// app is what the rows need to know of an application or a SAAS.
type app struct {
	entity *model.Entity
	health diagnose.Health
	// word and message are its state. The message is left out while it is well.
	word, message string
	needs         []need
	// basis is what needs were worked out from, which takes reading a message.
	basis basis
}

type basis struct {
	app, speaker *model.Entity
	verdict      diagnose.Verdict
}

// need is what the diagnosis says of one endpoint. Its App is "" if that has no relation.
type need struct {
	diagnose.Mention
	trouble trouble
}

// index follows a model's applications and SAAS. It never visits their units.
type index map[model.Key]*app

// update looks at an application again, and returns those whose rows are out of date: itself, and those related to it
// if they show something that has changed.
func (x index) update(en *diagnose.Engine, key model.Key) []model.Key {
	var was, is app
	if x[key] != nil {
		was = *x[key]
	}
	delete(x, key)
	if e := en.Snapshot().Get(key); e != nil {
		is = newApp(en, e, &was)
		x[key] = &is
	}
	stale := []model.Key{key}
	if is.entity == was.entity && is.isIll() == was.isIll() && slices.Equal(is.needs, was.needs) {
		return stale
	}
	for _, e := range []*model.Entity{was.entity, is.entity} {
		if e == nil {
			continue
		}
		for _, r := range e.Relations {
			if other := x.named(r.App); other != nil {
				stale = append(stale, other.entity.Key)
			}
		}
	}
	return stale
}

func newApp(en *diagnose.Engine, e *model.Entity, was *app) app {
	state := en.State(e.Key)
	a := app{entity: e, health: en.Verdict(e.Key).Health, word: state.Word}
	if a.health == diagnose.OK {
		return a
	}
	a.message, a.needs = state.Message, was.needs
	a.basis = basis{e, en.Snapshot().Get(state.Representative), en.Verdict(state.Representative)}
	if a.basis != was.basis {
		a.needs = needsOf(en, a.basis.speaker)
	}
	return a
}

// needsOf asks about the unit that stands for an application, or the application itself.
func needsOf(en *diagnose.Engine, speaker *model.Entity) (needs []need) {
	add := func(mentions []diagnose.Mention, t trouble) {
		for _, m := range mentions {
			needs = append(needs, need{m, t})
		}
	}
	hooks := diagnose.OtherSide(en.Snapshot(), speaker)
	for i := range hooks {
		hooks[i].Certain = len(hooks) == 1
	}
	add(hooks, hookFailed)
	add(en.Lacks(speaker.Key), missing)
	add(en.WaitsOn(speaker.Key), waits)
	return needs
}

// named returns the application or SAAS at a relation's end, or nil if that is not in the model.
func (x index) named(name string) *app {
	if a := x[model.Key{Kind: model.Application, ID: name}]; a != nil {
		return a
	}
	return x[model.Key{Kind: model.SAAS, ID: name}]
}

func (a *app) isIll() bool { return a != nil && a.health > diagnose.Progress }

// needOn returns the zero need if the diagnosis says nothing of a relation.
func (a *app) needOn(endpoint, other string) need {
	for _, n := range a.needs {
		if n.App == other && n.Endpoint == endpoint {
			return n
		}
	}
	return need{}
}

// endpoint joins what the status and the charm say of one of its endpoints.
func (a *app) endpoint(name string) model.Endpoint {
	var found model.Endpoint
	if at := slices.IndexFunc(a.entity.Endpoints, func(e model.Endpoint) bool { return e.Name == name }); at >= 0 {
		found = a.entity.Endpoints[at]
	}
	if a.entity.CharmFacts == nil {
		return found
	}
	for _, declared := range a.entity.CharmFacts.Endpoints {
		if declared.Name == name {
			found.Interface, found.Role = declared.Interface, declared.Role
		}
	}
	return found
}

// soleEndpointTo is its endpoint that is related to another application, or "" unless there is just one.
func (a *app) soleEndpointTo(other string) (endpoint string) {
	for _, r := range a.entity.Relations {
		switch {
		case r.App != other:
		case endpoint != "":
			return ""
		default:
			endpoint = r.Endpoint
		}
	}
	return endpoint
}
