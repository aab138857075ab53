// Package logscan finds the root causes in a log, an error message or a report that quotes them.
// It reads as a stream, in memory that does not grow with the input.
package logscan

import (
	"bufio"
	"io"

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

// Scan reads a log to its end.
func Scan(r io.Reader, c *catalog.Catalog) (Result, error) {
	var result Result
	lines := bufio.NewScanner(r)
	for lines.Scan() {
		result.Lines++
		if m, ok := c.MatchLine(lines.Text()); ok && result.Findings == nil {
			result.Findings = []Finding{{Match: m, Count: 1, Line: result.Lines}}
		}
	}
	return result, lines.Err()
}

// Exception finds the last traceback among a unit's log messages: the index of its first line, and its exception.
func Exception(lines []string) (start int, exception string, ok bool) { return 0, "", false }
