package model

import (
	"iter"
	"maps"
	"slices"
	"time"

	"jtop/internal/clock"

	"github.com/tidwall/btree"
)

// maxChanges is how far back ChangedSince reaches before it has to compare whole snapshots.
const maxChanges = 8192

// A small degree keeps the nodes that each change has to copy small.
const treeDegree = 8

// Builder keeps a model's entities and their timers, and takes snapshots of them.
// All text passes through Clean on its way in. A Builder is not safe for concurrent use; its snapshots are.
type Builder struct {
	// Meta is copied into each snapshot. While its link is Live, a change is taken to have just happened;
	// otherwise its age is only a minimum. So put a connection's first entities before setting that.
	Meta Meta

	byKey        map[Key]*Entity
	entities     *btree.BTreeG[slot]
	changes      changeLog
	lengths      lengthIndex
	timeline     timeline
	lastProgress time.Time
}

// NewBuilder returns an empty Builder.
func NewBuilder(meta Meta) *Builder {
	less := func(a, b slot) bool { return a.key.Compare(b.key) < 0 }
	return &Builder{
		Meta:     meta,
		byKey:    map[Key]*Entity{},
		entities: btree.NewBTreeGOptions(less, btree.Options{Degree: treeDegree, NoLocks: true}),
		changes:  changeLog{owner: new(byte)},
		lengths:  newLengthIndex(),
		timeline: newTimeline(),
	}
}

// ResumeBuilder returns a Builder that goes on from a snapshot, with its entities, timers and timeline.
// Its cost follows the number of entities.
func ResumeBuilder(from *Snapshot) *Builder {
	b := NewBuilder(from.Meta)
	b.Meta.Notices = slices.Clone(from.Meta.Notices)
	b.Meta.Steps = slices.Clone(from.Meta.Steps)
	b.lastProgress = from.LastProgress
	for e := range from.All() {
		b.byKey[e.Key] = e
		b.entities.Load(slot{e.Key, e})
		b.lengths.replace(e.Kind, nil, e)
	}
	b.timeline.resume(from)
	return b
}

// Get returns an entity, which must not be modified, or nil.
func (b *Builder) Get(key Key) *Entity { return b.byKey[key.clean()] }

// All yields every entity in no particular order. Entities may be put and removed meanwhile.
func (b *Builder) All() iter.Seq[*Entity] { return maps.Values(b.byKey) }

// Put adds or replaces an entity as seen at now, on the Meta's Clock, and advances its timer.
// It ignores the entity's Exception and CharmFacts, and keeps those that it holds for as long as they apply.
func (b *Builder) Put(e Entity, now time.Time) {
	e.clean()
	e.complete()
	prev := b.byKey[e.Key]
	if prev != nil && prev.sameFacts(&e) {
		return
	}
	next := new(e) // only now, so that an unchanged entity costs no allocation
	next.Timer = Timer{}
	if !b.Meta.Untimed {
		next.Timer = advance(prev, next, now, b.watching(e.Kind))
	}
	next.keepException(prev)
	next.CharmFacts = keptCharmFacts(prev, next)
	b.store(prev, next, now)
}

// Restore adds or replaces an entity whose timer is already known, as from a recording.
func (b *Builder) Restore(e Entity, now time.Time) {
	e.clean()
	e.complete()
	e.Exception, e.CharmFacts = e.Exception.cleaned(), e.CharmFacts.cleaned()
	b.store(b.byKey[e.Key], &e, now)
}

// Backdate extends an entity's timer with its status history, oldest first.
func (b *Builder) Backdate(key Key, history []Change) {
	if prev := b.Get(key); prev != nil {
		next := *prev
		next.Timer = backdated(prev, history)
		b.set(&next)
	}
}

// Remove drops an entity, if it is there.
func (b *Builder) Remove(key Key, now time.Time) {
	prev := b.Get(key)
	if prev == nil {
		return
	}
	delete(b.byKey, prev.Key)
	b.lengths.replace(prev.Kind, prev, nil)
	b.entities.Delete(slot{key: prev.Key})
	b.logChange(prev.Key)
	b.lastProgress = clock.Later(b.lastProgress, now)
	b.timeline.add(Event{Subject: prev.Key, From: prev.State().Value, To: "removed", Last: now})
}

// NoteAction adds to the timeline something that the user did to an entity, or what came of it.
func (b *Builder) NoteAction(subject Key, message string, now time.Time) {
	b.timeline.add(Event{Subject: subject.clean(), Action: true, Message: Clean(message), Last: now})
}

// NoteLogged adds to the timeline an event that a log shows, at its Last and with its Place.
func (b *Builder) NoteLogged(event Event) {
	event.Subject, event.To, event.Message = event.Subject.clean(), Clean(event.To), Clean(event.Message)
	b.timeline.add(event)
}

// Snapshot returns the present state, in constant time.
func (b *Builder) Snapshot() *Snapshot {
	changes := b.changes
	changes.keys = slices.Clip(changes.keys)
	return &Snapshot{
		Meta:         b.Meta.cleaned(),
		LastProgress: b.lastProgress,
		entities:     b.entities.Copy(),
		events:       b.timeline.events.Copy(),
		actions:      slices.Clip(b.timeline.actions),
		lastEventID:  b.timeline.lastID,
		changes:      changes,
		longest:      b.lengths.longest,
	}
}

func (b *Builder) watching(kind Kind) bool {
	if kind.InCluster() {
		return b.Meta.Cluster.State == Live
	}
	return b.Meta.Link.State == Live
}

func (b *Builder) store(prev, next *Entity, now time.Time) {
	b.set(next)
	if !b.Meta.NoStatus || next.Kind.InCluster() { // a unit's events are then those of its log
		b.timeline.addTransition(prev, next, now, b.watching(next.Kind))
	}
	if at := progressOf(prev, next); !at.After(now) {
		b.lastProgress = clock.Later(b.lastProgress, at)
	}
}

// progressOf is when an entity last moved forward, or zero if that is not known.
func progressOf(prev, e *Entity) time.Time {
	condition, status := e.read()
	summarises := e.Kind == Model || e.Kind == Application // their statuses follow those of other entities
	failing := condition > Working || e.Timer.Held.Value != ""
	switch {
	case summarises, failing:
		return time.Time{}
	case prev == nil:
		return status.Since
	case condition == Working:
		return e.Timer.Progress
	}
	return e.Timer.Ended
}

func (b *Builder) set(e *Entity) {
	b.lengths.replace(e.Kind, b.byKey[e.Key], e)
	b.byKey[e.Key] = e
	b.entities.Set(slot{e.Key, e})
	b.logChange(e.Key)
}

func (b *Builder) logChange(key Key) {
	if log := &b.changes; len(log.keys) == 2*maxChanges {
		log.dropped += maxChanges
		log.keys = append(make([]Key, 0, 2*maxChanges), log.keys[maxChanges:]...)
	}
	b.changes.keys = append(b.changes.keys, key)
}
