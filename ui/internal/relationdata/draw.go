package relationdata

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/internal/report"
	"jtop/themes"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/reading"
)

// Layout keeps what each side has sent in view, and scrolls the keys under that.
func (p *Page) Layout(c paint.Canvas, height int) {
	if p.sheet == nil {
		p.head = p.failure(c)
		return
	}
	p.head = paint.Clipped(p.summary(c), height/2)
	p.window.Layout(p.sheet.order, height-1-len(p.head), func(id rowID) int { return len(p.lines(c, id)) })
}

// failure says why there is no data, and what to run for it.
func (p *Page) failure(c paint.Canvas) []paint.Line {
	why := p.reading.Doubt()
	if why == "" {
		return nil
	}
	lines := reading.Failure(c, why)
	commands := p.commands()
	if len(commands) > 0 {
		lines = append(append(lines, nil), c.Remark("To see it yourself, with its secrets in the clear:")...)
	}
	for _, command := range commands {
		lines = append(lines, c.Paragraph(paint.Line{paint.Gap(3)}, paint.Command.Of(command), c.Width-1)...)
	}
	return lines
}

func (p *Page) summary(c paint.Canvas) []paint.Line {
	var lines []paint.Line
	for _, s := range p.sheet.sides {
		lead := paint.Line{paint.Gap(1), s.look().Mark()}
		lines = append(lines, paint.Clipped(c.Paragraph(lead, p.sentence(s), c.Width-1), 2)...)
	}
	doubt := p.doubt()
	if doubt == "" {
		return lines
	}
	reading.Dim(lines)
	return append(reading.Warning(c, doubt), lines...)
}

// sentence does not raise the alarm where all is well, since many interfaces carry data only one way.
func (p *Page) sentence(s side) paint.Span {
	switch {
	case s.standing() != sentNothing:
		return paint.Plain.Of(s.summary())
	case p.health == [2]diagnose.Health{diagnose.OK, diagnose.OK}:
		return paint.Bold.Of(s.summary() + " It may have nothing to send.")
	}
	return (s.look().Style | paint.Bold).Of(s.summary())
}

// Draw draws the title, the summary and the rows in view.
func (p *Page) Draw(c paint.Canvas) []paint.Line {
	var rows []paint.Line
	for _, id := range p.window.Visible() {
		rows = append(rows, p.lines(c, id)...)
	}
	if p.reading.Doubt() != "" {
		reading.Dim(rows)
	}
	return slices.Concat([]paint.Line{p.title(c)}, p.head, rows)
}

// title cuts the names before the time.
func (p *Page) title(c paint.Canvas) paint.Line {
	const margins = 10
	remark := []paint.Span{p.reading.Age()}
	if beyond := p.window.Beyond(); beyond != "" && c.Width >= 72 {
		remark = append(remark, paint.Muted.Of(" · "+beyond))
	}
	ends := p.ends()
	name := "Peer data of " + ends[0].App
	if len(ends) > 1 {
		name = "Relation data of " + ends[0].App + " and " + ends[1].App
	}
	room := max(c.Width-c.Measure(remark...)-margins, len(themes.GlyphCut))
	return paint.Rule(paint.Line{paint.Bold.Of(c.Shorten(name, room))}, remark...)
}

// lines is a row under its headings.
func (p *Page) lines(c paint.Canvas, id rowID) []paint.Line {
	r, selected := p.sheet.rows[id], id == p.window.Cursor
	lead := append(look.Gutter(selected, false), paint.Gap(3))
	var own []paint.Line
	if len(r.values) == 0 {
		own = paint.Clipped(c.Paragraph(lead, r.remark, c.Width-1), 3)
	} else {
		own = []paint.Line{append(lead, keyCells(c, id.key, r, min(p.sheet.keyWidth, c.Width/2))...)}
	}
	own[0] = c.Row(own[0], c.Width, selected)
	return slices.Concat(r.headings, own)
}

func keyCells(c paint.Canvas, key string, r row, keyWidth int) paint.Line {
	style, about := paint.Plain, ""
	switch {
	case r.fromJuju:
		style, about = paint.Muted, "written by Juju"
	case len(r.values) > 1:
		about = diagnose.Count(len(r.values), "different value")
	}
	name := c.Fit(paint.Line{style.Of(c.Shorten(key, keyWidth))}, keyWidth+2)
	return append(name, paint.Muted.Of(report.Join(inspect.Hidden, about)))
}
