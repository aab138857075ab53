package picker

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/query"
)

// Layout scrolls to keep the cursor in view.
func (p *Page) Layout(c paint.Canvas, height int) {
	p.heading = p.headingLines(c, height)
	p.height = max(height-len(p.heading), 1)
	cursor := p.cursor()
	p.offset = max(min(p.offset, cursor, len(p.shown)-p.height), cursor-p.height+1, 0)
}

func (p *Page) visible() []model.Summary {
	return p.shown[p.offset:min(p.offset+p.height, len(p.shown))]
}

func (p *Page) headingLines(c paint.Canvas, height int) []paint.Line {
	typed := p.field.Line(c)
	if p.field.Text() == "" {
		typed = append(typed, paint.Muted.Of(" type to narrow the list; up and down to choose"))
	}
	lines := []paint.Line{paint.Rule(paint.Line{paint.Bold.Of("Models")}, paint.Muted.Of(p.state())), typed}
	if p.failure != "" {
		lead := paint.Line{paint.Gap(1), look.Health(diagnose.Failed).Mark()}
		lines = append(lines, paint.Clipped(c.Paragraph(lead, paint.Failed.Of(p.failure), c.Width-1), height/2)...)
	}
	if len(p.shown) > 0 && height-len(lines) >= 3 {
		title := look.ColumnTitle.Of
		titles := columns(c, p.nameWidth(c), paint.Line{title("  MODEL")}, title("STATUS"), title("MACHINES  UNITS  CLOUD"))
		lines = append(lines, append(look.Gutter(false, false), titles...))
	}
	return lines
}

func (p *Page) state() string {
	switch {
	case p.cancelOpening != nil:
		return "opening…"
	case p.listing:
		return "asking the controllers…"
	}
	return diagnose.Count(len(p.all), "model")
}

func (p *Page) nameWidth(c paint.Canvas) int {
	widest := len("MODEL")
	for _, s := range p.shown {
		widest = max(widest, len(nameOf(s)))
	}
	return min(widest+3, c.Width*3/5)
}

func columns(c paint.Canvas, nameWidth int, name paint.Line, status, rest paint.Span) paint.Line {
	return slices.Concat(
		c.Fit(name, nameWidth), paint.Line{paint.Gap(1)}, c.Fit(paint.Line{status}, len("unreachable ")), paint.Line{rest})
}

// Draw draws the heading and the models in view.
func (p *Page) Draw(c paint.Canvas) []paint.Line {
	if len(p.shown) == 0 {
		return slices.Concat(p.heading, c.Remark(p.whyEmpty()))
	}
	lines := slices.Clone(p.heading)
	cursor, nameWidth, q := p.cursor(), p.nameWidth(c), query.Parse(p.field.Text())
	for i, s := range p.visible() {
		selected, name := p.offset+i == cursor, model.Clean(nameOf(s))
		modelLook, status, rest := describe(s)
		marked := append(paint.Line{modelLook.Mark()}, paint.Highlighted(name, q.Letters(name), paint.Plain)...)
		cells := columns(c, nameWidth, marked, modelLook.Style.Of(status), paint.Muted.Of(rest))
		line := c.Fit(append(look.Gutter(selected, false), cells...), c.Width)
		if selected {
			line = line.With(paint.Selected)
		}
		lines = append(lines, line)
	}
	return lines
}

func (p *Page) whyEmpty() string {
	switch {
	case p.field.Text() != "":
		return "No listed model matches. Press enter to try this as a name."
	case p.listing:
		return ""
	}
	return "No models were found. `jtop demo` needs none."
}

func describe(s model.Summary) (modelLook look.Look, status, rest string) {
	switch {
	case s.Trouble != "":
		return look.Health(diagnose.Stuck), "unknown", model.Clean(s.Trouble)
	case s.Status == "":
		return look.Neutral(), "", fmt.Sprintf("%17s%s", "", model.Clean(s.Cloud))
	}
	entity := model.Entity{Key: model.Key{Kind: model.Model}, Workload: model.Status{Value: s.Status}}
	rest = fmt.Sprintf("%8d  %5d  %s", s.Machines, s.Units, model.Clean(s.Cloud))
	return look.Condition(entity.Condition()), model.Clean(s.Status), rest
}
