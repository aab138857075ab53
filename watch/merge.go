package watch

import (
	"iter"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// merger combines all-watcher deltas with full statuses. Deltas are quick but do not know that an agent is lost or
// why a pod fails, so a delta changes only what differs from the entity's previous delta; and a full status is old by
// the time it arrives, so it does not roll back a delta that came after it was requested.
// Deltas can lag too, so where the controller's own timestamps tell which of the two is newer, they decide.
type merger struct {
	previous map[model.Key]deltaFacts
	// overtaken is what deltas have changed since the outstanding full status was requested; nil if there is none.
	overtaken map[model.Key]facet
}

// deltaFacts is what jtop takes from a delta.
type deltaFacts struct {
	agent, status  model.Status // status is the instance's or the workload's
	parent         model.Key
	providerID     string
	address        string
	dying, derived bool
	// clockWentBack marks a delta that is dated before the previous one, so that its times prove nothing.
	clockWentBack bool
}

// facet is a set of the parts of an entity that a delta can change.
type facet uint8

const (
	agentFacet facet = 1 << iota
	statusFacet
	lifeFacet
	placeFacet
	existenceFacet

	statusFacets = agentFacet | statusFacet
)

func factsOf(e *model.Entity) deltaFacts {
	facts := deltaFacts{e.Agent, e.Workload, e.Parent, e.ProviderID, e.Address, e.Dying, e.Derived, false}
	if e.Kind.IsMachine() {
		facts.status = e.Instance
	}
	return facts
}

// written is when either status was last written. One alone can go back: a retried hook uncovers the charm's old status.
func (f deltaFacts) written() time.Time { return maxTime(f.agent.Since, f.status.Since) }

func (f deltaFacts) newerThan(o deltaFacts) bool {
	return !o.written().IsZero() && f.written().After(o.written())
}

func (f deltaFacts) sameWords(o deltaFacts) bool {
	same := func(a, b model.Status) bool {
		return a.Value == b.Value && model.Clean(a.Message) == model.Clean(b.Message)
	}
	return same(f.agent, o.agent) && same(f.status, o.status)
}

func (f deltaFacts) differences(o deltaFacts) facet {
	var changed facet
	if !f.agent.Equal(o.agent) {
		changed |= agentFacet
	}
	if !f.status.Equal(o.status) || f.derived != o.derived {
		changed |= statusFacet
	}
	if f.dying != o.dying {
		changed |= lifeFacet
	}
	if f.parent != o.parent || f.providerID != o.providerID || f.address != o.address {
		changed |= placeFacet
	}
	return changed
}

func copyFacets(to, from *model.Entity, facets facet) {
	if facets&agentFacet != 0 {
		to.Agent = from.Agent
	}
	if facets&statusFacet != 0 {
		to.Instance, to.Workload, to.Derived = from.Instance, from.Workload, from.Derived
	}
	if facets&lifeFacet != 0 {
		to.Dying = from.Dying
	}
	if facets&placeFacet != 0 {
		if !from.Parent.IsZero() {
			to.Parent = from.Parent
		}
		if from.ProviderID != "" {
			to.ProviderID = from.ProviderID
		}
		if from.Address != "" {
			to.Address = from.Address
		}
	}
}

// baseline takes a watcher's first batch, which is only what later deltas are compared with.
func (m *merger) baseline(entities iter.Seq[model.Entity]) {
	m.previous = map[model.Key]deltaFacts{}
	for e := range entities {
		m.previous[e.Key] = factsOf(&e)
	}
}

// delta applies a changed record. It reports whether only a full status can tell what the entity now shows.
func (m *merger) delta(b *model.Builder, e model.Entity, now time.Time) (poll bool) {
	facts := factsOf(&e)
	previous, seen := m.previous[e.Key]
	facts.clockWentBack = previous.newerThan(facts)
	m.previous[e.Key] = facts
	changed := statusFacets | lifeFacet | placeFacet
	if seen {
		changed = facts.differences(previous)
	}
	if changed == 0 {
		return false
	}
	held := b.Get(e.Key)
	if held == nil {
		m.overtake(e.Key, changed|existenceFacet)
		b.Put(e, now)
		return false
	}
	shown := factsOf(held)
	// A lost agent keeps the time of the status that it masks.
	masked := (shown.agent.Value == "lost" || shown.agent.Value == "down") && shown.written().Equal(facts.written())
	if masked || shown.newerThan(facts) && !facts.clockWentBack {
		if changed &^= statusFacets; changed == 0 {
			return masked // a full status got here first, but only the next can say that an agent is back
		}
	}
	m.overtake(e.Key, changed)
	merged := *held
	copyFacets(&merged, &e, changed)
	put(b, merged, now)
	if held.Kind == model.Application {
		return changed&statusFacet != 0 && e.Derived
	}
	// What it showed is not what its deltas said: it was lost or down, or its pod spoke.
	return held.Condition() == model.Lost || seen && !shown.sameWords(previous) && !shown.sameWords(facts)
}

func (m *merger) remove(b *model.Builder, key model.Key, now time.Time) {
	delete(m.previous, key)
	m.overtake(key, existenceFacet)
	b.Remove(key, now)
}

func (m *merger) overtake(key model.Key, facets facet) {
	if m.overtaken != nil {
		m.overtaken[key] |= facets
	}
}

// requested notes that a full status has been asked for.
func (m *merger) requested() { m.overtaken = map[model.Key]facet{} }

// full applies a full status. Entities that it holds but that could not be read stay as they were.
// It reports whether only another full status can tell what some entity now shows.
func (m *merger) full(b *model.Builder, entities iter.Seq[model.Entity], unreadable []model.Key, now time.Time) (poll bool) {
	present := map[*model.Entity]bool{}
	for e := range entities {
		if facets := m.overtaken[e.Key]; facets != 0 {
			held := b.Get(e.Key)
			if held == nil {
				continue // removed meanwhile
			}
			poll = keepOvertaken(&e, held, facets, m.previous[e.Key]) || poll
		}
		put(b, e, now)
		present[b.Get(e.Key)] = true
	}
	spared := map[model.Key]bool{}
	for _, key := range unreadable {
		spared[key] = true
	}
	for e := range b.All() {
		unread := spared[e.Key] || spared[model.Key{Kind: e.Kind}] || spared[model.Key{Kind: model.Application, ID: e.App}] && e.App != ""
		if !present[e] && !e.Kind.InCluster() && !unread && m.overtaken[e.Key] == 0 {
			b.Remove(e.Key, now)
		}
	}
	m.overtaken = nil
	return poll
}

// keepOvertaken puts into a full status's entity what deltas have changed meanwhile.
// It reports whether the two disagree on the rest.
func keepOvertaken(e, held *model.Entity, facets facet, latest deltaFacts) (disagree bool) {
	replied := factsOf(e)
	if replied.newerThan(latest) && !latest.clockWentBack {
		facets &^= statusFacets
	}
	copyFacets(e, held, facets)
	if facets&statusFacets == 0 || factsOf(e).sameWords(factsOf(held)) {
		return false
	}
	if latest.newerThan(replied) { // such as an error that came and went between two deltas
		copyFacets(e, held, statusFacets)
	}
	return true
}

// put stores an entity from Juju. The exception read from a unit's log stays while the same hook fails or is retried.
func put(b *model.Builder, e model.Entity, now time.Time) {
	e.Evidence = nil
	if held := b.Get(e.Key); held != nil && len(held.Evidence) > 0 {
		hook := diagnose.FailingHook(held)
		if hook != "" && (hook == model.FailedHook(e.State().Message) || e.Agent.Value == "executing") {
			e.Evidence = held.Evidence
		}
	}
	b.Put(e, now)
}
