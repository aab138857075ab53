package monitor

import (
	"cmp"
	"time"

	"jtop/model"
)

// grace is how long a wait puts up with one kind of trouble, from when it first saw that.
type grace struct {
	period time.Duration
	// applies reports whether an entity is in that trouble now, and err is what ends the wait.
	applies func(model.Key) bool
	err     error

	since map[model.Key]time.Time
	// earliest is no later than any of them, which spares most searches.
	earliest time.Time
}

func newGrace(period time.Duration, applies func(model.Key) bool, err error) *grace {
	return &grace{period: period, applies: applies, err: err, since: map[model.Key]time.Time{}}
}

func (g *grace) update(changed []model.Key, now time.Time) {
	for _, key := range changed {
		if !g.applies(key) {
			delete(g.since, key)
		} else if _, known := g.since[key]; !known {
			g.since[key] = now
		}
	}
}

// left is no more than the time until the period first ends. It is 0 if nothing is in trouble.
func (g *grace) left(now time.Time) time.Duration {
	if len(g.since) == 0 {
		return 0
	}
	return g.period - now.Sub(g.earliest)
}

// lasted finds the entity that has been in trouble for longest, if that is the whole period.
func (g *grace) lasted(now time.Time) (oldest model.Key, found bool) {
	if now.Sub(g.earliest) < g.period {
		return model.Key{}, false
	}
	g.earliest = now
	for key, since := range g.since {
		if !found || cmp.Or(since.Compare(g.earliest), key.Compare(oldest)) < 0 {
			oldest, g.earliest, found = key, since, true
		}
	}
	return oldest, found && now.Sub(g.earliest) >= g.period
}
