package progress

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"jtop/internal/clock"
	"jtop/internal/diagnose"
	"jtop/model"
)

// ledger adds up the time for which each unit was pending in one run, and keeps the longest.
type ledger struct {
	accounts map[model.Key]*account
	// longest has one unit of each application at most, the longest first.
	longest []account
}

// account is one unit's time. A unit can be pending more than once in a run.
type account struct {
	key     model.Key
	app     string
	total   time.Duration
	atLeast bool
	// phases holds only the time that was watched.
	phases [phaseCount]time.Duration
	// changed is when the unit last changed, and closed when it last stopped being pending.
	changed, closed time.Time
}

// move is one change of a unit. was and is are nil where it is ready, or not there.
type move struct {
	key     model.Key
	was, is *unit
	removed bool
}

// note takes a change that happened between two times. They differ after a gap in the data.
func (l *ledger) note(m move, earliest, latest time.Time) {
	if m.removed { // being removed is no way of becoming ready
		delete(l.accounts, m.key)
		return
	}
	was, is := m.was, m.is
	wasPending, isPending := was != nil && was.pending, is != nil && is.pending
	if !wasPending && !isPending {
		return
	}
	a := l.accounts[m.key]
	if a == nil {
		a = &account{key: m.key, app: cmp.Or(was, is).app, changed: latest}
		l.accounts[m.key] = a
	}
	if wasPending {
		a.phases[was.phase] += max(earliest.Sub(a.changed), 0)
	}
	a.changed = latest
	if wasPending && !isPending {
		a.total += max(earliest.Sub(clock.Later(was.start, a.closed)), 0)
		a.atLeast = a.atLeast || was.atLeast || latest.After(earliest)
		a.closed = latest
		l.rank(*a)
	}
}

// rank is exact with so short a list, because a total only grows.
func (l *ledger) rank(a account) {
	at := slices.IndexFunc(l.longest, func(other account) bool { return other.app == a.app })
	switch {
	case at < 0:
		l.longest = append(l.longest, a)
	case a.total >= l.longest[at].total:
		l.longest[at] = a
	}
	slices.SortFunc(l.longest, func(a, b account) int {
		return cmp.Or(cmp.Compare(b.total, a.total), a.key.Compare(b.key))
	})
	l.longest = l.longest[:min(len(l.longest), mostListed)]
}

func (l *ledger) tookLongest() []Slow {
	var longest []Slow
	for _, a := range l.longest {
		if a.total >= time.Second {
			age := diagnose.Age{Duration: a.total, AtLeast: a.atLeast, Known: true}
			longest = append(longest, Slow{Key: a.key, Age: age, Why: a.mainPhases()})
		}
	}
	return longest
}

// mainPhases names the two longest, as in "8m02s waiting for a machine, 3m10s running hooks", after any time that
// was not watched.
func (a *account) mainPhases() string {
	var order []Phase
	unwatched := a.total
	for phase, spent := range a.phases {
		unwatched -= spent
		if spent >= time.Second {
			order = append(order, Phase(phase))
		}
	}
	slices.SortStableFunc(order, func(p, q Phase) int { return cmp.Compare(a.phases[q], a.phases[p]) })

	var parts []string
	const usualDelay = 5 * time.Second // with which a change arrives
	if unwatched > usualDelay {
		parts = append(parts, diagnose.FormatDuration(unwatched)+" not watched")
	}
	for _, phase := range order[:min(len(order), 2)] {
		parts = append(parts, diagnose.FormatDuration(min(a.phases[phase], a.total))+" "+phase.String())
	}
	return strings.Join(parts, ", ")
}
