package logscan

import (
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
)

// confidence is how much a trace's lines prove by themselves.
type confidence int

const (
	ignored confidence = iota
	// fromProse may be a person's sentence, and counts only where nothing else explains the input.
	fromProse
	// aside is an error that nothing explains, beside another that is known. It is listed after that.
	aside
	// transient is logged below warning level, and counts only if the log ends there.
	transient
	// waiting is also normal progress, and counts if the log ends there or keeps repeating it.
	waiting
	confirmed
)

type traceState int

const (
	standing traceState = iota
	// passed is a failure that is over, and dropped an error that came to nothing.
	passed
	dropped
)

const maxEvidence = 5

// unknownTrace is an error that no signature explains.
func unknownTrace(c *catalog.Catalog, entity string, first Quote) *trace {
	return &trace{
		match: c.Fallback(unknownError, first.Text), entity: entity, first: first, count: 1,
		level: logline.Error, confidence: confirmed,
	}
}

// sighting is where an error was last seen.
type sighting struct {
	// agent is the unit or machine that logged it, if that is known.
	agent    string
	lastTime time.Time
	lastLine int
	// passing marks an error that is over once that agent has gone on.
	passing bool
}

// goneOnAfter is longer than Juju's agents wait to try again, so an error that has not come back by then is over.
const goneOnAfter = 5 * time.Minute

// isOvertakenAt reports whether its agent has gone on, given that it still logged at a time.
func (s sighting) isOvertakenAt(later time.Time) bool {
	comparable := !s.lastTime.IsZero() && !later.IsZero() && logline.IsDated(s.lastTime) == logline.IsDated(later)
	return s.passing && comparable && later.Sub(s.lastTime) > goneOnAfter
}

// trace is the lines of one signature about one thing, or the failures of one unit for one reason.
type trace struct {
	match  catalog.Match
	values map[string]string
	entity string
	key    string
	// first is the line of match, and evidence holds other lines that differ from it. None has been cleaned.
	first     Quote
	evidence  []Quote
	count     int
	firstTime time.Time
	sighting
	level      logline.Level
	confidence confidence
	state      traceState

	// lastOutput is the matcher's count of output at the latest line.
	lastOutput int
	// kept traces belong to a bootstrap that failed, and no later success undoes them.
	kept bool
	// cleanUp marks an error met while tidying up after another, and inHook one that was met only while hooks ran.
	cleanUp, inHook bool
	// hooks counts the hooks in a row that logged it and then passed.
	hooks int

	// reason is what the charm wrote of a failure, in reasonFile. It may be nil.
	reason                *hookrun.Reason
	reasonKey, reasonFile string
	// otherwise counts the failures of its hook that had another reason.
	otherwise int
	// caught marks a traceback that the charm only logged.
	caught bool
	// log is the one that it is from. It is set by Join, and nil for a hook's failures.
	log *Log
}

func (t *trace) hook() string { return t.values["hook"] }

func (t *trace) app() string { return appOf(t.entity) }

// isStray is true of a traceback with no failed hook.
func (t *trace) isStray() bool { return t.reason != nil && t.hook() == "" }

func (t *trace) add(l *logline.Line, file string, r *reading) {
	if t.state == dropped && l.Number > excerptLines {
		*t = trace{match: r.Match, values: r.values, entity: t.entity, key: t.key}
	}
	t.state = standing
	if t.count > 0 && t.first.Line == l.Number { // it has been read in another way already
		t.count--
	}
	t.count++
	isFirst := t.count == 1
	t.level = max(t.level, l.Level)
	t.cleanUp = (isFirst || t.cleanUp) && strings.Contains(l.Text, "error cleaning up")
	t.inHook = (isFirst || t.inHook) && isInHook(l)
	switch {
	case isFirst:
		t.match, t.values, t.first, t.firstTime = r.Match, r.values, l.Quote(file), l.Time
	case t.isNextStep(r.Match):
		t.match, t.values, t.first, t.firstTime = r.Match, r.values, l.Quote(file), l.Time
		t.count = 1
	case r.Match.Precedence() > t.match.Precedence():
		earlier := t.first
		t.match, t.values, t.first = r.Match, r.values, l.Quote(file)
		t.addEvidence(earlier)
	default:
		t.addEvidence(l.Quote(file))
	}
}

// isInHook is true of what a charm writes, and of the agent's errors in applying what the charm asked for.
func isInHook(l *logline.Line) bool {
	return l.FromCharm() || l.Writer == logline.Raised || strings.HasSuffix(l.Module, ".uniter.context")
}

// isNextStep is true of a later step of progress. It replaces the earlier, since things stopped at the last one.
func (t *trace) isNextStep(m catalog.Match) bool {
	bothProgress := m.NeedsTime() && t.match.NeedsTime()
	return bothProgress && m.Precedence() == t.match.Precedence() && !logline.SameButForNumbers(m.Line, t.match.Line)
}

func (t *trace) addEvidence(q Quote) {
	isRepeatOf := func(seen Quote) bool { return logline.SameButForNumbers(q.Text, seen.Text) }
	if len(t.evidence) < maxEvidence && !isRepeatOf(t.first) && !slices.ContainsFunc(t.evidence, isRepeatOf) {
		t.evidence = append(t.evidence, q)
	}
}

// end says that a later line has undone the trace. Only a failure that nobody went on from is worth telling of.
func (t *trace) end() {
	switch {
	case t.kept || t.state != standing:
	case t.confidence == confirmed && !t.passing && !t.inHook:
		t.state = passed
	default:
		t.state = dropped
	}
}
