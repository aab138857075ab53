package logscan

import (
	"cmp"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
)

// confidence is how much a trace's lines prove by themselves.
type confidence int

const (
	ignored confidence = iota
	// fromProse may be a person's sentence, and counts only where nothing else explains the input.
	fromProse
	// transient is logged below warning level, and counts only if the log ends there.
	transient
	// waiting is also normal progress, and counts if the log ends there or keeps repeating it.
	waiting
	confirmed
)

const (
	maxTraces   = 2048
	maxEvidence = 5
	// endsWithin is how many lines may follow one at which a log is still said to end.
	endsWithin = 3
	// repeats is how often a line of progress must come to count as stuck.
	repeats = 3
)

// trace is the lines of one signature about one thing.
type trace struct {
	match  catalog.Match
	values map[string]string
	entity string
	// first is the line of match, and evidence holds other lines that differ from it.
	first      line
	evidence   []line
	count      int
	level      level
	confidence confidence
	// lastOutput is the scanner's count of output at the latest line.
	lastOutput int
	// kept traces belong to a bootstrap that failed, and no later success undoes them.
	kept bool
	// cleanUp marks an error met while tidying up after another, and fromCharm one that only a hook has logged.
	cleanUp, fromCharm bool
	// exception is what a traceback gave as the reason.
	exception []line
}

type traceOwner struct {
	signature *catalog.Signature
	entity    string
}

type traces struct {
	byOwner map[traceOwner][]*trace
	// entities lists, for each signature, the entities that have had a trace.
	entities map[*catalog.Signature]map[string]bool
	size     int
	// unkept is set if a trace has been added since keepAll.
	unkept bool
}

func newTraces() *traces {
	return &traces{byOwner: map[traceOwner][]*trace{}, entities: map[*catalog.Signature]map[string]bool{}}
}

func (s *scanner) record(l line, r *reading, kind lineKind) {
	t := s.traces.add(l, r)
	t.lastOutput = s.outputLines
	failedHook := r.values["hook"] != ""
	switch {
	case kind == ambiguous:
		t.confidence = max(t.confidence, fromProse)
	case r.Match.NeedsTime():
		t.confidence = max(t.confidence, waiting)
	case l.level == quiet && !failedHook:
		// Juju logs errors that it recovers from at debug level, so one such line alone shows nothing.
		isDebug := strings.HasPrefix(l.text, "DEBUG") || strings.HasPrefix(l.text, "TRACE")
		if t.count > 1 || !isDebug {
			t.confidence = max(t.confidence, transient)
		}
	default:
		t.confidence = confirmed
		if back := s.tracebacks[l.entity]; failedHook && back != nil {
			if reason := back.take(l.number); reason != nil {
				t.exception = reason
			}
		}
	}
}

func (ts *traces) add(l line, r *reading) *trace {
	t := ts.find(r, cmp.Or(r.entity, r.values["unit"], l.entity))
	t.add(l, r)
	return t
}

func (t *trace) add(l line, r *reading) {
	t.count++
	isFirst := t.count == 1
	t.level = max(t.level, l.level)
	t.cleanUp = (isFirst || t.cleanUp) && strings.Contains(l.text, "error cleaning up")
	t.fromCharm = (isFirst || t.fromCharm) && l.fromCharm
	switch {
	case isFirst:
		t.first = l.shortened()
	case t.isNextStep(r.Match):
		t.match, t.values, t.first = r.Match, r.values, l.shortened()
		t.count = 1
	case r.Match.Precedence() > t.match.Precedence():
		earlier := t.first
		t.match, t.values, t.first = r.Match, r.values, l.shortened()
		t.addEvidence(earlier)
	default:
		t.addEvidence(l)
	}
}

// isNextStep is true of a later step of progress. It replaces the earlier, since things stopped at the last one.
func (t *trace) isNextStep(m catalog.Match) bool {
	bothProgress := m.NeedsTime() && t.match.NeedsTime()
	return bothProgress && m.Precedence() == t.match.Precedence() && !sameButForNumbers(m.Line, t.match.Line)
}

func (t *trace) addEvidence(l line) {
	isRepeatOf := func(seen line) bool { return sameButForNumbers(l.text, seen.text) }
	if len(t.evidence) < maxEvidence && !isRepeatOf(t.first) && !slices.ContainsFunc(t.evidence, isRepeatOf) {
		t.evidence = append(t.evidence, l.shortened())
	}
}

// shortened lets go of the rest of a very long line. It marks the cut, by which a cut password is known.
func (l line) shortened() line {
	if len(l.text) > maxEvidenceBytes*2 {
		l.text = l.text[:maxEvidenceBytes*2] + "…"
		l.entity = strings.Clone(l.entity)
	}
	return l
}

func (ts *traces) find(r *reading, entity string) *trace {
	const maxPerOwner = 32
	owner := traceOwner{r.Match.Signature, entity}
	if ts.size >= maxTraces && ts.byOwner[owner] == nil {
		owner.entity = ""
	}
	known := ts.byOwner[owner]
	for _, t := range known {
		if t.values["hook"] == r.values["hook"] && t.values["image"] == r.values["image"] {
			return t
		}
	}
	if len(known) >= maxPerOwner || ts.size >= maxTraces && len(known) > 0 {
		return known[0]
	}
	owner.entity = strings.Clone(owner.entity)
	t := &trace{match: r.Match, values: r.values, entity: owner.entity}
	if ts.entities[owner.signature] == nil {
		ts.entities[owner.signature] = map[string]bool{}
	}
	ts.byOwner[owner] = append(known, t)
	ts.entities[owner.signature][owner.entity] = true
	ts.size++
	ts.unkept = true
	return t
}

// recover forgets the traces that a later success has undone: those of its entity, and those that name none.
func (ts *traces) recover(recovery catalog.Recovery, entity string) {
	entities := ts.entities[recovery.Of]
	if len(entities) == 0 {
		return
	}
	undone := func(t *trace) bool {
		for name, value := range recovery.Values {
			if !isSameOrKindOf(t.values[name], value) {
				return false
			}
		}
		return true
	}
	if entity == "" {
		for known := range entities {
			ts.forget(traceOwner{recovery.Of, known}, undone)
		}
		return
	}
	for _, known := range [...]string{entity, ""} {
		if entities[known] {
			ts.forget(traceOwner{recovery.Of, known}, undone)
		}
	}
}

// isSameOrKindOf allows for a line that gives no value, or only a hook's kind:
// "relation-changed" for "db-relation-changed".
func isSameOrKindOf(vague, exact string) bool {
	return vague == "" || vague == exact || strings.HasSuffix(exact, "-"+vague)
}

func (ts *traces) forget(owner traceOwner, undone func(*trace) bool) {
	before := ts.byOwner[owner]
	after := slices.DeleteFunc(before, func(t *trace) bool { return !t.kept && undone(t) })
	ts.size -= len(before) - len(after)
	if len(after) > 0 {
		ts.byOwner[owner] = after
	} else if len(before) > 0 {
		delete(ts.byOwner, owner)
		delete(ts.entities[owner.signature], owner.entity)
	}
}

func (ts *traces) keepAll() {
	if ts.unkept {
		for _, t := range ts.all() {
			t.kept = t.confidence == confirmed
		}
	}
	ts.unkept = false
}

func (ts *traces) forgetPassing() {
	for owner := range ts.byOwner {
		ts.forget(owner, func(*trace) bool { return true })
	}
}

func (ts *traces) all() (all []*trace) {
	for _, owned := range ts.byOwner {
		all = append(all, owned...)
	}
	return all
}
