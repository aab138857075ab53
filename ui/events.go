package ui

import (
	"cmp"
	"fmt"
	"sort"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/query"
	"jtop/ui/internal/rows"
	"jtop/ui/internal/scroll"
)

// eventList is the Events view: the timeline, newest first. It reads the snapshot's own, which is of bounded length.
type eventList struct {
	session *session
	window  scroll.Window[*model.Event]
	// held is set once the cursor has left the top, where it otherwise stays as events arrive.
	held bool
	// placedIn and placedBy are the snapshot and filter for which the cursor was last found.
	placedIn *model.Snapshot
	placedBy rows.Filter

	text  string
	query query.Query
	// verdicts remembers which events the query matches. An event never changes: a repeat replaces it.
	verdicts map[*model.Event]bool
}

func (l *eventList) mode() mode { return inEvents }

func (l *eventList) pageSize() int { return l.window.Page() }

func (l *eventList) move(n int) {
	l.cursor()
	moveIn(&l.window, l, n)
	l.held = l.window.Cursor != l.First()
}

func (l *eventList) timeline() *model.Snapshot { return l.session.engine.Snapshot() }

func (l *eventList) wanted(e *model.Event) bool {
	filter := l.session.filter
	switch {
	case filter.ProblemsOnly && !e.Action && e.Condition <= model.Working:
		return false
	case filter.Text == "":
		return true
	case filter.Text != l.text || len(l.verdicts) > 2*l.timeline().EventCount():
		l.text, l.query, l.verdicts = filter.Text, query.Parse(filter.Text), map[*model.Event]bool{}
	}
	matches, known := l.verdicts[e]
	if !known {
		matches = l.query.Matches(query.Fold(diagnose.Name(e.Subject)), query.Fold(changeOf(e)+" "+e.Message))
		l.verdicts[e] = matches
	}
	return matches
}

// position is where an event is in the timeline, or would be.
func (l *eventList) position(e *model.Event) int {
	timeline := l.timeline()
	return sort.Search(timeline.EventCount(), func(i int) bool {
		other := timeline.EventAt(i)
		return cmp.Or(other.Last.Compare(e.Last), cmp.Compare(other.ID, e.ID)) >= 0
	})
}

func (l *eventList) scan(from, step int) *model.Event {
	timeline := l.timeline()
	for i := from; i >= 0 && i < timeline.EventCount(); i += step {
		if e := timeline.EventAt(i); l.wanted(e) {
			return e
		}
	}
	return nil
}

func (l *eventList) First() *model.Event { return l.scan(l.timeline().EventCount()-1, -1) }

func (l *eventList) Last() *model.Event { return l.scan(0, +1) }

func (l *eventList) Next(e *model.Event) *model.Event { return l.scan(l.position(e)-1, -1) }

func (l *eventList) Prev(e *model.Event) *model.Event { return l.scan(l.position(e)+1, +1) }

// cursor returns the selected event. It follows one that has repeated, and leaves one that has gone for its neighbour.
func (l *eventList) cursor() *model.Event {
	was := l.window.Cursor
	if l.placedIn == l.timeline() && l.placedBy == l.session.filter {
		return was
	}
	l.placedIn, l.placedBy = l.timeline(), l.session.filter
	if was == nil || !l.held {
		l.window.Jump(l.First())
		return l.window.Cursor
	}
	timeline, at := l.timeline(), l.position(was)
	for i := at; i < timeline.EventCount(); i++ {
		if e := timeline.EventAt(i); e.ID == was.ID && l.wanted(e) {
			l.window.Cursor = e
			return e
		}
	}
	if l.window.Cursor = l.scan(at-1, -1); l.window.Cursor == nil {
		l.window.Cursor = l.scan(at, +1)
	}
	return l.window.Cursor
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

func eventLook(e *model.Event) look {
	switch {
	case e.Action:
		return look{themes.GlyphArrow, paint.Accent}
	case e.To == "removed":
		return look{"·", paint.Muted}
	}
	return conditionLook(e.Condition)
}

func (l *eventList) draw(a *app, height int) []paint.Line {
	p, cursor := a.painter, l.cursor()
	timeWidth := len("15:04:05")
	if oldest := l.timeline().EventAt(0); oldest != nil {
		timeWidth = max(len(a.timeOfDay(oldest.Last)), len("TIME"))
	}
	nameWidth, changeWidth := min(max(a.width/4, 10), 32), min(a.width/4, 32)
	line := func(selected bool, time paint.Span, name paint.Line, change paint.Span, message ...paint.Span) paint.Line {
		line := append(gutter(selected, false), p.Fit(paint.Line{time}, timeWidth+1)...)
		line = append(append(line, p.Fit(name, nameWidth)...), paint.Gap(1))
		line = append(append(line, p.Fit(paint.Line{change}, changeWidth)...), paint.Gap(1))
		return append(p.Fit(append(line, message...), a.width-1), paint.Gap(1))
	}
	const title = paint.Muted | paint.Bold
	titles := line(false, title.Of("TIME"), paint.Line{title.Of("  NAME")}, title.Of("CHANGE"), title.Of("MESSAGE"))
	return a.listing(height, either(cursor != nil, titles, nil), l.window.Beyond, func(height, top int) []paint.Line {
		visible := l.window.Layout(l, height, func(*model.Event) int { return 1 })
		if cursor == nil {
			return a.remark(either(l.timeline().EventCount() > 0, "No event matches. Press esc to show them all.", "Nothing has changed yet."))
		}
		var lines []paint.Line
		for i, e := range visible {
			eLook := eventLook(e)
			change := changeOf(e)
			if p.Width(paint.Plain.Of(change)) > changeWidth {
				change = themes.GlyphArrow + " " + e.To
			}
			row := line(e == cursor, paint.Muted.Of(a.timeOfDay(e.Last)),
				paint.Line{eLook.mark(), paint.Plain.Of(p.Shorten(diagnose.Name(e.Subject), nameWidth-2))}, eLook.style.Of(change),
				paint.Stuck.Of(either(e.Count > 1, fmt.Sprintf("×%d ", e.Count), "")),
				either(e.Action || e.Condition > model.Working, paint.Plain, paint.Muted).Of(e.Message))
			lines = append(lines, row.With(either(e == cursor, paint.Selected, 0)))
			a.drawn.add(top+i, 0, a.width, func() { l.window.Jump(e); l.held = true })
		}
		return lines
	})
}

func (a *app) eventPane() (paint.Line, []block) {
	e := a.events.cursor()
	if e == nil {
		return paint.Line{paint.Muted.Of("nothing selected")}, nil
	}
	var repeats string
	if e.Count > 1 {
		repeats = fmt.Sprintf("%d times since %s", e.Count, a.timeOfDay(e.First))
	}
	title := paint.Line{eventLook(e).mark(), paint.Bold.Of(diagnose.Name(e.Subject)), paint.Muted.Of(" · " + report.Join(changeOf(e), repeats))}
	return title, []block{{a.labelled("Said", paint.Plain.Of(e.Message)), 1}}
}

func (a *app) goToEvent() {
	if key := a.selected().key; !key.IsZero() && !a.goTo(key) {
		a.say(diagnose.Name(key) + either(a.entity(key) == nil, " is no longer in the model.", " has no row while all is well with it. Press i."))
	}
}
