package source

import "time"

// Timing holds the periods of live sources. Tests shorten them.
type Timing struct {
	// PollWithWatcher and PollWithoutWatcher are the periods of the full status.
	PollWithWatcher, PollWithoutWatcher time.Duration
	// PollIll and PollQuiet are those of a fleet's models that are not on screen, and List that of its list of models.
	PollIll, PollQuiet, List time.Duration
	// PollGap is the least time after a full status before a delta can bring the next.
	PollGap time.Duration
	// Baseline is how long the first full status waits for the watcher's first batch.
	Baseline time.Duration
	// Overdue is when an unanswered full status makes the data stale, and Hung when it ends the connection.
	Overdue, Hung time.Duration
	// Call bounds any other call, and Login each step of a login.
	Call, Login time.Duration
	// Gather is how long one report waits for evidence, status history and Kubernetes, once it has the model.
	Gather time.Duration
	// Evidence bounds a call for a log or a charm. It is short, because others of its kind wait behind it.
	Evidence time.Duration
	// LogLag is how long after a hook's failure the controller can be expected to have its lines.
	LogLag time.Duration
	// OptionsGap is the least time between two reads of an application's options.
	OptionsGap time.Duration
	// FirstRetry doubles up to LastRetry.
	FirstRetry, LastRetry time.Duration
	// StoreCheck is how often the client store or a kubeconfig is read for a change.
	StoreCheck time.Duration
	// Ping is the silence that brings a ping, and Silence that which ends the connection.
	Ping, Silence time.Duration
	// StorageRetry is when storage is asked for again after a refusal.
	StorageRetry time.Duration
	// Renew is how long one connection to Juju 4.0 is kept.
	Renew time.Duration
}

// DefaultTiming is as docs/liveness.md describes.
func DefaultTiming() Timing {
	return Timing{
		PollWithWatcher:    15 * time.Second,
		PollWithoutWatcher: 2 * time.Second,
		PollIll:            15 * time.Second,
		PollQuiet:          time.Minute,
		List:               30 * time.Second,
		PollGap:            500 * time.Millisecond,
		Baseline:           2 * time.Second,
		Overdue:            30 * time.Second,
		Hung:               2 * time.Minute,
		Call:               30 * time.Second,
		Login:              30 * time.Second,
		Gather:             5 * time.Second,
		Evidence:           10 * time.Second,
		LogLag:             2 * time.Second,
		OptionsGap:         5 * time.Second,
		FirstRetry:         500 * time.Millisecond,
		LastRetry:          15 * time.Second,
		StoreCheck:         time.Second,
		Ping:               5 * time.Second,
		Silence:            10 * time.Second,
		StorageRetry:       time.Minute,
		Renew:              time.Hour,
	}
}
