package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
)

// Hold is a long hold of a machine's lock: Holder had it for its Task while Waiter waited.
type Hold struct {
	Holder        string     `json:"holder"`
	Task          string     `json:"task"`
	HeldSeconds   int64      `json:"held_seconds"`
	Released      *time.Time `json:"released"`
	Waiter        string     `json:"waiter"`
	WaitedSeconds int64      `json:"waited_seconds"`
	File          string     `json:"file,omitempty"`
	Line          int        `json:"line"`

	text string
}

// FromLog reports on a text. status holds the status that the text had in it, and is nil if it had none.
// One with no entities only lends its model's name to the commands.
func FromLog(result logscan.Result, status *diagnose.Engine) Document {
	d := Document{Format: 1, Source: "log", totals: diagnose.Count(result.Lines, "line") + " read"}
	if status != nil && status.Snapshot().Len() > 0 {
		d = withoutProblems(status)
	}
	problems, recovered := diagnose.DescribeLog(result, status)
	if d.Settled != nil && *d.Settled && slices.ContainsFunc(problems, isFailedHook) {
		d.Settled = new(false)
		d.Unsettled = append(d.Unsettled, Obstacle{Reason: "the log has a failed hook that the status does not show"})
	}
	d.Problems, d.Recovered = problemsOf(problems), problemsOf(recovered)
	for i := range recovered {
		d.Recovered[i].Summary = recovered[i].Summary
	}
	d.Notices, d.brief = slices.Concat(d.Notices, result.Notices), true
	for _, quote := range result.Telling {
		d.Unexplained = append(d.Unexplained, Line(quote))
	}
	for _, h := range result.Holds {
		d.Holds = append(d.Holds, Hold{
			Holder: h.Holder, Task: h.Task, HeldSeconds: int64(h.Held / time.Second), Released: datedOrNil(h.Released),
			Waiter: h.Waiter, WaitedSeconds: int64(h.Waited / time.Second), File: h.File, Line: h.Line,
			text: diagnose.DescribeHold(h),
		})
	}
	return d
}

func isFailedHook(d diagnose.Description) bool { return d.IsFailedHook() }

func datedOrNil(t time.Time) *time.Time {
	if !t.After(time.Time{}) {
		return nil
	}
	return &t
}

// String puts the line's place before it.
func (l Line) String() string { return l.place() + ": " + l.Text }

func (l Line) place() string {
	if l.File == "" {
		return fmt.Sprintf("line %d", l.Line)
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

// shownEvidence has the file and line before each piece that is from a named file.
func (p *Problem) shownEvidence() []string {
	shown := slices.Clone(p.Evidence)
	for _, quote := range p.Quotes {
		if i := slices.Index(shown, quote.Text); i >= 0 && quote.File != "" {
			shown[i] = quote.String()
		}
	}
	return shown
}

// detailCells is how much is shown of a line of a failure that has passed. JSON has more.
const detailCells = 200

// section is a heading, and a list of things that are no problems.
type section struct {
	heading string
	items   []item
}

// item is a sentence, with the lines that back it.
type item struct {
	text    string
	details []string
}

// pastSections say what happened in the logs and is over.
func (d *Document) pastSections() (sections []section) {
	var recovered, holds []item
	shown, rest := listed(d.Recovered)
	for _, p := range shown {
		details := make([]string, 0, 2)
		for _, quote := range p.Quotes[:min(len(p.Quotes), 2)] {
			quote.Text = brief(quote.Text)
			details = append(details, quote.String())
		}
		recovered = append(recovered, item{Join(p.shownModel, p.Summary), details})
	}
	if rest != "" {
		recovered = append(recovered, item{text: rest})
	}
	for _, h := range d.Holds {
		holds = append(holds, item{h.text, []string{Line{File: h.File, Line: h.Line}.place()}})
	}
	all := []section{{"Failures that have passed", recovered}, {"Long holds of a machine's lock", holds}}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.items) == 0 })
}

func (d *Document) writePastText(w *strings.Builder) {
	for _, s := range d.pastSections() {
		fmt.Fprintf(w, "\n%s:\n", s.heading)
		for _, item := range s.items {
			fmt.Fprintf(w, "  %s\n", item.text)
			for _, detail := range withLongPlacesApart(item.details) {
				fmt.Fprintf(w, "    %s\n", detail)
			}
		}
	}
}

func (d *Document) writePastMarkdown(w *strings.Builder) {
	for _, s := range d.pastSections() {
		fmt.Fprintf(w, "\n## %s\n\n", s.heading)
		for _, item := range s.items {
			fmt.Fprintf(w, "- %s\n", escape(item.text))
			for _, detail := range item.details {
				fmt.Fprintf(w, "  - %s\n", code(detail))
			}
		}
	}
}
