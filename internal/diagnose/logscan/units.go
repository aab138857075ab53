package logscan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"jtop/internal/clock"
	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

const maxEvents = 1000

func (j *joined) unitNames() []string { return slices.Sorted(maps.Keys(j.units)) }

// hookTraces has one for each series that passed, and one for each unit that is still failing.
func (j *joined) hookTraces() (traces []*trace) {
	for _, name := range j.unitNames() {
		unit := j.units[name]
		for _, s := range unit.Passed {
			traces = j.appendHookTrace(traces, name, retried{Series: s}, passed)
		}
		if len(unit.Failing) > 0 {
			traces = j.appendHookTrace(traces, name, asOne(unit.Failing), standing)
		}
	}
	return traces
}

// retried is all the failures of a hook. otherwise counts those that had another reason than its own.
type retried struct {
	history.Series
	otherwise int
}

// asOne gives all the retries of a hook the reason of the last that has one, and the first report that fits that.
func asOne(retries []history.Series) retried {
	all := retried{Series: earliest(retries)}
	all.Count = 0
	for _, s := range retries {
		all.Count += s.Count
		all.Last = clock.Later(all.Last, s.Last)
		if s.Reason != nil {
			all.Reason, all.ReasonFile, all.Key = s.Reason, s.ReasonFile, s.Key
		}
	}
	var fitting []history.Series
	for _, s := range retries {
		if s.Reason == nil || s.Key == all.Key {
			fitting = append(fitting, s)
		} else {
			all.otherwise += s.Count
		}
	}
	all.Report = earliest(fitting).Report
	return all
}

// earliest prefers a failure to a hook that is only held.
func earliest(retries []history.Series) history.Series {
	return slices.MinFunc(retries, func(a, b history.Series) int {
		return cmp.Or(cmp.Compare(min(b.Count, 1), min(a.Count, 1)), a.Time.Compare(b.Time))
	})
}

// appendHookTrace adds none if a user's catalogue has no signature for the hook.
func (j *joined) appendHookTrace(traces []*trace, unit string, s retried, state traceState) []*trace {
	m := j.catalog.Read(s.Report.Text).Match
	if m.Signature == nil {
		m = j.catalog.Read(fmt.Sprintf("hook failed: %q", s.Hook)).Match
	}
	if m.Signature == nil {
		return traces
	}
	return append(traces, &trace{
		match: m, values: map[string]string{"hook": s.Hook}, entity: unit, first: s.Report, count: s.Count,
		firstTime: s.Time, sighting: sighting{lastTime: s.Last}, level: logline.Error, confidence: confirmed, state: state,
		reason: s.Reason, reasonKey: s.Reason.Key(), reasonFile: s.ReasonFile, otherwise: s.otherwise,
	})
}

func (j *joined) namedUnits() (units []Unit) {
	var names []string
	for _, log := range j.logs {
		names = append(names, log.Units()...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		u := Unit{Name: model.Clean(name)}
		if unit := j.units[name]; unit != nil && len(unit.Failing) > 0 {
			s := asOne(unit.Failing)
			u.Hook, u.Since = model.Clean(s.Hook), dated(s.Time)
			u.Exception, u.Traceback = s.Reason.Exception(u.Hook), startOf(s.Reason, s.ReasonFile, s.Report)
		}
		units = append(units, u)
	}
	return units
}

func startOf(reason *hookrun.Reason, file string, report Quote) Quote {
	if reason != nil {
		report = Quote{File: file, Line: reason.Start(), Text: reason.Headline().Text}
	}
	return cleaned(report, logline.MaxQuoteBytes)
}

func (j *joined) events() (events []Event) {
	for _, name := range j.unitNames() {
		for _, e := range j.units[name].Events {
			events = append(events, Event{dated(e.Time), name, e.Recovered, wordEvent(e)})
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int {
		if a.Time.IsZero() && b.Time.IsZero() {
			return compareQuotes(a.Quote, b.Quote)
		}
		return a.Time.Compare(b.Time)
	})
	events = slices.Clone(events[max(0, len(events)-maxEvents):])
	for i, e := range events {
		events[i].Unit, events[i].Quote = model.Clean(e.Unit), cleaned(e.Quote, logline.MaxQuoteBytes)
	}
	return events
}

func wordEvent(e history.Event) Quote {
	switch {
	case e.Recovered:
		e.Where.Text = "recovered from " + e.Hook
	case e.Where.Text == "":
		e.Where.Text = e.Hook + " failed"
	default:
		e.Where.Text = e.Hook + " failed: " + e.Where.Text
	}
	return e.Where
}
