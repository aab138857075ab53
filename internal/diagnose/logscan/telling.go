package logscan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/logscan/logline"
)

const maxTelling = 5

// telling keeps the few lines that no signature explains and that are most worth a look:
// the weightiest, and of those the earliest.
type telling struct{ kept []tellingLine }

type tellingLine struct {
	Quote
	sighting
	weight int
	inHook bool
	// entity and firstTime are those of the first of count such lines.
	entity    string
	firstTime time.Time
	count     int
	// lastOutput is the place of the last among the lines that programs wrote.
	lastOutput int
}

// Weights of a line.
const (
	looksLikeError = iota + 1
	isWarning
	isError
	endsCommand
)

func weigh(l *logline.Line) int {
	switch {
	case isQuietError(l):
		return looksLikeError
	case l.Level == logline.Quiet:
		return 0
	case isCommandError(l):
		return endsCommand
	case l.Level == logline.Error:
		return isError
	case !soundsLikeError(l.Message):
		return 0
	case l.Level == logline.Warning:
		return isWarning
	}
	return looksLikeError
}

// isQuietError is true of a command's error in a hook's output, which older Juju logs at INFO or DEBUG.
func isQuietError(l *logline.Line) bool {
	if l.Level != logline.Quiet || l.Writer != logline.Hook {
		return false
	}
	return logline.HasPrefixFold(l.Message, "error") || logline.ContainsAny(l.Message, ": cannot ", " failed with ")
}

func soundsLikeError(text string) bool {
	return logline.ContainsAny(strings.ToLower(text),
		"error", "fail", "fatal", "panic:", "cannot ", "could not ", "unable to ", "denied", "refused", "not found")
}

// isRoutine is true of what healthy agents and common tools log as an error. It never overrules a signature.
func isRoutine(text string) bool {
	ofRestart := []string{
		"error trying to stop watcher", "watcher has been stopped", "connection is shut down", "dependency not available",
		"api connection broken unexpectedly", "codec.ReadHeader error", `"log-sender" manifold`, "try again",
	}
	ofStart := []string{
		"no container types determined", "container types not yet available", "charm missing from disk",
		"not provisioned", "unable to set snap core settings", "error writing apt proxy config", `"readiness"`,
	}
	ofTools := []string{
		"Warning: ", "debconf: ", "ld.so: object", "no relation id specified", "failed posting event",
		"unable to resolve host", "Uncaught exception while in charm code", "Hook error:",
	}
	holds := func(phrases []string) bool { return logline.ContainsAny(text, phrases...) }
	return holds(ofRestart) || holds(ofStart) || holds(ofTools)
}

func (t *telling) add(l *logline.Line, file string, seen sighting, output int) {
	if l.Level == logline.Quiet && !isQuietError(l) {
		return
	}
	t.forget(func(old tellingLine) bool { return old.agent == seen.agent && old.isOvertakenAt(l.Time) })
	toBeat := 0
	if len(t.kept) == maxTelling {
		toBeat = t.kept[maxTelling-1].weight
	}
	if l.Level == logline.Unmarked && (toBeat > 0 || l.Number > maxProse) && !isTitled(l) {
		return // it weighs least, and weighing it is slow
	}
	weight := weigh(l)
	if weight == 0 || weight < endsCommand && isRoutine(l.Text) {
		return
	}
	next := tellingLine{
		Quote: l.Quote(file), sighting: seen, weight: weight, inHook: isInHook(l),
		entity: l.Entity, firstTime: l.Time, count: 1, lastOutput: output,
	}
	if i := slices.IndexFunc(t.kept, next.repeats); i >= 0 {
		known := &t.kept[i]
		known.sighting, known.lastOutput = seen, output
		known.count++
	} else if weight > toBeat {
		t.kept = mostTelling(append(t.kept, next))
	}
}

func (l tellingLine) repeats(other tellingLine) bool {
	return logline.SameButForNumbers(l.Text, other.Text)
}

func mostTelling(lines []tellingLine) []tellingLine {
	slices.SortStableFunc(lines, func(a, b tellingLine) int { return cmp.Compare(b.weight, a.weight) })
	return lines[:min(len(lines), maxTelling)]
}

func (t *telling) forget(isOver func(tellingLine) bool) { t.kept = slices.DeleteFunc(t.kept, isOver) }
