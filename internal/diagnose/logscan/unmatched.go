package logscan

import (
	"cmp"
	"slices"
	"strings"
)

const maxUnmatched = 5

// unmatchedErrors keeps the few lines that no signature explains and that are most worth a look:
// the weightiest, and of those the earliest.
type unmatchedErrors struct{ kept []weighed }

type weighed struct {
	line
	weight int
}

// Weights of a line.
const (
	looksLikeError = iota + 1
	isWarning
	isError
	endsCommand
)

func weigh(l line) int {
	switch l.level {
	case failure:
		// An agent's error names its module. That of the juju command does not.
		fromCommand := l.entity == "" && !strings.Contains(l.text, "juju.")
		if fromCommand || isBootstrapFailure(l) {
			return endsCommand
		}
		return isError
	case warning:
		if l.fromCharm && strings.Contains(l.text, "Error:") { // Juju logs a hook's stderr as warnings
			return isError
		}
		return isWarning
	case unmarked:
		if containsAny(strings.ToLower(l.text), "error", "failed", "fatal", "panic:", "cannot ", "unable to ", "denied") {
			return looksLikeError
		}
	}
	return 0
}

func isBootstrapFailure(l line) bool { return strings.Contains(l.text, "failed to bootstrap") }

func (u *unmatchedErrors) add(l line) {
	toBeat := 0
	if len(u.kept) == maxUnmatched {
		toBeat = u.kept[maxUnmatched-1].weight
	}
	if l.level == unmarked && toBeat > 0 {
		return // it cannot outweigh any that is kept, and weighing it is slow
	}
	weight := weigh(l)
	isRepeatOf := func(seen weighed) bool { return sameButForNumbers(seen.text, l.text) }
	if weight <= toBeat || slices.ContainsFunc(u.kept, isRepeatOf) {
		return
	}
	u.kept = append(u.kept, weighed{l.shortened(), weight})
	slices.SortStableFunc(u.kept, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	u.kept = u.kept[:min(len(u.kept), maxUnmatched)]
}

func (u *unmatchedErrors) forgetPassing() {
	u.kept = slices.DeleteFunc(u.kept, func(seen weighed) bool { return !isBootstrapFailure(seen.line) })
}

func (u *unmatchedErrors) lines() (lines []TellingLine) {
	for _, seen := range u.kept {
		lines = append(lines, TellingLine{seen.number, excerpt(seen.text)})
	}
	return lines
}
