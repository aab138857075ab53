package details

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// ModelPage says what the model is, gives every caveat in full, and lists what keeps it from being settled.
type ModelPage struct {
	scroll.Pager
	model *facts.Model
}

// OfModel returns the page of the model.
func OfModel(m *facts.Model) *ModelPage { return &ModelPage{model: m} }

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
	p.SetLines(slices.Concat(
		w.fact("Cloud", report.Join(meta.Cloud, meta.Type)), w.fact("Juju", meta.Version),
		w.fact("Namespace", report.Join(meta.Namespace, meta.Context)), w.fact("Source", source),
		w.fact("Data", p.model.Freshness().String()), w.fact("Totals", report.Totals(p.model.Engine)),
		titled("Note", w.caveats()),
		titled("Not settled, because of", w.obstacles()),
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

func (w writer) obstacles() []paint.Line {
	engine := w.model.Engine
	var lines []paint.Line
	for _, o := range engine.Obstacles(look.MostListed) {
		mark := look.Health(max(engine.Verdict(o.Key).Health, diagnose.Progress)).Mark()
		text := report.Join(diagnose.Name(o.Key), o.Age.String(), o.Reason)
		lines = append(lines, w.bullet(mark, paint.Plain.Of(text))...)
	}
	if more := engine.ObstacleCount() - look.MostListed; more > 0 {
		lines = append(lines, w.canvas.Remark(fmt.Sprintf("and %d more", more))...)
	}
	return lines
}
