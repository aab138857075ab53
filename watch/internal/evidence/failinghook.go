package evidence

import (
	"maps"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

// maxSamples is how many units of one failingHook have their logs read.
const maxSamples = 3

// hookID is one hook of one application.
type hookID struct{ app, hook string }

func (id hookID) String() string { return id.app + " " + id.hook }

// failingHook is a hook from when it first fails on a unit of an application until it fails on none.
type failingHook struct {
	hookID
	onKubernetes bool
	units        map[model.Key]*failedUnit
	// samples are the units whose logs have been read, or are to be.
	samples []*failedUnit
	// newcomer is the first unit to have failed since samples were chosen, while there was room for more; or nil.
	newcomer *failedUnit

	// logsLeft and podsLeft are the requests that may still be made of the controller and of the cluster.
	logsLeft, podsLeft int
	// logErr is how the last request to the controller ended.
	logErr error
	// notBefore puts off the next attempt.
	notBefore time.Time
}

// failedUnit is one failure of a unit's hook, through all of Juju's retries.
type failedUnit struct {
	*model.Entity
	of *failingHook
	// logged is when the controller can be expected to have the failure's lines, on our clock.
	// It is zero for a failure that was old when jtop first saw it.
	logged time.Time
	// reads counts the reads since then, and hurried says that there was one before.
	reads   int
	hurried bool
	// done is set once there is no more to be had from its log.
	done bool
}

// failure is the status that says that a unit's hook has failed.
func failure(unit *model.Entity) model.Status {
	if model.FailedHook(unit.State().Message) != "" {
		return unit.State()
	}
	return unit.Timer.Held
}

// continuesAs reports whether a unit is still in this failure. It may have recovered and failed again between two
// snapshots, which ends its episode or takes its exception away.
func (u *failedUnit) continuesAs(e *model.Entity) bool {
	if e == nil || e.FailingHook() != u.of.hook {
		return false
	}
	lostException := u.Exception != nil && e.Exception == nil
	return !lostException && e.Timer.Ended.Equal(u.Timer.Ended)
}

func (f *failingHook) add(u *failedUnit) {
	f.units[u.Key] = u
	if f.newcomer == nil && len(f.samples) < maxSamples {
		f.newcomer = u
	}
}

func (f *failingHook) remove(u *failedUnit) {
	delete(f.units, u.Key)
	f.samples = slices.DeleteFunc(f.samples, func(sample *failedUnit) bool { return sample == u })
}

// wantsSamples is true when a unit has failed and there is room for it, or when every sample has recovered.
// While one sample is left, those that recover are not replaced: the requests would soon be used up.
func (f *failingHook) wantsSamples() bool {
	hasRoom := len(f.samples) < min(maxSamples, len(f.units))
	return hasRoom && (f.newcomer != nil || len(f.samples) == 0)
}

// unread are the samples whose logs are still to be read.
func (f *failingHook) unread() []*failedUnit {
	return slices.DeleteFunc(slices.Clone(f.samples), func(u *failedUnit) bool { return u.done })
}

func (f *failingHook) hasWork() bool {
	mayAsk := f.logsLeft+f.podsLeft > 0
	return mayAsk && (f.wantsSamples() || len(f.unread()) > 0)
}

// next says when to read, and whether a report should wait for that. For a report it does not wait for the log's lag
// at first, since the lines may be there already.
func (f *failingHook) next(hurried bool) (due time.Time, awaited bool) {
	units := f.unread()
	if f.wantsSamples() {
		if f.newcomer == nil {
			return f.notBefore, true
		}
		units = append(units, f.newcomer)
	}
	for _, u := range units {
		awaited = awaited || u.reads == 0
		if u.hurried || !hurried {
			due = clock.Later(due, u.logged)
		}
	}
	return clock.Later(due, f.notBefore), awaited
}

// chooseSamples prefers the leader, which often runs other code. Then it takes the last, the first and the middle
// unit, so that resolving units in order leaves a sample until the end.
func (f *failingHook) chooseSamples() {
	if !f.wantsSamples() {
		return
	}
	f.newcomer = nil
	units := slices.SortedFunc(maps.Values(f.units), func(a, b *failedUnit) int { return a.Compare(b.Key) })
	units = slices.DeleteFunc(units, func(u *failedUnit) bool { return slices.Contains(f.samples, u) })
	leader := slices.IndexFunc(units, func(u *failedUnit) bool { return u.Leader })
	for _, i := range []int{leader, len(units) - 1, 0, len(units) / 2} {
		hasRoom := len(f.samples) < maxSamples
		if i >= 0 && hasRoom && !slices.Contains(f.samples, units[i]) {
			f.samples = append(f.samples, units[i])
		}
	}
}
