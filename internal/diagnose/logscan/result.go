package logscan

import (
	"cmp"
	"slices"
	"time"

	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/model"
)

// SetExceptions gives each unit with a failed hook the exception that the logs have for it.
func (r Result) SetExceptions(b *model.Builder, entities []model.Entity) {
	for i := range entities {
		e := &entities[i]
		if hook := e.FailingHook(); e.Kind == model.Unit && hook != "" {
			b.SetException(e.Key, r.Exception(e.ID, hook))
		}
	}
}

// Exception is why a unit's hook failed, ready for model.Builder.SetException, or nil if the logs do not say.
// hook is as the status names it, which is model.Entity.FailingHook.
func (r Result) Exception(unit, hook string) *model.Exception {
	for _, x := range r.exceptionsOf(unit) {
		if x.Hook == "" || SameHook(x.Hook, hook) {
			named := *x
			named.Hook = hook
			return &named
		}
	}
	return nil
}

// SameHook allows for either name to be only a hook's kind, as "relation-changed" is of "db-relation-changed".
func SameHook(a, b string) bool { return hookrun.SameEitherWay(a, b) }

// exceptionsOf gives a unit's tracebacks before its error lines.
func (r Result) exceptionsOf(unit string) (found []*model.Exception) {
	var own *model.Exception
	byName := func(u Unit, name string) int { return cmp.Compare(u.Name, name) }
	if i, named := slices.BinarySearchFunc(r.Units, unit, byName); named {
		own = r.Units[i].Exception
	}
	if own != nil && own.Type != "" {
		return append(found, own)
	}
	for _, f := range r.Findings {
		if f.Exception != nil && f.Exception.Type != "" && slices.Equal(f.Entities, []string{unit}) {
			found = append(found, f.Exception)
		}
	}
	if own != nil {
		found = append(found, own)
	}
	return found
}

// Failure is one entity's part in a finding.
type Failure struct {
	Key model.Key
	// Hook is the one that failed, or "".
	Hook string
	// Last is zero unless it is known in UTC.
	Last   time.Time
	Pasted bool
}

// Given returns the result in which some failures have passed, as when a status shows that all is well now.
// A hook that stillFails is listed as recovered only if the logs have its present failure too.
func (r Result) Given(hasPassed, stillFails func(Failure) bool) Result {
	if r.joined == nil {
		return r
	}
	traces := r.joined.traces()
	hookPassed := map[string]bool{}
	failsAgain := func(t *trace) bool {
		return slices.ContainsFunc(traces, func(other *trace) bool {
			return other.state == standing && other.entity == t.entity && other.hook() != ""
		})
	}
	for _, t := range traces { // those of failed hooks come first
		failure, isOpenToDoubt := r.joined.failureOf(t)
		if isOpenToDoubt && hasPassed(failure) || t.inHook && hookPassed[t.entity] {
			t.end()
			hookPassed[t.entity] = hookPassed[t.entity] || failure.Hook != ""
		}
		if t.state == passed && failure.Hook != "" && stillFails(failure) && !failsAgain(t) {
			t.state = dropped
		}
	}
	next := r.joined.diagnose(traces).Renamed(r.name)
	r.Findings, r.Recovered = next.Findings, next.Recovered
	return r
}

// failureOf leaves out what a person has pasted that no status can speak to, such as the traceback of an action.
func (j *joined) failureOf(t *trace) (f Failure, isOpenToDoubt bool) {
	log := j.logNamed(t.first.File)
	f = Failure{Key: entityKey(t.entity), Hook: t.hook(), Pasted: log.source.Kind == Paste}
	if log.trust == history.Own {
		f.Last = dated(t.lastTime)
	}
	showsInStatus := f.Hook != "" || t.caught || f.Key.Kind != model.Unit
	return f, t.state == standing && t.entity != "" && (showsInStatus || !f.Pasted)
}

// Renamed changes the name of every file that a result gives. name may be nil.
func (r Result) Renamed(name func(string) string) Result {
	if name == nil {
		return r
	}
	quote := func(q *Quote) { q.File = name(q.File) }
	finding := func(f *Finding) { f.File, f.Evidence = name(f.File), changed(f.Evidence, quote) }
	r.Findings, r.Recovered = changed(r.Findings, finding), changed(r.Recovered, finding)
	r.Leads, r.Telling = changed(r.Leads, finding), changed(r.Telling, quote)
	r.Events = changed(r.Events, func(e *Event) { quote(&e.Quote) })
	r.Units = changed(r.Units, func(u *Unit) { quote(&u.Traceback) })
	r.Holds = changed(r.Holds, func(h *Hold) { quote(&h.Quote) })
	r.name = name
	return r
}

func changed[T any](items []T, change func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		change(&items[i])
	}
	return items
}
