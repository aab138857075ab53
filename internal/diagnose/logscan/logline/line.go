// Package logline takes a line of a log apart: the margin that pasting gave it, its time, level, writer and message.
package logline

import (
	"strings"
	"time"
)

// Level is how a line is marked by the program that wrote it.
type Level int

// The levels. Quiet is INFO and below.
const (
	Unmarked Level = iota
	Quiet
	Warning
	Error
)

// Writer is who wrote a line.
type Writer int

// The writers. Unknown covers commands and people.
const (
	Unknown Writer = iota
	// Agent is one of Juju's agents.
	Agent
	// JujuLog is a charm's logger, and Hook a hook's stdout or stderr.
	JujuLog
	Hook
	// Pebble writes between the lines of a charm container.
	Pebble
	// Test is pytest, in its report of an exception.
	Test
	// Raised is never parsed. It is for a reader to mark a line of an exception whose writer may be a charm.
	Raised
)

// Line is a line without its margin.
type Line struct {
	Number int
	// Time is zero if the line has none. It may be only a time of day; see IsDated.
	Time   time.Time
	Level  Level
	Writer Writer
	// Tag is the agent that a debug-log names before the line, as "unit-db-0" or "machine-1".
	Tag string
	// Entity is the unit that the line names as its writer, or the Kubernetes object that an event is about.
	Entity string
	Module string
	// Text starts at the level's word, if there is one. Message follows the module, and keeps its indentation.
	Text, Message string
	// Whole is the line as part of another record's message, in which a level is only a word.
	Whole string
	// InPod marks a line that a charm container has passed on from its agent.
	InPod bool
	// InBox marks a line with the left border of Terraform's messages.
	InBox bool
	// OfDaemon marks a line that names its writer as the journal or Pebble does: "patroni[812]:", "[patroni]".
	OfDaemon bool
}

// FromCharm reports whether a charm wrote the line, as against Juju's agent.
func (l *Line) FromCharm() bool { return l.Writer == JujuLog || l.Writer == Hook }

// StartsRecord reports whether the line has the prefix of Juju's logs. Any other may go on with the record before it.
func (l *Line) StartsRecord() bool { return l.Writer == Agent || l.FromCharm() }

// HookName is the hook or action that wrote the line. It is "" for juju-log, which does not say.
func (l *Line) HookName() string {
	if l.Writer != Hook {
		return ""
	}
	return l.Module[strings.LastIndexByte(l.Module, '.')+1:]
}

// EventReason is the word after the type of a Kubernetes event, such as "FailedMount". It is "" for any other line.
func (l *Line) EventReason() string {
	eventType, rest, _ := strings.Cut(l.Text, " ")
	if l.Level == Unmarked || !isEventType(eventType) {
		return ""
	}
	reason, _, _ := strings.Cut(trimSpaces(rest), " ")
	return reason
}

// Machine is the id of the machine in the line's Tag, or "".
func (l *Line) Machine() string {
	id, isMachine := strings.CutPrefix(l.Tag, "machine-")
	if !isMachine {
		return ""
	}
	return strings.ReplaceAll(id, "-", "/")
}

// Subject is the text to match. For speed it leaves out the level and module of a quiet line, as most lines are.
func (l *Line) Subject() string {
	if l.Level == Quiet {
		return Collapse(l.Message)
	}
	return Collapse(l.Text)
}

// Quote keeps the line for a report.
func (l *Line) Quote(file string) Quote {
	return Quote{File: file, Line: l.Number, Text: Clip(Collapse(l.Text))}
}

// FromRecord makes a line of the fields that Juju's API gives.
func FromRecord(at time.Time, level, module, message string) Line {
	l := Line{Time: at, Level: levelOf(level), Writer: Agent, Text: message, Message: message}
	l.setModule(module, isHookModule(module))
	return l
}
