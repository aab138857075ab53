package logscan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/traceback"
)

// Bounds on what is kept of one log.
const (
	maxAgents  = 8192
	maxReasons = 256
)

// agent is a unit, or a machine or controller, which runs no hooks. Its name is "" until a line gives it.
type agent struct {
	name string
	// run is nil between hooks.
	run     *hookrun.Run
	history history.Unit
	// lastTime is that of its last line, and lastPass the number of the last that says that a hook ran.
	lastTime time.Time
	lastPass int
	// showsHooks is set once a line says that a hook ran or is held. A model that logs only warnings has none.
	showsHooks bool
	activity   activity
	// complaint is the last error of a hook that passed, and quietHooks how many have passed since.
	complaint  *hookrun.Reason
	quietHooks int
}

func (a *agent) running() *hookrun.Run {
	if a.run == nil {
		a.run = &hookrun.Run{}
	}
	return a.run
}

func (a *agent) addOutput(l *logline.Line, continues bool) traceback.Part {
	a.activity.note(l)
	return a.running().Add(l, continues)
}

// silentPassAfter is twice as long as Juju waits to retry a hook.
const silentPassAfter = 10 * time.Minute

// passedSilently is for a log that does not say that hooks ran. A charm that still writes, long after a failure and
// with no other, has had hooks pass.
func (a *agent) passedSilently(failedAt time.Time) bool {
	return !a.showsHooks && logline.IsDated(failedAt) && a.activity.last().at.Sub(failedAt) > silentPassAfter
}

// agents holds those that write to one log.
type agents struct {
	source Source
	byName map[string]*agent
	// implied is the writer of the lines with no tag, as in a unit's own file. It is nil before the first.
	implied *agent
	// reasons holds one of each kind, for the failures of all units to share once they have passed.
	reasons map[string]*hookrun.Reason
	strays  strays
	// trust is that of the log's least exact line.
	trust      history.Trust
	overflowed bool
}

func newAgents(source Source) *agents {
	all := &agents{source: source, byName: map[string]*agent{}, reasons: map[string]*hookrun.Reason{}}
	if source.Kind == StatusLog {
		all.trust = history.Summary
	}
	return all
}

// named is nil if there are too many.
func (all *agents) named(name string) *agent {
	a := all.byName[name]
	switch {
	case a != nil:
	case len(all.byName) == maxAgents:
		all.overflowed = true
	default:
		a = &agent{name: strings.Clone(name)}
		all.byName[a.name] = a
	}
	return a
}

// writerOf finds the agent of a record, and gives the record that agent's unit. It is nil if there are too many.
func (all *agents) writerOf(l *logline.Line) (a *agent) {
	if l.Tag == "" {
		a = all.impliedBy(l)
	} else {
		a = all.named(cmp.Or(l.Entity, l.Machine(), l.Tag))
		all.trust = max(all.trust, history.Relayed)
	}
	if a == nil {
		return nil
	}
	if !logline.IsDated(l.Time) {
		all.trust = max(all.trust, history.Undated)
	}
	a.lastTime = l.Time
	if l.Entity == "" && logline.IsUnit(a.name) {
		l.Entity = a.name
	}
	return a
}

// impliedBy goes by the file's entity, or else by the last unit that a line has named.
func (all *agents) impliedBy(l *logline.Line) *agent {
	if all.source.Entity != "" && entityKey(all.source.Entity).Kind != "pod" {
		return all.named(cmp.Or(l.Entity, all.source.Entity))
	}
	if all.implied == nil || startsAnotherFile(all.implied.lastTime, l.Time) {
		all.implied = all.named("")
	}
	if name := cmp.Or(l.Entity, unitStarted(l.Message)); name != "" {
		all.imply(name)
	}
	return all.implied
}

// imply also gives the name to the lines before it that had none.
func (all *agents) imply(name string) {
	if a := all.implied; a != nil && a.name == "" && all.byName[name] == nil {
		delete(all.byName, "")
		a.name = strings.Clone(name)
		all.byName[a.name] = a
	}
	all.implied = all.named(name)
}

// startsAnotherFile is true where time jumps back, as it does between files that were run together.
func startsAnotherFile(previous, next time.Time) bool {
	return logline.IsDated(next) && previous.Sub(next) > hookrun.Reach
}

// unitStarted reads `unit "db/0" started`.
func unitStarted(message string) string {
	rest, found := strings.CutPrefix(message, `unit "`)
	if unit, _, _ := strings.Cut(rest, `"`); found && logline.IsUnit(unit) {
		return unit
	}
	return ""
}

