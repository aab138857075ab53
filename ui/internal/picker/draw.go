package picker

import (
	"slices"

	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/reading"
	"jtop/ui/internal/view"
)

// layout divides the page, top to bottom, under its title.
type layout struct {
	doubt      []paint.Line
	list, pane int
	// widths are those of the columns but the last, which gets what remains.
	widths []int
}

// Layout divides the height, and scrolls to the cursor.
func (l *List[T]) Layout(c paint.Canvas, height int) {
	const mostPane = 10
	at := layout{doubt: paint.Clipped(l.doubt(c), height-1), widths: l.widths(c)}
	room := max(height-1-len(at.doubt), 0)
	if pane.Fits(c, room) {
		at.pane = min(room/2, mostPane)
	}
	at.list = room - at.pane
	l.layout = at
	if l.Reading.Known() {
		l.window.Layout(l.matches, at.list-view.TitleLines(at.list), func(string) int { return 1 })
	}
}

func (l *List[T]) doubt(c paint.Canvas) []paint.Line {
	doubt := l.Reading.Doubt()
	if doubt == "" {
		return nil
	}
	if l.Reading.Known() {
		return reading.Warning(c, doubt)
	}
	return reading.Failure(c, doubt)
}

func (l *List[T]) widths(c paint.Canvas) []int {
	widths := make([]int, len(l.config.Columns)-1)
	fit := func(cells []string) {
		for i := range widths {
			widths[i] = min(max(widths[i], c.Measure(paint.Plain.Of(cells[i]))), c.Width*2/5)
		}
	}
	fit(l.config.Columns)
	for _, item := range l.Reading.Value {
		fit(cellsOf(item))
	}
	return widths
}

func cellsOf(item Item) []string { return append([]string{item.Key()}, item.Cells()...) }

// Draw draws the title, the rows and the pane.
func (l *List[T]) Draw(c paint.Canvas) []paint.Line {
	title := paint.Line{paint.Bold.Of(l.config.Title)}
	if l.search != "" {
		title = append(title, paint.Accent.Of("  /"+l.search))
	}
	lines := append([]paint.Line{paint.Rule(title, l.Reading.Age())}, l.layout.doubt...)
	item, found := l.Current()
	switch {
	case !l.Reading.Known():
		return lines
	case len(l.Reading.Value) == 0:
		return append(lines, c.Remark(l.config.Empty)...)
	case !found:
		return append(lines, c.Remark("Nothing matches. Press / and then esc to list them all.")...)
	}
	body := paint.Padded(l.rows(c), l.layout.list)
	if l.layout.pane > 0 {
		body = append(body, pane.Draw(c, item.Pane(), nil, l.layout.pane)...)
	}
	if len(l.layout.doubt) > 0 {
		reading.Dim(body)
	}
	return append(lines, body...)
}

func (l *List[T]) rows(c paint.Canvas) []paint.Line {
	var rows []paint.Line
	for _, name := range l.window.Visible() {
		selected := name == l.window.Cursor
		line := slices.Concat(look.Gutter(selected, false), l.row(c, cellsOf(l.items[name]), paint.Plain))
		rows = append(rows, c.Row(line, c.Width, selected))
	}
	titles := append(paint.Line{paint.Gap(look.GutterWidth)}, l.row(c, l.config.Columns, look.ColumnTitle)...)
	return view.WithTitles(c, l.layout.list, titles, l.window.Beyond(), rows)
}

func (l *List[T]) row(c paint.Canvas, cells []string, style paint.Style) paint.Line {
	var line paint.Line
	for i, width := range l.layout.widths {
		line = append(line, c.Fit(paint.Line{style.Of(c.Shorten(cells[i], width))}, width)...)
		line = append(line, paint.Gap(2))
	}
	return append(line, style.Of(cells[len(cells)-1]))
}
