package logscan

import (
	"cmp"
	"slices"
	"strings"
)

const maxTelling = 5

// telling keeps the few unexplained lines that are most worth a look: the weightiest, and of those the earliest.
type telling struct{ kept []weighed }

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
	switch {
	case l.level == failure && (l.entity == "" && !strings.Contains(l.text, "juju.") || strings.Contains(l.text, "failed to bootstrap")):
		return endsCommand
	case l.level == failure || l.level == warning && l.fromCharm && strings.Contains(l.text, "Error:"):
		return isError
	case l.level == warning:
		return isWarning
	case l.level == quiet:
		return 0
	}
	lower := strings.ToLower(l.text)
	for _, word := range []string{"error", "failed", "fatal", "panic:", "cannot ", "unable to ", "denied"} {
		if strings.Contains(lower, word) {
			return looksLikeError
		}
	}
	return 0
}

func (t *telling) add(l line) {
	if l.level == unmarked && len(t.kept) == maxTelling {
		return // it cannot outweigh any that is kept
	}
	weight := weigh(l)
	if weight == 0 || len(t.kept) == maxTelling && weight <= t.kept[maxTelling-1].weight ||
		slices.ContainsFunc(t.kept, func(seen weighed) bool { return sameButForNumbers(seen.text, l.text) }) {
		return
	}
	t.kept = append(t.kept, weighed{l.shortened(), weight})
	slices.SortStableFunc(t.kept, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	t.kept = t.kept[:min(len(t.kept), maxTelling)]
}

func (t *telling) forgetPassing() {
	t.kept = slices.DeleteFunc(t.kept, func(seen weighed) bool { return !strings.Contains(seen.text, "failed to bootstrap") })
}

func (t *telling) lines() (lines []TellingLine) {
	for _, seen := range t.kept {
		lines = append(lines, TellingLine{seen.number, excerpt(seen.text)})
	}
	return lines
}
