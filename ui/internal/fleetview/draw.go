package fleetview

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/query"
	"jtop/ui/internal/view"
)

// layout divides the page, top to bottom: the failure, the list with its titles, and the pane.
type layout struct {
	failure    []paint.Line
	list, pane int
}

func (l layout) aboveRows() int { return len(l.failure) + view.TitleLines(l.list) }

// Layout scrolls to keep the cursor in view. The pane gets half, and whatever a short list leaves.
func (p *Page) Layout(c paint.Canvas, height int) {
	var l layout
	if p.failure != "" {
		lead := paint.Line{paint.Gap(1), look.Health(diagnose.Failed).Mark()}
		l.failure = paint.Clipped(c.Paragraph(lead, paint.Failed.Of(p.failure), c.Width-1), height/2)
	}
	room := height - len(l.failure)
	if models := len(p.verdict.Models); pane.Fits(c, room) && models > 0 {
		spare := room - models - len(p.verdict.Outages) - 2
		l.pane = max(min(room/2, 18), spare)
	}
	l.list = room - l.pane
	p.layout = l
	p.window.Layout(p.list, l.list-view.TitleLines(l.list), func(string) int { return 1 })
}

// OffersSubjectKeys reports whether the pane has room for the keys of the selected row.
func (p *Page) OffersSubjectKeys() bool { return pane.HasKeys(p.layout.pane) }

// Draw draws the models in view, and the pane.
func (p *Page) Draw(c paint.Canvas) []paint.Line {
	lines := slices.Concat(p.layout.failure, paint.Padded(p.drawList(c), p.layout.list))
	if p.layout.pane == 0 {
		return lines
	}
	keys := keymap.HintsOf(p.Bindings())[keymap.BySubject]
	return append(lines, pane.Draw(c, p.pane(), keys, p.layout.pane)...)
}

func (p *Page) drawList(c paint.Canvas) []paint.Line {
	if p.window.Cursor == "" {
		return view.WithTitles(c, p.layout.list, nil, "", c.Remark(p.whyEmpty()))
	}
	cols, q := p.columns(c), query.Parse(p.search)
	var lines []paint.Line
	for _, name := range p.window.Visible() {
		selected := name == p.window.Cursor
		line := append(look.Gutter(selected, false), cols.line(c, p.cells(c, p.list.rows[name], cols, q))...)
		if selected {
			line = line.With(paint.Selected)
		}
		lines = append(lines, line)
	}
	title := look.ColumnTitle.Of
	titles := cols.line(c, cells{
		name: paint.Line{title("  MODEL")}, units: title("UNITS"), ill: title("FOR"), read: title("READ"),
		problem: paint.Line{title("WORST PROBLEM")}, remark: p.narrowing(), brief: p.narrowing(),
	})
	return view.WithTitles(c, p.layout.list, append(look.Gutter(false, false), titles...), "", lines)
}

// narrowing says what is out of sight.
func (p *Page) narrowing() string {
	if p.search != "" && p.typing == nil {
		return fmt.Sprintf("/%s · %d found", p.search, len(p.list.names))
	}
	return p.window.Beyond()
}

func (p *Page) whyEmpty() string {
	switch {
	case p.search != "":
		return "No listed model matches."
	case p.failure != "":
		return "`jtop demo fleet` needs no controller."
	case !p.verdict.Complete:
		return "Asking the controllers…"
	}
	return "No models were found. `jtop demo` needs none."
}

// cells are the texts of one row.
type cells struct {
	name, problem    paint.Line
	units, ill, read paint.Span
	// remark follows the problem if there is room. If not, brief does, and the problem is cut for it.
	remark, brief string
}

// columns holds the width of each column. One of 0 is left out.
type columns struct{ name, units, ill, problem, read int }

func (p *Page) columns(c paint.Canvas) columns {
	const glyph, age = 2, len(">=59m")
	cols := columns{name: min(max(p.list.nameWidth, len("MODEL"))+glyph, max(c.Width/3, c.Width-60))}
	if c.Width >= 60 {
		cols.units, cols.ill = max(p.list.unitsWidth, len("UNITS")), age
	}
	if c.Width >= 50 && !p.totals.Saved {
		cols.read = len("READ")
	}
	cols.problem = c.Width - look.GutterWidth - 1 - cols.name - 1
	for _, width := range []int{cols.units, cols.ill, cols.read} {
		if width > 0 {
			cols.problem -= width + 1
		}
	}
	return cols
}

func (cols columns) line(c paint.Canvas, text cells) paint.Line {
	line := append(c.Fit(text.name, cols.name), paint.Gap(1))
	if cols.units > 0 {
		line = slices.Concat(line, c.Right(text.units, cols.units), c.Right(text.ill, cols.ill), paint.Line{paint.Gap(2)})
	}
	line = append(line, text.problemIn(c, max(cols.problem, 0))...)
	if cols.read > 0 {
		line = append(line, c.Right(text.read, cols.read+1)...)
	}
	return append(line, paint.Gap(1))
}

func (text cells) problemIn(c paint.Canvas, width int) paint.Line {
	whole := append(slices.Clip(text.problem), paint.Gap(2), paint.Muted.Of(text.remark))
	brief := paint.Muted.Of(" " + text.brief)
	switch {
	case c.Measure(whole...) <= width:
		return c.Fit(whole, width)
	case text.brief == "" || c.Measure(brief) > width:
		return c.Fit(text.problem, width)
	}
	return append(c.Fit(text.problem, width-c.Measure(brief)), brief)
}
