package ui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
)

// logView shows one entity's log.
type logView struct {
	logBuffer
	key   model.Key
	stop  func()
	await tea.Cmd
	// ended says why no more lines will come.
	ended string

	following, wrap bool
	// top is the number of the first line on screen, and shown how many are.
	top, shown int
	// atEnd is true while the last line is on screen.
	atEnd bool
	// level indexes logLevels: lines below it are hidden.
	level int

	search string
	// match is the line that the search is on, if found.
	match int
	found bool

	// seeksTraceback keeps the last traceback in view until the user moves.
	seeksTraceback bool
	traceback      int
	exception      string
}

func logLevels() []string { return []string{"all", "INFO", "WARNING", "ERROR", "CRITICAL"} }

func (*logView) mode() mode { return inLog }

func (l *logView) close() { l.stop() }

func (l *logView) pageSize() int { return max(l.shown-1, 1) }

func (l *logView) add(batch logBuffer) {
	if batch.dropped > 0 {
		l.logBuffer.add(model.LogLine{Notice: true, Text: diagnose.Count(batch.dropped, "line") + " came too fast to keep"})
	}
	for _, line := range batch.lines {
		l.logBuffer.add(line)
	}
	// A traceback may have begun in an earlier batch.
	const overlap = 500
	from := max(l.end()-len(batch.lines)-overlap, l.dropped)
	texts := make([]string, l.end()-from)
	for i := range texts {
		texts[i] = l.at(from + i).Text
	}
	if start, exception, found := logscan.Exception(texts); found {
		l.traceback, l.exception = from+start, exception
	}
	if l.seeksTraceback && l.exception != "" {
		l.top, l.following = l.traceback, false
	}
}

func (l *logView) passes(number int) bool {
	line := l.at(number)
	return l.level == 0 || line.Level == "" || line.Notice || slices.Index(logLevels(), line.Level) >= l.level
}

// step returns the nearest line past a number that the level lets through, and whether there is one.
func (l *logView) step(number, direction int) (int, bool) {
	for number += direction; l.dropped <= number && number < l.end(); number += direction {
		if l.passes(number) {
			return number, true
		}
	}
	return number, false
}

func (l *logView) move(n int) {
	l.seeksTraceback, l.following = false, n == toEnd || n > 0 && l.atEnd
	direction := either(n < 0, -1, +1)
	for ; n != 0; n -= direction {
		next, exists := l.step(l.top, direction)
		if !exists {
			return
		}
		l.top = next
	}
}

func (l *logView) toggleFollow() { l.seeksTraceback, l.following = false, !l.following }

func (l *logView) cycleLevel() { l.level = (l.level + 1) % slices.Index(logLevels(), "CRITICAL") }

func (l *logView) showTraceback() {
	if l.exception != "" {
		l.top, l.following, l.level = l.traceback, false, 0
	}
}

func (l *logView) searchField() *field {
	return &field{label: "/", text: l.search, changed: func(text string) {
		l.search, l.match = text, l.end() // the newest match is the likeliest to be wanted
		l.stepMatch(-1)
	}}
}

// stepMatch goes to the next line that holds the search, round the ends of the log.
func (l *logView) stepMatch(direction int) {
	l.found = false
	wanted, count := strings.ToLower(l.search), len(l.lines)
	for i := 1; i <= count && wanted != ""; i++ {
		number := l.dropped + (max(l.match-l.dropped, 0)+i*direction+count)%count
		if l.passes(number) && strings.Contains(strings.ToLower(l.at(number).Text), wanted) {
			l.match, l.found, l.following, l.seeksTraceback = number, true, false, false
			if number < l.top || number >= l.top+l.shown-1 {
				l.top = number
				l.move(-min(2, l.shown/4))
			}
			return
		}
	}
}

