package logscan

import (
	"strings"

	"jtop/internal/diagnose/catalog"
)

// Bounds on what a scan keeps.
const (
	maxReadings     = 2048
	maxReadingBytes = 1 << 10
	maxRecordBytes  = 8 << 10
	maxTracebacks   = 1024
)

type scanner struct {
	catalog *catalog.Catalog
	// readings caches the catalogue's answers by text, since logs repeat themselves.
	readings     map[string]*reading
	noMatch      reading
	traces       *traces
	tracebacks   map[string]*traceback
	paragraph    paragraph
	quotes       quotes
	unmatched    unmatchedErrors
	describedPod describedPod

	// held is an error that the next lines may continue.
	held line
	// previous is the last line with a log's prefix, to which the lines of a traceback belong.
	previous line
	// outputLines counts the lines that programs wrote, and lastError is the last of them to be an unexplained error.
	outputLines, lastError int
	// isLog is set once the input has shown a line with a level, or the output of a bootstrap.
	isLog bool
	// failed is set once an error has gone unexplained.
	failed bool
	// recovered is set once a line has shown that something went well.
	recovered bool
	short     shortInput
}

func newScanner(c *catalog.Catalog) *scanner {
	return &scanner{
		catalog:    c,
		readings:   map[string]*reading{},
		traces:     newTraces(),
		tracebacks: map[string]*traceback{},
	}
}

// reading is the catalogue's view of a line, and the values that the line holds.
type reading struct {
	catalog.Reading
	values map[string]string
	// entity is the machine that the line is about, if any.
	entity string
}

func (s *scanner) add(l line) {
	if s.held.number != 0 && l.continues(s.held) {
		if len(s.held.text) < maxRecordBytes {
			s.held.text += " " + l.text
			s.held.last = l.number
		}
		return
	}
	if l.text == "" || isFence(l.text) {
		return
	}
	s.flush()
	if l.level == failure {
		s.held = l
	} else {
		s.read(l)
	}
}

func (s *scanner) flush() {
	if s.held.number != 0 {
		s.read(s.held)
		s.held = line{}
	}
}

func (s *scanner) read(l line) {
	kind := output
	if l.level != unmarked {
		s.previous, s.isLog = l, true
	} else {
		kind = s.paragraph.kindOf(l)
	}
	if s.inTraceback(&l) {
		return
	}
	if l.level == unmarked {
		if s.quotes.add(l, kind) {
			return
		}
		s.describedPod.note(l.text)
		s.isLog = s.isLog || startsBootstrap(l.text)
	}
	if kind == prose {
		return
	}
	if kind == output {
		s.outputLines++
	}
	s.short.add(l)
	r := s.reading(l.subject())
	for _, recovery := range r.Recoveries {
		s.traces.recover(recovery, l.entity)
		s.recovered = true
	}
	if r.Match.Signature != nil {
		s.record(l, r, kind)
	} else if kind == output {
		s.unexplained(l)
	}
	if strings.Contains(l.text, "ootstrap ") { // in either case
		s.noteBootstrap(l)
	}
}

func (s *scanner) reading(text string) *reading {
	if known := s.readings[text]; known != nil {
		return known
	}
	found := s.catalog.Read(text)
	if found.Match.Signature == nil && found.Recoveries == nil {
		return &s.noMatch
	}
	r := &reading{Reading: found}
	if found.Match.Signature != nil {
		r.values, r.entity = found.Match.Values(), machineIn(found.Match.Line)
	}
	if len(s.readings) == maxReadings {
		clear(s.readings)
	}
	if len(text) <= maxReadingBytes {
		s.readings[strings.Clone(text)] = r
	}
	return r
}

// inTraceback follows each unit's tracebacks, and reports whether a line is only source code quoted in one.
func (s *scanner) inTraceback(l *line) bool {
	from := l
	if l.level == unmarked {
		from = &s.previous
	} else if !l.fromCharm {
		return false
	}
	t := s.tracebacks[from.entity]
	if t == nil {
		if len(s.tracebacks) == maxTracebacks {
			clear(s.tracebacks)
		}
		t = &traceback{}
		s.tracebacks[strings.Clone(from.entity)] = t
	}
	part := t.add(l.number, l.body())
	if part == exceptionPart {
		l.entity, l.fromCharm, l.level = from.entity, true, max(l.level, warning)
	}
	return part == framePart
}

func (s *scanner) unexplained(l line) {
	if l.level == failure {
		s.failed = true
		if !givesUp(l.text) {
			s.lastError = s.outputLines
		}
	}
	s.unmatched.add(l)
}

// givesUp is true of an error that only ends a wait, such as a timeout. The cause is then what was waited for.
func givesUp(text string) bool {
	return containsAny(text, "cancel", "interrupt", "timeout", "timed out", "deadline")
}

func startsBootstrap(text string) bool {
	return strings.HasPrefix(text, "Creating Juju controller") ||
		strings.HasPrefix(text, "Looking for packaged Juju agent")
}

// noteBootstrap forgets the errors of a bootstrap that completed, but not those of an earlier one that failed.
func (s *scanner) noteBootstrap(l line) {
	switch {
	case strings.Contains(l.text, "failed to bootstrap "):
		s.traces.keepAll()
	case strings.Contains(l.text, "Bootstrap complete"):
		s.isLog = true
		s.traces.forgetPassing()
		s.unmatched.forgetPassing()
	}
}
