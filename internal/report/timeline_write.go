package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/themes"
)

const zonedTime = "2006-01-02 15:04:05 MST"

// brief cuts remote text to what one line of a summary can carry.
func brief(text string) string { return ansi.Truncate(text, detailCells, themes.GlyphCut) }

// scope says what the timeline covers.
func (t *Timeline) scope(zone *time.Location) string {
	const dropped = "jtop keeps only the latest events, and has dropped older ones"
	switch {
	case t.Dropped && t.From != nil:
		return "Complete from " + t.From.In(zone).Format(zonedTime) + ": " + dropped + "."
	case t.Dropped:
		return "Not complete: " + dropped + "."
	case t.From != nil:
		return "From " + t.From.In(zone).Format(zonedTime) + ", " + t.origin + "."
	}
	return "Nothing was watched: these are the times that the saved data gives."
}

// day is "" for an entry with no time.
func (e *Entry) day(zone *time.Location) string {
	if e.First == nil {
		return ""
	}
	return e.First.In(zone).Format(time.DateOnly)
}

// when is a time of the entry's day, or a range from it, as in "10:02:11 to 10:04:00".
func (e *Entry) when(zone *time.Location) string {
	if e.First == nil || e.Last == nil {
		return ""
	}
	first, last := e.First.In(zone), e.Last.In(zone)
	var until string
	switch {
	case first.Format(time.DateOnly) != last.Format(time.DateOnly):
		until = " to " + last.Format(time.DateTime)
	case !last.Equal(first):
		until = " to " + last.Format(time.TimeOnly)
	}
	switch when := first.Format(time.TimeOnly); {
	case !e.TimeIsMaximum:
		return when + until
	case e.What == broke && until != "": // only its start is in doubt
		return when + " or before," + until
	default:
		return when + until + " or before"
	}
}

func (e *Entry) subjects() string {
	if len(e.keys) == 1 {
		return diagnose.Name(e.keys[0])
	}
	return Several(e.keys[0].Kind, e.Entities)
}

// Several counts entities and names the first few, as in "11 units (web/0, web/1, web/2, …)".
func Several(kind model.Kind, ids []string) string {
	const mostNamed = 3
	names := strings.Join(ids[:min(len(ids), mostNamed)], ", ")
	if len(ids) > mostNamed {
		names += ", " + themes.GlyphCut
	}
	return diagnose.CountKind(len(ids), kind) + " (" + names + ")"
}

func (e *Entry) words() string {
	const reminderCells = 80 // an earlier line has all of it
	status, was := strings.Trim(e.Status+": "+e.Message, ": "), "was "
	if e.fromLog && e.Message != "" {
		status, was = e.Message, "after "
	}
	switch {
	case e.What == recovered || e.What == removed:
		return was + ansi.Truncate(status, reminderCells, themes.GlyphCut)
	case e.What != broke && len(e.keys) > 1:
		return brief(status) + "; likewise for the others"
	case e.Count > 1:
		return fmt.Sprintf("%s (%d times)", brief(status), e.Count)
	}
	return brief(status)
}

func (e *Entry) markdown(zone *time.Location) string {
	lead := strings.TrimSpace(e.when(zone) + " **" + e.What + "**")
	return fmt.Sprintf("- %s %s\n", lead, escape(Join(brief(e.subjects()), e.words())))
}

func (t *Timeline) writeText(w *strings.Builder, symbols *strings.Replacer) {
	if t == nil {
		return
	}
	fmt.Fprintf(w, "\nTimeline. %s\n", t.scope(time.UTC))
	if len(t.Entries) == 0 {
		fmt.Fprintln(w, t.nothing())
		return
	}
	var lastDay string
	writeTable(w, "DATE\tTIME (UTC)\tWHAT\tNAME\tMESSAGE", t.Entries, func(e Entry) []string {
		day := e.day(time.UTC)
		if day == lastDay {
			day = ""
		}
		lastDay = e.day(time.UTC)
		return []string{day, e.when(time.UTC), e.What, symbols.Replace(e.subjects()), e.words()}
	})
}

func (t *Timeline) nothing() string {
	if t.From == nil || t.Dropped {
		return "No failure or action is known."
	}
	return "Nothing was seen to break, and nothing was done from jtop."
}

// writeMarkdown keeps the latest entries that fit in room bytes, and reports whether those are all.
func (t *Timeline) writeMarkdown(w *strings.Builder, zone *time.Location, room int) (whole bool) {
	if t == nil {
		return true
	}
	fmt.Fprintf(w, "\n## Timeline\n\n%s Times are in %s.\n", t.scope(zone), zone)
	if len(t.Entries) == 0 {
		fmt.Fprintf(w, "\n%s\n", t.nothing())
	}
	from := t.firstThatFits(zone, room)
	if from > 0 {
		fmt.Fprintf(w, "\nLeft out for want of room: the %s before these.\n", diagnose.Count(from, "line"))
	}
	var heading string
	for _, e := range t.Entries[from:] {
		if next := e.dayHeading(zone); next != heading {
			heading = next
			w.WriteString(heading)
		}
		w.WriteString(e.markdown(zone))
	}
	return from == 0
}

func (e *Entry) dayHeading(zone *time.Location) string {
	return "\n### " + cmp.Or(e.day(zone), "Time not known") + "\n\n"
}

func (t *Timeline) firstThatFits(zone *time.Location, room int) int {
	var heading string
	for i, e := range slices.Backward(t.Entries) {
		if previous := e.dayHeading(zone); previous != heading {
			heading = previous
			room -= len(heading)
		}
		room -= len(e.markdown(zone))
		if room < 0 {
			return i + 1
		}
	}
	return 0
}
