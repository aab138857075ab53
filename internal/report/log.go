package report

import (
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
)

// FromLog reports on a text. status holds the status that the text had in it, and is nil if it had none.
func FromLog(result logscan.Result, status *diagnose.Engine) Document {
	d := Document{Format: 1, Source: "log", totals: diagnose.Count(result.Lines, "line") + " read"}
	if status != nil {
		d = withoutProblems(status)
	}
	d.Problems = problemsOf(diagnose.DescribeLog(result.Findings, status))
	d.brief = true
	for _, line := range result.Telling {
		d.Unexplained = append(d.Unexplained, Line{line.Line, line.Text})
	}
	return d
}
