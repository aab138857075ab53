package logscan

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/machinelock"
	"jtop/internal/diagnose/logscan/prose"
	"jtop/internal/diagnose/logscan/traceback"
)

// paste reads the lines that are not Juju's records: commands' output, tracebacks, rows of status, and prose.
type paste struct {
	matcher   *matcher
	statusLog *statusLog

	paragraph    prose.Paragraph
	loose        hookrun.Run
	quotes       quotes
	short        shortInput
	statuses     lastStatuses
	commands     commandErrors
	describedPod describedPod
	kubectl      kubectlTables
	lock         machinelock.Log
	cloudInit    cloudInitReader
}

func (p *paste) add(l *logline.Line) {
	if l.Text == "" || isFence(l.Text) {
		p.loose.Reader().EndMessage()
		return
	}
	text := logline.Collapse(l.Text)
	if strings.Contains(l.Module, ".py:") && p.addRow(l, logline.Collapse(l.Message)) {
		return
	}
	kind := prose.Output
	if l.Level == logline.Unmarked {
		if p.addRow(l, text) {
			return
		}
		if l.Number <= maxProse {
			kind = p.paragraph.KindOf(l.Number, text)
		}
	}
	switch p.addToTraceback(l, kind) {
	case traceback.Frames:
		return
	case traceback.Message:
		kind = prose.Output
	}
	if l.Level == logline.Unmarked {
		p.quotes.add(l, text, kind)
		p.describedPod.note(text)
		if p.cloudInit.attempt.Line > 0 || strings.HasPrefix(text, "Attempt ") {
			p.cloudInit.add(l)
		}
	}
	p.matcher.isLog = p.matcher.isLog || l.Level != logline.Unmarked || startsBootstrap(text)
	if kind == prose.Sentence {
		return
	}
	p.short.add(l)
	if l.Number <= excerptLines { // only an excerpt's events are reported
		p.kubectl.addEvent(l)
	}
	if known := p.matcher.add(l, "", kind); known {
		p.commands.addKnown(l)
	} else {
		p.commands.add(l)
	}
	p.noteBootstrap(text)
}

// addRow reports whether the line is a row of a table that has its own reader.
func (p *paste) addRow(l *logline.Line, text string) bool {
	if row, found := parseWaitRow(l.Number, text); found {
		p.statuses.set(row)
		return true
	}
	if l.Number <= excerptLines && p.addPod(l, text) {
		return true
	}
	rows, found := p.statusLog.add(l)
	for _, row := range rows {
		p.statuses.set(row)
	}
	return found || p.lock.Add(l, p.matcher.source.File)
}

// addPod reports whether the line is the row of a pod that is starting. Any other status is left to the catalogue.
func (p *paste) addPod(l *logline.Line, text string) bool {
	row, found := parsePodRow(text)
	if found && p.kubectl.addPod(row, *l) {
		p.describedPod.noteNamespace(row.namespace)
	}
	return isStarting(row.status)
}

// addToTraceback marks a line that may be part of a charm's exception.
func (p *paste) addToTraceback(l *logline.Line, kind prose.Kind) traceback.Part {
	reader := p.loose.Reader()
	quotesLog := reader.InMessage() && !l.Time.IsZero() && l.Module == "" && !isCommandError(l)
	startsAnother := l.Level != logline.Unmarked && !quotesLog
	if startsAnother || kind == prose.Sentence || isTitled(l) {
		reader.EndMessage()
	}
	part := p.loose.Add(&logline.Line{Number: l.Number, Time: l.Time, Message: l.Message}, false)
	if part != traceback.Message {
		return part
	}
	t := p.loose.Reader().Current()
	if l.Writer == logline.Test {
		t.Origin = max(t.Origin, traceback.OtherProgram)
	}
	if t.Origin != traceback.OtherProgram {
		l.Writer = logline.Raised
	}
	return part
}

// tracebacks are those that may be a charm's.
func (p *paste) tracebacks() []hookrun.Logged {
	return withoutLesser(slices.DeleteFunc(p.loose.Tracebacks(), isOfOtherProgram))
}

func isOfOtherProgram(t hookrun.Logged) bool { return t.Traceback.Origin == traceback.OtherProgram }

func startsBootstrap(text string) bool {
	return strings.HasPrefix(text, "Creating Juju controller") ||
		strings.HasPrefix(text, "Looking for packaged Juju agent")
}

// noteBootstrap forgets the errors of a bootstrap that completed, but not those of an earlier one that failed.
func (p *paste) noteBootstrap(text string) {
	switch {
	case strings.Contains(text, "failed to bootstrap "):
		p.matcher.traces.keepAll()
	case strings.Contains(text, "Bootstrap complete"):
		p.matcher.isLog = true
		p.matcher.traces.dropUnkept()
		p.matcher.telling.forget(func(seen tellingLine) bool { return !isBootstrapFailure(seen.Text) })
		p.commands.bootstrapped()
	}
}
