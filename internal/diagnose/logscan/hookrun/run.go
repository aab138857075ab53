// Package hookrun follows what a charm writes during one hook, for why that hook failed.
package hookrun

import (
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/traceback"
)

// Reach is how far apart two times of one failure may be. They can be on two clocks.
const Reach = 2 * time.Minute

// Bounds on what is kept of a run.
const (
	maxErrorLines   = 10
	maxCommandLines = 3
	maxTracebacks   = 16
)

// stream is one of the ways in which a charm writes to the log. Their lines can interleave.
type stream int

const (
	jujuLog stream = iota
	stderr
	stdout
	streams
)

func streamOf(l *logline.Line) stream {
	switch {
	case l.Writer == logline.JujuLog:
		return jujuLog
	case l.Level == logline.Quiet:
		return stdout
	}
	return stderr
}

// place is where a line stands in a run. Its index counts from 1.
type place struct {
	index int
	at    time.Time
}

type errorLine struct {
	place
	logline.Quote
	stream stream
}

// raised is a traceback, and the place of its last line.
type raised struct {
	place
	*Reason
}

// Run is what a charm has written since Juju last logged the end of a hook. The zero value is ready.
// A model that logs only warnings has no such line for a hook that passed, so there it can span several hooks.
type Run struct {
	lines   int
	readers [streams]traceback.Reader
	// latest is the stream of the last line.
	latest     stream
	tracebacks []raised
	// wentOn is the last line that the charm logged outside a traceback. Stdout does not count: it is flushed at exit.
	wentOn int
	errors []errorLine
	// hook is the last that a line has named, at line named. foreign is the last line that names another.
	hook           string
	named, foreign int
}

// Add reads a line's Message. continues marks the second and later lines of a record.
func (r *Run) Add(l *logline.Line, continues bool) traceback.Part {
	r.lines++
	r.noteHook(l.HookName())
	r.latest = streamOf(l)
	here, text := place{r.lines, l.Time}, logline.Clip(l.Message)
	reader := &r.readers[r.latest]
	part := reader.Add(l.Number, text, jointOf(r.latest, continues))
	switch {
	case part != traceback.NoPart:
		r.noteTraceback(reader.Current(), here, l.HookName())
	case text != "" && r.latest != stdout:
		r.wentOn = r.lines
		if isError(l, r.latest) {
			kept := r.errors[max(0, len(r.errors)-maxErrorLines+1):]
			r.errors = append(kept, errorLine{here, logline.Quote{Line: l.Number, Text: text}, r.latest})
		}
	}
	return part
}

func jointOf(s stream, continues bool) traceback.Joint {
	switch {
	case s != jujuLog:
		return traceback.Stream
	case continues:
		return traceback.SameRecord
	}
	return traceback.NewRecord
}

// isError leaves out what calls itself a warning, such as pip's "WARNING: You are using pip version 20".
func isError(l *logline.Line, s stream) bool {
	if s == jujuLog {
		return l.Level == logline.Error
	}
	return !logline.HasPrefixFold(l.Message, "warning") && !strings.HasPrefix(l.Message, "W: ")
}

// Reader is the one that took the last line.
func (r *Run) Reader() *traceback.Reader { return &r.readers[r.latest] }

func (r *Run) noteHook(hook string) {
	if hook == "" {
		return
	}
	if hook != r.hook {
		r.foreign = r.named
		r.readers[stderr], r.readers[stdout] = traceback.Reader{}, traceback.Reader{}
	}
	r.hook, r.named = hook, r.lines
}

func (r *Run) noteTraceback(t *traceback.Traceback, here place, hook string) {
	if t.Ignored {
		return
	}
	for i := len(r.tracebacks) - 1; i >= 0; i-- {
		if r.tracebacks[i].Traceback == t {
			r.tracebacks[i].place = here
			return
		}
	}
	reason := &Reason{Traceback: t, Hook: hook, errors: r.stderrTail()}
	r.tracebacks = append(r.tracebacks[max(0, len(r.tracebacks)-maxTracebacks+1):], raised{here, reason})
}

