package intent

import "time"

const (
	// A key that follows a change by less than fastestReaction was on its way before the change.
	fastestReaction = 400 * time.Millisecond
	// One that follows by more than slowestReaction was pressed by someone who had seen it.
	slowestReaction = time.Second
)

// Sight remembers where the cursor was before it moved by itself.
type Sight[T comparable] struct {
	before T
	// first and last are the times of the first and the last of a run of quick moves.
	first, last time.Time
}

// Moved notes that the cursor went from one row to another with no key. The zero T is no row.
func (s *Sight[T]) Moved(from, to T, now time.Time) {
	var none T
	if from == to || from == none {
		return
	}
	if now.Sub(s.last) >= slowestReaction {
		s.before, s.first = from, now
	}
	s.last = now
}

// Forget notes that the user has put the cursor where it is.
func (s *Sight[T]) Forget() { *s = Sight[T]{} }

// Seen returns the row that a key pressed now was meant for. If that cannot be told, it returns current and false.
func (s *Sight[T]) Seen(current T, now time.Time) (row T, sure bool) {
	switch {
	case now.Sub(s.last) >= slowestReaction:
		return current, true
	case now.Sub(s.first) < fastestReaction:
		return s.before, true
	}
	return current, false
}
