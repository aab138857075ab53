// Package progress follows a model from leaving the settled state until it settles again, as in a deploy.
// It does no I/O and never reads the clock. It makes no estimate of the time that is left.
package progress

import (
	"time"

	"jtop/internal/clock"
	"jtop/internal/diagnose"
	"jtop/model"
)

// longGap is a gap in the data in which one run may well have ended and another begun.
const longGap = 5 * time.Minute

// Tracker follows an engine, at a cost that follows what changed. It is not safe for concurrent use.
type Tracker struct {
	settle time.Duration
	census census
	chapter
	// recorded, if set, replaces what the tracker has seen of runs.
	recorded *History

	// first and last are the first and last times at which the data was current, on our clock.
	first, last time.Time
	wasCurrent  bool
}

// NewTracker returns a tracker for which a run ends once nothing has been pending for settle, as a full status shows.
func NewTracker(settle time.Duration) *Tracker { return &Tracker{settle: settle, census: newCensus()} }

// Observe must be called after each of the engine's updates, with what that returned.
func (t *Tracker) Observe(en *diagnose.Engine, changed []model.Key) {
	meta := &en.Snapshot().Meta
	now := knownUntil(en)
	// After a gap, a change may have happened at any time since the data was last current.
	earliest := now
	if !t.wasCurrent && !t.last.IsZero() {
		earliest = t.last
	}
	moves, start := t.recount(en, changed)
	if meta.Untimed || meta.NoStatus {
		return
	}

	pending := en.EntityObstacleCount() > t.census.routine
	hiddenEnd := now.Sub(earliest) > longGap && !t.census.pendingSince(earliest)
	if pending && (!t.run.isOpen() || hiddenEnd) {
		t.begin(now)
		for i := range moves {
			moves[i].was = nil // that belongs to an earlier run
		}
	}
	if r := t.run; r.isOpen() {
		t.backdate(start)
		for _, m := range moves {
			r.ledger.note(m, earliest, now)
		}
		t.follow(en, earliest, now)
	}
	t.wasCurrent = IsCurrent(meta)
	if t.wasCurrent {
		t.last = now
		if t.first.IsZero() {
			t.first = now
		}
	}
}

// recount updates the census. It returns the units that changed, and the earliest start of what is pending in changed.
func (t *Tracker) recount(en *diagnose.Engine, changed []model.Key) (moves []move, earliest time.Time) {
	for _, key := range changed {
		var start time.Time
		if key.Kind == model.Unit {
			was, is := t.census.units[key], read(en, key)
			removed := en.Entity(key) == nil
			if was == nil && is == nil && !removed {
				continue // it is still ready
			}
			t.census.set(key, is)
			moves = append(moves, move{key, was, is, removed})
			if is != nil && is.pending {
				start = is.start
			}
		} else if en.IsObstacle(key) {
			start, _ = startOf(en, key)
		}
		if !start.IsZero() && (earliest.IsZero() || start.Before(earliest)) {
			earliest = start
		}
	}
	return moves, earliest
}

func (t *Tracker) begin(now time.Time) {
	t.chapter = t.next(&run{
		start: now, noticed: now, atLeast: !t.wasCurrent, ledger: ledger{accounts: map[model.Key]*account{}},
	})
}

// backdate moves the start of the run back to that of something in it, but not into a time that was seen settled.
func (t *Tracker) backdate(start time.Time) {
	r := t.run
	if start.IsZero() || !start.Before(r.start) {
		return
	}
	if !r.atLeast {
		// A poll can be this late with the news.
		const lag = time.Minute
		start = clock.Later(start, r.noticed.Add(-lag))
	}
	r.start = start
}

// follow draws the curve of the open run, and ends the run when it is time.
func (t *Tracker) follow(en *diagnose.Engine, earliest, now time.Time) {
	r, meta := t.run, &en.Snapshot().Meta
	if !IsCurrent(meta) {
		return
	}
	units := en.Tally(model.Unit)
	r.curve.add(now, units.OK, units.Total, t.wasCurrent)
	if units.Total == 0 && en.EntityObstacleCount() == 0 && !en.Settled() {
		t.chapter = t.next(nil) // the model is empty, and the next deploy is a run of its own
		return
	}
	if en.ObstacleCount() > t.census.routine {
		r.quiet = time.Time{}
		return
	}
	if r.quiet.IsZero() {
		r.quiet, r.end, r.endHidden = now, earliest, now.After(earliest)
	}
	if polled := meta.Link.Polled.Add(-meta.Skew); !polled.Before(r.quiet.Add(t.settle)) {
		r.confirmed, r.ledger.accounts = now, nil
	}
}

// SetHistory replaces what the tracker has seen of runs with what a Recording knows, unless that is nil.
func (t *Tracker) SetHistory(history *History) { t.recorded = history }

// History tells of the runs up to the engine's last update. A nil Tracker has seen none.
func (t *Tracker) History(en *diagnose.Engine) History {
	switch {
	case t == nil:
		return History{}
	case t.recorded != nil:
		return *t.recorded
	}
	return t.at(knownUntil(en), en.Snapshot().Meta.Skew)
}

// Summary adds to the History how the units stand. Its cost does not follow the size of the model.
func (t *Tracker) Summary(en *diagnose.Engine) Summary {
	summary, meta := Summary{History: t.History(en)}, &en.Snapshot().Meta
	if t == nil || meta.NoStatus {
		return summary
	}
	summary.Phases = t.census.counts(en.Tally(model.Unit).Total)
	if !meta.Untimed {
		summary.Slowest = t.census.slowest(en)
	}
	if settling := t.run.isOpen() && !t.run.quiet.IsZero(); settling && t.recorded == nil {
		summary.Longest = t.run.ledger.tookLongest()
	}
	return summary
}

// WatchedSince is when the data was first live, on the model's clock. It is zero for saved data.
func (t *Tracker) WatchedSince(en *diagnose.Engine) time.Time {
	meta := &en.Snapshot().Meta
	if t == nil || t.first.IsZero() || !meta.AsOf.IsZero() {
		return time.Time{}
	}
	return t.first.Add(meta.Skew)
}

// IsCurrent reports whether a model is being seen as it is now.
func IsCurrent(meta *model.Meta) bool {
	if meta.Link.State == model.Bootstrapping {
		return meta.Cluster.State == model.Live
	}
	return meta.Link.State == model.Live
}

// knownUntil is the present on our clock. It stands still while the data is stale.
func knownUntil(en *diagnose.Engine) time.Time {
	meta := &en.Snapshot().Meta
	return meta.KnownUntil(model.Unit, en.Now()).Add(-meta.Skew)
}

// startOf is when an entity's episode began, on our clock, or zero if that is not known.
func startOf(en *diagnose.Engine, key model.Key) (start time.Time, atLeast bool) {
	age, meta := en.Age(key), &en.Snapshot().Meta
	if !age.Known {
		return time.Time{}, false
	}
	return en.Began(key.Kind, age).Add(-meta.Skew), age.AtLeast
}
