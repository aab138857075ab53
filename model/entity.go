// Package model holds what jtop knows of a Juju model: entities, their timers, and immutable snapshots of both.
// It does no I/O and never reads the clock.
package model

import (
	"slices"
	"time"
)

// Status is one of an entity's statuses, in its source's words.
type Status struct {
	Value   string
	Message string
	// Since is when the source last wrote the status, which is not when the condition began. Zero if unknown.
	Since time.Time
}

// Equal reports whether two statuses are the same write.
func (s Status) Equal(other Status) bool {
	return s.Value == other.Value && s.Message == other.Message && s.Since.Equal(other.Since)
}

// Entity is one thing in a model. Those in a snapshot must not be modified.
//
// Machines and containers have Agent and Instance, units have Agent and Workload, and all other kinds have Workload
// alone. Its values for Kubernetes kinds are:
//
//	pod      ready, completed, pending, starting, terminating, unschedulable, error, missing (could not be created)
//	service  ready, pending (a load balancer with no address)
//	pvc      bound, waiting (for its first consumer), pending, error (cannot be provisioned), lost
type Entity struct {
	Key
	// Parent is a container's host, a unit's machine, a subordinate's principal, the unit that storage, a pod or a
	// claim serves, or else the application of a Kubernetes object. It need not be in the snapshot.
	Parent Key
	// App names the application that a unit or a Kubernetes object belongs to, and an application itself.
	App   string
	Dying bool

	Agent, Instance, Workload Status
	// Modification is set only while a machine's LXD profile cannot be applied.
	Modification Status
	// Derived marks an application whose status is a copy of one of its units' and says nothing of its own.
	Derived bool
	// Evidence holds further lines that bear on the entity's state, such as Kubernetes events. A unit's is one line
	// for the exception of its failed hook.
	Evidence []string
	// Exception is set on a unit whose failed hook's log has been read. See Builder.SetException.
	Exception *Exception
	// FailedRelation is the id of the relation whose hook has failed on a unit, where the source gives it.
	FailedRelation string

	Details
	// Extra is nil where there is none, as for every unit.
	Extra     *Extra
	Relations []Relation
	// Endpoints are those of an application or SAAS, in order of name.
	Endpoints []Endpoint
	// Offers are those of an application, in order of name. Only a model's admins are sent them.
	Offers []Offer
	// CharmURL is an application's. CharmFacts is set once that charm has been read. See Builder.SetCharmFacts.
	CharmURL   string
	CharmFacts *CharmFacts
	// Claims are the persistent volume claims that a pod mounts.
	Claims []Key

	// Timer is kept by the Builder.
	Timer Timer
}

// Relation is one application's side of a relation.
type Relation struct {
	Endpoint string
	// App is the application or SAAS at the other end.
	App string
	// Status is empty where the source does not give one. Message goes with it, such as why it is suspended.
	Status, Message string
	// Type is "regular", "subordinate" or "peer", or empty where the source does not say.
	Type string
}

func (r Relation) cleaned() Relation {
	return Relation{Clean(r.Endpoint), Clean(r.App), Clean(r.Status), Clean(r.Message), Clean(r.Type)}
}

// sameFacts compares all that a status can change. e is the entity that is held.
func (e *Entity) sameFacts(o *Entity) bool {
	return e.Key == o.Key &&
		e.Parent == o.Parent &&
		e.App == o.App &&
		e.Dying == o.Dying &&
		e.Derived == o.Derived &&
		e.Agent.Equal(o.Agent) &&
		e.Instance.Equal(o.Instance) &&
		e.Workload.Equal(o.Workload) &&
		e.Modification.Equal(o.Modification) &&
		e.Details == o.Details &&
		e.Extra.OrZero() == o.Extra.OrZero() &&
		(e.Exception != nil || slices.Equal(e.Evidence, o.Evidence)) && // an exception's line is from no status
		e.FailedRelation == o.FailedRelation &&
		e.CharmURL == o.CharmURL &&
		slices.Equal(e.Relations, o.Relations) &&
		slices.EqualFunc(e.Endpoints, o.Endpoints, Endpoint.equal) &&
		slices.EqualFunc(e.Offers, o.Offers, Offer.equal) &&
		slices.Equal(e.Claims, o.Claims)
}

// clean passes every text that a status can change through Clean. It leaves the caller's slices alone.
func (e *Entity) clean() {
	for _, text := range [...]*string{
		&e.ID, &e.Parent.ID, &e.App,
		&e.Agent.Value, &e.Agent.Message, &e.Instance.Value, &e.Instance.Message,
		&e.Workload.Value, &e.Workload.Message, &e.Modification.Value, &e.Modification.Message,
		&e.Timer.Held.Value, &e.Timer.Held.Message, &e.Timer.Loop.Hook, &e.FailedRelation, &e.CharmURL,
		&e.Address, &e.Addresses, &e.Ports, &e.ProviderID, &e.Base, &e.Charm, &e.Channel, &e.Version, &e.Spec,
		&e.Hostname, &e.Zone, &e.Revision, &e.Upgrade,
	} {
		*text = Clean(*text)
	}
	e.Evidence = cleanEach(e.Evidence, Clean)
	e.Endpoints = cleanEach(e.Endpoints, Endpoint.cleaned)
	e.Claims = cleanEach(e.Claims, Key.clean)
	e.Relations = cleanEach(e.Relations, Relation.cleaned)
	e.Offers = cleanEach(e.Offers, Offer.cleaned)
	e.Extra = e.Extra.cleaned()
}

func (k Key) clean() Key { return Key{k.Kind, Clean(k.ID)} }

func cleanEach[T any](items []T, clean func(T) T) []T {
	if len(items) == 0 {
		return nil
	}
	cleaned := make([]T, len(items))
	for i, item := range items {
		cleaned[i] = clean(item)
	}
	return cleaned
}
