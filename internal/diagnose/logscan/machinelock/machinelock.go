// Package machinelock reads machine-lock.log, for who held a machine's lock while others waited.
package machinelock

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/logscan/logline"
)

const (
	// longWait is the shortest wait that is worth a word, and longHold the shortest hold that is to blame for one.
	longWait = 2 * time.Minute
	longHold = time.Minute
	// maxKept bounds the longest holds, and the longest waits, that are kept.
	maxKept = 256
)

// Hold is a time for which a machine's lock was held while another waited for minutes.
type Hold struct {
	// Holder is a unit or a machine's agent, and Task what it did, as in "run install hook".
	Holder, Task string
	// Released is when it let go, after Held.
	Released time.Time
	Held     time.Duration
	// Waiter is who waited longest meanwhile, and Waited for how long.
	Waiter string
	Waited time.Duration
	logline.Quote
}

// turn is one line of the log, which is written when the lock is released.
type turn struct {
	agent, task  string
	released     time.Time
	waited, held time.Duration
	quote        logline.Quote
}

func (t turn) acquired() time.Time { return t.released.Add(-t.held) }

// Log keeps the longest turns of one machine's log. The zero value is ready.
type Log struct{ holds, waits []turn }

var turnLine = regexp.MustCompile(`^(\S+): .*?\((.*)\), waited (\w+), held (\w+)$`)

// Add reads a line, and reports whether it is one of this log's.
func (log *Log) Add(l *logline.Line, file string) bool {
	_, durations, found := strings.Cut(l.Text, "), waited ")
	if !found {
		return false
	}
	if !strings.ContainsAny(durations, "m") { // seconds, as nearly all are
		return true
	}
	fields := turnLine.FindStringSubmatch(l.Text)
	if fields == nil {
		return false
	}
	t := turn{agent: cmp.Or(logline.UnitOfTag(fields[1]), fields[1]), task: fields[2], released: l.Time}
	t.waited, _ = time.ParseDuration(fields[3]) // what is no duration is no long one
	t.held, _ = time.ParseDuration(fields[4])
	t.quote = l.Quote(file)
	if t.held >= longHold {
		log.holds = withLongest(log.holds, t, func(t turn) time.Duration { return t.held })
	}
	if t.waited >= longWait {
		log.waits = withLongest(log.waits, t, func(t turn) time.Duration { return t.waited })
	}
	return true
}

// withLongest keeps turns in order, the longest first.
func withLongest(turns []turn, t turn, length func(turn) time.Duration) []turn {
	at, _ := slices.BinarySearchFunc(turns, t, func(a, b turn) int { return cmp.Compare(length(b), length(a)) })
	turns = slices.Insert(turns, at, t)
	return turns[:min(len(turns), maxKept)]
}

// Holds are the longest few during which another waited for minutes, the longest first. They are safe to print.
func (log *Log) Holds(most int) (holds []Hold) {
	clean := func(text string) string { return logline.Excerpt(text, logline.MaxQuoteBytes) }
	for _, t := range log.holds {
		if i := slices.IndexFunc(log.waits, t.heldUp); i >= 0 && len(holds) < most {
			t.quote.Text = clean(t.quote.Text)
			holds = append(holds, Hold{
				Holder: clean(t.agent), Task: clean(t.task), Released: t.released, Held: t.held,
				Waiter: clean(log.waits[i].agent), Waited: log.waits[i].waited, Quote: t.quote,
			})
		}
	}
	return holds
}

// heldUp allows for times that are rounded to seconds, by which a turn can seem to overlap the next.
func (t turn) heldUp(waiter turn) bool {
	const rounding = 5 * time.Second
	waitedFrom, waitedUntil := waiter.acquired().Add(-waiter.waited), waiter.acquired()
	return waitedFrom.Add(rounding).Before(t.released) && t.acquired().Add(rounding).Before(waitedUntil)
}
