package logscan

import (
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
)

// workloadReader takes the last errors of a workload as a lead. Its log can hold anything, so it raises no problem.
type workloadReader struct {
	file string
	// tail is a ring of the last lines.
	tail [20]logline.Line
}

func (r *workloadReader) add(l *logline.Line) { r.tail[l.Number%len(r.tail)] = *l }

func (r *workloadReader) finish(log *Log) {
	var errors []Quote
	for i := range r.tail {
		l := &r.tail[(log.lines+1+i)%len(r.tail)]
		if weigh(l) > 0 && !isRoutine(l.Text) {
			errors = append(errors, l.Quote(r.file))
		}
	}
	if len(errors) > 0 && log.source.Entity != "" {
		log.leads = append(log.leads, reasonTrace(hookrun.FromErrors(errors), log.source.Entity, r.file))
	}
}
