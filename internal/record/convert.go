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
	t := e.Timer
	return entity{
		Kind: e.Kind, ID: e.ID, Parent: key(e.Parent), App: e.App, Dying: e.Dying, Derived: e.Derived,
		Agent: status(e.Agent), Instance: status(e.Instance),
		Workload: status(e.Workload), Modification: status(e.Modification),
		Evidence: e.Evidence, Details: details(e.Details),
		Relations: each(e.Relations, func(r model.Relation) relation { return relation(r) }),
		Claims:    each(e.Claims, func(k model.Key) key { return key(k) }),
		Timer:     timer{t.Start, t.AtLeast, t.Progress, t.Lost, t.Ended, status(t.Held)},
	}
}

func (e *entity) restored() model.Entity {
	t := e.Timer
	return model.Entity{
		Key: model.Key{Kind: e.Kind, ID: e.ID}, Parent: model.Key(e.Parent),
		App: e.App, Dying: e.Dying, Derived: e.Derived,
		Agent: model.Status(e.Agent), Instance: model.Status(e.Instance),
		Workload: model.Status(e.Workload), Modification: model.Status(e.Modification),
		Evidence: e.Evidence, Details: model.Details(e.Details),
		Relations: each(e.Relations, func(r relation) model.Relation { return model.Relation(r) }),
		Claims:    each(e.Claims, func(k key) model.Key { return model.Key(k) }),
		Timer: model.Timer{
			Start: t.Start, AtLeast: t.AtLeast, Progress: t.Progress,
			Lost: t.Lost, Ended: t.Ended, Held: model.Status(t.Held),
		},
	}
}

func storedAction(e *model.Event) action { return action{key(e.Subject), e.Message} }

func storedMeta(m *model.Meta) meta {
	return meta{
		Controller: m.Controller, Owner: m.Owner, Name: m.Name, Type: m.Type, Cloud: m.Cloud, Version: m.Version,
		Namespace: m.Namespace, Context: m.Context, Simulated: m.Simulated,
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
	to.Notices, to.Unreadable = m.Notices, m.Unreadable
	to.Steps = each(m.Steps, func(s step) model.Step {
		return model.Step{
			Name: s.Name, Detail: s.Detail, Started: s.Started, Finished: s.Finished, Subject: model.Key(s.Subject),
		}
	})
}
