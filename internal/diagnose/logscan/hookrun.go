package logscan

import (
	"slices"
	"strings"
	"time"

	"jtop/model"
)

// maxErrorLines is how many of a hook's last error lines are kept.
const maxErrorLines = 10

// outputSource is one of the ways in which a charm writes to the log. Their lines can interleave.
type outputSource int

const (
	jujuLog outputSource = iota
	stderr
	stdout
	outputSources
)

// outputLine is a line that a charm has written.
type outputLine struct {
	text   string
	at     time.Time
	source outputSource
	level  level
	// hook is empty for juju-log, which does not name it.
	hook string
	// continues marks the second and later lines of a record.
	continues bool
	// number counts the lines of a hookRun from 1.
	number int
}

// isError leaves out what calls itself a warning, such as pip's "WARNING: You are using pip version 20".
func (l outputLine) isError() bool {
	if l.source == jujuLog {
		return l.level == failure
	}
	isWarning := hasPrefixFold(l.text, "warning") || strings.HasPrefix(l.text, "W: ")
	return l.source == stderr && !isWarning
}

// hookRun is what a charm has written since Juju last logged the end of a hook.
// A model that logs only warnings has no such line for a hook that passed, so there it can span several hooks.
type hookRun struct {
	lines   int
	readers [outputSources]tracebackReader
	// last is the latest traceback, and uncaught the latest that the charm's framework has called fatal.
	last, uncaught *pythonTraceback
	// wentOn is the last line that the charm logged outside a traceback. Stdout does not count: it is flushed at exit.
	wentOn int
	errors []outputLine
	// named is the last line that names its hook, and foreign the last that names another than it does.
	named   outputLine
	foreign int
}

func (r *hookRun) add(l outputLine) {
	r.lines++
	l.number = r.lines
	if l.hook != "" {
		if l.hook != r.named.hook {
			r.foreign = r.named.number
			r.readers[stderr], r.readers[stdout] = tracebackReader{}, tracebackReader{}
		}
		r.named = l
	}
	if t := r.readers[l.source].add(l); t != nil {
		r.noteTraceback(t)
		return
	}
	if l.text == "" || l.source == stdout {
		return
	}
	r.wentOn = l.number
	if l.isError() {
		r.errors = append(r.errors[max(0, len(r.errors)-maxErrorLines+1):], l)
	}
}

func (r *hookRun) noteTraceback(t *pythonTraceback) {
	if len(t.raised) == 0 || t.ignored {
		return
	}
	r.last = t
	if t.uncaught {
		r.uncaught = t
	}
}

// start is the last line that is known to be an earlier hook's.
func (r *hookRun) start(hook string) int {
	if sameHook(r.named.hook, hook) {
		return r.foreign
	}
	return r.named.number
}

// fatalTraceback is the traceback that ended a hook, or nil. One after which the charm went on was only logged.
func (r *hookRun) fatalTraceback(hook string) *pythonTraceback {
	start := r.start(hook)
	switch {
	case r.uncaught != nil && r.uncaught.end > start:
		return r.uncaught
	case r.last != nil && r.last.end > max(start, r.wentOn):
		return r.last
	}
	return nil
}

// explain says why the hook failed, or is nil. reason is Juju's, such as "exit status 1" or "signal: killed".
func (r *hookRun) explain(hook, reason string, at time.Time) *model.Exception {
	if !strings.HasPrefix(reason, "exit status") { // it did not end by itself, so what it wrote is not why
		return &model.Exception{Message: excerpt(reason), Lines: []string{excerpt(reason)}}
	}
	if t := r.fatalTraceback(hook); t != nil && at.Sub(t.at) < failureReach {
		return t.exception()
	}
	start := r.start(hook)
	if r.last != nil {
		start = max(start, r.last.end)
	}
	isEarlier := func(l outputLine) bool { return l.number <= start || at.Sub(l.at) >= failureReach }
	var lines []string
	for _, l := range slices.DeleteFunc(r.errors, isEarlier) {
		lines = append(lines, excerpt(l.text))
	}
	if len(lines) == 0 {
		return nil
	}
	return &model.Exception{Message: strings.TrimSpace(lines[len(lines)-1]), Lines: lines}
}
