package logscan

import (
	"cmp"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/prose"
)

// Bounds on the cache of the catalogue's answers.
const (
	maxReadings     = 2048
	maxReadingBytes = 1 << 10
)

// endsWithin is how many lines may follow one at which a log is still said to end.
const endsWithin = 3

// matcher gives lines to the catalogue, and keeps those that it knows and the most telling of the rest.
type matcher struct {
	catalog *catalog.Catalog
	source  Source
	// readings caches the catalogue's answers by text, since logs repeat themselves.
	readings map[string]*reading
	noMatch  reading
	traces   *traces
	telling  telling

	// fatal is the last unexplained line of a record that calls itself so. Its Number is 0 for none.
	fatal logline.Line
	// uncaught is the last line with which ops introduces a traceback. Its Number is 0 for none.
	uncaught logline.Line

	// outputLines counts the lines that programs wrote, and lastError is the last of them to be an unexplained error.
	outputLines, lastError int
	// isLog is set once the input has shown a line with a level, or the output of a bootstrap.
	isLog bool
	// failed is set once an error has gone unexplained.
	failed bool
	// recovered is set once a line has shown that something went well.
	recovered bool
}

func newMatcher(c *catalog.Catalog, source Source) *matcher {
	return &matcher{catalog: c, source: source, readings: map[string]*reading{}, traces: newTraces()}
}

// reading is the catalogue's view of a line, and the values that the line holds.
type reading struct {
	catalog.Reading
	values map[string]string
	// key keeps lines of one signature apart.
	key string
	// machine is the one that the line is about, if any.
	machine string
}

func newReading(found catalog.Reading) *reading {
	r := &reading{Reading: found}
	if m := found.Match; m.Signature != nil {
		r.values, r.machine = m.Values(), machineIn(m.Line)
		if !m.NeedsTime() { // one step of progress replaces another
			r.key = groupKey(m, "")
		}
	}
	return r
}

func (m *matcher) reading(text string) *reading {
	if known := m.readings[text]; known != nil {
		return known
	}
	found := m.catalog.Read(text)
	if found.Match.Signature == nil && found.Recoveries == nil {
		return &m.noMatch
	}
	r := newReading(found)
	if len(m.readings) == maxReadings {
		clear(m.readings)
	}
	if len(text) <= maxReadingBytes {
		m.readings[strings.Clone(text)] = r
	}
	return r
}

// passOver counts a line that is not matched.
func (m *matcher) passOver() { m.outputLines++ }

// add reports whether the catalogue knows the line. agent is its writer, if it is a record.
func (m *matcher) add(l *logline.Line, agent string, kind prose.Kind) (known bool) {
	if kind == prose.Output {
		m.outputLines++
	}
	r := m.reading(l.Subject())
	for _, recovery := range r.Recoveries {
		m.traces.recover(recovery, cmp.Or(agent, l.Entity))
		m.recovered = true
	}
	if strings.HasPrefix(l.Message, "started machine ") {
		m.traces.machineStarted(machineIn(l.Message))
	}
	seen := sighting{agent: agent, lastTime: l.Time, lastLine: l.Number, passing: m.isPassing(l, r)}
	if r.Match.Signature != nil && !m.onlyMentions(l, r.Match) {
		if l.Number > maxProse && l.Level == logline.Unmarked && !isInHook(l) {
			kind = prose.KindOf(l.Subject())
		}
		m.record(l, r, seen, kind)
		return true
	}
	if kind == prose.Output {
		m.unexplained(l, seen)
	}
	return false
}

// onlyMentions is true of a charm's quiet remark that has the words of a cloud's failure, or of Juju's.
func (m *matcher) onlyMentions(l *logline.Line, match catalog.Match) bool {
	return l.Writer == logline.JujuLog && l.Level == logline.Quiet && !m.catalog.MayBeCharms(match)
}

// isPassing reports whether an error is over once its writer has gone on. A machine that cannot start stays so.
func (m *matcher) isPassing(l *logline.Line, r *reading) bool {
	isFinal := r.machine != "" && l.Level == logline.Error
	isAboutOthers := m.source.Kind == Paste && isProvisioner(l)
	return l.StartsRecord() && !isFinal && !isAboutOthers
}

func isProvisioner(l *logline.Line) bool { return strings.Contains(l.Module, "provisioner") }

// entityOf takes a machine's agent to speak of that machine, except in a paste, where it is often a controller.
func (m *matcher) entityOf(l *logline.Line, r *reading, agent string) string {
	entity := cmp.Or(r.machine, r.values["unit"], l.Entity)
	isOwnMachine := entityKey(agent).Kind.IsMachine() && !isProvisioner(l)
	if entity == "" && isOwnMachine && m.source.Kind != Paste {
		return agent
	}
	return entity
}