// endHook reads Juju's report of how a hook ended.
func (all *agents) endHook(a *agent, end hookrun.End, l *logline.Line) {
	run := a.run
	a.run = nil
	a.showsHooks = a.showsHooks || end.Outcome != hookrun.Failed
	if end.Outcome == hookrun.Passed {
		all.pass(a, run, l)
		return
	}
	if run == nil {
		run = &hookrun.Run{}
	}
	failure := history.Failure{Hook: end.Hook, Time: l.Time, Report: l.Quote(all.source.File)}
	switch {
	case end.Outcome == hookrun.Failed:
		failure.Reason = run.Explain(end, l)
		a.history.Fail(failure)
	case len(a.history.Failing) == 0:
		failure.Reason = run.Fatal(end.Hook, l.Time)
		fallthrough
	default:
		a.history.Hold(failure)
	}
	if failure.Reason == nil {
		all.strays.addFrom(run, a, all.source.Kind == Paste)
	} else if t := failure.Reason.Traceback; t != nil && a.name == "" && t.Unit != "" {
		all.imply(t.Unit)
	}
}

// pass takes the run of the hook that passed, which is nil if that wrote nothing.
func (all *agents) pass(a *agent, run *hookrun.Run, l *logline.Line) {
	for i := range a.history.Failing {
		all.share(&a.history.Failing[i])
	}
	a.history.Pass(l.Time, all.source.File, l.Number)
	a.lastPass = l.Number
	a.quietHooks++
	if run == nil {
		return
	}
	all.strays.addFrom(run, a, false)
	if complaint := run.Complaint(); complaint != nil {
		a.complaint, a.quietHooks = complaint, 0
	}
}

func (all *agents) share(s *history.Series) {
	if known := all.reasons[s.Key]; known != nil {
		s.Reason = known
	} else if len(all.reasons) < maxReasons {
		all.reasons[s.Key] = s.Reason
	}
}

// addLoose takes the tracebacks of a paste that no record holds. Without a unit in their paths, they are taken to be of
// the only one that the paste names.
func (all *agents) addLoose(tracebacks []hookrun.Logged) {
	only := &agent{}
	for _, a := range all.byName {
		if len(all.byName) == 1 && (a.name == "" || logline.IsUnit(a.name)) {
			only = a
		}
	}
	for _, t := range tracebacks {
		a := only
		if unit := t.Traceback.Unit; unit != "" && only.name != "" {
			a = all.named(unit)
		}
		if a != nil {
			all.strays.add(t, a, false)
		}
	}
}

func (all *agents) finish(log *Log, isExcerpt bool) {
	log.trust, log.histories, log.lastTimes = all.trust, map[string]*history.Unit{}, map[string]time.Time{}
	for _, name := range slices.Sorted(maps.Keys(all.byName)) {
		a := all.byName[name]
		log.leads = append(log.leads, a.leads(all.source.File)...)
		all.endLog(a, isExcerpt)
		if name == "" || logline.IsUnit(name) {
			log.histories[name] = &a.history
		}
		log.lastTimes[name] = a.lastTime
	}
	log.traces = all.strays.traces(log)
	if all.overflowed {
		log.notices = append(log.notices, fmt.Sprintf("only the first %d units and machines of %s were read",
			maxAgents, cmp.Or(all.source.File, "the log")))
	}
}

// endLog decides what it can of the hook that was running.
func (all *agents) endLog(a *agent, isExcerpt bool) {
	a.showsHooks = a.showsHooks || isExcerpt // it may have left them out
	if last := a.activity.last(); !a.showsHooks && logline.IsDated(last.at) {
		a.history.InferPass(last.at, silentPassAfter, all.source.File, last.line)
	}
	if a.run != nil {
		isChosen := isExcerpt || all.source.Kind == Paste && a.lastPass == 0
		all.strays.addFrom(a.run, a, isChosen || endsInCrash(a.run))
		a.run = nil
	}
}

// leads are the errors of a unit's running hook, and the last of the few before it.
func (a *agent) leads(file string) (leads []*trace) {
	const complaintLasts = 3 // hooks
	if a.name == "" {
		return nil
	}
	if a.run != nil {
		if complaint := a.run.Complaint(); complaint != nil {
			leads = append(leads, reasonTrace(complaint, a.name, file))
		}
	}
	if a.complaint != nil && a.quietHooks < complaintLasts {
		lead := reasonTrace(a.complaint, a.name, file)
		lead.caught = true
		leads = append(leads, lead)
	}
	return leads
}
