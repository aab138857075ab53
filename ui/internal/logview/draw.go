package logview

import (
	"fmt"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// Layout finds the lines in view. Wrapping decides which those are, so it also writes them out.
func (p *Page) Layout(c paint.Canvas, height int) {
	body := p.layOutBody(c, height-len(p.heading(c, height)))
	p.laidOut = append(p.heading(c, height), body...) // again, since it names the first line of the body
}

// Draw returns what Layout found.
func (p *Page) Draw(paint.Canvas) []paint.Line { return p.laidOut }

func (p *Page) heading(c paint.Canvas, height int) []paint.Line {
	title := paint.Line{paint.Muted.Of("log of "), paint.Bold.Of(diagnose.Name(p.key)), paint.Gap(2), p.state()}
	label := "Last traceback: "
	if p.model.Bundled {
		label = "Traceback: "
	}
	if p.key.IsZero() {
		title = paint.Line{paint.Bold.Of("log"), paint.Gap(2), p.state()}
	}
	lines := []paint.Line{paint.Rule(title, paint.Muted.Of(p.settings()))}
	if p.file != "" && height >= 8 {
		lines = append(lines, paint.Line{paint.Gap(1), paint.Muted.Of(c.Shorten(p.topPlace().String(), c.Width-2))})
	}
	if p.exception != "" && height >= 8 {
		lead := paint.Line{paint.Gap(1), look.Health(diagnose.Failed).Mark(), paint.Muted.Of(label)}
		exception := c.Paragraph(lead, (paint.Failed | paint.Bold).Of(p.exception), c.Width-1)
		lines = append(lines, paint.Clipped(exception, min(height/6, 3))...)
	}
	switch {
	case p.ended != "":
		return append(lines, c.Remark(p.ended)...)
	case len(p.log.lines) == 0 && p.whole:
		return append(lines, c.Remark("The bundle's log has no lines of it.")...)
	case len(p.log.lines) == 0 && p.model.Bundled:
		return append(lines, c.Remark("Reading the bundle…")...)
	case len(p.log.lines) == 0:
		return append(lines, c.Remark("No lines yet.")...)
	}
	return lines
}

// topPlace is where in its file the first line in view is.
func (p *Page) topPlace() model.Place {
	for number := max(p.top, p.log.dropped); number < p.log.end(); number++ {
		if line := p.log.at(number); !line.Notice {
			return line.Place
		}
	}
	return model.Place{File: p.file}
}

func (p *Page) state() paint.Span {
	switch {
	case p.ended != "":
		return paint.Muted.Of("ended")
	case p.model.Bundled:
		return paint.Muted.Of("saved")
	case p.model.Outdated(p.key.Kind):
		return paint.Stuck.Of("stale")
	case p.following:
		return paint.OK.Of("following")
	}
	return paint.Stuck.Of("paused")
}

func (p *Page) settings() string {
	var level, search string
	if p.level > 0 {
		level = levels()[p.level] + " and up"
	}
	if p.search != "" {
		search = "/" + p.search
		if !p.found {
			search += " not found"
		}
	}
	return report.Join(level, search, diagnose.Count(len(p.log.lines), "line"))
}

// layOutBody fills the height downwards from the top line and, if the log ends first, upwards.
func (p *Page) layOutBody(c paint.Canvas, height int) []paint.Line {
	if height <= 0 {
		return nil
	}
	p.top, p.shown = max(p.top, p.log.dropped), 0
	if p.following {
		p.top = p.log.end()
	}
	var lines []paint.Line
	number, exists := p.step(p.top-1, +1)
	for ; exists && len(lines) < height; number, exists = p.step(number, +1) {
		lines = append(lines, p.entry(c, number)...)
		p.shown++
	}
	p.atEnd = !exists && len(lines) <= height
	for number, exists = p.step(p.top, -1); exists && len(lines) < height; number, exists = p.step(number, -1) {
		earlier := p.entry(c, number)
		if over := len(lines) + len(earlier) - height; over > 0 && len(lines) > 0 {
			return append(earlier[over:], lines...)
		}
		lines, p.top = append(earlier, lines...), number
		p.shown++
	}
	return lines[:min(len(lines), height)]
}

// entry writes one line of the log, which may wrap.
func (p *Page) entry(c paint.Canvas, number int) []paint.Line {
	line := p.log.at(number)
	if line.Notice {
		return c.Paragraph(paint.Line{paint.Accent.Of(" jtop: ")}, paint.Accent.Of(line.Text), c.Width)
	}
	lead := p.lead(c, line)
	if p.found && number == p.match || !p.found && line.Cited {
		lead[0] = paint.Accent.Of(themes.GlyphCursor)
	}
	text := levelStyle(line.Level).Of(line.Text)
	switch {
	case p.exception != "" && strings.HasSuffix(line.Text, p.exception):
		text.Style = paint.Failed | paint.Bold
	case line.Level == "WARNING": // Juju gives this level to all that a hook prints to stderr
		text.Style = paint.Plain
	}
	lines := []paint.Line{append(slices.Clip(lead), text)}
	if p.wrap {
		lines = c.Paragraph(lead, text, c.Width)
	}
	for i, part := range lines {
		last := len(part) - 1
		lines[i] = append(part[:last], withMatches(part[last], p.search)...)
	}
	return lines
}

// lead is the margin, time, level and source of a line, as far as the width allows.
func (p *Page) lead(c paint.Canvas, line *model.LogLine) paint.Line {
	lead := paint.Line{paint.Gap(1)}
	if at := p.model.Time(line.Time); at != "" && c.Width >= 60 {
		lead = append(lead, paint.Muted.Of(at+" "))
	}
	if line.Level != "" && c.Width >= 40 {
		format := "%-5s "
		if len(line.Level) > 5 {
			format = "%-5.4s " // WARN and CRIT
		}
		lead = append(lead, levelStyle(line.Level).Of(fmt.Sprintf(format, line.Level)))
	}
	sourceInPlaceOfLevel := line.Level == "" && line.Source != ""
	if c.Width >= 130 || (sourceInPlaceOfLevel && c.Width >= 80) {
		width := c.Width / 7
		source := c.Fit(paint.Line{paint.Muted.Of(c.Shorten(line.Source, width))}, width)
		lead = slices.Concat(lead, source, paint.Line{paint.Gap(1)})
	}
	return lead
}

func levelStyle(level string) paint.Style {
	switch level {
	case "TRACE", "DEBUG":
		return paint.Muted
	case "WARNING":
		return paint.Stuck
	case "ERROR", "CRITICAL":
		return paint.Failed
	}
	return paint.Plain
}

// withMatches picks out each occurrence of a search in a span.
func withMatches(span paint.Span, search string) paint.Line {
	folded, wanted := strings.ToLower(span.Text), strings.ToLower(search)
	if wanted == "" || len(folded) != len(span.Text) { // then offsets in the one do not hold in the other
		return paint.Line{span}
	}
	var line paint.Line
	at := 0
	for next := strings.Index(folded, wanted); next >= 0; next = strings.Index(folded[at:], wanted) {
		start := at + next
		line = append(line, span.Style.Of(span.Text[at:start]))
		at = start + len(wanted)
		line = append(line, (paint.Accent | paint.Badge).Of(span.Text[start:at]))
	}
	return append(line, span.Style.Of(span.Text[at:]))
}
