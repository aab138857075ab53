package status

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"jtop/internal/juju"
	"jtop/model"
)

// FromFullStatus converts a whole reply.
func FromFullStatus(full *juju.FullStatus) Status {
	s := Status{Meta: MetaOf(full), Entities: make([]model.Entity, 0, countEntities(full))}
	s.Entities = slices.AppendSeq(s.Entities, Entities(full))
	s.Unreadable, s.Notes = UnreadableIn(full)
	s.sort()
	return s
}

// MetaOf returns what a reply says of the model as a whole. AsOf is the controller's time, if the reply has it.
func MetaOf(full *juju.FullStatus) model.Meta {
	return model.Meta{
		Name:    full.Model.Name,
		Type:    full.Model.Type,
		Cloud:   cloudAndRegion(juju.TagID(full.Model.CloudTag), full.Model.Region),
		Version: full.Model.Version,
		AsOf:    full.ControllerTimestamp.UTC(),
	}
}

// Entities yields a reply's entities in no fixed order, less those that UnreadableIn lists.
// An entity that has not changed is the same from one reply to the next.
func Entities(full *juju.FullStatus) iter.Seq[model.Entity] {
	return func(yield func(model.Entity) bool) {
		w := walk{full: full, yield: yield, units: make(map[string]unitFacts, len(full.Applications))}
		w.model()
		w.machines(full.Machines, model.Key{})
		for _, app := range full.Applications {
			w.unitsOf(app.Units, "")
		}
		w.applications()
		for storage := range storageEntities(full) {
			w.emit(storage)
		}
	}
}

type walk struct {
	full    *juju.FullStatus
	yield   func(model.Entity) bool
	stopped bool
	units   map[string]unitFacts // by application
}

// unitFacts is what an application's units show about it.
type unitFacts struct{ sameStatus, subordinate bool }

func (w *walk) emit(e model.Entity) {
	if !w.stopped {
		w.stopped = !w.yield(e)
	}
}

func (w *walk) model() {
	if m := &w.full.Model; m.Name != "" && m.Status.Err == nil {
		w.emit(model.Entity{
			Key:      model.Key{Kind: model.Model, ID: m.Name},
			Dying:    isDying(m.Status.Life),
			Workload: statusOf(m.Status),
			Details:  model.Details{Version: m.Version, Upgrade: m.AvailableVersion},
			Extra:    extra(model.Extra{SLA: m.SLA}),
		})
	}
}

func (w *walk) machines(machines map[string]*juju.Machine, host model.Key) {
	for id, m := range machines {
		key := model.MachineKey(id)
		if id != "" && machineErr(m) == nil {
			w.emit(machineEntity(key, host, m))
		}
		w.machines(m.Containers, key)
	}
}

func machineEntity(key, host model.Key, m *juju.Machine) model.Entity {
	if host.IsZero() && key.Kind == model.Container {
		host = key.Host()
	}
	e := model.Entity{
		Key:      key,
		Parent:   host,
		Dying:    isDying(m.Agent.Life),
		Agent:    statusOf(m.Agent),
		Instance: statusOf(m.Instance),
		Details: model.Details{
			Address:    m.DNSName,
			Addresses:  joinSorted(m.IPAddresses),
			ProviderID: providerID(m.InstanceID),
			Base:       cmp.Or(string(m.Base), m.Series),
			Version:    m.Agent.Version,
			Spec:       joinWords(m.DisplayName, m.Hardware),
			Hostname:   m.Hostname,
		},
	}
	if m.Modification.Status == "error" {
		e.Modification = statusOf(m.Modification)
	}
	return e
}

func (w *walk) unitsOf(units map[string]*juju.Unit, principal string) {
	for name, u := range units {
		if name != "" && unitErr(u) == nil {
			e := unitEntity(name, principal, u)
			w.noteUnit(&e)
			w.emit(e)
		}
		w.unitsOf(u.Subordinates, name)
	}
}

func (w *walk) noteUnit(unit *model.Entity) {
	facts := w.units[unit.App]
	if app := w.full.Applications[unit.App]; app != nil && !facts.sameStatus {
		facts.sameStatus = app.Status.Status == unit.Workload.Value && app.Status.Message == unit.Workload.Message
		facts.subordinate = unit.Subordinate
		w.units[unit.App] = facts
	}
}

func unitEntity(name, principal string, u *juju.Unit) model.Entity {
	charm, revision := splitCharmURL(u.Charm)
	return model.Entity{
		Key:      unitKey(name),
		Parent:   cmp.Or(unitKey(principal), model.MachineKey(u.Machine)),
		App:      appOfUnit(name),
		Dying:    isDying(u.Agent.Life),
		Agent:    statusOf(u.Agent),
		Workload: statusOf(u.Workload),

		FailedRelation: failedRelation(u.Workload),
		Details: model.Details{
			Leader:      u.Leader,
			Subordinate: principal != "",
			Address:     cmp.Or(u.PublicAddress, u.Address),
			Ports:       joinSorted(u.OpenedPorts),
			ProviderID:  u.ProviderID,
			Version:     u.WorkloadVersion,
			Charm:       charm,
			Channel:     channelAndRevision("", revision),
		},
	}
}

func (w *walk) applications() {
	relations, endpoints, offers := relationsIn(w.full), endpointsIn(w.full), offersIn(w.full)
	for name, app := range w.full.Applications {
		if name == "" || applicationErr(app) != nil {
			continue
		}
		charm, revision := splitCharmURL(app.Charm)
		if app.CharmRev > 0 {
			revision = strconv.Itoa(app.CharmRev)
		}
		w.emit(model.Entity{
			Key:       appKey(name),
			App:       name,
			Dying:     isDying(app.Life),
			Workload:  statusOf(app.Status),
			Derived:   w.units[name].sameStatus,
			Relations: relations[name],
			Endpoints: endpoints[name],
			Offers:    offers[name],
			CharmURL:  charmURL(app.Charm),
			Extra:     extra(model.Extra{Store: app.Store, OS: app.OS}),
			Details: model.Details{
				Subordinate: len(app.SubordinateTo) > 0 || w.units[name].subordinate,
				Scale:       max(app.Scale, 0),
				Address:     app.PublicAddress,
				ProviderID:  app.ProviderID,
				Base:        cmp.Or(string(app.Base), app.Series),
				Charm:       charm,
				Channel:     channelAndRevision(app.CharmChannel, revision),
				Version:     app.WorkloadVersion,
				Upgrade:     upgradeTo(app.CanUpgradeTo),
				Exposed:     app.Exposed,
			},
		})
	}
	for name, saas := range w.full.RemoteApplications {
		if name != "" && saasErr(saas) == nil {
			w.emit(model.Entity{
				Key:       model.Key{Kind: model.SAAS, ID: name},
				Dying:     isDying(saas.Life),
				Workload:  statusOf(saas.Status),
				Relations: relations[name],
				Endpoints: endpoints[name],
				Details:   model.Details{Spec: saas.OfferURL},
				Extra:     extra(model.Extra{Store: storeOfOffer(saas.OfferURL)}),
			})
		}
	}
}

func countEntities(full *juju.FullStatus) int {
	count := 1 + len(full.Machines) + len(full.Applications) + len(full.RemoteApplications) + len(full.Storage)
	for _, machine := range full.Machines {
		count += len(machine.Containers)
	}
	for _, app := range full.Applications {
		for _, unit := range app.Units {
			count += 1 + len(unit.Subordinates)
		}
	}
	return count
}
