package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// describeRecovered sums a failure that has passed up in its Summary, as in
// "db/0 failed update-status 18 times, 4 to 9 Feb: cannot reach 10.0.0.9:8200; recovered".
func describeRecovered(f logscan.Finding, status *Engine) Description {
	d := describeFinding(f, status)
	d.ID = findingID(f, "recovered")
	what := cmp.Or(subjectOf(f), "A unit") + " failed " + listOf(f.Hooks, "and")
	why := ""
	switch {
	case len(f.Hooks) == 0 && f.Exception == nil:
		what, why = cmp.Or(subjectOf(f), "Something")+" failed", lowerFirst(d.Title)
	case len(f.Hooks) == 0:
		what = cmp.Or(subjectOf(f), "A unit") + " raised an exception"
		fallthrough
	default:
		why = reasonOf(f, status)
	}
	text := what + " " + times(f.Count)
	if period := formatPeriod(f.First, f.Last); period != "" {
		text += ", " + period
	}
	if why != "" {
		text += ": " + why
	}
	d.Summary = text + "; " + endOf(f, status)
	return d
}

// endOf does not call a unit recovered that is no longer there.
func endOf(f logscan.Finding, status *Engine) string {
	remains := func(id string) bool { return status.snap.Get(model.Key{Kind: f.Scope.Kind, ID: id}) != nil }
	if status != nil && status.isWhole() && f.Scope.Kind == model.Unit && !slices.ContainsFunc(f.Entities, remains) {
		return "since removed"
	}
	return "recovered"
}

func subjectOf(f logscan.Finding) string {
	names := listOf(f.Entities, "and")
	if f.Scope.Kind == model.Machine {
		return "machine " + names
	}
	return names
}

// reasonOf is a failed command's own error, the summary of a known cause, or else the exception's words.
func reasonOf(f logscan.Finding, status *Engine) string {
	ofCommand := logscan.CommandError(f.Exception)
	if ofCommand == "" && namesCause(f) || f.Cause.Says != "" {
		return lowerFirst(strings.TrimSuffix(f.Cause.Advice(scopeOfFinding(f, status)).Summary, "."))
	}
	words := cmp.Or(ofCommand, f.Exception.String())
	return strings.TrimSuffix(excerpt(words, exceptionCells), ".")
}

// lowerFirst leaves a word such as "DNS" as it is.
func lowerFirst(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || first[1:] != strings.ToLower(first[1:]) || first == "Juju" {
		return text
	}
	return strings.ToLower(text[:1]) + text[1:]
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprintf("%d times", n)
}

// formatPeriod writes "4 Feb 10:59", "4 Feb 10:59 to 11:20", "4 to 9 Feb" or "28 Jan to 9 Feb", and "" for no time.
func formatPeriod(first, last time.Time) string {
	const day, minute = "2 Jan", "2 Jan 15:04"
	switch {
	case first.IsZero() || last.IsZero():
		return ""
	case first.Year() != last.Year():
		return first.Format("2 Jan 2006") + " to " + last.Format("2 Jan 2006")
	case first.Month() != last.Month():
		return first.Format(day) + " to " + last.Format(day)
	case first.Day() != last.Day():
		return first.Format("2") + " to " + last.Format(day)
	case first.Format(minute) != last.Format(minute):
		return first.Format(minute) + " to " + last.Format("15:04")
	}
	return first.Format(minute)
}

// DescribeHold words a long hold of a machine's lock.
func DescribeHold(h logscan.Hold) string {
	text := fmt.Sprintf("%s held it for %s (%s)", h.Holder, FormatDuration(h.Held), h.Task)
	if h.Released.Year() > 1 {
		text += " until " + formatPeriod(h.Released, h.Released)
	}
	return fmt.Sprintf("%s; %s waited %s", text, h.Waiter, FormatDuration(h.Waited))
}
