package model

import (
	"cmp"
	"time"

	"github.com/tidwall/btree"
)

// maxEvents bounds the timeline; the events that last happened longest ago go first.
const maxEvents = 2000

// Event is a transition of an entity, or an action taken on it. Repeats are counted, not listed.
type Event struct {
	// ID stays the same while the event repeats.
	ID      uint64
	Subject Key
	// From and To are State values. From is empty at first sight, and To is "removed" at the end.
	From, To  string
	Condition Condition
	Message   string
	// Action marks something that the user did. It has only a Message.
	Action      bool
	First, Last time.Time
	Count       int
	// Late is set if it was first seen well after Juju wrote the status. First is then that time, and it may be older.
	Late bool
	// Place is set on an event that is from a log. Its repeats are listed.
	Place Place
}

// TimelineIsFull reports whether the timeline has reached its limit, past which each new event drops the oldest.
func (s *Snapshot) TimelineIsFull() bool { return s.events.Len() >= maxEvents }

type repeatKey struct {
	subject     Key
	to, message string
}

func (e *Event) repeatKey() repeatKey {
	key := repeatKey{subject: e.Subject, to: e.To}
	if e.Condition > Working {
		key.message = Mask(e.Message)
	}
	return key
}

type timeline struct {
	events  *btree.BTreeG[*Event]
	repeats map[repeatKey]*Event
	actions []*Event // only appended to, so snapshots can share it
	lastID  uint64
}

func newTimeline() timeline {
	less := func(a, b *Event) bool { return cmp.Or(a.Last.Compare(b.Last), cmp.Compare(a.ID, b.ID)) < 0 }
	return timeline{
		events:  btree.NewBTreeGOptions(less, btree.Options{Degree: treeDegree, NoLocks: true}),
		repeats: map[repeatKey]*Event{},
	}
}

func (t *timeline) resume(from *Snapshot) {
	t.actions, t.lastID = from.actions, from.lastEventID
	from.events.Scan(func(event *Event) bool {
		t.events.Load(event)
		if !event.Action {
			t.repeats[event.repeatKey()] = event
		}
		return true
	})
}

func (t *timeline) addTransition(prev, next *Entity, now time.Time, watched bool) {
	condition, status := next.read()
	if next.Derived {
		return // its status is a copy of a unit's, which has its own event
	}
	event := Event{Subject: next.Key, To: status.Value, Condition: condition, Message: status.Message, Last: now}
	switch {
	case prev != nil:
		was := prev.State()
		if was.Value == status.Value && (condition <= Working || Mask(was.Message) == Mask(status.Message)) {
			return
		}
		event.From = was.Value
		if max(condition, prev.Condition()) > Working && status.Since.After(was.Since) {
			event.backdate(status.Since)
		}
	case watched:
		if condition > Working {
			event.backdate(status.Since)
		}
	case condition <= Working:
		return // an entity that was there before jtop gets an event only if it is failing
	case condition != Lost:
		event.Last = notAfter(status.Since, now)
	}
	t.add(event)
}

// backdate is for a change that only a later poll showed. Juju gives no time for a lost agent.
func (e *Event) backdate(since time.Time) {
	const prompt = 5 * time.Second
	if e.Condition != Lost && !since.IsZero() && e.Last.Sub(since) > prompt {
		e.Last, e.Late = since, true
	}
}

func (t *timeline) add(event Event) {
	t.lastID++
	event.ID, event.First, event.Count = t.lastID, event.Last, 1
	if event.Action {
		t.actions = append(t.actions[max(0, len(t.actions)-maxEvents):], &event)
	} else if event.Place.File == "" {
		key := event.repeatKey()
		if earlier := t.repeats[key]; earlier != nil {
			t.events.Delete(earlier)
			event.ID, event.First, event.Count = earlier.ID, earlier.First, earlier.Count+1
			event.Late = earlier.Late
		}
		t.repeats[key] = &event
	}
	t.events.Set(&event)
	if t.events.Len() > maxEvents {
		if oldest, _ := t.events.PopMin(); !oldest.Action {
			delete(t.repeats, oldest.repeatKey())
		}
	}
}
