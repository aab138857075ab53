package pace

import (
	"sync/atomic"
	"time"

	"jtop/watch/internal/feed"
)

// Seat is one model's place among those of its controller. It is safe for concurrent use.
type Seat struct {
	// Moved is raised when the seat joins a queue, and when it comes on screen or leaves it.
	Moved feed.Signal

	queue      atomic.Pointer[Queue]
	background atomic.Bool
	granted    feed.Signal

	// The rest is guarded by the queue's lock.
	ill bool
	// firstReading is set until the first turn of a model that was there when its controller was first listed.
	firstReading bool
	asking       bool
	request      Request
	// grantedAt is zero unless the seat has the turn.
	grantedAt time.Time
	// lastTurn is when its last turn began, and failed says that it brought no status.
	lastTurn time.Time
	failed   bool
	// took is how long its last status took.
	took time.Duration
}

// Request asks for a turn.
type Request struct {
	// Due is when the model on screen wants its status. For any other, the queue decides.
	Due time.Time
	// Urgent is set for a connection's first status, and for one that confirms that a model has settled.
	Urgent bool
}

// NewSeat returns a seat that is alone, and on screen.
func NewSeat() *Seat { return &Seat{Moved: feed.NewSignal(), granted: feed.NewSignal()} }

// Join puts the seat in a queue. With firstReading its first status does not wait for the budget.
func (s *Seat) Join(q *Queue, firstReading bool) {
	q.change(func() {
		s.firstReading = firstReading
		q.seats[s] = struct{}{}
		s.queue.Store(q)
	})
	s.Moved.Raise()
}

// Leave takes the seat out of its queue, once its session has stopped.
func (s *Seat) Leave() {
	s.change(func(q *Queue) { delete(q.seats, s) })
}

// change does nothing for a seat that is alone.
func (s *Seat) change(alter func(*Queue)) {
	if q := s.queue.Load(); q != nil {
		q.change(func() { alter(q) })
	}
}

// IsQueued reports whether the seat has joined a queue.
func (s *Seat) IsQueued() bool { return s.queue.Load() != nil }

// Gate is that of the seat's controller, or nil for a seat that is alone.
func (s *Seat) Gate() *Gate {
	if q := s.queue.Load(); q != nil {
		return q.Gate
	}
	return nil
}

// OnScreen reports whether the model is followed closely.
func (s *Seat) OnScreen() bool { return !s.background.Load() }

// SetOnScreen says whether the model is followed closely. Only a seat that is to join a queue may be off screen.
func (s *Seat) SetOnScreen(on bool) {
	s.background.Store(!on)
	s.change(func(*Queue) {})
	s.Moved.Raise()
}

// SetIll says whether the model is ill or changing, and so is to be read more often.
func (s *Seat) SetIll(ill bool) { s.change(func(*Queue) { s.ill = ill }) }

// IsIdle reports whether the model's connection need not be pinged: nothing is awaited on it, and the controller's own
// connection gives no reason to doubt it.
func (s *Seat) IsIdle() bool {
	q := s.queue.Load()
	if q == nil || s.OnScreen() || q.Gate.inDoubt() {
		return false
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	return s.grantedAt.IsZero()
}

// Ask asks for a turn, or changes the request. The turn comes on Granted, and is ended by Done or Withdraw.
func (s *Seat) Ask(request Request) {
	s.change(func(*Queue) { s.asking, s.request = s.grantedAt.IsZero(), request })
}

// Granted fires when the seat's turn has come.
func (s *Seat) Granted() <-chan struct{} { return s.granted }

// Done ends a turn whose status was answered or refused, and charges for it.
func (s *Seat) Done(requested, received time.Time, refused bool) {
	s.change(func(q *Queue) {
		s.took = received.Sub(requested)
		s.endTurn(q, requested, refused)
	})
}

// Withdraw ends a request or a turn, when the connection has ended. A status that was cut off is charged as the last.
func (s *Seat) Withdraw() {
	s.change(func(q *Queue) {
		s.asking = false
		if !s.grantedAt.IsZero() {
			s.endTurn(q, s.grantedAt, true)
		}
		select {
		case <-s.granted:
		default:
		}
	})
}

func (s *Seat) endTurn(q *Queue, requested time.Time, failed bool) {
	if s.firstReading {
		q.budget.SpendOutOfTurn(requested, s.took)
	} else {
		q.budget.Spend(requested, s.took)
	}
	if s.OnScreen() {
		q.screenTurn = requested.Add(2 * q.budget.Cost(s.took))
	}
	s.grantedAt, s.lastTurn = time.Time{}, requested
	s.firstReading, s.failed = false, failed
}

// StaleAfter is the age at which the reading of a queued model is no longer current.
func (s *Seat) StaleAfter() time.Duration {
	q := s.queue.Load()
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.staleAfter(s)
}