func (l *logView) draw(a *app, height int) []paint.Line {
	state := paint.Stuck.Of("paused")
	switch {
	case l.ended != "":
		state = paint.Muted.Of("ended")
	case a.outdated(l.key.Kind):
		state = paint.Stuck.Of("stale")
	case l.following:
		state = paint.OK.Of("following")
	}
	settings := report.Join(either(l.level > 0, logLevels()[l.level]+" and up", ""),
		either(l.search != "", "/"+l.search+either(l.found, "", " not found"), ""), diagnose.Count(len(l.lines), "line"))
	lines := []paint.Line{paint.Rule(paint.Line{paint.Muted.Of("log of "), paint.Bold.Of(diagnose.Name(l.key)), paint.Gap(2), state}, paint.Muted.Of(settings))}
	if l.exception != "" && height >= 8 {
		lead := paint.Line{paint.Gap(1), healthLook(diagnose.Failed).mark(), paint.Muted.Of("Last traceback: ")}
		lines = append(lines, a.clipped(a.painter.Paragraph(lead, (paint.Failed|paint.Bold).Of(l.exception), a.width-1), min(height/6, 3), "")...)
	}
	if l.ended != "" || len(l.lines) == 0 {
		lines = append(lines, a.remark(either(l.ended != "", l.ended, "No lines yet."))...)
	}
	return a.withSubjectHints(height, func(height int) []paint.Line { return append(lines, l.body(a, height-len(lines))...) })
}

func (l *logView) body(a *app, height int) []paint.Line {
	if height <= 0 {
		return nil
	}
	var lines []paint.Line
	l.top, l.shown = either(l.following, l.end(), max(l.top, l.dropped)), 0
	number, exists := l.step(l.top-1, +1)
	for ; exists && len(lines) < height; number, exists = l.step(number, +1) {
		lines, l.shown = append(lines, l.render(a, number)...), l.shown+1
	}
	if l.atEnd = !exists && len(lines) <= height; !l.atEnd {
		return lines[:min(len(lines), height)]
	}
	for number, exists = l.step(l.top, -1); exists && len(lines) < height; number, exists = l.step(number, -1) {
		earlier := l.render(a, number)
		if len(lines) > 0 && len(lines)+len(earlier) > height {
			return append(earlier[len(lines)+len(earlier)-height:], lines...)
		}
		lines, l.top, l.shown = append(earlier, lines...), number, l.shown+1
	}
	return lines[:min(len(lines), height)]
}

func (l *logView) render(a *app, number int) []paint.Line {
	line := l.at(number)
	if line.Notice {
		return a.painter.Paragraph(paint.Line{paint.Accent.Of(" jtop: ")}, paint.Accent.Of(line.Text), a.width)
	}
	style := map[string]paint.Style{"TRACE": paint.Muted, "DEBUG": paint.Muted, "WARNING": paint.Stuck, "ERROR": paint.Failed, "CRITICAL": paint.Failed}[line.Level]
	lead := paint.Line{paint.Accent.Of(either(l.found && number == l.match, themes.GlyphCursor, " "))}
	if when := a.timeOfDay(line.Time); when != "" && a.width >= 60 {
		lead = append(lead, paint.Muted.Of(when+" "))
	}
	if line.Level != "" && a.width >= 40 {
		lead = append(lead, style.Of(fmt.Sprintf("%-5s ", either(len(line.Level) > 5, fmt.Sprintf("%.4s", line.Level), line.Level))))
	}
	if a.width >= 130 || line.Level == "" && line.Source != "" && a.width >= 80 {
		width := a.width / 7
		lead = append(append(lead, a.painter.Fit(paint.Line{paint.Muted.Of(a.painter.Shorten(line.Source, width))}, width)...), paint.Gap(1))
	}
	text := either(style == paint.Stuck, paint.Plain, style).Of(line.Text)
	if l.exception != "" && strings.HasSuffix(line.Text, l.exception) {
		text.Style = paint.Failed | paint.Bold
	}
	lines := []paint.Line{append(slices.Clip(lead), text)}
	if l.wrap {
		lines = a.painter.Paragraph(lead, text, a.width)
	}
	for i, part := range lines {
		lines[i] = append(part[:len(part)-1], marked(part[len(part)-1], l.search)...)
	}
	return lines
}

// marked picks out each occurrence of a search in a span.
func marked(span paint.Span, search string) paint.Line {
	folded, wanted := strings.ToLower(span.Text), strings.ToLower(search)
	if wanted == "" || len(folded) != len(span.Text) {
		return paint.Line{span}
	}
	var line paint.Line
	at := 0
	for next := strings.Index(folded, wanted); next >= 0; next = strings.Index(folded[at:], wanted) {
		end := at + next + len(wanted)
		line, at = append(line, span.Style.Of(span.Text[at:at+next]), (paint.Accent|paint.Badge).Of(span.Text[at+next:end])), end
	}
	return append(line, span.Style.Of(span.Text[at:]))
}
