package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"jtop/model"
)

// Timeline is what broke, what was done and what recovered, with routine progress left out.
type Timeline struct {
	// From is when it begins, or nil if that is not known. Dropped says that there may have been older events.
	From    *time.Time `json:"from"`
	Dropped bool       `json:"dropped"`
	// Entries are in order of First.
	Entries []Entry `json:"entries"`

	// origin says what From is the time of.
	origin string
}

// The kinds of entry.
const (
	broke = "broke"
	done  = "done"
	// tried is an action that failed, or may have, and result is what the model showed after an action.
	tried     = "tried"
	result    = "result"
	recovered = "recovered"
	removed   = "removed"
)

// Entry is one thing that happened, to one entity or to several alike.
type Entry struct {
	What string `json:"what"`
	// First and Last are nil where the source has no times. With TimeIsMaximum it may have happened earlier.
	First         *time.Time `json:"first"`
	Last          *time.Time `json:"last"`
	TimeIsMaximum bool       `json:"time_is_maximum"`
	Entities      []string   `json:"entities"`
	// Status and Message are those of the first entity. For a recovery or a removal, they are what had been wrong.
	Status  string `json:"status"`
	Message string `json:"message"`
	// Count is the most times that it happened to one of them.
	Count int `json:"count"`

	keys []model.Key
	// fromLog is set for a failure that a log tells of, whose Message is a whole sentence.
	fromLog bool
}

// happening is an entry for one entity. Those with the same what and likeness can share a line.
type happening struct {
	model.Event
	what, likeness string
	timeIsMaximum  bool
}

// sameOccasion is the longest pause between two happenings that share a line.
const sameOccasion = 5 * time.Minute

// timelineOf sums up a snapshot's events. watchedSince may be zero. Its cost is bounded, as the events are.
func timelineOf(snap *model.Snapshot, watchedSince time.Time) *Timeline {
	happenings := slices.Concat(troubles(snap, cmp.Or(watchedSince, snap.Meta.Playback.Start)), actions(snap))
	slices.SortStableFunc(happenings, func(a, b happening) int {
		return cmp.Or(a.First.Compare(b.First), cmp.Compare(a.ID, b.ID))
	})
	t := &Timeline{Entries: grouped(happenings, &snap.Meta), Dropped: snap.TimelineIsFull()}
	switch start := snap.Meta.Playback.Start; {
	case t.Dropped:
		t.From = shownTime(snap.EventAt(0).Last, &snap.Meta)
	case !watchedSince.IsZero():
		t.From, t.origin = new(wholeUTC(watchedSince)), "when jtop began watching"
	case !start.IsZero():
		t.From, t.origin = new(wholeUTC(start)), "when the recording begins"
	}
	return t
}

// troubles lists each failure, and its end if it has one. from is when the model was first seen, or zero.
func troubles(snap *model.Snapshot, from time.Time) []happening {
	var failures []*model.Event
	ends := map[model.Key][]*model.Event{}
	unitsSay := map[string]bool{}
	for i := range snap.EventCount() {
		switch e := snap.EventAt(i); {
		case e.Action:
		case e.Condition == model.Ready:
			ends[e.Subject] = append(ends[e.Subject], e)
		case e.Condition > model.Working:
			failures = append(failures, e)
			if app, _, _ := strings.Cut(e.Subject.ID, "/"); e.Subject.Kind == model.Unit {
				unitsSay[app+" "+likenessOf(e)] = true
			}
		}
	}
	type moment struct {
		subject model.Key
		at      time.Time
	}
	var happenings []happening
	ended := map[moment]bool{}
	for _, e := range slices.Backward(failures) { // so that an end goes to the last failure before it
		if e.Subject.Kind == model.Application && unitsSay[e.Subject.ID+" "+likenessOf(e)] {
			continue
		}
		failure := happening{Event: *e, what: broke, likeness: likenessOf(e)}
		// What was found failing has the time at which Juju last wrote its status.
		failure.timeIsMaximum = e.Place.File == "" && (e.From == "" || e.Late || !e.First.After(from))
		if e.Condition == model.Blocked { // a charm may say so again after each hook
			failure.Last, failure.Count = failure.First, 1
		}
		happenings = append(happenings, failure)
		if end, found := endOf(e, ends[e.Subject]); found && !ended[moment{e.Subject, end.First}] {
			ended[moment{e.Subject, end.First}] = true
			happenings = append(happenings, end)
		}
	}
	return happenings
}

func likenessOf(e *model.Event) string { return e.To + " " + model.Mask(e.Message) }

// endOf finds when an entity was first ready or removed after a failure.
// An event that has repeated keeps only its first time and its last, so the true time may be between those.
func endOf(failure *model.Event, ends []*model.Event) (end happening, found bool) {
	for _, e := range ends {
		at, exact := e.First, !e.Late
		if at.Before(failure.Last) || at.Equal(failure.Last) && e.ID < failure.ID {
			at, exact = e.Last, e.Count <= 2 || e.From == failure.To
		}
		if at.Before(failure.Last) || found && !at.Before(end.First) {
			continue
		}
		if sameInstant := at.Equal(failure.Last); sameInstant && e.Count == 1 && e.ID < failure.ID {
			continue
		}
		end, found = happening{Event: *failure, what: recovered, timeIsMaximum: !exact}, true
		end.ID, end.First, end.Last, end.Count = max(e.ID, failure.ID), at, at, 1
		end.likeness = likenessOf(failure)
		if e.To == removed {
			end.what = removed
		}
	}
	return end, found
}

// grouped takes happenings in order of time.
func grouped(happenings []happening, meta *model.Meta) []Entry {
	type likeness struct{ what, kind, text string }
	type group struct {
		happening
		latest time.Time
		counts map[model.Key]int
	}
	var groups []*group
	open := map[likeness]*group{}
	for _, h := range happenings {
		alike := likeness{h.what, string(h.Subject.Kind), h.likeness}
		g := open[alike]
		// What is done to an entity a second time gets a line of its own.
		doneAgain := g != nil && h.Action && g.counts[h.Subject] > 0
		if g == nil || doneAgain || h.First.Sub(g.latest) > sameOccasion {
			g = &group{happening: h, counts: map[model.Key]int{}}
			groups, open[alike] = append(groups, g), g
		}
		g.latest, g.timeIsMaximum = h.First, g.timeIsMaximum || h.timeIsMaximum
		g.counts[h.Subject] += h.Count
		if h.Last.After(g.Last) {
			g.Last = h.Last
		}
	}
	entries := make([]Entry, len(groups))
	for i, g := range groups {
		entries[i] = entryOf(g.happening, g.counts, meta)
	}
	return entries
}

func entryOf(h happening, counts map[model.Key]int, meta *model.Meta) Entry {
	entry := Entry{
		What: h.what, First: shownTime(h.First, meta), Last: shownTime(h.Last, meta), TimeIsMaximum: h.timeIsMaximum,
		Status: h.To, Message: h.Message, fromLog: h.Place.File != "",
	}
	for key, count := range counts {
		entry.keys, entry.Count = append(entry.keys, key), max(entry.Count, count)
	}
	slices.SortFunc(entry.keys, model.Key.Compare)
	for _, key := range entry.keys {
		entry.Entities = append(entry.Entities, key.ID)
	}
	return entry
}

// shownTime is nil for a time that is unknown, or that was made up for a status with none.
func shownTime(t time.Time, meta *model.Meta) *time.Time {
	if meta.Untimed && !t.Before(meta.AsOf) {
		return nil
	}
	return datedOrNil(wholeUTC(t))
}
