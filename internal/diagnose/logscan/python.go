package logscan

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"jtop/model"
)

// Bounds on what is kept of a traceback. A longer one loses its first lines and its first causes.
const (
	maxTracebackLines = 120
	maxMessageLines   = 20
	maxChained        = 8
)

// pythonTraceback is a traceback with all that it was chained from.
type pythonTraceback struct {
	lines []string
	// raised has the exceptions in the order printed, so the last is the one that counts.
	raised []raised
	// frame is the last of those in the charm's own code.
	frame frame
	// uncaught and ignored are as the line before it says.
	uncaught, ignored bool
	// end and at are the number and time of its last line.
	end int
	at  time.Time
}

type raised struct {
	class   string
	message []string
}

func (r raised) text() string { return excerpt(strings.TrimSpace(strings.Join(r.message, " "))) }

func (t *pythonTraceback) exception() *model.Exception {
	last := len(t.raised) - 1
	x := &model.Exception{
		Type: excerpt(t.raised[last].class), Message: t.raised[last].text(),
		File: excerpt(t.frame.file), Line: t.frame.line, Function: excerpt(t.frame.function),
	}
	for _, cause := range t.raised[:last] {
		x.Causes = append(x.Causes, strings.TrimSuffix(excerpt(cause.class)+": "+cause.text(), ": "))
	}
	for _, text := range t.lines {
		x.Lines = append(x.Lines, excerpt(text))
	}
	return x
}

type readerState int

const (
	outside readerState = iota
	inFrames
	inMessage
	beforeChained
)

// tracebackReader finds the tracebacks in one source of a charm's output.
type tracebackReader struct {
	state   readerState
	current *pythonTraceback
	// previous is the last line that was not blank.
	previous string
}

// add returns the traceback that a line is part of, or nil.
func (r *tracebackReader) add(l outputLine) *pythonTraceback {
	if l.text == "" {
		return nil
	}
	belongs := r.extend(l) || r.begin(l.text)
	r.previous = l.text
	if !belongs {
		r.state = outside
		return nil
	}
	t := r.current
	t.lines = append(t.lines[max(0, len(t.lines)-maxTracebackLines+1):], l.text)
	t.end, t.at = l.number, l.at
	return t
}

// begin also takes a frame for a start: a syntax error has no first line, and the end of a log may have lost it.
func (r *tracebackReader) begin(text string) bool {
	before, _, isHead := strings.Cut(text, tracebackHead)
	first, isFrame := parseFrame(text)
	if !isHead && !isFrame {
		return false
	}
	intro := r.previous + before
	r.state = inFrames
	r.current = &pythonTraceback{
		frame:    first,
		uncaught: containsAny(intro, "Uncaught exception", "Hook error:"), // ops, and the reactive framework
		ignored:  containsAny(intro, "Exception ignored", "Exception in thread"),
	}
	return true
}

// extend reports whether a line goes on with the current traceback.
func (r *tracebackReader) extend(l outputLine) bool {
	switch r.state {
	case inFrames:
		return r.readFrames(l.text)
	case inMessage:
		return r.readMessage(l)
	case beforeChained:
		r.state = inFrames
		return strings.Contains(l.text, tracebackHead) || r.readFrames(l.text)
	}
	return false
}

var exceptionLine = regexp.MustCompile(`^([A-Za-z_][\w.<>]*)(:(?: .*)?)?$`)

func (r *tracebackReader) readFrames(text string) bool {
	t := r.current
	if f, isFrame := parseFrame(text); isFrame {
		if f.rank >= t.frame.rank {
			t.frame = f
		}
		return true
	}
	found := exceptionLine.FindStringSubmatch(text)
	if found == nil {
		_, afterFrame := parseFrame(r.previous)
		return afterFrame || isIndented(text) // source code
	}
	// A class such as socket.timeout is known only by where it stands.
	class, message := found[1], found[2]
	standsLast := isIndented(r.previous) && message != ""
	if standsLast || isException(class, true) {
		next := raised{class, []string{strings.TrimPrefix(message, ":")}}
		t.raised = append(t.raised[max(0, len(t.raised)-maxChained+1):], next)
		r.state = inMessage
	}
	return true
}

func (r *tracebackReader) readMessage(l outputLine) bool {
	chains := []string{"During handling of the above exception", "The above exception was the direct cause"}
	if slices.ContainsFunc(chains, func(start string) bool { return strings.HasPrefix(l.text, start) }) {
		r.state = beforeChained
		return true
	}
	// A record holds a whole message, even one that quotes a traceback. On stderr, nothing marks a message's end.
	isNewEntry := l.source == jujuLog || containsAny(l.text, tracebackHead, "Exception ignored")
	if isNewEntry && !l.continues {
		return false
	}
	last := &r.current.raised[len(r.current.raised)-1]
	if len(last.message) < maxMessageLines {
		last.message = append(last.message, strings.TrimSpace(l.text))
	}
	return true
}

func isIndented(text string) bool { return strings.HasPrefix(text, " ") }
