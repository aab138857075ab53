// Package pace lets the many models of one controller take turns, so that together they are a light guest.
//
// Each session has a Seat. A seat that has joined no Queue is alone, and its poller keeps its own schedule.
package pace

import (
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/watch/internal/budget"
)

// mostAtOnce is how many full statuses one controller is ever asked for at a time.
const mostAtOnce = 4

// Periods are how often models are read, if the controller's budget allows.
type Periods struct {
	// Ill is for a model that is ill or changing, and Quiet for any other that is not on screen.
	Ill, Quiet time.Duration
	// Overdue is how long others wait behind a status that has not been answered.
	Overdue time.Duration
}

// Queue gives out one controller's turns for a full status. It is safe for concurrent use.
type Queue struct {
	// Gate says whether the controller's models may log in.
	Gate *Gate

	budget  *budget.Budget
	periods Periods

	mu    sync.Mutex
	seats map[*Seat]struct{}
	timer *time.Timer
	// screenTurn is when the model on screen may next go ahead of the others. That leaves them half of the budget.
	screenTurn time.Time
}

// NewQueue returns a Queue that spends a controller's budget for statuses.
func NewQueue(statuses *budget.Budget, periods Periods) *Queue {
	return &Queue{Gate: newGate(), budget: statuses, periods: periods, seats: map[*Seat]struct{}{}}
}

// change alters the queue or its seats, and then gives out the turns that have come.
func (q *Queue) change(alter func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	alter()
	if q.timer != nil {
		q.timer.Stop()
	}
	for {
		now := time.Now()
		seat, later := q.next(now)
		if seat == nil {
			if !later.IsZero() {
				q.timer = time.AfterFunc(later.Sub(now), func() { q.change(func() {}) })
			}
			return
		}
		seat.asking, seat.grantedAt = false, now
		seat.granted.Raise()
	}
}

// next returns the seat whose turn it is. If there is none, later is when there may be, or zero.
func (q *Queue) next(now time.Time) (best *Seat, later time.Time) {
	underWay, lineFree := q.underWay()
	if underWay >= mostAtOnce {
		return nil, time.Time{}
	}
	ordinaryTurn := clock.Later(q.budget.NextTurn(), lineFree)
	for seat := range q.seats {
		if !seat.asking {
			continue
		}
		turn := q.turnOf(seat, ordinaryTurn)
		switch {
		case !turn.After(now):
			if best == nil || q.goesBefore(seat, best, now) {
				best = seat
			}
		case later.IsZero() || turn.Before(later):
			later = turn
		}
	}
	return best, later
}

// underWay counts the statuses that have not been answered, and says when the last of them will be overdue.
func (q *Queue) underWay() (count int, overdue time.Time) {
	for seat := range q.seats {
		if !seat.grantedAt.IsZero() {
			count++
			overdue = clock.Later(overdue, seat.grantedAt.Add(q.periods.Overdue))
		}
	}
	return count, overdue
}

// turnOf is the earliest time at which a seat may go.
func (q *Queue) turnOf(seat *Seat, ordinaryTurn time.Time) time.Time {
	switch {
	case seat.firstReading:
		return seat.request.Due
	case seat.OnScreen() && seat.request.Urgent:
		return clock.Later(seat.request.Due, q.budget.EarlyTurn())
	case seat.OnScreen():
		return clock.Later(seat.request.Due, ordinaryTurn)
	case seat.request.Urgent && !seat.failed:
		return ordinaryTurn
	}
	return clock.Later(seat.lastTurn.Add(q.periodOf(seat)), ordinaryTurn)
}

// goesBefore orders two seats that may both go. Lateness grows with the wait, so none is starved.
func (q *Queue) goesBefore(a, b *Seat, now time.Time) bool {
	switch {
	case a.OnScreen():
		return a.request.Urgent || !now.Before(q.screenTurn)
	case b.OnScreen():
		return !b.request.Urgent && now.Before(q.screenTurn)
	}
	return q.lateness(a, now) > q.lateness(b, now)
}

// lateness is how many of its own periods a seat has waited.
func (q *Queue) lateness(seat *Seat, now time.Time) float64 {
	return now.Sub(seat.lastTurn).Seconds() / q.periodOf(seat).Seconds()
}

func (q *Queue) periodOf(seat *Seat) time.Duration {
	if seat.ill {
		return q.periods.Ill
	}
	return q.periods.Quiet
}

// staleAfter is the age at which a seat's reading is no longer current: twice the period that the budget allows it,
// with time for the longest rest and for the answer.
func (q *Queue) staleAfter(seat *Seat) time.Duration {
	var load float64 // the part of the budget that the wished periods would take
	var longestRest time.Duration
	budgetLeft := 1.0
	for each := range q.seats {
		rest := q.budget.Cost(each.took)
		longestRest = max(longestRest, rest)
		if each.OnScreen() {
			budgetLeft = 0.5
		} else {
			load += rest.Seconds() / q.periodOf(each).Seconds()
		}
	}
	period := time.Duration(float64(q.periodOf(seat)) * max(1, load/budgetLeft))
	return 2*period + longestRest + q.periods.Overdue
}
