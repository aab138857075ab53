package progress

import (
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// mostListed bounds the lists of the slowest units.
const mostListed = 5

// Run is a stretch of time in which the model was not settled, such as a deploy. It may be kept.
type Run struct {
	// Elapsed is not Known if there has been no run, or the source has no times.
	Elapsed diagnose.Age
	// Start and End are on the model's clock. End is zero until the model has settled.
	Start, End time.Time
	Ready      Curve
	// Longest are the units that took longest, one for each application. It is set with End, and in a
	// Summary while the model is settling.
	Longest []Slow
}

// UnderWay is true of a run that has begun, and not ended.
func (r Run) UnderWay() bool { return r.Elapsed.Known && r.End.IsZero() }

// Ended is true of a run that the model has settled after.
func (r Run) Ended() bool { return !r.End.IsZero() }

// History is the latest run, and the longest before it if that was longer.
type History struct {
	Run
	Earlier Run
}

// Summary is all that is known of a model's progress. It may be kept.
type Summary struct {
	History
	// Phases leaves out those that have no unit.
	Phases []Count
	// Slowest are the units that have been pending for longest, one for each application.
	Slowest []Slow
}

// Count is the number of units in a phase.
type Count struct {
	Phase Phase
	Units int
}

// Slow is a unit that takes long, or took long.
type Slow struct {
	Key model.Key
	Age diagnose.Age
	// Why says what it waits for, or what its time went on.
	Why string
	// Others counts the other pending units of its application.
	Others int
}
