package logscan

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// Log is what has been read from one file. Its size is bounded, whatever that of the file.
type Log struct {
	source  Source
	catalog *catalog.Catalog
	lines   int
	notices []string

	trust history.Trust
	// histories is by unit, and lastTimes has the time of each agent's last line. Both may have the name "".
	histories map[string]*history.Unit
	lastTimes map[string]time.Time

	traces, leads []*trace
	telling       []tellingLine
	holds         []Hold
	describedPod  describedPod
	// facts are what its lines show of the model.
	facts catalog.Facts
}

// Units are those whose log this is, in order.
func (log *Log) Units() []string {
	if log.source.Kind == MachineLock {
		return nil
	}
	names := append(slices.Collect(maps.Keys(log.histories)), log.source.Entity)
	names = slices.DeleteFunc(names, func(name string) bool { return !logline.IsUnit(name) })
	slices.Sort(names)
	return slices.Compact(names)
}

// showsFailure reports whether a hook or a traceback has failed and not passed.
func (log *Log) showsFailure() bool {
	for _, unit := range log.histories {
		if len(unit.Failing) > 0 {
			return true
		}
	}
	return slices.ContainsFunc(log.traces, func(t *trace) bool { return t.state == standing })
}

// joined is the logs of one model.
type joined struct {
	logs    []*Log
	catalog *catalog.Catalog
	// shifts has what brings each log's times to UTC, where that is known.
	shifts map[*Log]time.Duration
	units  map[string]*history.Unit
	// lastTimes has the time of each agent's last dated line, and machineTimes that of each directory of agents' files.
	lastTimes, machineTimes map[string]time.Time
	// end is the latest of all in the agents' own files.
	end time.Time
}

// Join puts together the logs of one model. Their order changes nothing, and they may be joined again.
func Join(logs ...*Log) (r Result) {
	if len(logs) == 0 {
		return r
	}
	j := newJoined(logs)
	r = j.diagnose(j.traces())
	r.Units, r.Events, r.Leads, r.Telling = j.namedUnits(), j.events(), j.leads(), j.telling(r.Findings)
	for _, log := range j.logs {
		r.Lines += log.lines
		r.Holds = append(r.Holds, log.holds...)
		for _, notice := range log.notices {
			r.Notices = append(r.Notices, model.Clean(notice))
		}
	}
	r.Holds = longestHolds(r.Holds)
	return r
}

func newJoined(logs []*Log) *joined {
	j := &joined{
		logs: slices.Clone(logs), catalog: logs[0].catalog, shifts: map[*Log]time.Duration{},
		lastTimes: map[string]time.Time{}, machineTimes: map[string]time.Time{},
	}
	slices.SortFunc(j.logs, func(a, b *Log) int {
		return cmp.Or(
			cmp.Compare(a.trust, b.trust), cmp.Compare(a.source.File, b.source.File),
			cmp.Compare(a.source.Entity, b.source.Entity), cmp.Compare(b.lines, a.lines),
		)
	})
	var merged history.Merged
	for _, log := range j.logs {
		j.shifts[log] = merged.Add(log.source.File, log.trust, log.histories)
		for agent, at := range log.lastTimes {
			at = j.shifted(log, at)
			j.lastTimes[agent] = clock.Later(j.lastTimes[agent], at)
			if log.trust == history.Own {
				j.end = clock.Later(j.end, at)
			}
			if dir := machineDirectory(log); dir != "" {
				j.machineTimes[dir] = clock.Later(j.machineTimes[dir], at)
			}
		}
	}
	j.units = merged.Units()
	return j
}

// machineDirectory is where an agent's own file lies beside those of the others on its machine, or "".
func machineDirectory(log *Log) string {
	if dir := path.Dir(log.source.File); log.source.Entity != "" && path.Base(dir) == "juju" {
		return dir
	}
	return ""
}

func (j *joined) shifted(log *Log, t time.Time) time.Time {
	if t.IsZero() {
		return t
	}
	return t.Add(j.shifts[log])
}

// dated is zero for a time with no date. Such a time is before zero, so clock.Later passes over it.
func dated(t time.Time) time.Time { return clock.Later(time.Time{}, t) }

