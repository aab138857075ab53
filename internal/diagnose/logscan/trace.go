package logscan

import (
	"cmp"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
)

// standing is how much a trace's lines prove by themselves.
type standing int

const (
	noise standing = iota
	// hearsay may be a person's sentence, and counts only where nothing else explains the input.
	hearsay
	// passing is logged below warning level, and counts only if the log ends there.
	passing
	// waiting is also normal progress, and counts if the log ends there or keeps repeating it.
	waiting
	firm
)

const (
	maxTraces   = 2048
	maxEvidence = 5
	// endsWithin is how many lines may follow one at which a log is still said to end.
	endsWithin = 3
	repeats    = 3
)

// trace is the lines of one signature about one thing.
type trace struct {
	match  catalog.Match
	values map[string]string
	entity string
	// first is the line of match, and evidence holds other lines that differ from it.
	first    line
	evidence []line
	count    int
	level    level
	standing standing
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
	// unkept is set while some trace may not be kept.
	unkept bool
}

func newTraces() *traces {
	return &traces{byOwner: map[traceOwner][]*trace{}, entities: map[*catalog.Signature]map[string]bool{}}
}

func (s *scanner) record(l line, r *reading, voice voice) {
	t := s.traces.add(l, r)
	t.lastOutput = s.output
	switch failedHook := r.values["hook"] != ""; {
	case voice == sentence:
		t.standing = max(t.standing, hearsay)
	case r.Match.NeedsTime():
		t.standing = max(t.standing, waiting)
	case l.level == quiet && !failedHook:
		// Juju's debug lines are full of dead ends that it goes on to get round, so one alone shows nothing.
		if t.count > 1 || !strings.HasPrefix(l.text, "DEBUG") && !strings.HasPrefix(l.text, "TRACE") {
			t.standing = max(t.standing, passing)
		}
	default:
		t.standing = firm
		if back := s.tracebacks[l.entity]; failedHook && back != nil {
			if reason := back.take(l.number); reason != nil {
				t.exception = reason
			}
		}
	}
}

func (ts *traces) add(l line, r *reading) *trace {
	t := ts.find(r, cmp.Or(r.entity, r.values["unit"], l.entity))
	cleanUp := strings.Contains(l.text, "error cleaning up")
	if t.count++; t.count == 1 {
		t.cleanUp, t.fromCharm = cleanUp, l.fromCharm
	}
	t.level, t.cleanUp, t.fromCharm = max(t.level, l.level), t.cleanUp && cleanUp, t.fromCharm && l.fromCharm
	// Of two steps of progress, the later is the one at which things stopped.
	movedOn := r.Match.NeedsTime() && t.match.NeedsTime() && r.Match.Line != t.match.Line && !sameButForNumbers(r.Match.Line, t.match.Line)
	switch {
	case t.count == 1:
		t.first = l
	case movedOn && r.Match.Precedence() == t.match.Precedence():
		t.match, t.values, t.first, t.count = r.Match, r.values, l, 1
	case r.Match.Precedence() > t.match.Precedence():
		l, t.first, t.match, t.values = t.first, l, r.Match, r.values
		fallthrough
	default:
		if len(t.evidence) < maxEvidence && !sameButForNumbers(l.text, t.first.text) &&
			!slices.ContainsFunc(t.evidence, func(seen line) bool { return sameButForNumbers(l.text, seen.text) }) {
			t.evidence = append(t.evidence, l.shortened())
		}
	}
	t.first = t.first.shortened()
	return t
}

// shortened lets go of the rest of a very long line.
func (l line) shortened() line {
	if len(l.text) > maxEvidenceBytes*2 {
		l.text, l.entity = strings.Clone(l.text[:maxEvidenceBytes*2]), strings.Clone(l.entity)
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
	ts.byOwner[owner], ts.entities[owner.signature][owner.entity] = append(known, t), true
	ts.size, ts.unkept = ts.size+1, true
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

// isSameOrKindOf allows for a line that gives no value, or only a hook's kind: "relation-changed" for "db-relation-changed".
func isSameOrKindOf(vague, exact string) bool {
	return vague == "" || vague == exact || strings.HasSuffix(exact, "-"+vague)
}

func (ts *traces) forget(owner traceOwner, undone func(*trace) bool) {
	before := ts.byOwner[owner]
	after := slices.DeleteFunc(before, func(t *trace) bool { return !t.kept && undone(t) })
	if ts.size -= len(before) - len(after); len(after) > 0 {
		ts.byOwner[owner] = after
	} else if len(before) > 0 {
		delete(ts.byOwner, owner)
		delete(ts.entities[owner.signature], owner.entity)
	}
}

func (ts *traces) keepAll() {
	if ts.unkept {
		for _, t := range ts.all() {
			t.kept = t.standing == firm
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

func sameButForNumbers(a, b string) bool {
	const enough = 2 * maxEvidenceBytes
	a, b = a[:min(len(a), enough)], b[:min(len(b), enough)]
	for a != b {
		a, b = strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		same := 0
		for same < len(a) && same < len(b) && a[same] == b[same] && !isDigit(a[same]) {
			same++
		}
		if same == 0 {
			return a == b
		}
		a, b = a[same:], b[same:]
	}
	return true
}
