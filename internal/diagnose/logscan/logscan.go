// Package logscan finds the root causes in a log, an error message or a report that quotes them.
package logscan

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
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

// maxLineBytes is how much of a line is read. The rest is dropped.
const maxLineBytes = 64 << 10

// Scan reads a log to its end, in memory that does not grow with it. Lines end in LF or CRLF.
// After a read error, the result covers what came before it.
func Scan(r io.Reader, c *catalog.Catalog) (Result, error) {
	s := newScanner(c)
	var count int
	var err error
	batches := make(chan []line, batchesAhead)
	go func() { // parsing takes as long as matching, so it gets a core of its own
		defer close(batches)
		count, err = parseLines(r, batches)
	}()
	for batch := range batches {
		for _, l := range batch {
			s.add(l)
		}
	}
	s.flush()
	result := Result{Findings: s.findings(), Telling: s.unmatched.lines(), Lines: count}
	if err != nil {
		return result, fmt.Errorf("after line %d: %w", count, err)
	}
	return result, nil
}

// The parser is at most batchesAhead batches, of about batchBytes each, ahead of the matcher.
const batchesAhead, batchBytes = 8, 32 << 10

func parseLines(r io.Reader, batches chan<- []line) (count int, err error) {
	var batch []line
	size := 0
	count, err = eachLine(r, func(number int, text string) {
		batch = append(batch, parseLine(number, text))
		size += len(text) + 1
		if size >= batchBytes {
			batches <- batch
			batch, size = make([]line, 0, len(batch)), 0
		}
	})
	batches <- batch
	return count, err
}

func eachLine(r io.Reader, visit func(number int, text string)) (count int, err error) {
	lines := bufio.NewReaderSize(r, maxLineBytes)
	for overlong := false; ; {
		text, err := lines.ReadSlice('\n')
		if len(text) > 0 && !overlong {
			count++
			visit(count, string(bytes.TrimRight(text, "\r\n")))
		}
		overlong = errors.Is(err, bufio.ErrBufferFull)
		switch {
		case errors.Is(err, io.EOF):
			return count, nil
		case err != nil && !overlong:
			return count, err
		}
	}
}
