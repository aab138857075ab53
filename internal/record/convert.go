package record

import "jtop/model"

func each[From, To any](items []From, convert func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

func storedEntity(e *model.Entity) entity {
	return entity{
		Kind: e.Kind, ID: e.ID, Parent: key(e.Parent), App: e.App, Dying: e.Dying, Derived: e.Derived,
		Agent: status(e.Agent), Instance: status(e.Instance),
		Workload: status(e.Workload), Modification: status(e.Modification),
		Evidence: e.Evidence, Details: details(e.Details),
		Relations: each(e.Relations, func(r model.Relation) relation { return relation(r) }),
		Claims:    each(e.Claims, func(k model.Key) key { return key(k) }),
		Timer:     storedTimer(e.Timer),
		Endpoints: each(e.Endpoints, storedEndpoint),
		CharmURL:  e.CharmURL, CharmFacts: storedCharmFacts(e.CharmFacts),
		FailedRelation: e.FailedRelation, Exception: (*exception)(e.Exception),
		Extra: (*extra)(e.Extra), Offers: each(e.Offers, storedOffer),
	}
}

func (e *entity) restored() model.Entity {
	return model.Entity{
		Key: model.Key{Kind: e.Kind, ID: e.ID}, Parent: model.Key(e.Parent),
		App: e.App, Dying: e.Dying, Derived: e.Derived,
		Agent: model.Status(e.Agent), Instance: model.Status(e.Instance),
		Workload: model.Status(e.Workload), Modification: model.Status(e.Modification),
		Evidence: e.Evidence, Details: model.Details(e.Details),
		Relations: each(e.Relations, func(r relation) model.Relation { return model.Relation(r) }),
		Claims:    each(e.Claims, func(k key) model.Key { return model.Key(k) }),
		Timer:     e.Timer.restored(),
		Endpoints: each(e.Endpoints, endpoint.restored),
		CharmURL:  e.CharmURL, CharmFacts: e.CharmFacts.restored(),
		FailedRelation: e.FailedRelation, Exception: (*model.Exception)(e.Exception),
		Extra: (*model.Extra)(e.Extra), Offers: each(e.Offers, offer.restored),
	}
}

func storedTimer(t model.Timer) timer {
	stored := timer{
		Start: t.Start, AtLeast: t.AtLeast, Progress: t.Progress, Lost: t.Lost, Ended: t.Ended, Held: status(t.Held),
		Relapses: relapses{t.Relapses.Count, t.Relapses.First, t.Relapses.Last},
	}
	if t.Loop.Reruns > 0 { // otherwise every hook would lengthen its frame
		stored.Loop = loop{t.Loop.Since, t.Loop.Reruns, t.Loop.Last, t.Loop.Hook}
	}
	return stored
}

func (t timer) restored() model.Timer {
	return model.Timer{
		Start: t.Start, AtLeast: t.AtLeast, Progress: t.Progress, Lost: t.Lost, Ended: t.Ended, Held: model.Status(t.Held),
		Loop:     model.Loop{Since: t.Loop.Since, Reruns: t.Loop.Reruns, Last: t.Loop.Last, Hook: t.Loop.Hook},
		Relapses: model.Relapses{Count: t.Relapses.Count, First: t.Relapses.First, Last: t.Relapses.Last},
	}
}

func storedEndpoint(e model.Endpoint) endpoint {
	return endpoint{e.Name, e.Interface, e.Role, each(e.Remotes, func(r model.Remote) remote { return remote(r) })}
}

func (e endpoint) restored() model.Endpoint {
	remotes := each(e.Remotes, func(r remote) model.Remote { return model.Remote(r) })
	return model.Endpoint{Name: e.Name, Interface: e.Interface, Role: e.Role, Remotes: remotes}
}

func storedOffer(o model.Offer) offer {
	return offer{o.Name, o.Active, o.Total, each(o.Endpoints, storedEndpoint)}
}

func (o offer) restored() model.Offer {
	return model.Offer{Name: o.Name, Active: o.Active, Total: o.Total, Endpoints: each(o.Endpoints, endpoint.restored)}
}

func storedCharmFacts(f *model.CharmFacts) *charmFacts {
	if f == nil {
		return nil
	}
	return &charmFacts{
		URL:       f.URL,
		Endpoints: each(f.Endpoints, func(e model.CharmEndpoint) charmEndpoint { return charmEndpoint(e) }),
		Options:   each(f.Options, func(o model.CharmOption) charmOption { return charmOption(o) }),
		Actions:   each(f.Actions, func(a model.CharmAction) charmAction { return charmAction(a) }),
	}
}

func (f *charmFacts) restored() *model.CharmFacts {
	if f == nil {
		return nil
	}
	return &model.CharmFacts{
		URL:       f.URL,
		Endpoints: each(f.Endpoints, func(e charmEndpoint) model.CharmEndpoint { return model.CharmEndpoint(e) }),
		Options:   each(f.Options, func(o charmOption) model.CharmOption { return model.CharmOption(o) }),
		Actions:   each(f.Actions, func(a charmAction) model.CharmAction { return model.CharmAction(a) }),
	}
}

func storedAction(e *model.Event) action { return action{key(e.Subject), e.Message} }

func storedMeta(m *model.Meta) meta {
	return meta{
		Controller: m.Controller, Owner: m.Owner, Name: m.Name, Type: m.Type, Cloud: m.Cloud, Version: m.Version,
		Namespace: m.Namespace, Context: m.Context, Access: access(m.Access), Simulated: m.Simulated,
		Notices: m.Notices, Unreadable: m.Unreadable,
		Steps: each(m.Steps, func(s model.Step) step {
			return step{s.Name, s.Detail, s.Started, s.Finished, key(s.Subject)}
		}),
	}
}

func (m *meta) restoreInto(to *model.Meta) {
	to.Controller, to.Owner, to.Name = m.Controller, m.Owner, m.Name
	to.Type, to.Cloud, to.Version = m.Type, m.Cloud, m.Version
	to.Namespace, to.Context, to.Simulated = m.Namespace, m.Context, m.Simulated
	to.Access = model.ClusterAccess(m.Access)
	to.Notices, to.Unreadable = m.Notices, m.Unreadable
	to.Steps = each(m.Steps, func(s step) model.Step {
		return model.Step{
			Name: s.Name, Detail: s.Detail, Started: s.Started, Finished: s.Finished, Subject: model.Key(s.Subject),
		}
	})
}
