package taskview

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// Layout writes the task out as it was last read. Its state stays in view.
func (p *Page) Layout(c paint.Canvas, height int) {
	t := p.reading.Value
	mark, state := p.state()
	p.head = paint.Clipped(c.Paragraph(paint.Line{paint.Gap(1), mark.Mark()}, mark.Style.Of(state), c.Width-1), height/2)
	p.SetLines(slices.Concat(t.resultLines(c), p.logLines(c)), height-1-len(p.head))
	switch {
	case p.following && t.ended: // the results are at the top
		p.Move(-scroll.ToEnd)
	case p.following:
		p.Move(scroll.ToEnd)
	}
}

// Draw draws the title, the state and the lines in view.
func (p *Page) Draw(c paint.Canvas) []paint.Line {
	target := p.sent.Plan.Subject
	on := target.ID
	if target.Kind == model.Application {
		on = "the leader of " + on
	}
	name := model.Clean(p.sent.Plan.Params[action.ParamAction])
	title := paint.Line{paint.Bold.Of(name + " on " + cmp.Or(p.reading.Value.unit, on))}
	if p.operation != "" {
		title = append(title, paint.Muted.Of(" · operation "+model.Clean(p.operation)))
	}
	return slices.Insert(p.Titled(c, title), 1, p.head...)
}

// state says how the task stands. One that has not ended is only called running while that has just been read.
func (p *Page) state() (look.Look, string) {
	t, sent, doubt := p.reading.Value, p.sent, p.reading.Doubt()
	if doubt == "" && p.reading.Known() && p.model.Clock().Sub(p.reading.At) > fresh {
		doubt = "no newer answer has come yet"
	}
	switch {
	case p.operation == "" && sent.Stage.WentWrong():
		return look.Health(diagnose.Stuck), sent.Describe()
	case p.operation == "":
		return look.Health(diagnose.Progress), sent.Describe()
	case t.status == "completed":
		return look.Done(), look.Status(t.status, t.message)
	case t.ended:
		return look.Health(diagnose.Failed), look.Status(t.status, t.message)
	case doubt != "" && p.reading.Known():
		return look.Health(diagnose.Stuck),
			fmt.Sprintf("Its state is not known: %s. At %s it was %s.", doubt, p.reading.Time(), t.status)
	case doubt != "":
		return look.Health(diagnose.Stuck), "It was requested, but its state cannot be read: " + doubt
	case !p.reading.Known():
		return look.Health(diagnose.Progress), "requested; reading its state" + themes.GlyphCut
	}
	return look.Health(diagnose.Progress), t.status
}

func (t task) resultLines(c paint.Canvas) []paint.Line {
	const mostLines = 12
	if len(t.results) == 0 {
		return nil
	}
	keyWidth := 0
	for _, r := range t.results {
		keyWidth = min(max(keyWidth, c.Measure(paint.Plain.Of(r.key))), c.Width/3)
	}
	lines := paint.Heading("Results")
	for _, r := range t.results {
		lead := c.Fit(paint.Line{paint.Gap(3), paint.Muted.Of(c.Shorten(r.key, keyWidth))}, keyWidth+5)
		if r.isHidden() {
			lines = append(lines, append(lead, paint.Muted.Of(inspect.Hidden)))
			continue
		}
		var value []paint.Line
		for _, line := range r.lines[:min(len(r.lines), mostLines+1)] {
			value = append(value, c.Paragraph(lead, paint.Plain.Of(line), c.Width-1)...)
			lead = paint.Line{paint.Gap(keyWidth + 5)}
		}
		lines = append(lines, paint.Clipped(value, mostLines)...)
	}
	return lines
}

func (p *Page) logLines(c paint.Canvas) []paint.Line {
	t := p.reading.Value
	if !p.reading.Known() {
		return nil
	}
	lines := paint.Heading("Log")
	switch {
	case len(t.log) == 0:
		return append(lines, c.Remark("It has logged nothing.")...)
	case t.leftOut > 0:
		lines = append(lines, c.Remark(diagnose.Count(t.leftOut, "earlier line")+" left out.")...)
	}
	zone := p.model.Clock().Location()
	for _, line := range t.log {
		lead := paint.Line{paint.Gap(3)}
		if !line.time.IsZero() {
			lead = append(lead, paint.Muted.Of(line.time.In(zone).Format(time.TimeOnly)), paint.Gap(2))
		}
		lines = append(lines, c.Paragraph(lead, paint.Plain.Of(line.text), c.Width-1)...)
	}
	return lines
}
