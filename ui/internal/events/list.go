package events

import (
	"cmp"
	"sort"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/query"
)

// list is a snapshot's timeline, newest first, less what the filter hides. The timeline is of bounded length.
type list struct {
	snapshot *model.Snapshot
	filter   query.Filter
	query    query.Query
	// matchCache remembers which events the query matches. An event never changes: a repeat replaces it.
	matchCache map[*model.Event]bool
}

// set reports whether anything has changed.
func (l *list) set(snapshot *model.Snapshot, filter query.Filter) bool {
	if snapshot == l.snapshot && filter == l.filter {
		return false
	}
	if filter != l.filter || len(l.matchCache) > 2*snapshot.EventCount() {
		l.query, l.matchCache = filter.Query(), map[*model.Event]bool{}
	}
	l.snapshot, l.filter = snapshot, filter
	return true
}

func isNotable(e *model.Event) bool { return e.Action || e.Condition > model.Working }

func (l *list) wanted(e *model.Event) bool {
	if l.filter.ProblemsOnly && !isNotable(e) {
		return false
	}
	if len(l.query) == 0 {
		return true
	}
	matches, known := l.matchCache[e]
	if !known {
		item := l.filter.About(e.Subject)
		item.Name, item.State = query.Fold(diagnose.Name(e.Subject)), query.Fold(e.To)
		item.Text = query.Fold(changeOf(e) + " " + e.Message)
		matches = l.query.Accepts(&item)
		l.matchCache[e] = matches
	}
	return matches
}

// position is where an event is in the timeline, or would be.
func (l *list) position(e *model.Event) int {
	return sort.Search(l.snapshot.EventCount(), func(i int) bool {
		other := l.snapshot.EventAt(i)
		return cmp.Or(other.Last.Compare(e.Last), cmp.Compare(other.ID, e.ID)) >= 0
	})
}

func (l *list) scan(from, step int) *model.Event {
	for i := from; i >= 0 && i < l.snapshot.EventCount(); i += step {
		if e := l.snapshot.EventAt(i); l.wanted(e) {
			return e
		}
	}
	return nil
}

func (l *list) First() *model.Event { return l.scan(l.snapshot.EventCount()-1, -1) }

func (l *list) Last() *model.Event { return l.scan(0, +1) }

func (l *list) Next(e *model.Event) *model.Event { return l.scan(l.position(e)-1, -1) }

func (l *list) Prev(e *model.Event) *model.Event { return l.scan(l.position(e)+1, +1) }

// successor follows an event that has repeated, and leaves one that has gone for its neighbour.
func (l *list) successor(was *model.Event) *model.Event {
	at := l.position(was)
	for i := at; i < l.snapshot.EventCount(); i++ {
		if e := l.snapshot.EventAt(i); e.ID == was.ID && l.wanted(e) {
			return e
		}
	}
	if older := l.scan(at-1, -1); older != nil {
		return older
	}
	return l.scan(at, +1)
}
