package follow

import (
	"cmp"
	"time"

	"jtop/internal/clock"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/source"
)

// schedule decides when a connection's next full status is due.
type schedule struct {
	timing   source.Timing
	interval time.Duration
	budget   *budget.Budget

	// watching is set while the all-watcher runs.
	watching bool
	// confirming is set while a caller waits for a status, to say that the model has settled.
	confirming bool
	// wanted is when a status has been asked for ahead of its period, if one has.
	wanted time.Time
	// lastRequest and lastReply are zero until one has been answered.
	lastRequest, lastReply time.Time
}

// want asks for a status at a time, unless one is wanted sooner.
func (s *schedule) want(at time.Time) {
	if s.wanted.IsZero() || at.Before(s.wanted) {
		s.wanted = at
	}
}

// wantSoon asks for a status once PollGap has passed, so that a run of deltas does not bring one each.
func (s *schedule) wantSoon() {
	s.want(clock.Later(time.Now(), s.lastReply.Add(s.timing.PollGap)))
}

func (s *schedule) due() time.Time {
	if s.lastReply.IsZero() {
		return s.wanted // the first does not wait for the budget: nothing can be shown without it
	}
	if s.confirming {
		return s.budget.EarlyTurn()
	}
	return clock.Later(s.wished(), s.budget.NextTurn())
}

// request is what to ask of the queue, for a model that is in one.
func (s *schedule) request() pace.Request {
	switch {
	case s.lastReply.IsZero():
		return pace.Request{Due: s.wanted, Urgent: true}
	case s.confirming:
		return pace.Request{Urgent: true}
	}
	return pace.Request{Due: s.wished()}
}

// wished is when the next status would be due if the controller's time were free.
func (s *schedule) wished() time.Time {
	period := s.timing.PollWithoutWatcher
	if s.watching {
		period = s.timing.PollWithWatcher
	}
	due := s.lastRequest.Add(cmp.Or(s.interval, period))
	if !s.wanted.IsZero() && s.wanted.Before(due) {
		due = s.wanted
	}
	return due
}

func (s *schedule) onRequest() { s.wanted, s.confirming = time.Time{}, false }

// charge is for a status that had no turn from a queue. It comes before onReply.
func (s *schedule) charge(requested, received time.Time) {
	if s.lastReply.IsZero() {
		s.budget.SpendOutOfTurn(requested, received.Sub(requested))
	} else {
		s.budget.Spend(requested, received.Sub(requested))
	}
}

func (s *schedule) onReply(requested, received time.Time) {
	s.lastRequest, s.lastReply = requested, received
}
