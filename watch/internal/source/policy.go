package source

// Failure is a class of error, by what could mend it.
type Failure int

const (
	// Transient may be gone at the next attempt.
	Transient Failure = iota
	// Rejected needs other credentials or another certificate.
	Rejected
	// Permanent cannot be mended, as when the model has been removed.
	Permanent
)

// Response is what a source does about a failure.
type Response int

const (
	// Fail ends the feed with the error.
	Fail Response = iota
	// Retry tries again after a backoff.
	Retry
	// AwaitLogin tries again when the stored login changes, so that no account gets locked out.
	AwaitLogin
	// Stop tries no more, and keeps the last snapshot with the reason.
	Stop
)

// Responses holds a Response for each Failure.
type Responses struct{ Transient, Rejected, Permanent Response }

// Policy is what the caller wants of a source.
type Policy struct {
	// BeforeStart holds until there is something to show, and AfterStart from then on.
	BeforeStart, AfterStart Responses
	// Follow keeps the model current. Without it one full status is all that is taken.
	Follow bool
	// PromptAfterStart is false for a caller that takes the terminal once there is something to show.
	PromptAfterStart bool
	// NeedsNamedCluster makes a kubeconfig or context that was named, and is wrong, an error instead of a notice.
	// A wait would otherwise pass without the checks that it was given.
	NeedsNamedCluster bool
}

// Respond says what to do about a failure.
func (p Policy) Respond(failure Failure, started bool) Response {
	responses := p.BeforeStart
	if started {
		responses = p.AfterStart
	}
	switch failure {
	case Transient:
		return responses.Transient
	case Rejected:
		return responses.Rejected
	}
	return responses.Permanent
}
