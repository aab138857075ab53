package details

import (
	"cmp"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// progress says how a deploy is going, or how the last one went.
func (w writer) progress(s progress.Summary) []paint.Line {
	const mostCells, otherCells = 60, 28
	lines := w.fact("Progress", w.elapsed(s.Run))
	if curve := report.Sparkline(s.Ready, min(w.canvas.Width-otherCells, mostCells), w.canvas.ASCII); curve != "" {
		// Not a paragraph, which would close up the gaps in the curve.
		span := paint.Muted.Of(" over " + diagnose.FormatDuration(s.Ready.Span()))
		lines = append(lines, append(w.label("Ready"), paint.OK.Of(curve), span))
	}
	if !s.Ended() && !w.model.Engine.Settled() {
		lines = append(lines, w.fact("Units", report.Phases(s.Phases))...)
	}
	return slices.Concat(lines,
		titled("Slowest", w.slow(w.withShortCauses(s.Slowest), w.model.Look)),
		titled("Took longest", w.slow(s.Longest, finished)),
		titled("Earlier, "+w.elapsed(s.Earlier), w.slow(s.Earlier.Longest, finished)),
	)
}

// label starts a line as a fact does.
func (w writer) label(name string) paint.Line {
	const nameWidth = 12
	return w.canvas.Fit(paint.Line{paint.Gap(1), paint.Muted.Of(name)}, min(nameWidth, w.canvas.Width/3))
}

func (w writer) elapsed(run progress.Run) string {
	switch {
	case run.Ended():
		return report.Elapsed(run) + ", at " + w.model.Time(run.End)
	case run.UnderWay():
		return report.Join(report.Elapsed(run), lastKnown(w.model, model.Key{Kind: model.Unit}))
	}
	return ""
}

// withShortCauses words a failed hook as its row does, since the name of an exception's type can fill a line.
func (w writer) withShortCauses(units []progress.Slow) []progress.Slow {
	units = slices.Clone(units)
	for i, u := range units {
		if e := w.model.Entity(u.Key); e != nil && e.Exception != nil {
			units[i].Why = cmp.Or(w.model.Exception(facts.Subject{Key: u.Key}), u.Why)
		}
	}
	return units
}

func finished(model.Key) look.Look { return look.Done() }

// slow gives each unit one line, so that all of them show on a small screen.
func (w writer) slow(units []progress.Slow, lookOf func(model.Key) look.Look) []paint.Line {
	c := w.canvas
	var nameWidth, ageWidth int
	for _, u := range units {
		nameWidth = min(max(nameWidth, c.Measure(paint.Plain.Of(report.SlowName(u)))), c.Width/3)
		ageWidth = max(ageWidth, c.Measure(paint.Plain.Of(u.Age.String())))
	}
	var lines []paint.Line
	for _, u := range units {
		lead := slices.Concat(
			paint.Line{paint.Gap(1), lookOf(u.Key).Mark()}, c.Fit(paint.Line{paint.Plain.Of(report.SlowName(u))}, nameWidth),
			c.Right(paint.Plain.Of(u.Age.String()), ageWidth+2), paint.Line{paint.Gap(2)})
		lines = append(lines, c.Fit(append(lead, paint.Muted.Of(u.Why)), c.Width-1))
	}
	return lines
}
