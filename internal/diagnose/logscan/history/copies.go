package history

import (
	"maps"
	"slices"
	"time"

	"jtop/internal/diagnose/logscan/logline"
)

const (
	secondsPerDay = 24 * 60 * 60
	// furthestZone is the most seconds by which a time zone differs from UTC.
	furthestZone = 14 * 60 * 60
)

// moment is as much of a time as a log of this kind has.
func (t Trust) moment(second int64) int64 {
	if t == Undated {
		return (second%secondsPerDay + secondsPerDay) % secondsPerDay
	}
	return second
}

// knownFailures finds the failures of a further log that are copies.
type knownFailures struct {
	trust  Trust
	byTime map[failureAt][]*Series
	// counts holds each hook's failures, for a series too long to have kept all its times.
	counts map[string]int
}

type failureAt struct {
	hook   string
	moment int64
}

func (u *Unit) knownFailures(trust Trust) knownFailures {
	known := knownFailures{trust, map[failureAt][]*Series{}, map[string]int{}}
	for _, all := range [][]Series{u.Passed, u.Failing} {
		for i := range all {
			s := &all[i]
			known.counts[s.Hook] += s.Count
			for _, second := range s.seconds {
				at := failureAt{s.Hook, trust.moment(second)}
				known.byTime[at] = append(known.byTime[at], s)
			}
		}
	}
	return known
}

// takeFrom removes the copies from a series, and reports whether anything is left of it.
func (k knownFailures) takeFrom(s *Series) bool {
	var fresh []int64
	for _, second := range s.seconds {
		at := failureAt{s.Hook, k.trust.moment(second)}
		originals := k.byTime[at]
		if len(originals) == 0 {
			fresh = append(fresh, second)
			continue
		}
		k.byTime[at] = originals[1:]
		if original := originals[0]; original.Reason == nil { // its log was cut down to errors
			original.Reason, original.Key, original.ReasonFile = s.Reason, s.Key, s.ReasonFile
		}
	}
	switch {
	case len(fresh) == len(s.seconds):
		return true
	case s.Count > len(s.seconds):
		s.Count -= k.counts[s.Hook]
	default:
		s.Count = len(fresh)
	}
	s.seconds = fresh
	return s.Count > 0
}

// shiftOf finds a debug-log's time zone from the hooks that it shares with the logs before it. It is 0 with none.
func (m *Merged) shiftOf(units map[string]*Unit) (shift time.Duration, found bool) {
	// Two hooks can pass a whole number of quarter hours apart by chance, so one such pair is not enough.
	const failureVotes, passVotes, enoughVotes, enoughUnits = 3, 1, 3, 20
	votes, voters := map[int64]int{}, 0
	for _, name := range slices.Sorted(maps.Keys(units)) {
		known := m.units[name]
		if known == nil || voters == enoughUnits {
			continue
		}
		voters++
		vote(votes, known.recentFailures(), units[name].recentFailures(), failureVotes)
		vote(votes, secondsOf(known.ends[max(0, len(known.ends)-4*maxPasses):]), secondsOf(units[name].passes), passVotes)
	}
	best := int64(0)
	for _, shift := range slices.Sorted(maps.Keys(votes)) {
		if votes[shift] >= enoughVotes && votes[shift] > votes[best] {
			best = shift
		}
	}
	return time.Duration(best) * time.Second, votes[best] >= enoughVotes
}

// vote counts for each time zone in which a time of one log is a time of the other.
func vote(votes map[int64]int, known, others []int64, weight int) {
	const quarterHour = 15 * 60
	for _, other := range others {
		isDated := logline.IsDated(time.Unix(other, 0))
		for _, second := range known {
			shift := second - other
			if !isDated {
				shift = Undated.moment(shift)
			}
			if shift%quarterHour == 0 && (!isDated || max(shift, -shift) <= furthestZone) {
				votes[shift] += weight
			}
		}
	}
}

func (u *Unit) recentFailures() (seconds []int64) {
	const most = 64
	for _, s := range slices.Concat(u.Passed, u.Failing) {
		seconds = append(seconds, s.seconds[max(0, len(s.seconds)-most):]...)
	}
	return seconds[max(0, len(seconds)-most):]
}

func secondsOf(events []Event) (seconds []int64) {
	for _, e := range events {
		seconds = append(seconds, e.Time.Unix())
	}
	return seconds
}

// shifted is a copy with other times.
func (u *Unit) shifted(by time.Duration) *Unit {
	shift := func(t *time.Time) {
		if !t.IsZero() {
			*t = t.Add(by)
		}
	}
	c := &Unit{
		Passed: slices.Clone(u.Passed), Failing: slices.Clone(u.Failing), Events: slices.Clone(u.Events),
		firstPass: u.firstPass, passes: slices.Clone(u.passes),
	}
	shift(&c.firstPass.Time)
	for _, events := range [][]Event{c.Events, c.passes} {
		for i := range events {
			shift(&events[i].Time)
		}
	}
	for _, all := range [][]Series{c.Passed, c.Failing} {
		for i := range all {
			s := &all[i]
			shift(&s.Time)
			shift(&s.Last)
			shift(&s.seen)
			s.seconds = slices.Clone(s.seconds)
			for j := range s.seconds {
				s.seconds[j] += int64(by / time.Second)
			}
		}
	}
	return c
}
