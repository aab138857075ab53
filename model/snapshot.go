package model

import (
	"iter"
	"slices"
	"time"

	"github.com/tidwall/btree"
)

// Snapshot is the immutable state of a model at one moment. Snapshots from one Builder share structure.
type Snapshot struct {
	Meta Meta
	// LastProgress is when an entity last made progress or became Ready; zero if unknown.
	LastProgress time.Time

	entities    *btree.BTreeG[slot]
	events      *btree.BTreeG[*Event]
	actions     []*Event
	lastEventID uint64
	changes     changeLog
	longest     map[Kind]Lengths
}

type slot struct {
	key    Key
	entity *Entity
}

// changeLog lists the keys of a Builder's latest changes. It is only ever appended to or replaced,
// so snapshots can share its array.
type changeLog struct {
	owner   *byte // tells Builders apart without keeping one alive
	dropped int
	keys    []Key
}

func (l changeLog) revision() int { return l.dropped + len(l.keys) }

// Get returns an entity, or nil.
func (s *Snapshot) Get(key Key) *Entity {
	found, _ := s.entities.Get(slot{key: key})
	return found.entity
}

// Seek returns the first entity at or after a key, or nil.
func (s *Snapshot) Seek(key Key) *Entity {
	var first *Entity
	s.entities.Ascend(slot{key: key}, func(item slot) bool {
		first = item.entity
		return false
	})
	return first
}

// Len is the number of entities.
func (s *Snapshot) Len() int { return s.entities.Len() }

// All yields every entity in key order.
func (s *Snapshot) All() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		s.entities.Scan(func(item slot) bool { return yield(item.entity) })
	}
}

// ChangedSince names the entities that were added, changed or removed since an earlier snapshot; a key may repeat.
// Its cost follows the number of changes when earlier is a recent snapshot of the same Builder.
// Any other snapshot, or nil, works too. The result must not be modified.
func (s *Snapshot) ChangedSince(earlier *Snapshot) []Key {
	if earlier != nil && earlier.changes.owner == s.changes.owner {
		if from := earlier.changes.revision() - s.changes.dropped; from >= 0 && from <= len(s.changes.keys) {
			return s.changes.keys[from:]
		}
	}
	var changed []Key
	if earlier == nil || earlier.Len() == 0 {
		changed = slices.Grow(changed, s.Len())
	}
	for e := range s.All() {
		if earlier == nil || earlier.Get(e.Key) != e {
			changed = append(changed, e.Key)
		}
	}
	if earlier != nil {
		for e := range earlier.All() {
			if s.Get(e.Key) == nil {
				changed = append(changed, e.Key)
			}
		}
	}
	return changed
}

// EventCount is the length of the timeline.
func (s *Snapshot) EventCount() int { return s.events.Len() }

// EventAt returns the i-th event of the timeline, which is ordered by Last, oldest first.
func (s *Snapshot) EventAt(i int) *Event {
	event, _ := s.events.GetAt(i)
	return event
}

// ActionsAfter returns the timeline's latest actions whose ID is above id, oldest first. It must not be modified.
func (s *Snapshot) ActionsAfter(id uint64) []*Event {
	from := len(s.actions)
	for from > 0 && s.actions[from-1].ID > id {
		from--
	}
	return s.actions[from:]
}
