package watch

import (
	"context"
	"math/rand/v2"
	"time"
)

// timing holds the periods that tests shorten.
type timing struct {
	// watchedPoll and lonePoll are the periods of the full status, beside the all-watcher and without it.
	watchedPoll, lonePoll time.Duration
	// pollGap is the least time after a full status before a delta can bring the next.
	pollGap time.Duration
	// baseline is how long the first full status waits for the watcher's first batch.
	baseline time.Duration
	// overdue is when an unanswered full status makes the data stale, if nothing else brings any; hung ends the link.
	overdue, hung time.Duration
	call, login   time.Duration
	// extras is how long one report waits for status history and for Kubernetes, once it has the model.
	extras time.Duration
	// firstRetry doubles up to lastRetry. storeCheck is how often the client store is read for news.
	firstRetry, lastRetry, storeCheck time.Duration
	ping, silence                     time.Duration
	// storageRetry is when storage is asked for again after a refusal, and renew how long a connection to 4.0 is kept.
	storageRetry, renew time.Duration
}

func defaultTiming() timing {
	return timing{
		watchedPoll: 15 * time.Second, lonePoll: 2 * time.Second, pollGap: 500 * time.Millisecond, baseline: 2 * time.Second,
		overdue: 30 * time.Second, hung: 2 * time.Minute, call: 30 * time.Second, login: 30 * time.Second,
		firstRetry: 500 * time.Millisecond, lastRetry: 15 * time.Second, storeCheck: time.Second,
		ping: 5 * time.Second, silence: 10 * time.Second, extras: 3 * time.Second,
		storageRetry: time.Minute, renew: time.Hour,
	}
}

// backoff is the wait before a retry that follows the given number of failures. The jitter keeps the monitors of a
// restarted controller from all coming back at once.
func (t timing) backoff(failures int) time.Duration {
	wait := min(t.firstRetry<<min(failures, 16), t.lastRetry)
	return wait/2 + rand.N(wait/2+1)
}

// restFactor keeps jtop's share of the controller's time under a tenth.
const restFactor = 9

// pacer decides when the next full status is due.
type pacer struct {
	finished time.Time
	took     time.Duration
	// wanted is when one has been asked for ahead of its period, if one has.
	wanted time.Time
}

func (p *pacer) want(at time.Time) {
	if p.wanted.IsZero() || at.Before(p.wanted) {
		p.wanted = at
	}
}

func (p *pacer) due(period time.Duration) time.Time {
	due := p.finished.Add(period - p.took)
	if !p.wanted.IsZero() && (p.finished.IsZero() || p.wanted.Before(due)) {
		due = p.wanted
	}
	if rested := p.finished.Add(restFactor * p.took); due.Before(rested) {
		return rested
	}
	return due
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}
