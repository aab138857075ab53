package history

import (
	"cmp"
	"slices"
	"time"

	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
)

// Trust is how exact a log's times are. The more exact logs are merged first.
type Trust int

// The kinds of log, by their times.
const (
	// Own is a unit's own log, which has dates in UTC.
	Own Trust = iota
	// Relayed is a debug-log, in the time zone of whoever asked for it. Undated is one with only times of day.
	Relayed
	Undated
	// Summary is a status log, whose times are near those of the others but not the same.
	Summary
)

// Merged is what several logs say together. The zero value is ready.
type Merged struct {
	units   map[string]*mergedUnit
	unzoned map[string]bool
}

type mergedUnit struct {
	Unit
	// ends holds some of the hooks that passed in each log.
	ends []Event
}

// Add takes in one more log, and leaves it unchanged. Logs must come in order of Trust.
// It returns what has to be added to the log's times for them to agree with those before it.
func (m *Merged) Add(file string, trust Trust, units map[string]*Unit) (shift time.Duration) {
	if m.units == nil {
		m.units, m.unzoned = map[string]*mergedUnit{}, map[string]bool{}
	}
	if trust == Relayed || trust == Undated {
		var found bool
		shift, found = m.shiftOf(units)
		m.unzoned[file] = !found && len(m.units) > 0 // the first log sets the clock
	}
	for name, unit := range units {
		if m.units[name] == nil {
			m.units[name] = &mergedUnit{Unit: Unit{unzoned: m.unzoned}}
		}
		m.units[name].add(unit.shifted(shift), trust)
	}
	return shift
}

// Units ends the merging, and gives each unit's history.
func (m *Merged) Units() map[string]*Unit {
	units := map[string]*Unit{}
	for name, unit := range m.units {
		units[name] = unit.settled()
	}
	return units
}

func (u *mergedUnit) add(other *Unit, trust Trust) {
	if trust == Summary && u.hasFailed() {
		return
	}
	if other.hasFailed() {
		u.addFailures(other, trust)
		u.addEvents(other.Events, trust)
	}
	if other.hasPassed() {
		u.ends = append(append(u.ends, other.firstPass), other.passes...)
	}
}

func (u *Unit) hasFailed() bool { return len(u.Passed)+len(u.Failing) > 0 }

func (u *mergedUnit) addFailures(other *Unit, trust Trust) {
	known := u.knownFailures(trust)
	isOnlyWitness := !u.hasFailed() && len(u.ends) == 0
	var passed, failing []Series
	var overtaken bool
	for _, s := range other.Passed {
		overtaken = overtaken || u.endsWith(s, trust)
		if known.takeFrom(&s) {
			passed = append(passed, s)
		}
	}
	for _, s := range other.Failing {
		// With no date and no failure to go by, a hook that is held may be so before or after all that is known.
		isUnplaced := s.Count == 0 && trust == Undated && !isOnlyWitness
		if !isUnplaced && known.takeFrom(&s) {
			failing = append(failing, s)
		}
	}
	if overtaken {
		u.Passed, u.Failing = append(u.Passed, u.Failing...), nil
	}
	u.Passed, u.Failing = append(u.Passed, passed...), append(u.Failing, failing...)
}

// endsWith reports whether a series of another log has the last of the failures that still stand.
func (u *mergedUnit) endsWith(s Series, trust Trust) bool {
	if len(u.Failing) == 0 || trust != Undated { // dates settle it later
		return false
	}
	last := u.Failing[len(u.Failing)-1]
	isLast := func(second int64) bool { return trust.moment(second) == trust.moment(last.Last.Unix()) }
	return last.Hook == s.Hook && slices.ContainsFunc(s.seconds, isLast)
}

// addEvents leaves out those that are known, and those that only go on with a run of failures from an earlier file.
func (u *mergedUnit) addEvents(events []Event, trust Trust) {
	type key struct {
		moment    int64
		recovered bool
	}
	known := map[key]bool{}
	for _, e := range u.Events {
		known[key{trust.moment(e.Time.Unix()), e.Recovered}] = true
	}
	for _, e := range events {
		if !known[key{trust.moment(e.Time.Unix()), e.Recovered}] {
			u.Events = append(u.Events, e)
		}
	}
}

// settled lets a hook in one file end the failures in another.
func (u *mergedUnit) settled() *Unit {
	slices.SortStableFunc(u.ends, func(a, b Event) int { return a.Time.Compare(b.Time) })
	slices.SortStableFunc(u.Failing, func(a, b Series) int { return compareDated(a.seen, b.seen) })
	all := u.Failing
	u.Failing, u.passes = nil, u.ends
	for _, s := range all {
		latest := all[len(all)-1]
		pass := u.passElsewhere(s.seen, s.Report.File)
		switch {
		case pass >= 0:
			end := u.ends[pass]
			end.Hook = s.Hook
			u.Passed, u.Events = append(u.Passed, s), append(u.Events, end)
		case !hookrun.SameEitherWay(s.Hook, latest.Hook):
			u.Passed = append(u.Passed, s)
		default:
			u.Failing = append(u.Failing, s)
		}
	}
	u.Passed = slices.DeleteFunc(u.Passed, Series.isOnlyHeld)
	// A run of failures that spans two files has begun in each.
	slices.SortStableFunc(u.Events, func(a, b Event) int { return compareDated(a.Time, b.Time) })
	u.Events = slices.CompactFunc(u.Events, func(a, b Event) bool {
		return a.Recovered == b.Recovered && hookrun.SameEitherWay(a.Hook, b.Hook)
	})
	return &u.Unit
}

// PassedElsewhere reports whether a hook ran after a time of one file, as another file shows.
func (u *Unit) PassedElsewhere(after time.Time, file string) bool {
	return u.passElsewhere(after, file) >= 0
}

// passElsewhere goes by time, and so only by other files: within one, the order of lines has decided.
func (u *Unit) passElsewhere(after time.Time, file string) int {
	return slices.IndexFunc(u.passes, func(pass Event) bool {
		if u.unzoned[file] || u.unzoned[pass.Where.File] {
			pass.margin += furthestZone * time.Second
		}
		return pass.ends(after) && pass.Where.File != file
	})
}

// compareDated puts times with no date last, and keeps them in their order.
func compareDated(a, b time.Time) int {
	datedA, datedB := logline.IsDated(a), logline.IsDated(b)
	switch {
	case datedA && datedB:
		return cmp.Compare(a.Unix(), b.Unix())
	case datedA:
		return -1
	case datedB:
		return 1
	}
	return 0
}
