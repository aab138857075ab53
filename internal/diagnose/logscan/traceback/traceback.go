// Package traceback reads Python's tracebacks, whole or cut at either end, with or without their indentation.
package traceback

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// Bounds on what is kept of a traceback. A longer one loses its first lines and its first causes.
const (
	MaxLines        = 120
	MaxChained      = 8
	maxMessageLines = 20
)

// Unfinished is the message of a traceback that was cut off among its frames.
const Unfinished = "a traceback that stops before its exception"

// Origin is the kind of program that raised an exception, as far as its frames and class show.
type Origin int

// The origins. A later one outweighs an earlier.
const (
	UnknownOrigin Origin = iota
	OtherProgram
	Charm
)

// Traceback is a traceback with all that it was chained from.
type Traceback struct {
	// Start is the number of its first line, and RaisedAt that of its last exception.
	Start, RaisedAt int
	// Uncaught and Ignored, which marks one that ended nothing, are as the line before it says.
	Uncaught, Ignored bool
	// Bare marks an exception's line with no frames before it.
	Bare   bool
	Origin Origin
	// Unit is the one that the paths of its frames name, or "".
	Unit string

	lines []string
	// raised has the exceptions in the order printed, so the last is the one that counts.
	raised []raised
	// own is the last frame so far in the charm's own code, and rank how much it is that.
	own  frame
	rank ownership
}

type raised struct {
	class   string
	message []string
	frame   frame
}

func (r raised) text() string { return strings.TrimSpace(strings.Join(r.message, " ")) }

func (r raised) String() string { return strings.TrimSuffix(r.class+": "+r.text(), ": ") }

// HasException is false of a traceback that stops among its first frames.
func (t *Traceback) HasException() bool { return len(t.raised) > 0 }

// Headline is the last exception as Python prints it, or else the last line. It has not been cleaned.
func (t *Traceback) Headline() string {
	if !t.HasException() {
		return strings.TrimSpace(t.lines[len(t.lines)-1])
	}
	return t.raised[len(t.raised)-1].String()
}

// IsOfCommand reports whether the exception says that a command failed, which had its own reason.
func (t *Traceback) IsOfCommand() bool {
	return slices.ContainsFunc(t.raised, func(r raised) bool {
		return logline.ContainsAny(r.class, "CalledProcessError", "ExecError")
	})
}

// Exception is the traceback as it is shown: clean, redacted and bounded.
func (t *Traceback) Exception() *model.Exception {
	x := &model.Exception{}
	for _, text := range t.lines {
		x.Lines = append(x.Lines, logline.Excerpt(text, logline.MaxQuoteBytes))
	}
	last := raised{message: []string{Unfinished}, frame: t.own}
	if t.HasException() {
		last = t.raised[len(t.raised)-1]
		for _, cause := range t.raised[:len(t.raised)-1] {
			x.Causes = append(x.Causes, logline.Excerpt(cause.String(), logline.MaxMessageBytes))
		}
	}
	x.Type = logline.Excerpt(last.class, logline.MaxQuoteBytes)
	x.Message = logline.Excerpt(last.text(), logline.MaxMessageBytes)
	x.File, x.Line = logline.Excerpt(last.frame.shortName(), logline.MaxQuoteBytes), last.frame.line
	x.Function = logline.Excerpt(last.frame.function, logline.MaxQuoteBytes)
	return x
}

func (t *Traceback) addLine(text string) {
	t.lines = append(t.lines[max(0, len(t.lines)-MaxLines+1):], text)
}

func (t *Traceback) addFrame(f frame) {
	if rank := f.ownership(); rank != notOwn && rank >= t.rank {
		t.own, t.rank = f, rank
	}
	if t.Origin != Charm {
		t.Origin = max(t.Origin, f.origin())
	}
	if t.Unit == "" {
		t.Unit = f.unit()
	}
}

func (t *Traceback) raise(number int, class, message string) {
	t.raised = append(t.raised[max(0, len(t.raised)-MaxChained+1):], raised{class, []string{message}, t.own})
	t.RaisedAt = number
	t.Origin = max(t.Origin, originOfClass(class))
}

func (t *Traceback) addToMessage(text string) {
	last := &t.raised[len(t.raised)-1]
	if len(last.message) < maxMessageLines {
		last.message = append(last.message, text)
	}
}