func (m *matcher) record(l *logline.Line, r *reading, seen sighting, kind prose.Kind) {
	t := m.traces.find(r, m.entityOf(l, r, seen.agent), seen.agent)
	t.add(l, m.source.File, r)
	t.sighting, t.lastOutput = seen, m.outputLines
	switch {
	case kind == prose.Sentence:
	case kind == prose.Ambiguous:
		t.confidence = max(t.confidence, fromProse)
	case r.Match.NeedsTime():
		t.confidence = max(t.confidence, waiting)
	case l.Level == logline.Quiet && r.values["hook"] == "" && !l.FromCharm() && !isLastWord(l.Text):
		// Juju logs errors that it recovers from at debug level, so one such line alone shows nothing.
		isDebug := strings.HasPrefix(l.Text, "DEBUG") || strings.HasPrefix(l.Text, "TRACE")
		if t.count > 1 || !isDebug {
			t.confidence = max(t.confidence, transient)
		}
	default:
		t.confidence = confirmed
	}
}

// isLastWord is true of a quiet line with the error that ended a command: its --debug details, or escaped stderr.
func isLastWord(text string) bool { return logline.ContainsAny(text, "(error details: ", `\nERROR `) }

// recordQuote takes a match that is not a line's own.
func (m *matcher) recordQuote(l *logline.Line, match catalog.Match) {
	r := newReading(catalog.Reading{Match: match})
	t := m.traces.find(r, m.entityOf(l, r, ""), "")
	t.add(l, m.source.File, r)
	t.lastTime, t.lastLine, t.confidence = l.Time, l.Number, confirmed
}

func (m *matcher) unexplained(l *logline.Line, seen sighting) {
	if l.Level == logline.Error {
		m.failed = true
		if !givesUp(l.Text) {
			m.lastError = m.outputLines
		}
	}
	if isFatal(l) {
		m.fatal = *l
	}
	if l.Level == logline.Error && strings.HasSuffix(l.Text, "Uncaught exception while in charm code:") {
		m.uncaught = *l
	}
	m.telling.add(l, m.source.File, seen, m.outputLines)
}

// givesUp is true of an error that only ends a wait, such as a timeout. The cause is then what was waited for.
func givesUp(text string) bool {
	return logline.ContainsAny(text, "cancel", "interrupt", "timeout", "timed out", "deadline")
}

// hookPassed forgets the errors that a unit has gone on from.
func (m *matcher) hookPassed(unit string, l *logline.Line) {
	m.recovered = true
	if m.fatal.Entity == unit {
		m.fatal = logline.Line{}
	}
	names := []string{unit}
	if l.Tag == "" && unit != "" { // its first lines may have had no name yet
		names = append(names, "")
	}
	for _, name := range names {
		m.traces.hookPassed(name, l.Number)
		m.telling.forget(func(seen tellingLine) bool { return seen.passing && seen.agent == name })
	}
}

// shown is the traces that stand, less those that the rest of the log has overtaken.
func (m *matcher) shown() []*trace {
	all := m.traces.inState(standing)
	var confirmedSignatures []*catalog.Signature
	for _, t := range all {
		if t.confidence == confirmed && !slices.Contains(confirmedSignatures, t.match.Signature) {
			confirmedSignatures = append(confirmedSignatures, t.match.Signature)
		}
	}
	return slices.DeleteFunc(all, func(t *trace) bool { return !m.isShown(t, confirmedSignatures) })
}

func (m *matcher) isShown(t *trace, confirmedSignatures []*catalog.Signature) bool {
	const repeats = 3 // how often a line of progress must come to count as stuck
	switch t.confidence {
	case ignored, fromProse:
		return false
	case confirmed:
		return true
	}
	explains := func(cause *catalog.Signature) bool {
		return cause == t.match.Signature || t.match.Signature.Follows(cause)
	}
	if slices.ContainsFunc(confirmedSignatures, explains) {
		return true
	}
	// An error after a line of progress shows that things did not stop at it.
	failedOtherwise := len(confirmedSignatures) > 0 || m.lastError > t.lastOutput
	if t.level < logline.Warning && failedOtherwise {
		return false
	}
	// Only a person's cut makes the end of a log mean anything.
	endsThere := m.source.Kind == Paste && m.outputLines-t.lastOutput <= endsWithin
	keepsWaiting := t.confidence == waiting && t.count >= repeats
	return endsThere || keepsWaiting
}
