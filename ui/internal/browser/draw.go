package browser

import (
	"fmt"
	"slices"

	"jtop/internal/report"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/view"
)

// heights divides the browser's lines, top to bottom.
type heights struct{ tabs, list, pane int }

// Layout divides the height among the tabs, the view and its pane.
func (b *Browser) Layout(c paint.Canvas, height int) {
	var h heights
	if height >= 4 {
		h.tabs = 1
	}
	if explainer, explains := b.view().(view.Explainer); explains {
		h.pane = explainer.PaneHeight(c, height-h.tabs)
	}
	h.list = height - h.tabs - h.pane
	b.heights = h
	if finder, finds := b.view().(view.Finder); finds && !b.userMovedCursor {
		finder.ScrollToTrouble(c, h.list)
	}
	b.view().Layout(c, h.list)
	b.briefTabs = false // to measure them in full
	b.briefTabs = c.Measure(b.tabs(c)...)+c.Measure(paint.Plain.Of(b.narrowing())) >= c.Width
}

// OffersSubjectKeys reports whether the pane has room for the keys of the selected row.
func (b *Browser) OffersSubjectKeys() bool { return pane.HasKeys(b.heights.pane) }

// Draw draws the tabs, the view and its pane.
func (b *Browser) Draw(c paint.Canvas, hints keymap.Hints) []paint.Line {
	var lines []paint.Line
	if b.heights.tabs > 0 {
		lines = append(lines, b.tabLine(c, hints[keymap.ByTabs]))
	}
	lines = append(lines, paint.Padded(b.view().Draw(c), b.heights.list)...)
	if explainer, explains := b.view().(view.Explainer); explains && b.heights.pane > 0 {
		lines = append(lines, pane.Draw(c, explainer.Pane(), hints[keymap.BySubject], b.heights.pane)...)
	}
	return lines
}

// Click can only move the cursor, fold and change the view: an action takes a key.
func (b *Browser) Click(c paint.Canvas, x, y int) {
	b.StopFollowing()
	y -= b.heights.tabs
	if y < 0 {
		b.clickTab(c, x)
		return
	}
	if clicker, answers := b.view().(view.Clicker); answers && y < b.heights.list {
		clicker.Click(x, y)
	}
}

func (b *Browser) clickTab(c paint.Canvas, x int) {
	for i := range b.Views {
		x -= c.Measure(b.tab(c, i)...)
		if x < 0 {
			b.show(i)
			return
		}
	}
}

func (b *Browser) tab(c paint.Canvas, index int) paint.Line {
	const selected = paint.Accent | paint.Badge | paint.Bold
	digit, title := fmt.Sprint(index+1), b.Views[index].Title()
	if b.Views[index] == b.Logs {
		digit = "0"
	}
	gap, otherTitle := paint.Gap(1), title+" "
	if b.briefTabs {
		gap, otherTitle = paint.Gap(0), ""
	}
	switch {
	case index != b.current:
		return paint.Line{paint.Accent.Of(" " + digit + " "), paint.Muted.Of(otherTitle), gap}
	case c.ASCII:
		return paint.Line{selected.Of("[" + digit + " " + title + "]"), gap}
	}
	return paint.Line{selected.Of(" " + digit + " " + title + " "), gap}
}

func (b *Browser) tabs(c paint.Canvas) (tabs paint.Line) {
	for i := range b.Views {
		tabs = append(tabs, b.tab(c, i)...)
	}
	return tabs
}

// tabLine names the views, and says what narrows them.
func (b *Browser) tabLine(c paint.Canvas, hints []keymap.Hint) paint.Line {
	tabs, narrowing := b.tabs(c), b.narrowing()
	right := paint.Line{paint.Accent.Of(narrowing)}
	if narrowing == "" && c.Width >= 70 {
		right = keymap.HintLine(hints, 0, c.Width-c.Measure(tabs...)-1)
	}
	return slices.Concat(tabs, paint.Line{paint.Plain.Fill(" ")}, right, paint.Line{paint.Gap(1)})
}

func (b *Browser) narrowing() string {
	var parts []string
	if b.Marks.Len() > 0 {
		parts = append(parts, fmt.Sprintf("%d marked", b.Marks.Len()))
	}
	if b.filter.ProblemsOnly {
		parts = append(parts, "problems only")
	}
	if b.filter.Text != "" {
		parts = append(parts, "/"+b.filter.Text)
		if finder, finds := b.view().(view.Finder); finds {
			parts = append(parts, fmt.Sprintf("%d found", finder.Matches()))
		}
	}
	return report.Join(parts...)
}
