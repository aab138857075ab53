package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
)

// FromLog reports on a text. status holds the status that the text had in it, and is nil if it had none.
func FromLog(result logscan.Result, status *diagnose.Engine) Document {
	d := Document{Format: 1, Source: "log", totals: diagnose.Count(result.Lines, "line") + " read"}
	if status != nil {
		d = FromStatus(status)
	}
	d.brief = true
	for _, finding := range result.Findings {
		p := problemOfLog(finding)
		same := slices.IndexFunc(d.Problems, func(other Problem) bool { return other.Count == 0 && other.covers(p) })
		if same < 0 {
			d.Problems = append(d.Problems, p)
			continue
		}
		d.Problems[same].absorb(p, finding.Cause)
	}
	if status != nil {
		// A cause that the log names comes before what the status can only call stuck or unknown.
		slices.SortStableFunc(d.Problems, func(a, b Problem) int { return cmp.Compare(a.urgency(), b.urgency()) })
	}
	for _, line := range result.Telling {
		d.Unexplained = append(d.Unexplained, Line{line.Line, line.Text})
	}
	return d
}

func problemOfLog(finding logscan.Finding) Problem {
	advice, signature := finding.Match.Advice(finding.Scope), finding.Match.Signature
	advice.Why = cmp.Or(finding.Cause, advice.Why) // a traceback knows better than the signature's "most often"
	p := problemOf(signature.ID, signature.Severity, advice)
	p.Evidence, p.Entities, p.Count, p.Line = finding.Evidence, finding.Entities, finding.Count, finding.Line
	p.extent = fmt.Sprintf("line %d", p.Line)
	if p.Count > 1 {
		p.extent = fmt.Sprintf("%d lines from line %d", p.Count, p.Line)
	}
	return p
}

// covers reports whether a problem of the status is the one that the log shows.
func (p *Problem) covers(logged Problem) bool {
	shared := func(id string) bool { return slices.Contains(p.Entities, id) || slices.Contains(p.Affected, id) }
	return p.Signature == logged.Signature && (len(logged.Entities) == 0 || slices.ContainsFunc(logged.Entities, shared))
}

func (p *Problem) absorb(logged Problem, cause string) {
	p.Count, p.Line = logged.Count, logged.Line
	if cause != "" {
		p.Why, p.Explanation = cause, cause+" "+p.Fix
	}
	for _, line := range logged.Evidence {
		if !slices.Contains(p.Evidence, line) {
			p.Evidence = append(p.Evidence, line)
		}
	}
}

func (p *Problem) urgency() int {
	urgency := 2 * slices.Index([]string{"error", "warning", "hint"}, p.Severity)
	if strings.HasPrefix(p.Signature, "unknown-") || strings.HasPrefix(p.Signature, "stuck-") {
		urgency++
	}
	return urgency
}
