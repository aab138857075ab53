package act

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/monitor"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// Strip is the lines above the footer that say what came of the last actions.
func Strip(c paint.Canvas, batch *monitor.Batch) []paint.Line {
	if len(batch.Outcomes) == 1 {
		return outcomeLines(c, batch.Outcomes[0])
	}
	lines := []paint.Line{{paint.Gap(1), paint.Accent.Of(themes.GlyphArrow + " " + summary(batch))}}
	// A verb of several steps may have stopped halfway, after its notice was closed.
	if at := firstWrong(batch); at >= 0 && len(batch.Outcomes[at].Plan.Commands()) > 1 {
		lines = append(lines, outcomeLines(c, batch.Outcomes[at])...)
	}
	return lines
}

// firstWrong is the index of the first outcome that went wrong, or -1.
func firstWrong(batch *monitor.Batch) int {
	return slices.IndexFunc(batch.Outcomes, func(o *monitor.Outcome) bool { return o.Stage.WentWrong() })
}

func outcomeLines(c paint.Canvas, o *monitor.Outcome) []paint.Line {
	most := 2
	if o.Stage.WentWrong() {
		most = 4
	}
	lines := c.Paragraph(paint.Line{paint.Gap(1), lookOf(o).Mark()}, lookOf(o).Style.Of(describe(o)), c.Width-1)
	return paint.Clipped(lines, most)
}

func summary(batch *monitor.Batch) string {
	var parts []string
	add := func(n int, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, what))
		}
	}
	for stage := range monitor.Rejected {
		add(batch.Count(stage), stage.String())
	}
	unsent := batch.CountUnsent()
	add(batch.Count(monitor.Rejected)-unsent, monitor.Rejected.String())
	add(unsent, "not sent")
	return diagnose.Count(len(batch.Outcomes), "target") + ": " + report.Join(append(parts, "each is in 4 Events")...)
}

// results is a notice that follows each action of a batch. The first that went wrong is on top, where it is seen.
func results(title string, batch *monitor.Batch) *dialog.Notice {
	return &dialog.Notice{Title: title + ": results", Style: paint.Accent, Text: func() []dialog.Paragraph {
		text := make([]dialog.Paragraph, len(batch.Outcomes))
		for i, o := range batch.Outcomes {
			text[i] = dialog.Paragraph{Lead: lookOf(o).Mark(), Text: paint.Plain.Of(describe(o))}
		}
		if at := firstWrong(batch); at > 0 {
			return slices.Concat(text[at:at+1], text[:at], text[at+1:])
		}
		return text
	}}
}

func describe(o *monitor.Outcome) string {
	text := diagnose.Name(o.Plan.Subject) + ": " + o.Describe()
	if o.Stage == monitor.Sending {
		return text + themes.GlyphCut
	}
	return text
}

func lookOf(o *monitor.Outcome) look.Look {
	switch {
	case o.Stage == monitor.Recovered:
		return look.Done()
	case o.Stage == monitor.Rejected, o.Stage == monitor.StillFailing && o.Plan.Record.StartsTask:
		return look.Health(diagnose.Failed)
	case o.Stage == monitor.Unanswered:
		return look.Health(diagnose.Stuck)
	case o.Stage == monitor.StillFailing && o.Seen != nil && o.Seen.Condition() != model.Ready:
		return look.Condition(o.Seen.Condition())
	}
	return look.Health(diagnose.Progress)
}
