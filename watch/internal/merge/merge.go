// Package merge combines all-watcher deltas with full statuses.
//
// Deltas are quick, but do not know that an agent is lost or why a pod fails. So a delta changes only what differs
// from the entity's previous delta. A full status is old by the time it arrives, so it does not roll back a delta that
// came after it was requested. Deltas can lag too, so where the controller's timestamps tell which is newer, they
// decide.
package merge

import (
	"iter"
	"time"

	"jtop/model"
)

// Merger merges over one connection. The zero value is ready.
type Merger struct {
	previous map[model.Key]deltaFacts
	// changedSincePoll is what deltas have changed since the outstanding full status was requested; nil if there is none.
	changedSincePoll map[model.Key]fieldMask
}

// Baseline takes a watcher's first batch, which is only what later deltas are compared with.
func (m *Merger) Baseline(entities iter.Seq[model.Entity]) {
	m.previous = map[model.Key]deltaFacts{}
	for e := range entities {
		m.previous[e.Key] = factsOf(&e)
	}
}

// Delta applies a changed record. It reports whether only a full status can tell what the entity now shows.
func (m *Merger) Delta(b *model.Builder, e model.Entity, now time.Time) (poll bool) {
	facts := factsOf(&e)
	previous, seen := m.previous[e.Key]
	facts.clockWentBack = previous.newerThan(facts)
	m.previous[e.Key] = facts
	changed := statusFields | lifeField | placeField
	if seen {
		changed = facts.differences(previous)
	}
	if changed == 0 {
		return false
	}
	held := b.Get(e.Key)
	if held == nil {
		m.noteChange(e.Key, changed|existenceField)
		b.Put(e, now)
		return false
	}

	shown := factsOf(held)
	// FullStatus shows "lost" over an agent's stored status, and keeps that status's time. A delta of the same time is
	// the status that lies beneath, and must not replace "lost".
	masked := shown.agentLost() && shown.written().Equal(facts.written())
	pollWasNewer := shown.newerThan(facts) && !facts.clockWentBack
	if masked || pollWasNewer {
		changed &^= statusFields
	}
	if changed == 0 {
		return masked // the agent may be back, which only a full status can say
	}
	m.noteChange(e.Key, changed)
	merged := *held
	copyFields(&merged, &e, changed)
	b.Put(merged, now)
	if held.Kind == model.Application { // only FullStatus works out a status that is derived from the units'
		return changed.has(statusField) && e.Derived
	}
	// FullStatus overrides deltas for lost agents and pod errors, so poll to see whether that still holds.
	overridden := seen && !shown.sameStatusText(previous) && !shown.sameStatusText(facts)
	return overridden || held.Condition() == model.Lost
}

// Remove applies a removal.
func (m *Merger) Remove(b *model.Builder, key model.Key, now time.Time) {
	delete(m.previous, key)
	m.noteChange(key, existenceField)
	b.Remove(key, now)
}

func (m *Merger) noteChange(key model.Key, fields fieldMask) {
	if m.changedSincePoll != nil {
		m.changedSincePoll[key] |= fields
	}
}

// Requested notes that a full status has been asked for.
func (m *Merger) Requested() { m.changedSincePoll = map[model.Key]fieldMask{} }

// Full applies a full status. The unread entities stay as they were; a key with no ID stands for its whole kind.
// It reports whether only another full status can tell what some entity now shows.
func (m *Merger) Full(b *model.Builder, entities iter.Seq[model.Entity], unread []model.Key, now time.Time) bool {
	poll := false
	present := map[*model.Entity]bool{}
	for e := range entities {
		if fields := m.changedSincePoll[e.Key]; fields != 0 {
			held := b.Get(e.Key)
			if held == nil {
				continue // removed meanwhile
			}
			if keepNewerDeltas(&e, held, fields, m.previous[e.Key]) {
				poll = true
			}
		}
		b.Put(e, now)
		present[b.Get(e.Key)] = true
	}
	isUnread := coveredBy(unread)
	for e := range b.All() {
		if present[e] || e.Kind.InCluster() {
			continue
		}
		if !isUnread(e) && m.changedSincePoll[e.Key] == 0 {
			b.Remove(e.Key, now)
		}
	}
	m.changedSincePoll = nil
	return poll
}

// coveredBy returns a test for whether keys name an entity, its kind or its application.
func coveredBy(keys []model.Key) func(*model.Entity) bool {
	set := map[model.Key]bool{}
	for _, key := range keys {
		set[key] = true
	}
	return func(e *model.Entity) bool {
		if e.App != "" && set[model.Key{Kind: model.Application, ID: e.App}] {
			return true
		}
		return set[e.Key] || set[model.Key{Kind: e.Kind}]
	}
}

// keepNewerDeltas puts into a full status's entity the fields that deltas have changed since it was requested.
// It reports whether the two disagree on the rest.
func keepNewerDeltas(e, held *model.Entity, fields fieldMask, latest deltaFacts) (disagree bool) {
	replied := factsOf(e)
	if replied.newerThan(latest) && !latest.clockWentBack {
		fields &^= statusFields
	}
	copyFields(e, held, fields)
	if !fields.has(statusFields) || factsOf(e).sameStatusText(factsOf(held)) {
		return false
	}
	if latest.newerThan(replied) { // such as an error that came and went between two deltas
		copyFields(e, held, statusFields)
	}
	return true
}
