package logscan

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/logline"
)

// cloudInitReader looks for why Juju's agent was never started on a machine.
type cloudInitReader struct {
	file string
	// errors are the last few since a step last succeeded.
	errors []Quote
	// attempt is the last line on which Juju's script set out to download the agent. Its Line is 0 for none.
	attempt Quote
	started bool
}

func (r *cloudInitReader) add(l *logline.Line) {
	const most = 8
	switch {
	case strings.Contains(l.Text, "[DEBUG]"), strings.HasPrefix(l.Text, "+ "): // the script, which names every outcome
	case strings.HasPrefix(l.Text, "Attempt ") && strings.Contains(l.Text, " to download "):
		r.attempt = l.Quote(r.file)
	case strings.Contains(l.Text, "downloaded successfully"):
		r.errors, r.attempt = nil, Quote{}
	case strings.HasPrefix(l.Text, "Starting Juju machine agent"):
		r.started = true
	case isSetUpError(l.Text) && !isRoutine(l.Text):
		quote := l.Quote(r.file)
		r.errors = slices.DeleteFunc(r.errors, func(q Quote) bool { return logline.SameButForNumbers(q.Text, quote.Text) })
		r.errors = append(r.errors[max(0, len(r.errors)-most+1):], quote)
	}
}

func isSetUpError(text string) bool {
	return isToolError(text) || logline.ContainsAny(text, "[ERROR]", "Failed ", "Error:", "No space left")
}

// finish makes a problem only of a failed download of the agent, since other machines run cloud-init too.
func (r *cloudInitReader) finish(log *Log) {
	switch t := r.reason(log.catalog, log.source.Entity); {
	case t == nil:
	case r.attempt.Line == 0:
		log.leads = append(log.leads, t)
	default:
		log.traces = append(log.traces, t)
	}
}

// reason is nil if the agent was started, or nothing failed.
func (r *cloudInitReader) reason(c *catalog.Catalog, machine string) *trace {
	if r.started || len(r.errors) == 0 {
		return nil
	}
	t := unknownTrace(c, machine, r.errors[0])
	t.evidence = r.errors
	if r.attempt.Line > 0 {
		t.evidence = append([]Quote{r.attempt}, r.errors...)
	}
	for _, q := range r.errors { // the first is the cause, and the rest are cloud-init giving up
		m := c.Read(strings.TrimSpace(r.attempt.Text + " " + q.Text)).Match
		if m.Signature != nil && !m.NeedsTime() {
			t.match, t.first = m, q
			break
		}
	}
	return t
}
