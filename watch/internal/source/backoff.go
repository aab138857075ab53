package source

import (
	"math/rand/v2"
	"time"
)

// Backoff counts failures in a row, and gives the wait before each retry.
type Backoff struct {
	first, last time.Duration
	// Failures is how many there have been in a row.
	Failures int
}

// Backoff returns a Backoff that has counted no failure.
func (t Timing) Backoff() *Backoff { return &Backoff{first: t.FirstRetry, last: t.LastRetry} }

// After counts the failure of an attempt that had worked for the given time, and returns the wait before the next.
// The jitter keeps the monitors of a restarted controller from all coming back at once.
func (b *Backoff) After(worked time.Duration) time.Duration {
	if worked > b.last {
		b.Failures = 0
	}
	wait := min(b.first<<min(b.Failures, 16), b.last)
	b.Failures++
	return wait/2 + rand.N(wait/2+1)
}