// earlier is zero if neither time has a date.
func earlier(a, b time.Time) time.Time {
	if !logline.IsDated(b) || logline.IsDated(a) && a.Before(b) {
		return dated(a)
	}
	return b
}

// traces gives copies, in which what several logs show is counted once.
func (j *joined) traces() []*trace {
	all := j.hookTraces()
	type identity struct {
		signature                      *catalog.Signature
		entity, key, hook, image, what string
	}
	known := map[identity]*trace{}
	for _, log := range j.logs {
		for _, original := range log.traces {
			t := j.copyOf(log, original)
			id := identity{t.match.Signature, t.entity, t.key, t.hook(), t.values["image"], t.reasonKey}
			if first := known[id]; first != nil && first.log != log && t.state != dropped {
				first.absorb(t)
			} else if t.state != dropped {
				known[id] = t
				all = append(all, t)
			}
		}
	}
	return all
}

// diagnose gives only Findings and Recovered.
func (j *joined) diagnose(traces []*trace) Result {
	r := Result{joined: j}
	for _, g := range fold(groupTraces(inState(traces, standing))) {
		r.Findings = append(r.Findings, j.finding(g))
	}
	for _, g := range groupPassed(inState(traces, passed), j.catalog) {
		r.Recovered = append(r.Recovered, j.finding(g))
	}
	return r
}

func (j *joined) logNamed(file string) *Log {
	return j.logs[slices.IndexFunc(j.logs, func(log *Log) bool { return log.source.File == file })]
}

// absorb takes in the same trace from a later log. A debug-log repeats the agents' own files, and those may overlap.
func (t *trace) absorb(other *trace) {
	isApart := t.lastTime.Before(other.firstTime) || other.lastTime.Before(t.firstTime)
	if isApart && other.log.trust == history.Own {
		t.count += other.count
	} else {
		t.count = max(t.count, other.count)
	}
	if !other.lastTime.Before(t.lastTime) {
		t.state = other.state
	}
	if other.log.trust == history.Own {
		t.firstTime, t.lastTime = earlier(t.firstTime, other.firstTime), clock.Later(t.lastTime, other.lastTime)
	}
	for _, quote := range append([]Quote{other.first}, other.evidence...) {
		t.addEvidence(quote)
	}
}

func (j *joined) leads() (leads []Finding) {
	const most = 500 // each takes a search of the catalogue
	known := map[[2]string]bool{}
	for _, log := range j.logs {
		lastWords := slices.DeleteFunc(inState(log.traces, standing), func(t *trace) bool {
			return j.wentOn(log, t.sighting) || !j.fellSilent(log, t.sighting)
		})
		for _, original := range slices.Concat(log.leads, lastWords) {
			t := j.copyOf(log, original)
			if id := [2]string{t.entity, model.Mask(t.first.Text)}; !known[id] && len(leads) < most {
				known[id] = true
				leads = append(leads, j.finding(&group{traces: []*trace{t}}))
			}
		}
	}
	return leads
}

// telling leaves out what the findings quote.
func (j *joined) telling(findings []Finding) (quotes []Quote) {
	var lines []tellingLine
	for _, log := range j.logs {
		for _, l := range log.telling {
			isOver := j.wentOn(log, l.sighting) || j.fellSilent(log, l.sighting)
			if !isOver && !slices.ContainsFunc(lines, l.repeats) && !isQuoted(findings, l.Quote) {
				lines = mostTelling(append(lines, l))
			}
		}
	}
	for _, l := range lines {
		quotes = append(quotes, cleaned(l.Quote, logline.MaxQuoteBytes))
	}
	return quotes
}

func longestHolds(holds []Hold) []Hold {
	slices.SortStableFunc(holds, func(a, b Hold) int {
		return cmp.Or(cmp.Compare(b.Held, a.Held), cmp.Compare(a.Text, b.Text))
	})
	holds = slices.CompactFunc(holds, func(a, b Hold) bool { return a.Text == b.Text && a.Released.Equal(b.Released) })
	holds = holds[:min(len(holds), maxHolds)]
	for i := range holds {
		holds[i].File = model.Clean(holds[i].File)
	}
	return holds
}
