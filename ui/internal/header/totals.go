package header

import (
	"fmt"
	"slices"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// total is one count of the second line.
type total struct {
	kind       model.Kind
	name       string
	expendable int
}

// counted lists the totals that suit the model. That of the main kind gets a bar.
func (h Header) counted() (totals []total, main model.Kind) {
	units := total{model.Unit, "units", 1}
	switch {
	case !h.Model.OnKubernetes():
		return []total{{model.Machine, "machines", 3}, {model.Container, "containers", 4}, units}, model.Unit
	case h.Model.Engine.Tally(model.Unit).Total > 0:
		return []total{{model.Application, "apps", 3}, {model.Pod, "pods", 4}, units}, model.Unit
	}
	return []total{{model.Pod, "pods", 1}, {model.Service, "services", 3}, {model.PVC, "claims", 4}}, model.Pod
}

func (h Header) totals(c paint.Canvas) paint.Line {
	const leastBar, mostBar = 4, 20
	margin, rest := paint.Line{paint.Gap(1)}, []part{h.elapsed()}
	for i, v := range h.verdicts() {
		expendable := 2
		if i == 0 {
			expendable = 0
		}
		rest = append(rest, right(expendable, v.span()))
	}

	// The bar only repeats a count, so it gets the room that the words leave.
	_, spare := keepWhatFits(c, slices.Concat(h.counts(0), rest), c.Width)
	barWidth := min(c.Width/10, mostBar, spare-1)
	if c.Width < 60 || barWidth < leastBar {
		barWidth = 0
	}
	line := spread(c, margin, slices.Concat(h.counts(barWidth), []part{h.curve(c)}, rest))
	if _, main := h.counted(); h.Model.Outdated(main) {
		return line.Dimmed()
	}
	return line
}

func (h Header) counts(barWidth int) []part {
	totals, main := h.counted()
	var parts []part
	for _, t := range totals {
		tally := h.Model.Engine.Tally(t.kind)
		showsZero := t.kind == main && !h.Model.Bootstrapping()
		if tally.Total == 0 && !showsZero {
			continue
		}
		if h.Model.Meta().NoStatus && !t.kind.InCluster() { // nobody knows how many are ready
			parts = append(parts, left(t.expendable, paint.Muted.Of(t.name+" "), paint.Plain.Of(fmt.Sprint("?/", tally.Total))))
			continue
		}
		spans := paint.Line{paint.Muted.Of(t.name + " ")}
		if t.kind == main && barWidth > 0 {
			spans = append(spans, bar(paint.OK, float64(tally.OK)/float64(max(tally.Total, 1)), barWidth)...)
			spans = append(spans, paint.Gap(1))
		}
		spans = append(spans, paint.Plain.Of(fmt.Sprintf("%d/%d", tally.OK, tally.Total)))
		parts = append(parts, left(t.expendable, spans...))
	}
	return parts
}

type verdict struct {
	look     look.Look
	emphasis paint.Style
	text     string
}

func (v verdict) span() paint.Span {
	return (v.look.Style | v.emphasis).Of(v.look.Glyph + " " + v.text)
}

// verdicts counts the problems by severity, and says how near the model is to being settled.
func (h Header) verdicts() []verdict {
	engine := h.Model.Engine
	var verdicts []verdict
	for _, severity := range []diagnose.Severity{diagnose.Error, diagnose.Warning, diagnose.Hint} {
		if n := engine.CountOf(severity) + h.Model.Logged.CountOf(severity); n > 0 {
			verdicts = append(verdicts, verdict{look.Severity(severity), paint.Bold, diagnose.Count(n, severity.String())})
		}
	}
	underWay := func(text string) []verdict {
		return append(verdicts, verdict{look: look.Health(diagnose.Progress), text: text})
	}
	switch {
	case h.Model.Meta().NoStatus:
		return append(verdicts, verdict{look: look.Neutral(), text: model.NoStatus})
	case h.Model.Logged.Count() > 0:
		return verdicts
	case h.Settled.Confirmed, h.Model.Meta().Origin == model.FromFile && engine.Settled():
		return append(verdicts, verdict{look.Done(), paint.Bold, h.settled()})
	case h.Settled.Holding && h.Settled.Left > 0:
		roundedUp := h.Settled.Left + time.Second - 1
		return underWay("settling, " + diagnose.FormatDuration(roundedUp) + " to go")
	case h.Settled.Holding:
		return underWay("settling, confirming")
	case len(verdicts) == 0 && !engine.Settled():
		return underWay(h.notSettled())
	}
	return verdicts
}
