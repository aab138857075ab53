package status

import (
	"cmp"
	"fmt"
	"slices"

	"jtop/internal/juju"
	"jtop/model"
)

// UnreadableIn lists, as in Status, the entities of a reply that are malformed or that the controller itself could
// not read, and the notes that say why.
func UnreadableIn(full *juju.FullStatus) (keys []model.Key, notes []string) {
	var found unreadables
	for _, bad := range full.Unreadable {
		if key, shown := KeyOf(bad); shown {
			found.add(key, bad.Reason)
		} else {
			found.notes = append(found.notes, unreadableNote(string(bad.Kind), bad.ID, bad.Reason))
		}
	}
	found.check(model.Key{Kind: model.Model, ID: full.Model.Name}, full.Model.Status.Err)
	found.machines(full.Machines)
	for name, app := range full.Applications {
		found.check(appKey(name), applicationErr(app))
		found.units(app.Units)
	}
	for name, saas := range full.RemoteApplications {
		found.check(model.Key{Kind: model.SAAS, ID: name}, saasErr(saas))
	}
	for name, offer := range full.Offers {
		if offer.Err != nil { // an offer is no entity, so it has no key
			found.notes = append(found.notes, unreadableNote("offer", name, offer.Err.Message))
		}
	}
	for _, storage := range full.Storage {
		found.check(model.Key{Kind: model.Storage, ID: juju.TagID(storage.Tag)}, storage.Status.Err)
	}
	slices.SortFunc(found.keys, model.Key.Compare)
	slices.Sort(found.notes)
	return found.keys, found.notes
}

// KeyOf returns the key of a malformed entity, and false if it is of a kind that jtop does not show.
func KeyOf(bad juju.Unreadable) (model.Key, bool) {
	switch bad.Kind {
	case juju.KindModel:
		return model.Key{Kind: model.Model, ID: bad.ID}, true
	case juju.KindMachine:
		return cmp.Or(model.MachineKey(bad.ID), model.Key{Kind: model.Machine}), true
	case juju.KindApplication:
		return appKey(bad.ID), true
	case juju.KindUnit:
		return model.Key{Kind: model.Unit, ID: bad.ID}, true
	case juju.KindRemoteApplication:
		return model.Key{Kind: model.SAAS, ID: bad.ID}, true
	case juju.KindStorage:
		return model.Key{Kind: model.Storage, ID: juju.TagID(bad.ID)}, true
	}
	return model.Key{}, false
}

func machineErr(m *juju.Machine) *juju.APIError         { return cmp.Or(m.Agent.Err, m.Instance.Err) }
func unitErr(u *juju.Unit) *juju.APIError               { return cmp.Or(u.Agent.Err, u.Workload.Err) }
func applicationErr(a *juju.Application) *juju.APIError { return cmp.Or(a.Err, a.Status.Err) }
func saasErr(s *juju.RemoteApplication) *juju.APIError  { return cmp.Or(s.Err, s.Status.Err) }

type unreadables struct {
	keys  []model.Key
	notes []string
}

func (u *unreadables) add(key model.Key, reason string) {
	u.keys = append(u.keys, key)
	u.notes = append(u.notes, unreadableNote(string(key.Kind), key.ID, reason))
}

func unreadableNote(kind, id, reason string) string {
	return model.Clean(fmt.Sprintf("%s could not be read: %s", cmp.Or(joinWords(kind, id), "an entity"), reason))
}

func (u *unreadables) check(key model.Key, err *juju.APIError) {
	if err != nil {
		u.add(key, cmp.Or(err.Message, "Juju gave no reason"))
	}
}

func (u *unreadables) machines(machines map[string]*juju.Machine) {
	for id, machine := range machines {
		u.check(model.MachineKey(id), machineErr(machine))
		u.machines(machine.Containers)
	}
}

func (u *unreadables) units(units map[string]*juju.Unit) {
	for name, unit := range units {
		u.check(unitKey(name), unitErr(unit))
		u.units(unit.Subordinates)
	}
}
