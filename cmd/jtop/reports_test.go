package main

import (
	"encoding/json"
	"flag"
	"slices"
	"strings"
	"testing"

	"jtop/internal/fixture"
	"jtop/internal/report"
)

var otherReports = flag.String("reports", "", "score this file, in the format of reports.jsonl, and assert nothing")

// publicReport is a line of reports.jsonl. Family is nil where any honest problem will do.
type publicReport struct {
	ID, Text            string
	Family              *string
	Also, Partly, Shows []string
}

type grade string

const (
	right      grade = "right"
	wrongCause grade = "wrong cause"
	// unknown is no problem, one that names no cause, or one that is true but misses the cause or its words.
	unknown    grade = "unknown"
	falseAlarm grade = "false alarm"
	quiet      grade = "healthy and quiet"
)

func (r publicReport) grade(problems []report.Problem) grade {
	isHealthy := r.Family != nil && *r.Family == "healthy"
	switch {
	case isHealthy && len(problems) > 0:
		return falseAlarm
	case isHealthy:
		return quiet
	case len(problems) == 0:
		return unknown
	}
	first := problems[0]
	named := []string{first.Signature}
	if first.Cause != nil {
		named = append(named, *first.Cause)
	}
	isIn := func(families ...string) bool {
		return slices.ContainsFunc(named, func(id string) bool { return slices.Contains(families, id) })
	}
	isFamily := r.Family == nil || isIn(*r.Family) || isIn(r.Also...)
	// The last is the cause if there is one. A failed hook alone names none.
	last := named[len(named)-1]
	namesNoCause := strings.HasPrefix(last, "unknown-") || strings.HasPrefix(last, "hook-failed-")
	switch {
	case slices.Contains(r.Partly, last):
		return unknown
	case isFamily && holdsAll(first, r.Shows):
		return right
	case isFamily, namesNoCause:
		return unknown
	}
	return wrongCause
}

func holdsAll(p report.Problem, words []string) bool {
	parts := slices.Concat([]string{p.Title, p.Explanation, p.Check}, p.Evidence, p.Entities, p.Affected, p.Commands)
	if x := p.Exception; x != nil {
		parts = slices.Concat(parts, []string{x.Type, x.Message, x.File}, x.Traceback)
	}
	text := strings.Join(parts, "\n")
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

func TestPublicReports(t *testing.T) {
	path := *otherReports
	if path == "" {
		path = fixture.Shared(t, "cases", "reports.jsonl")
	}
	u, score := newUser(t, ""), map[grade]int{}
	for line := range strings.Lines(readFile(t, path)) {
		var r publicReport
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		d := u.report(r.Text, "explain")
		got := r.grade(d.Problems)
		score[got]++
		if got != right && got != quiet {
			t.Logf("%s: %s: %s", r.ID, got, problems(d))
		}
	}
	failures := score[right] + score[wrongCause] + score[unknown]
	t.Logf("of %d failures, %d right, %d wrong cause, %d unknown; of %d healthy outputs, %d false alarms",
		failures, score[right], score[wrongCause], score[unknown], score[quiet]+score[falseAlarm], score[falseAlarm])
	if *otherReports != "" {
		return
	}
	if 100*score[right] < 90*failures || score[wrongCause]+score[falseAlarm] > 0 {
		t.Error("want 90% right, no wrong cause and no false alarm")
	}
}
