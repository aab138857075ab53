package report

import (
	"fmt"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
)

// Progress is how a deploy went. Its age is the time for which the model was not settled.
type Progress struct {
	Age
	Start time.Time  `json:"start"`
	End   *time.Time `json:"end"`
	// Phases counts units. Slowest are those still pending or, with an End, those that took longest.
	Phases  []PhaseCount `json:"phases"`
	Slowest []SlowUnit   `json:"slowest"`

	summary progress.Summary
}

// PhaseCount is the number of units in one phase.
type PhaseCount struct {
	Phase string `json:"phase"`
	Units int    `json:"units"`
}

// SlowUnit is the slowest unit of an application. Reason is what it waits for, or what its time went on.
type SlowUnit struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
	Age

	name string
}

// SetProgress adds how a deploy went, unless none was seen.
func (d *Document) SetProgress(summary progress.Summary) { d.Progress = progressOf(summary) }

func progressOf(s progress.Summary) *Progress {
	if !s.Elapsed.Known {
		return nil
	}
	p := &Progress{Age: ageOf(s.Elapsed), Start: wholeUTC(s.Start), summary: s}
	slowest := s.Slowest
	if s.Ended() {
		p.End, slowest = new(wholeUTC(s.End)), s.Longest
	}
	for _, count := range s.Phases {
		p.Phases = append(p.Phases, PhaseCount{count.Phase.String(), count.Units})
	}
	for _, slow := range slowest {
		p.Slowest = append(p.Slowest, SlowUnit{slow.Key.ID, slow.Why, ageOf(slow.Age), SlowName(slow)})
	}
	return p
}

func wholeUTC(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

// Elapsed is "settled after 42m10s" or "not settled for 14m02s", or "" if there has been no run.
func Elapsed(run progress.Run) string {
	switch {
	case run.Ended():
		return "settled after " + run.Elapsed.String()
	case run.UnderWay():
		return "not settled for " + run.Elapsed.String()
	}
	return ""
}

// Phases counts units, as in "3 waiting for a machine · 2 running hooks · 12 ready".
func Phases(counts []progress.Count) string {
	parts := make([]string, len(counts))
	for i, count := range counts {
		parts[i] = fmt.Sprint(count.Units, " ", count.Phase)
	}
	return Join(parts...)
}

// SlowName names a slow unit, and counts those of its application that are pending. They may wait for other things.
func SlowName(slow progress.Slow) string {
	if slow.Others == 0 {
		return slow.Key.ID
	}
	return fmt.Sprintf("%s (1 of %d)", slow.Key.ID, slow.Others+1)
}

// Sparkline draws a curve in up to width cells. A time that was not seen is blank.
func Sparkline(curve progress.Curve, width int, ascii bool) string {
	ramp := []rune("▁▂▃▄▅▆▇█")
	if ascii {
		ramp = []rune("_.-=*#")
	}
	var line strings.Builder
	for _, level := range curve.Levels(width, len(ramp)-1) {
		if level == progress.Unseen {
			line.WriteByte(' ')
		} else {
			line.WriteRune(ramp[level])
		}
	}
	return line.String()
}

func (p *Progress) heading() string {
	if p.End != nil {
		return "Took longest"
	}
	return "Slowest"
}

// words leaves the phases out once the model has settled.
func (p *Progress) words() string {
	if p.End != nil {
		return Elapsed(p.summary.Run)
	}
	return Join(Elapsed(p.summary.Run), Phases(p.summary.Phases))
}

func (p *Progress) writeText(w *strings.Builder, symbols *strings.Replacer, ascii bool) {
	const sparklineWidth = 40
	if p == nil {
		return
	}
	fmt.Fprintf(w, "\nProgress: %s\n", p.words())
	if line := Sparkline(p.summary.Ready, sparklineWidth, ascii); line != "" {
		fmt.Fprintf(w, "Ready units: %s over %s\n", line, diagnose.FormatDuration(p.summary.Ready.Span()))
	}
	if len(p.Slowest) == 0 {
		return
	}
	header := "SLOWEST\tFOR\tWAITS FOR"
	if p.End != nil {
		header = "TOOK LONGEST\tFOR\tOF WHICH"
	}
	writeTable(w, header, p.Slowest, func(u SlowUnit) []string {
		return []string{u.name, symbols.Replace(u.text), brief(u.Reason)}
	})
}

func (p *Progress) writeMarkdown(w *strings.Builder) {
	if p == nil {
		return
	}
	fmt.Fprint(w, "\n## Progress\n\n")
	bullet(w, "Model", escape(p.words()))
	if len(p.Slowest) > 0 {
		fmt.Fprintf(w, "- **%s:**\n", p.heading())
	}
	for _, u := range p.Slowest {
		fmt.Fprintf(w, "  - %s\n", escape(Join(u.name, u.text, brief(u.Reason))))
	}
}
