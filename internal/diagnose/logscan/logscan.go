// Package logscan finds the root causes in logs, error messages and reports that quote them.
//
// Scan reads one file, and Join puts the files of one model together.
package logscan

import (
	"fmt"
	"io"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/machinelock"
	"jtop/model"
)

// Kind is what a file holds.
type Kind int

// The kinds of file.
const (
	// Paste is any text that a person gives: a log, a command's output, or a report that quotes them.
	Paste Kind = iota
	// AgentLog is written by Juju: a debug-log, a unit's or machine's log, or that of a pod's charm container.
	AgentLog
	// WorkloadLog is the log of any other container.
	WorkloadLog
	// StatusLog is the output of juju show-status-log.
	StatusLog
	// MachineLock is a machine-lock.log.
	MachineLock
	// CloudInit is a cloud-init-output.log or a cloud-init.log.
	CloudInit
)

// Source says where a log is from. Any field may be zero.
type Source struct {
	// File is the name that evidence gives.
	File string
	Kind Kind
	// Entity is the unit, machine or pod of the lines that name none, as "db/0", "0/lxd/1" or "pod/db-0".
	Entity string
}

// Quote is a line of a log, safe to print and with secrets removed. Line counts from 1.
type Quote = logline.Quote

// Hold is a time for which a machine's lock was held while another waited for minutes.
type Hold = machinelock.Hold

// Finding is one root cause, with its repeats and consequences folded in.
type Finding struct {
	// Match has a nil Signature only in Result.Leads.
	Match catalog.Match
	// Key tells the findings of one signature apart.
	Key string
	// File and Line are where the cause first shows.
	File string
	Line int
	// Count is the number of times that a hook failed, or else of the lines folded in.
	Count int
	// Otherwise is how many of those failures had another reason than Exception.
	Otherwise int
	// First and Last are the times of the first and last of those. They are zero if the log has no dates.
	First, Last time.Time
	// Evidence holds a few of the lines.
	Evidence []Quote
	// Scope is what the log reveals of where the problem is.
	Scope    catalog.Scope
	Entities []string
	// Exception is why the charm failed, or nil, and Cause what the catalogue knows of that.
	Exception *model.Exception
	Cause     catalog.Cause
	// Hooks are those that Juju has logged as failed. With none, an Exception stands alone.
	Hooks []string
	// Caught marks an exception that the charm only logged. Pasted marks what a person has chosen to show.
	Caught, Pasted bool
}

// Event is the start or the end of a run of failures of one hook.
type Event struct {
	// Time is zero if the log has no dates.
	Time      time.Time
	Unit      string
	Recovered bool
	// Quote is the line that shows it, with a Text such as "update-status failed: KeyError: 'port'".
	Quote
}

// Unit is a unit that the logs name, as they leave it.
type Unit struct {
	Name string
	// Hook is the hook that has failed and not yet passed, or "". Since is when it first failed, if that is known.
	Hook  string
	Since time.Time
	// Exception is why that hook last failed, or nil. Traceback is its first line, or else Juju's report of the failure.
	Exception *model.Exception
	Traceback Quote
}

// Result is what the logs of one model show.
type Result struct {
	// Findings are in order, root cause first. Recovered are the failures that have passed, the latest first.
	Findings, Recovered []Finding
	// Leads say why an entity may be unwell, and count only where a status shows that it is.
	Leads []Finding
	// Telling are a few errors that no signature explains.
	Telling []Quote
	// Events are in order of time. Of very many, the latest are kept.
	Events []Event
	// Units are in order of name.
	Units []Unit
	// Holds are the few longest, the longest first.
	Holds []Hold
	// Notices say what was left out.
	Notices []string
	Lines   int

	joined *joined
	name   func(string) string
}

// Scan reads a log to its end, in memory that does not grow with it. Lines end in LF or CRLF.
// It may run on many files at once. After a read error, the Log covers what came before it.
func Scan(r io.Reader, c *catalog.Catalog, source Source) (*Log, error) {
	if source.Kind == Paste {
		r = readAhead(r)
	}
	reader := readerFor(c, source)
	count, err := ParseLines(r, reader.add)
	log := &Log{source: source, catalog: c, lines: count}
	reader.finish(log)
	if err != nil {
		return log, fmt.Errorf("after line %d: %w", count, err)
	}
	return log, nil
}

// lineReader reads one kind of file. It must copy a line to keep it.
type lineReader interface {
	add(*logline.Line)
	finish(*Log)
}

func readerFor(c *catalog.Catalog, source Source) lineReader {
	switch source.Kind {
	case MachineLock:
		return &lockReader{file: source.File, units: map[string]*history.Unit{}}
	case CloudInit:
		return &cloudInitReader{file: source.File}
	case WorkloadLog:
		return &workloadReader{file: source.File}
	}
	return newScanner(c, source)
}
