// Package events is the Events view: the model's changes and the user's actions, newest first.
package events

import (
	"fmt"
	"slices"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/query"
	"jtop/ui/internal/scroll"
	"jtop/ui/internal/view"
)

// View lists the timeline.
type View struct {
	model *facts.Model
	goTo  func(model.Key)

	list   list
	window scroll.Window[*model.Event]
	height int
	// leftTop is set once the cursor has left the top, where it otherwise stays as events arrive.
	leftTop bool
}

// New returns the view. goTo shows an entity's row in another.
func New(m *facts.Model, goTo func(model.Key)) *View { return &View{model: m, goTo: goTo} }

// Title names the tab.
func (*View) Title() string { return "Events" }

// Bindings returns the key that goes to an event's entity.
func (v *View) Bindings() []keymap.Binding {
	hasEntity := func() bool { return !v.Selected().Key.IsZero() }
	return keymap.Find.Of(keymap.Binding{
		Keys: "enter", Help: "In Events, go to the entity", Hint: keymap.When(hasEntity, "go to it"),
		Run: keymap.Do(func() {
			if hasEntity() {
				v.goTo(v.Selected().Key)
			}
		}),
	})
}

// Refresh finds the cursor in the newest timeline.
func (v *View) Refresh(filter query.Filter) {
	changed := v.list.set(v.model.Engine.Snapshot(), filter)
	switch {
	case !changed:
	case v.leftTop && v.window.Cursor != nil:
		v.window.Cursor = v.list.successor(v.window.Cursor)
	default:
		v.window.Jump(v.list.First())
	}
}

// Selected is the entity of the event under the cursor.
func (v *View) Selected() facts.Subject {
	if v.window.Cursor == nil {
		return facts.Subject{}
	}
	return facts.Subject{Key: v.window.Cursor.Subject, Place: v.window.Cursor.Place}
}

// PageSize is the number of events to move for one page.
func (v *View) PageSize() int { return v.window.Page() }

// Move moves the cursor.
func (v *View) Move(n int) {
	v.window.Move(&v.list, n)
	v.leftTop = v.window.Cursor != v.list.First()
}

// Click selects an event.
func (v *View) Click(_, y int) {
	if v.window.Click(y - view.TitleLines(v.height)) {
		v.leftTop = true
	}
}

// Layout scrolls to keep the cursor in view.
func (v *View) Layout(_ paint.Canvas, height int) {
	v.height = height
	v.window.Layout(&v.list, height-view.TitleLines(height), func(*model.Event) int { return 1 })
}

// columns holds the width of each column but the message, which gets what remains.
type columns struct{ time, name, change int }

func (cols columns) line(c paint.Canvas, time paint.Span, name paint.Line, change paint.Span) paint.Line {
	gap := paint.Line{paint.Gap(1)}
	return slices.Concat(
		c.Fit(paint.Line{time}, cols.time+1), c.Fit(name, cols.name), gap, c.Fit(paint.Line{change}, cols.change), gap)
}

// Draw draws the titles and the events.
func (v *View) Draw(c paint.Canvas) []paint.Line {
	oldest := v.list.snapshot.EventAt(0)
	if oldest == nil && v.model.Bundled {
		return view.WithTitles(c, v.height, nil, "", c.Remark("The logs show no failed hook."))
	}
	if oldest == nil {
		return view.WithTitles(c, v.height, nil, "", c.Remark("Nothing has changed yet."))
	}
	if v.window.Cursor == nil {
		return view.WithTitles(c, v.height, nil, "", c.Remark("No event matches. Press esc to show them all."))
	}
	cols := columns{
		time:   v.timeWidth(oldest),
		name:   min(max(c.Width/4, 10), 32),
		change: min(c.Width/4, 32),
	}
	var lines []paint.Line
	for _, e := range v.window.Visible() {
		lines = append(lines, v.row(c, cols, e))
	}
	title := look.ColumnTitle.Of
	titles := cols.line(c, title("TIME"), paint.Line{title("  NAME")}, title("CHANGE"))
	titles = slices.Concat(look.Gutter(false, false), titles, paint.Line{title("MESSAGE")})
	return view.WithTitles(c, v.height, titles, v.window.Beyond(), lines)
}

// timeOf always gives a bundle's events their dates, since those may be days apart.
func (v *View) timeOf(t time.Time) string {
	if short := v.model.Time(t); short == "" || !v.model.Bundled {
		return short
	}
	return report.FormatTime(t, time.Time{}, v.model.Clock())
}

// timeWidth allows for a log's events, the oldest of which may have no time.
func (v *View) timeWidth(oldest *model.Event) int {
	width := max(len(v.timeOf(oldest.Last)), len("TIME"))
	for _, e := range v.window.Visible() {
		width = max(width, len(v.timeOf(e.Last)))
	}
	return width
}

func (v *View) row(c paint.Canvas, cols columns, e *model.Event) paint.Line {
	eventLook, selected := lookOf(e), e == v.window.Cursor
	change := eventLook.Style.Of(changeOf(e))
	if c.Measure(change) > cols.change {
		change.Text = themes.GlyphArrow + " " + e.To
	}
	name := paint.Line{eventLook.Mark(), paint.Plain.Of(c.Shorten(diagnose.Name(e.Subject), cols.name-2))}
	line := append(look.Gutter(selected, false), cols.line(c, paint.Muted.Of(v.timeOf(e.Last)), name, change)...)
	if e.Count > 1 {
		line = append(line, paint.Stuck.Of(fmt.Sprintf("×%d ", e.Count)))
	}
	message := paint.Muted.Of(e.Message)
	if isNotable(e) {
		message.Style = paint.Plain
	}
	return c.Row(append(line, message), c.Width, selected)
}

func changeOf(e *model.Event) string {
	switch {
	case e.Action:
		return "action"
	case e.From == "" || e.From == e.To:
		return e.To
	}
	return e.From + " " + themes.GlyphArrow + " " + e.To
}

func lookOf(e *model.Event) look.Look {
	switch {
	case e.Action:
		return look.Look{Glyph: themes.GlyphArrow, Style: paint.Accent}
	case e.To == "recovered":
		return look.Done()
	case e.To == "removed":
		return look.Neutral()
	}
	return look.Condition(e.Condition)
}

// PaneHeight is that of a small pane.
func (v *View) PaneHeight(c paint.Canvas, room int) int {
	if !pane.Fits(c, room) || v.model.Empty() {
		return 0
	}
	return pane.SmallHeight(room)
}

// Pane gives the selected event's message in full, and what holds its entity up now.
func (v *View) Pane() pane.Content {
	e := v.window.Cursor
	if e == nil {
		return pane.Content{Title: pane.NothingSelected()}
	}
	change := changeOf(e)
	if e.Count > 1 {
		change = report.Join(change, fmt.Sprintf("%d times since %s", e.Count, v.timeOf(e.First)))
	}
	var place string
	if e.Place.File != "" {
		place = e.Place.String()
	}
	return pane.Content{
		Title: paint.Line{lookOf(e).Mark(), paint.Bold.Of(diagnose.Name(e.Subject)), paint.Muted.Of(" · " + change)},
		Blocks: []pane.Block{
			{Label: "Said", Text: paint.Plain.Of(e.Message), Least: 1},
			{Label: "File", Text: paint.Muted.Of(place), Least: 1},
			{Label: "Now", Text: paint.Muted.Of(v.model.Engine.Note(e.Subject)), Least: 1},
		},
	}
}
