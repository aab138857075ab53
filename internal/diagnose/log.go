package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan"
)

// DescribeLog joins what a log shows with the problems of a status that came with it. status is nil if none did.
// A failure that both show is one problem.
func DescribeLog(findings []logscan.Finding, status *Engine) []Description {
	var problems []Description
	if status != nil {
		problems = DescribeAll(status)
	}
	ofStatus := len(problems)
	for _, finding := range findings {
		same := slices.IndexFunc(problems[:ofStatus], func(d Description) bool { return d.isShownBy(finding) })
		if same < 0 {
			problems = append(problems, describeFinding(finding))
		} else {
			problems[same].addFinding(finding)
		}
	}
	if status != nil {
		slices.SortStableFunc(problems, causesFirst)
	}
	return problems
}

func describeFinding(finding logscan.Finding) Description {
	signature := finding.Match.Signature
	d := Description{
		Advice: finding.Match.Advice(finding.Scope), ID: findingID(finding), Signature: signature.ID, Severity: Error,
		Extent: fmt.Sprintf("line %d", finding.Line), Evidence: finding.Evidence, Entities: finding.Entities,
		Count: finding.Count, Line: finding.Line, namesCause: !signature.NeedsTime(),
	}
	d.Why = cmp.Or(finding.Cause, d.Why)
	if signature.Severity == Warning.String() {
		d.Severity = Warning
	}
	if d.Count > 1 {
		d.Extent = fmt.Sprintf("%d lines from line %d", d.Count, d.Line)
	}
	return d
}

// findingID goes by what a log keeps apart: signatures and, for a failed hook, applications and hooks.
func findingID(finding logscan.Finding) string {
	id := problemID{finding.Match.Signature.ID, "log"}
	if hook := finding.Match.Values()["hook"]; hook != "" {
		app, _, _ := strings.Cut(cmp.Or(finding.Scope.App, finding.Scope.Unit, finding.Scope.ID), "/")
		id.group += " " + app + " " + hook
	}
	return (&Problem{id: id}).ID()
}

// isShownBy reports whether a problem of the status is the one that the log shows. It takes one finding at most.
func (d *Description) isShownBy(finding logscan.Finding) bool {
	if d.Count > 0 || d.Signature != finding.Match.Signature.ID {
		return false
	}
	involved := func(id string) bool { return slices.Contains(d.Entities, id) || slices.Contains(d.Affected, id) }
	return len(finding.Entities) == 0 || slices.ContainsFunc(finding.Entities, involved)
}

func (d *Description) addFinding(finding logscan.Finding) {
	d.Count, d.Line = finding.Count, finding.Line
	d.Why = cmp.Or(finding.Cause, d.Why)
	for _, line := range finding.Evidence {
		if !slices.Contains(d.Evidence, line) {
			d.Evidence = append(d.Evidence, line)
		}
	}
}

// causesFirst orders by severity, and then puts a cause that the log names before what the status only calls stuck.
func causesFirst(a, b Description) int {
	switch {
	case a.Severity != b.Severity:
		return cmp.Compare(b.Severity, a.Severity)
	case a.namesCause == b.namesCause:
		return 0
	case a.namesCause:
		return -1
	}
	return 1
}
