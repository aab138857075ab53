package progress

import (
	"cmp"
	"time"

	"github.com/tidwall/btree"

	"jtop/internal/diagnose"
	"jtop/model"
)

// unit is how a unit that is not ready stood when it last changed.
type unit struct {
	key   model.Key
	app   string
	phase Phase
	// pending is true if it keeps the model from being settled, and routine if only by a routine hook.
	pending, routine bool
	// start is when it was last ready, on our clock. It is zero if the source has no times.
	start   time.Time
	atLeast bool
}

// census counts the units that are not ready, and keeps those that are pending in order of age.
type census struct {
	units   map[model.Key]*unit
	phases  [phaseCount]int
	routine int
	// byApp holds the pending units of each application, and oldest the first of each.
	byApp  map[string]*btree.BTreeG[*unit]
	oldest *btree.BTreeG[*unit]
}

func newCensus() census {
	return census{units: map[model.Key]*unit{}, byApp: map[string]*btree.BTreeG[*unit]{}, oldest: newOrder()}
}

func newOrder() *btree.BTreeG[*unit] {
	older := func(a, b *unit) bool { return cmp.Or(a.start.Compare(b.start), a.key.Compare(b.key)) < 0 }
	return btree.NewBTreeGOptions(older, btree.Options{NoLocks: true})
}

// read returns nil for a unit that is ready or gone.
func read(en *diagnose.Engine, key model.Key) *unit {
	e, health := en.Entity(key), en.Verdict(key).Health
	if e == nil || health == diagnose.OK {
		return nil
	}
	u := &unit{key: key, app: e.App, phase: phaseOf(e, health)}
	if en.IsObstacle(key) {
		u.routine = isRoutine(e, health)
		u.pending = !u.routine
	}
	u.start, u.atLeast = startOf(en, key)
	return u
}

// set replaces a unit; nil removes it.
func (c *census) set(key model.Key, u *unit) {
	if was := c.units[key]; was != nil {
		delete(c.units, key)
		c.count(was, -1)
	}
	if u != nil {
		c.units[key] = u
		c.count(u, +1)
	}
}

func (c *census) count(u *unit, delta int) {
	c.phases[u.phase] += delta
	if u.routine {
		c.routine += delta
	}
	if !u.pending {
		return
	}
	siblings := c.byApp[u.app]
	if siblings == nil {
		siblings = newOrder()
		c.byApp[u.app] = siblings
	}
	if first, found := siblings.Min(); found {
		c.oldest.Delete(first)
	}
	if delta > 0 {
		siblings.Set(u)
	} else {
		siblings.Delete(u)
	}
	if first, found := siblings.Min(); found {
		c.oldest.Set(first)
	} else {
		delete(c.byApp, u.app)
	}
}

// pendingSince reports whether some unit has been pending since a time, or longer.
func (c *census) pendingSince(at time.Time) bool {
	first, found := c.oldest.Min()
	return found && !first.start.After(at)
}

func (c *census) counts(units int) []Count {
	phases := c.phases
	phases[Ready] = units - len(c.units)
	var counts []Count
	for phase, n := range phases {
		if n > 0 {
			counts = append(counts, Count{Phase(phase), n})
		}
	}
	return counts
}

func (c *census) slowest(en *diagnose.Engine) []Slow {
	var slowest []Slow
	c.oldest.Scan(func(u *unit) bool {
		slowest = append(slowest, Slow{
			Key: u.key, Age: en.Age(u.key), Why: waitsFor(en, u.key, u.phase), Others: c.byApp[u.app].Len() - 1,
		})
		return len(slowest) < mostListed
	})
	return slowest
}
