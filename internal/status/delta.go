package status

import (
	"cmp"

	"jtop/internal/juju"
	"jtop/model"
)

// FromDelta converts the record in a delta, also that of a removal. It returns false for a kind that jtop does not
// show. What only FullStatus knows (leaders, relations, endpoints, scale, channels, ports, offers, upgrades, and
// all hardware but the zone) is left zero.
func FromDelta(delta juju.Delta) (model.Entity, bool) {
	switch {
	case delta.Unit != nil:
		return fromUnitDelta(delta.Unit), true
	case delta.Machine != nil:
		return fromMachineDelta(delta.Machine), true
	case delta.Application != nil:
		return fromApplicationDelta(delta.Application), true
	case delta.RemoteApplication != nil:
		saas := delta.RemoteApplication
		return model.Entity{
			Key:      model.Key{Kind: model.SAAS, ID: saas.Name},
			Dying:    isDying(saas.Life),
			Workload: statusOf(juju.Status(saas.Status)),
			Details:  model.Details{Spec: saas.OfferURL},
		}, true
	case delta.Model != nil:
		return model.Entity{
			Key:      model.Key{Kind: model.Model, ID: delta.Model.Name},
			Dying:    isDying(delta.Model.Life),
			Workload: statusOf(juju.Status(delta.Model.Status)),
			Details:  model.Details{Version: delta.Model.Version},
		}, true
	}
	return model.Entity{}, false
}

func fromUnitDelta(u *juju.UnitDelta) model.Entity {
	return model.Entity{
		Key:      unitKey(u.Name),
		Parent:   cmp.Or(unitKey(u.Principal), model.MachineKey(u.MachineID)),
		App:      appOfUnit(u.Name),
		Dying:    isDying(u.Life),
		Agent:    statusOf(juju.Status(u.Agent)),
		Workload: statusOf(juju.Status(u.Workload)),

		FailedRelation: failedRelation(juju.Status(u.Workload)),
		Details: model.Details{
			Subordinate: u.Subordinate || u.Principal != "",
			Address:     cmp.Or(u.PublicAddress, u.PrivateAddress),
		},
	}
}

func fromMachineDelta(m *juju.MachineDelta) model.Entity {
	var reachable []string
	var public, local string
	for _, address := range m.Addresses {
		switch address.Scope {
		case "local-machine", "link-local":
			continue
		case "public":
			public = cmp.Or(public, address.Value)
		case "local-cloud":
			local = cmp.Or(local, address.Value)
		}
		reachable = append(reachable, address.Value)
	}
	agent := juju.Status(m.Agent)
	agent.Life = m.Life
	return machineEntity(model.MachineKey(m.ID), model.Key{}, &juju.Machine{
		Agent:       agent,
		Instance:    juju.Status(m.Instance),
		InstanceID:  m.InstanceID,
		Hostname:    m.Hostname,
		Hardware:    zoneAsHardware(m.Hardware.Zone),
		DNSName:     cmp.Or(public, local),
		IPAddresses: reachable,
		Series:      m.Series,
		Base:        m.Base,
	})
}

func fromApplicationDelta(app *juju.ApplicationDelta) model.Entity {
	charm, revision := splitCharmURL(app.CharmURL)
	e := model.Entity{
		Key:      appKey(app.Name),
		App:      app.Name,
		Dying:    isDying(app.Life),
		Workload: statusOf(juju.Status(app.Status)),
		CharmURL: charmURL(app.CharmURL),
		Details: model.Details{
			Subordinate: app.Subordinate,
			Exposed:     app.Exposed,
			Charm:       charm,
			Channel:     channelAndRevision("", revision),
			Version:     app.WorkloadVersion,
		},
	}
	if e.Workload.Value == "unset" {
		e.Workload, e.Derived = model.Status{Value: "unknown"}, true
	}
	return e
}
