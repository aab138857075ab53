// Package link is the state machine that says whether a source's data is live.
//
// A source reports what has happened to it as an Event, and never sets a state itself:
//
//	                Polled  Failed     Removed
//	connecting      live    unchanged  gone
//	bootstrapping   live    unchanged  gone
//	live            live    stale      gone
//	stale           live    stale      gone
//	gone            live    unchanged  gone
//
// All times are on the model's clock.
package link

import (
	"time"

	"jtop/model"
)

// Event is something that has happened to a source.
type Event interface{ event() }

// Searching says that a source has been started and has no data yet.
type Searching struct{ Reason string }

// Bootstrapping says that the controller has no API yet.
type Bootstrapping struct{ Reason string }

// Polled says that a full status has been applied. Nothing else makes Juju's link live: deltas leave out lost agents.
type Polled struct{ Requested time.Time }

// Failed says that the data is no longer known to be current.
type Failed struct {
	Reason string
	// LastData is when data last came. RetryAt is zero if no attempt is planned.
	LastData, RetryAt time.Time
}

// Removed says that there is nothing left to watch.
type Removed struct {
	Reason   string
	LastData time.Time
}

// Reported passes on the state of a Kubernetes watch, which package kube sums up from its streams.
type Reported struct{ Link model.Link }

// Confirmed says that a cluster has answered a request. A watch has no full status, so this stands for one.
type Confirmed struct{ Requested time.Time }

// Unwatched says that there is no such source.
type Unwatched struct{}

func (Searching) event()     {}
func (Bootstrapping) event() {}
func (Polled) event()        {}
func (Failed) event()        {}
func (Removed) event()       {}
func (Reported) event()      {}
func (Confirmed) event()     {}
func (Unwatched) event()     {}

// Next returns the link after an event.
func Next(was model.Link, event Event, now time.Time) model.Link {
	switch e := event.(type) {
	case Searching:
		return model.Link{State: model.Connecting, Reason: e.Reason}
	case Bootstrapping:
		return model.Link{State: model.Bootstrapping, Reason: e.Reason}
	case Polled:
		return model.Link{State: model.Live, Polled: e.Requested}
	case Failed:
		next := interrupted(was, e.LastData, now)
		next.Reason, next.NextAttempt = e.Reason, e.RetryAt
		return next
	case Removed:
		next := interrupted(was, e.LastData, now)
		next.State, next.Reason, next.NextAttempt = model.Gone, e.Reason, time.Time{}
		if next.Since.IsZero() {
			next.Since = now
		}
		return next
	case Reported:
		next := e.Link
		next.Polled = was.Polled
		return next
	case Confirmed:
		was.Polled = e.Requested
		return was
	}
	return model.Link{} // Unwatched
}

// longestUnnoticed is how long a link can be dead before jtop notices, unless the computer was asleep: a poll's
// period, then the wait for its answer.
const longestUnnoticed = 50 * time.Second

// interrupted makes a live link stale. One that has never been live has no data to be stale.
func interrupted(was model.Link, lastData, now time.Time) model.Link {
	if was.State != model.Live {
		return was
	}
	next := model.Link{State: model.Stale, Since: lastData, Polled: was.Polled}
	if lastData.IsZero() {
		next.Since = now
	}
	if now.Sub(next.Since) < longestUnnoticed {
		next.Stopped = now // timers have run on until now, and must not jump back
	}
	return next
}
