package details

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/internal/report"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// ModelPage says what the model is and how a deploy is going, gives every caveat in full, and lists what keeps
// the model from being settled.
type ModelPage struct {
	scroll.Pager
	model *facts.Model
}

// OfModel returns the page of the model.
func OfModel(m *facts.Model) *ModelPage { return &ModelPage{model: m} }

// ModelHint is the word that offers the page on a screen of a width.
func ModelHint(m *facts.Model, width int) string {
	switch {
	case !m.Progress.History(m.Engine).Elapsed.Known:
		return "info"
	case width <= 80: // one letter more would push the key of the models off the line of tabs
		return "slowest"
	}
	return "progress"
}

// Selected is zero: the page is about no one entity.
func (*ModelPage) Selected() facts.Subject { return facts.Subject{} }

// Bindings is empty.
func (*ModelPage) Bindings() []keymap.Binding { return nil }

// Layout writes the page out for the model as it is now.
func (p *ModelPage) Layout(c paint.Canvas, height int) {
	w, meta := writer{c, p.model}, p.model.Meta()
	source := string(meta.Origin)
	if meta.Simulated {
		source = report.Join(source, "simulated")
	}
	summary := p.model.Progress.Summary(p.model.Engine)
	p.SetLines(slices.Concat(
		w.fact("Cloud", report.Join(meta.Cloud, meta.Type)), w.fact("Juju", meta.Version), w.modelProperties(),
		w.fact("Namespace", report.Join(meta.Namespace, meta.Context)), w.fact("Source", source),
		w.fact("Data", p.model.Freshness().String()), w.fact("Totals", report.Totals(p.model.Engine)),
		w.progress(summary),
		titled("Note", w.caveats()),
		w.obstacles(summary.Slowest),
	), height-1)
}

// Draw draws the title and the lines in view.
func (p *ModelPage) Draw(c paint.Canvas) []paint.Line {
	return p.Titled(c, paint.Line{paint.Muted.Of("model "), paint.Bold.Of(p.model.Name())})
}

func (w writer) bullet(mark, text paint.Span) []paint.Line {
	return w.canvas.Paragraph(paint.Line{paint.Gap(1), mark}, text, w.canvas.Width-1)
}

func (w writer) caveats() []paint.Line {
	var lines []paint.Line
	for _, caveat := range w.model.Caveats() {
		lines = append(lines, w.bullet(paint.Muted.Of("- "), caveat)...)
	}
	return lines
}

// obstacles leaves out the slowest units, which the page has listed.
func (w writer) obstacles(slowest []progress.Slow) []paint.Line {
	engine := w.model.Engine
	obstacles := slices.DeleteFunc(engine.Obstacles(look.MostListed), func(o diagnose.Obstacle) bool {
		return slices.ContainsFunc(slowest, func(slow progress.Slow) bool { return slow.Key == o.Key })
	})
	var lines []paint.Line
	for _, o := range obstacles {
		mark := look.Health(max(engine.Verdict(o.Key).Health, diagnose.Progress)).Mark()
		text := report.Join(diagnose.Name(o.Key), o.Age.String(), o.Reason)
		lines = append(lines, w.bullet(mark, paint.Plain.Of(text))...)
	}
	if more := engine.ObstacleCount() - len(obstacles) - len(slowest); more > 0 {
		lines = append(lines, w.canvas.Remark(fmt.Sprintf("and %d more", more))...)
	}
	if len(slowest) > 0 {
		return titled("Also not settled", lines)
	}
	return titled("Not settled, because of", lines)
}
