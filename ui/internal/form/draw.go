package form

import (
	"slices"
	"strings"

	"jtop/internal/action"
	"jtop/internal/printable"
	"jtop/internal/report"
	"jtop/themes"
	"jtop/ui/internal/field"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// view is the form as it was last laid out.
type view struct {
	pager scroll.Pager
	// news is under the questions, and does not scroll.
	news []paint.Line
	// free lets the next layout leave the cursor out of sight, until the form changes.
	free bool
	last place
}

// place tells whether the user has done anything but scroll.
type place struct {
	entry       *entry
	text, fault string
}

func (v *view) scroll(pages int) {
	v.pager.Move(pages * v.pager.PageSize())
	v.free = true
}

const indent = 4

// Layout writes out the questions, and scrolls to the current one.
func (f *Form) Layout(c paint.Canvas, height int) {
	const aboutLines, valueLines = 3, 8
	v := &f.view
	v.news = paint.Clipped(f.news(c), height/2)
	room := height - 1 - len(v.news)

	var lines []paint.Line
	if f.About != "" {
		lines = paint.Clipped(c.Paragraph(paint.Line{paint.Gap(2)}, paint.Plain.Of(f.About), c.Width-1), aboutLines)
		lines = append(lines, nil)
	}
	var start, value, end int
	for i, e := range f.entries {
		if i != f.current {
			lines = slices.Concat(lines, e.answer(c, false, 1), []paint.Line{nil})
			continue
		}
		start = len(lines)
		lines = append(lines, e.answer(c, true, max(min(valueLines, room-4), 1))...)
		value = len(lines)
		lines = append(lines, e.help(c)...)
		end = len(lines)
		lines = append(lines, nil)
	}
	v.pager.SetLines(lines[:len(lines)-1], room)

	now := place{f.entry(), f.entry().area.Text(), f.entry().fault}
	v.free, v.last = v.free && now == v.last, now
	if !v.free {
		v.pager.Reveal(start, end)
		v.pager.Reveal(value-1, value)
	}
}

// Draw draws the title, the questions in view and the news.
func (f *Form) Draw(paint.Canvas) []paint.Line {
	title := paint.Line{paint.Bold.Of(f.Title)}
	rule := paint.Rule(title)
	if f.view.pager.Scrolls() {
		rule = paint.Rule(title, paint.Muted.Of(f.view.pager.Position("pgdown")))
	}
	return slices.Concat([]paint.Line{rule}, f.view.pager.Visible(), f.view.news)
}

// news says what became of the last submission, or that the next cannot be sent.
func (f *Form) news(c paint.Canvas) []paint.Line {
	var text paint.Span
	switch off := action.Off(f.Model.Meta()); {
	case f.sent != nil:
		text = paint.Progress.Of(f.sent.Describe() + themes.GlyphCut)
	case f.fault != "":
		text = paint.Failed.Of(themes.GlyphFailed + " " + printable.Line(f.fault))
	case off != nil:
		text = paint.Stuck.Of(off.Sentence() + " Enter gives the command to run yourself.")
	default:
		return nil
	}
	return append([]paint.Line{nil}, c.Paragraph(paint.Line{paint.Gap(2)}, text, c.Width-1)...)
}

// answer is the name, at most height lines of the value, and what is wrong with that.
func (e *entry) answer(c paint.Canvas, current bool, height int) []paint.Line {
	name := append(look.Gutter(current, false), paint.Bold.Of(e.Name), paint.Gap(2))
	lines := paint.Clipped(c.Paragraph(name, paint.Muted.Of(report.Join(e.Facts, e.size())), c.Width-1), 2)
	lead := paint.Line{paint.Gap(indent - 2), paint.Muted.Of("> ")}
	how := field.Look{Width: c.Width - indent - 1, Height: height, Cursor: current, Masked: e.masked}
	for _, line := range e.area.Lines(c, how) {
		lines = append(lines, slices.Concat(lead, line))
		lead = paint.Line{paint.Gap(indent)}
	}
	if e.fault == "" {
		return lines
	}
	mark := paint.Line{paint.Gap(indent - 2), paint.Failed.Of(themes.GlyphFailed + " ")}
	return append(lines, paint.Clipped(c.Paragraph(mark, paint.Failed.Of(printable.Line(e.fault)), c.Width-1), 3)...)
}

func (e *entry) help(c paint.Canvas) []paint.Line {
	var lines []paint.Line
	lead := paint.Line{paint.Gap(indent)}
	if len(e.Choices) > 0 {
		choices := paint.Accent.Of(printable.Line(strings.Join(e.Choices, " · ")))
		lines = paint.Clipped(c.Paragraph(lead, choices, c.Width-1), 3)
	}
	if e.Description == "" {
		return lines
	}
	return append(lines, c.Paragraph(lead, paint.Muted.Of(e.Description), c.Width-1)...)
}
