package table

import (
	"strings"

	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
)

// withReasons ends a row with what the filter found in it, unless a column shows that.
func (t *Table) withReasons(c paint.Canvas, row *rows.Row, line paint.Line) paint.Line {
	if !t.list.tree.Query().Searches() || !row.Matches() {
		return line
	}
	var reasons paint.Line
	for _, reason := range t.list.tree.Reasons(row, func() string { return textOf(c, line) }) {
		reasons = append(reasons, paint.Gap(1))
		if label := reason.Field.String(); label != "" {
			reasons = append(reasons, paint.Muted.Of(label+" "))
		}
		reasons = append(reasons, paint.Accent.Of(reason.Value), paint.Gap(1))
	}
	if len(reasons) == 0 {
		return line
	}
	if t.model.Outdated(row.Key.Kind) {
		reasons = reasons.Dimmed()
	}
	line = endWith(c, line, reasons)
	if row == t.window.Cursor {
		return line.With(paint.Selected)
	}
	return line
}

func textOf(c paint.Canvas, line paint.Line) string {
	var text strings.Builder
	text.Grow(2 * c.Width)
	for _, span := range line {
		text.WriteString(span.Text)
	}
	return text.String()
}

// endWith writes over the end of a line, but leaves the names at its start.
func endWith(c paint.Canvas, line, end paint.Line) paint.Line {
	width := min(c.Measure(end...), c.Width*2/3)
	return append(c.Fit(line, c.Width-width), c.Fit(end, width)...)
}