// stderrTail is the last lines of a hook's stderr, if the charm has logged nothing since but the start of a traceback.
func (r *Run) stderrTail() (lines []logline.Quote) {
	const mostBetween = 3
	next := r.lines
	for _, l := range slices.Backward(r.errors) {
		if next-l.index > mostBetween || l.index <= r.foreign || len(lines) == maxCommandLines {
			break
		}
		if l.stream == stderr && r.hook != "" {
			lines, next = append(lines, l.Quote), l.index
		}
	}
	slices.Reverse(lines)
	return lines
}

// reason lets go of the lines before a traceback unless they may be a failed command's.
func (t raised) reason() *Reason {
	if t.IsTyped() && !t.Traceback.IsOfCommand() {
		t.errors = nil
	}
	return t.Reason
}

// start is the last line that is known to be an earlier hook's.
func (r *Run) start(hook string) int {
	if SameHook(r.hook, hook) {
		return r.foreign
	}
	return r.named
}

// last is the latest traceback with an exception that suits. It is zero if there is none.
func (r *Run) last(suits func(*traceback.Traceback) bool) raised {
	for _, t := range slices.Backward(r.tracebacks) {
		if t.IsTyped() && suits(t.Traceback) {
			return t
		}
	}
	return raised{}
}

func isUncaught(t *traceback.Traceback) bool { return t.Uncaught }

func isAny(*traceback.Traceback) bool { return true }

// Fatal is the traceback that ended a hook at about a time, or nil. One after which the charm went on was only logged.
func (r *Run) Fatal(hook string, at time.Time) *Reason {
	start := r.start(hook)
	t := r.last(isUncaught)
	if t.index <= start {
		t, start = r.last(isAny), max(start, r.wentOn)
	}
	if t.index <= start || !t.isNear(at) {
		return nil
	}
	return t.reason()
}

// isNear is true also where the two times cannot be compared.
func (p place) isNear(at time.Time) bool {
	const day = 24 * time.Hour
	if p.at.IsZero() || at.IsZero() || logline.IsDated(p.at) != logline.IsDated(at) {
		return true
	}
	apart := at.Sub(p.at).Abs()
	spansMidnight := !logline.IsDated(at) && apart > day-Reach
	return apart < Reach || spansMidnight
}

// Explain says why a hook failed, or is nil. report is Juju's line on that.
func (r *Run) Explain(end End, report *logline.Line) *Reason {
	if !strings.HasPrefix(end.Exit, "exit status") { // it did not end by itself, so what it wrote is not why
		return FromErrors([]logline.Quote{{Line: report.Number, Text: logline.Clip(end.Exit)}})
	}
	if reason := r.Fatal(end.Hook, report.Time); reason != nil {
		return reason
	}
	start := max(r.start(end.Hook), r.last(isAny).index)
	var lines []logline.Quote
	for _, l := range r.errors {
		if l.index > start && l.isNear(report.Time) {
			lines = append(lines, l.Quote)
		}
	}
	return FromErrors(lines)
}

// Tracebacks are the last few, the oldest first, whether or not the charm went on.
func (r *Run) Tracebacks() (found []Logged) {
	for _, t := range r.tracebacks {
		found = append(found, Logged{t.reason(), t.at})
	}
	return found
}

// Logged is a reason, and when it was written.
type Logged struct {
	*Reason
	Time time.Time
}

// Complaint is the last traceback of a hook that passed, or else the errors that it logged. It may be nil.
func (r *Run) Complaint() *Reason {
	if t := r.last(isAny); t.Reason != nil {
		return t.reason()
	}
	var lines []logline.Quote
	for _, l := range r.errors {
		if l.stream == jujuLog {
			lines = append(lines, l.Quote)
		}
	}
	return FromErrors(lines)
}
