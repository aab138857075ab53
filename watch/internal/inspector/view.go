package inspector

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/internal/juju"
	"jtop/model"
)

// view is one end of a relation, and what the controller shows for a unit there.
type view struct {
	inspect.End
	// app is an application or a SAAS, or nil for the consumer of an offer.
	app *model.Entity
	// unit is "" if there is none to ask about.
	unit    string
	entries []juju.UnitRelation
	// entry is the relation in question. If it is nil, unread says why.
	entry  *juju.UnitRelation
	unread string
	err    error
}

func ask(ctx context.Context, j Juju, snap *model.Snapshot, end inspect.End) *view {
	v := &view{End: end}
	v.app = cmp.Or(
		snap.Get(model.Key{Kind: model.Application, ID: end.App}), snap.Get(model.Key{Kind: model.SAAS, ID: end.App}))
	first := snap.Seek(model.Key{Kind: model.Unit, ID: end.App + "/0"})
	switch {
	case v.app == nil:
		v.unread = end.App + " is not in this model, and Juju shows this only for its units"
	case !v.isLocal():
		v.unread = end.App + " is in another model, and Juju shows this only there"
	case first == nil || first.Kind != model.Unit || diagnose.AppOf(first.ID) != end.App:
		v.unread = end.App + " has no units, and Juju shows this only for one of them"
	default:
		v.unit = first.ID
		v.entries, v.err = j.UnitRelations(ctx, v.unit, end.Endpoint)
	}
	if v.err != nil {
		v.unread = "cannot read " + v.unit + ": " + model.Clean(v.err.Error())
	}
	return v
}

func (v *view) isLocal() bool { return v.app != nil && v.app.Kind == model.Application }

// failure is nil if the relation was found, or there was no unit to ask about.
func (v *view) failure() error {
	switch {
	case v.err != nil:
		return v.err
	case v.unit != "" && v.entry == nil:
		return errors.New(v.unread)
	}
	return nil
}

// remotes lists what the status says this end is related to.
func (v *view) remotes() (remotes []model.Remote) {
	if v.app == nil {
		return nil
	}
	for _, endpoint := range v.app.Endpoints {
		if fits(v.Endpoint, endpoint.Name) {
			remotes = append(remotes, endpoint.Remotes...)
		}
	}
	return remotes
}

// fits reports whether two names can be of one endpoint. An empty one is not known.
func fits(a, b string) bool { return a == "" || b == "" || a == b }

// statusID is the relation's id if the status gives it, or "".
func (v *view) statusID(other *view) string {
	remotes := slices.DeleteFunc(v.remotes(), func(r model.Remote) bool {
		return r.App != other.App || !fits(r.Endpoint, other.Endpoint)
	})
	if len(remotes) != 1 {
		return ""
	}
	return remotes[0].RelationID
}

// sharedID is the id of the one relation that both views can mean, or "".
func sharedID(a, b *view) string {
	inB := map[string]bool{}
	for _, entry := range b.candidates(a) {
		inB[idOf(entry)] = true
	}
	shared := slices.DeleteFunc(a.candidates(b), func(entry *juju.UnitRelation) bool { return !inB[idOf(entry)] })
	if len(shared) != 1 {
		return ""
	}
	return idOf(shared[0])
}

func idOf(entry *juju.UnitRelation) string {
	if entry.ID == nil {
		return ""
	}
	return strconv.Itoa(*entry.ID)
}

// candidates are the entries between the right endpoints that list no third application's units.
func (v *view) candidates(other *view) (found []*juju.UnitRelation) {
	for i := range v.entries {
		entry := &v.entries[i]
		isBetween := fits(v.Endpoint, entry.Endpoint) && fits(other.Endpoint, entry.RelatedEndpoint)
		if isBetween && !listsUnit(entry, func(app string) bool { return app != v.App && app != other.App }) {
			found = append(found, entry)
		}
	}
	return found
}

func listsUnit(entry *juju.UnitRelation, isOf func(app string) bool) bool {
	for unit := range entry.Units {
		if isOf(diagnose.AppOf(unit)) {
			return true
		}
	}
	return false
}

// choose finds the relation with other among the entries, which do not name the application at their far end. It
// would rather find none than another's.
func (v *view) choose(other *view, id string) {
	if v.unread != "" {
		return
	}
	remotes := v.remotes()
	isSole := len(remotes) == 1 && remotes[0].App == other.App
	candidates := v.candidates(other)
	found := slices.DeleteFunc(slices.Clone(candidates), func(entry *juju.UnitRelation) bool {
		if id != "" && entry.ID != nil {
			return idOf(entry) != id
		}
		return !isSole && !listsUnit(entry, func(app string) bool { return app == other.App })
	})
	switch {
	case len(found) == 1:
		v.entry = found[0]
	case len(candidates) == 0 || id != "" && len(found) == 0:
		v.unread = "the controller does not list this relation for " + v.unit + "; it may have been removed"
	default:
		v.unread = "it cannot be told apart from the other relations of " + v.String()
	}
}

// unitsOf lists an application's units in Juju's order.
func (v *view) unitsOf(app string) (units []inspect.UnitData) {
	if v.entry == nil {
		return nil
	}
	for name, unit := range v.entry.Units {
		if diagnose.AppOf(name) == app {
			units = append(units, inspect.UnitData{Unit: model.Clean(name), InScope: unit.InScope, Data: entriesOf(unit.Data)})
		}
	}
	slices.SortFunc(units, func(a, b inspect.UnitData) int { return model.Key{ID: a.Unit}.Compare(model.Key{ID: b.Unit}) })
	return units
}
