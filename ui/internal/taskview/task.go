package taskview

import (
	"strings"
	"time"

	"jtop/internal/action"
	"jtop/internal/inspect"
	"jtop/model"
)

// mostLogLines bounds the log that is shown, so that a frame does not grow with it.
const mostLogLines = 500

// task is an inspect.Task as it may be shown unasked.
type task struct {
	unit, status, message string
	ended                 bool
	// log is the end of the log, and leftOut the number of lines before that.
	log     []logLine
	leftOut int
	results []result
}

type logLine struct {
	time time.Time
	text string
}

type result struct {
	key   string
	value inspect.Value
	// lines are nil if the value may be a secret.
	lines []string
}

func (r result) isHidden() bool { return r.lines == nil }

func newTask(read inspect.Task, run action.Plan) task {
	t := task{
		unit: model.Clean(read.Unit), status: model.Clean(read.Status), message: clean(read.Message, run),
		ended: read.Ended(), leftOut: max(len(read.Log)-mostLogLines, 0),
	}
	for _, line := range read.Log[t.leftOut:] {
		t.log = append(t.log, logLine{line.Time, clean(line.Text, run)})
	}
	for _, entry := range read.Results {
		t.results = append(t.results, newResult(entry, run))
	}
	return t
}

func newResult(entry inspect.Entry, run action.Plan) result {
	r := result{key: model.Clean(entry.Key), value: entry.Value}
	text := entry.Value.Reveal()
	// An action such as get-password may give its secret under any key.
	name := run.Params[action.ParamAction] + "." + entry.Key
	if isExitCode := entry.Key == "return-code" || entry.Key == "Code"; isExitCode {
		name = entry.Key
	}
	if action.MayBeSecret(name, "", text) {
		return r
	}
	for line := range strings.SplitSeq(strings.TrimRight(run.Mask(text), "\n"), "\n") {
		r.lines = append(r.lines, model.Clean(line))
	}
	return r
}

// clean also covers for a charm that repeats a parameter which the form did not echo.
func clean(text inspect.Value, run action.Plan) string { return model.Clean(run.Mask(text.Reveal())) }
