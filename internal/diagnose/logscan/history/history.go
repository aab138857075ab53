// Package history keeps when each unit's hooks failed and passed, and merges what several logs say of that.
package history

import (
	"time"

	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
)

// Bounds on what is kept of a unit in one log. Past them, failures are still counted.
const (
	maxSeries  = 32
	maxSeconds = 4096
	maxEvents  = 100
	maxPasses  = 8
)

// Failure is one time that a hook failed.
type Failure struct {
	Hook string
	// Reason may be nil.
	Reason *hookrun.Reason
	Time   time.Time
	// Report is Juju's line on it.
	Report logline.Quote
}

// Series is the failures of one hook for one reason. Its Time is that of the first, and so is its Report.
type Series struct {
	Failure
	// Count is 0 where the log only says that the hook is waiting to be resolved.
	Count int
	Last  time.Time
	// Key tells reasons apart, also by the address that they name. ReasonFile is the log that has Reason.
	Key, ReasonFile string

	// seen is when the log last showed the hook to be failing.
	seen time.Time
	// seconds holds the times of the failures, by which another log's copies are known.
	seconds []int64
}

// Event is the start or the end of a run of failures.
type Event struct {
	Time      time.Time
	Hook      string
	Recovered bool
	// Where has the reason's headline as its text, if there is one.
	Where logline.Quote

	// margin is how much later than a failure a pass that is only inferred must be to end it.
	margin time.Duration
}

// Unit is one unit's history. The zero value is ready.
type Unit struct {
	// Passed holds the failures that a later hook has overtaken. Failing holds the rest, all of one hook.
	Passed, Failing []Series
	Events          []Event

	// firstPass and passes, the last few, are hooks that ran to their end.
	firstPass Event
	passes    []Event
	// unzoned holds the files whose time zone is not known. Only a merged history has any.
	unzoned map[string]bool
}

func (u *Unit) hasPassed() bool { return u.firstPass.Recovered }

// Pass notes that a hook ran. Juju runs no other while one has failed, so it ends a failure of any hook.
func (u *Unit) Pass(at time.Time, file string, line int) {
	pass := Event{Time: at, Recovered: true, Where: logline.Quote{File: file, Line: line}}
	if !u.hasPassed() {
		u.firstPass = pass
	}
	if len(u.passes) == maxPasses {
		u.passes = append(u.passes[:0], u.passes[1:]...)
	}
	u.passes = append(u.passes, pass)
	u.recover(pass)
}

// InferPass notes a sign that hooks ran at about a time. It ends only a failure that is more than margin before.
func (u *Unit) InferPass(at time.Time, margin time.Duration, file string, line int) {
	pass := Event{Time: at, Recovered: true, Where: logline.Quote{File: file, Line: line}, margin: margin}
	u.firstPass, u.passes = pass, nil
	if len(u.Failing) > 0 && pass.ends(u.Failing[len(u.Failing)-1].seen) {
		u.recover(pass)
	}
}

func (pass Event) ends(failedAt time.Time) bool {
	return logline.IsDated(failedAt) && pass.Time.Sub(failedAt) > pass.margin
}

func (u *Unit) recover(at Event) {
	if len(u.Failing) == 0 {
		return
	}
	if u.isOnlyHeld() { // an agent that restarts in a hook holds that hook, and runs it again
		u.forgetHeld()
		return
	}
	at.Hook, at.Recovered, at.Where.Text = u.Failing[0].Hook, true, ""
	u.addEvent(at)
	for _, s := range u.Failing {
		u.Passed, _ = withSeries(u.Passed, s)
	}
	u.Failing = nil
}

func (u *Unit) isOnlyHeld() bool { return len(u.Failing) == 1 && u.Failing[0].isOnlyHeld() }

func (s Series) isOnlyHeld() bool { return s.Count == 0 && s.Reason == nil }

func (u *Unit) forgetHeld() { u.Failing, u.Events = nil, u.Events[:len(u.Events)-1] }

// Fail notes a failure.
func (u *Unit) Fail(f Failure) { u.add(f, 1) }

// Hold notes that a hook is still waiting to be resolved. f's Reason counts only if no failure is known.
func (u *Unit) Hold(f Failure) {
	if len(u.Failing) > 0 && hookrun.SameHook(u.Failing[0].Hook, f.Hook) {
		u.Failing[len(u.Failing)-1].seen = f.Time
		return
	}
	u.add(f, 0)
}

func (u *Unit) add(f Failure, count int) {
	event := Event{Time: f.Time, Hook: f.Hook, Where: f.Report}
	event.Where.Text = ""
	if len(u.Failing) > 0 && !hookrun.SameHook(f.Hook, u.Failing[0].Hook) {
		u.recover(event)
	}
	if u.isOnlyHeld() { // the log has begun in the middle of this run
		u.forgetHeld()
	}
	if len(u.Failing) == 0 {
		if f.Reason != nil {
			event.Where.Text = f.Reason.Headline().Text
		}
		u.addEvent(event)
	}
	s := Series{Failure: f, Count: count, Last: f.Time, ReasonFile: f.Report.File, seen: f.Time}
	s.Key = f.Reason.Key() + f.Reason.Address()
	if count > 0 {
		s.seconds = []int64{f.Time.Unix()}
	}
	var at int
	u.Failing, at = withSeries(u.Failing, s)
	// The latest reason is the one that stands, and so goes last.
	last := len(u.Failing) - 1
	u.Failing[at].Reason = f.Reason
	u.Failing[at], u.Failing[last] = u.Failing[last], u.Failing[at]
}

func (u *Unit) addEvent(e Event) {
	u.Events = append(u.Events[max(0, len(u.Events)-maxEvents+1):], e)
}

// withSeries adds failures to those of the same hook and reason, and returns where. With too many reasons to keep
// apart, they go to the hook's failures of no known reason.
func withSeries(all []Series, s Series) ([]Series, int) {
	for i := range all {
		if known := &all[i]; known.Hook == s.Hook && known.Key == s.Key {
			known.Count += s.Count
			known.Last, known.seen = s.Last, s.seen
			known.seconds = append(known.seconds, s.seconds[:min(len(s.seconds), maxSeconds-len(known.seconds))]...)
			return all, i
		}
	}
	switch {
	case len(all) >= maxSeries && s.Key != "":
		s.Reason, s.Key = nil, ""
		return withSeries(all, s)
	case len(all) >= 2*maxSeries:
		all = all[1:]
	}
	return append(all, s), len(all)
}
