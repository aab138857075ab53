// Package logscan finds the root causes in a log, an error message or a report that quotes them.
// It reads as a stream, in memory that does not grow with the input.
package logscan

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
)

// Finding is one root cause, with its repeats and consequences folded in.
type Finding struct {
	Match catalog.Match
	// Count is the number of lines folded in, and Line the first that shows the cause, counted from 1.
	Count, Line int
	// Evidence holds a few of those lines, safe to print and with secrets removed.
	Evidence []string
	// Scope is what the log reveals of where the problem is.
	Scope    catalog.Scope
	Entities []string
	// Cause is the reason that a traceback gives for a failed hook, if any.
	Cause string
}

// TellingLine is an error that no signature explains.
type TellingLine struct {
	Line int
	Text string
}

// Result is what a log shows.
type Result struct {
	// Findings are in order, root cause first.
	Findings []Finding
	Telling  []TellingLine
	Lines    int
}

// Scan reads a log to its end. After a read error, the result covers what came before it.
func Scan(r io.Reader, c *catalog.Catalog) (Result, error) {
	s := scanner{catalog: c, readings: map[string]*reading{}, traces: newTraces(), tracebacks: map[string]*traceback{}}
	lines, count := newLineScanner(r), 0
	for lines.Scan() {
		count++
		s.add(parseLine(count, lines.Text()))
	}
	s.flush()
	result := Result{Findings: s.findings(), Telling: s.telling.lines(), Lines: count}
	if err := lines.Err(); err != nil {
		return result, fmt.Errorf("after line %d: %w", count, err)
	}
	return result, nil
}

// Bounds on what a scan keeps.
const (
	maxReadings     = 2048
	maxReadingBytes = 1 << 10
	maxRecordBytes  = 8 << 10
	maxTracebacks   = 1024
)

type scanner struct {
	catalog *catalog.Catalog
	// readings spares the patterns the repeats of which logs are full.
	readings   map[string]*reading
	nothing    reading
	traces     *traces
	tracebacks map[string]*traceback
	paragraph  paragraph
	quotes     quotes
	telling    telling
	place      place

	// held is an error that the next lines may continue.
	held line
	// previous is the last line with a log's prefix, to which the lines of a traceback belong.
	previous line
	// output counts the lines that programs wrote, and lastError is the last of them to be an unexplained error.
	output, lastError int
	// marked is set once the input has shown a log proper or the output of a bootstrap.
	marked bool
	// failed is set once an error has gone unexplained.
	failed bool
	// recovered is set once a line has shown that something went well.
	recovered bool
	excerpt   shortInput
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
	voice := program
	if l.level != unmarked {
		s.previous, s.marked = l, true
	} else {
		voice = s.paragraph.voiceOf(l)
	}
	if s.inTraceback(&l) {
		return
	}
	if l.level == unmarked {
		if s.quotes.add(l, voice) {
			return
		}
		s.place.note(l.text)
		s.marked = s.marked || startsBootstrap(l.text)
	}
	if voice == person {
		return
	}
	if voice == program {
		s.output++
	}
	s.excerpt.add(l)
	r := s.reading(l.subject())
	for _, recovery := range r.Recoveries {
		s.traces.recover(recovery, l.entity)
		s.recovered = true
	}
	if r.Match.Signature != nil {
		s.record(l, r, voice)
	} else if voice == program {
		s.unexplained(l)
	}
	if strings.Contains(l.text, "ootstrap ") {
		s.noteBootstrap(l)
	}
}

func (s *scanner) reading(text string) *reading {
	if known := s.readings[text]; known != nil {
		return known
	}
	found := s.catalog.Read(text)
	if found.Match.Signature == nil && found.Recoveries == nil {
		return &s.nothing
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
			s.lastError = s.output
		}
	}
	s.telling.add(l)
}

// givesUp is true of an error that only ends a wait, and leaves what was waited for as the news.
func givesUp(text string) bool {
	return slices.ContainsFunc([]string{"cancel", "interrupt", "timeout", "timed out", "deadline"}, func(word string) bool {
		return strings.Contains(text, word)
	})
}

func startsBootstrap(text string) bool {
	return strings.HasPrefix(text, "Creating Juju controller") || strings.HasPrefix(text, "Looking for packaged Juju agent")
}

// noteBootstrap forgets the passing errors of a bootstrap that completed, but not those of an earlier one that failed.
func (s *scanner) noteBootstrap(l line) {
	switch {
	case strings.Contains(l.text, "failed to bootstrap "):
		s.traces.keepAll()
	case strings.Contains(l.text, "Bootstrap complete"):
		s.marked = true
		s.traces.forgetPassing()
		s.telling.forgetPassing()
	}
}
