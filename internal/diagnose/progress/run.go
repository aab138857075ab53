package progress

import (
	"time"

	"jtop/internal/diagnose"
)

// run is a Run in the making. Its times are on our clock, so that a step of the controller's does not show in it.
type run struct {
	// noticed is when the run was first seen, which may be after its start.
	start, noticed time.Time
	atLeast        bool
	// quiet is since when nothing has been pending, and confirmed when that was known to have lasted.
	quiet, confirmed time.Time
	// end is quiet, or the last time that something was seen pending if a gap in the data hides the true end.
	end       time.Time
	endHidden bool
	curve     Curve
	ledger    ledger
}

func (r *run) isOpen() bool { return r != nil && r.confirmed.IsZero() }

func (r *run) length() time.Duration { return r.end.Sub(r.start) }

// at is the run as it stood at a time. skew leads back to the model's clock.
func (r *run) at(now time.Time, skew time.Duration) Run {
	if r == nil {
		return Run{}
	}
	shown := Run{
		Elapsed: diagnose.Age{Duration: max(now.Sub(r.start), 0), AtLeast: r.atLeast, Known: true},
		Start:   r.start.Add(skew),
		Ready:   r.curve.until(now),
	}
	if !r.isOpen() && !r.confirmed.After(now) {
		shown.Elapsed.Duration, shown.Elapsed.AtLeast = max(r.length(), 0), r.atLeast || r.endHidden
		shown.End, shown.Longest = r.end.Add(skew), r.ledger.tookLongest()
		shown.Ready = r.curve.until(r.quiet.Add(r.curve.step))
	}
	return shown
}

// chapter is a run, and the longest that had ended before it.
type chapter struct{ run, earlier *run }

func (c chapter) at(now time.Time, skew time.Duration) History {
	history := History{Run: c.run.at(now, skew)}
	if earlier := c.earlier.at(now, skew); earlier.Elapsed.Duration > history.Elapsed.Duration {
		history.Earlier = earlier
	}
	return history
}

// next begins a chapter with another run, which may be nil.
func (c chapter) next(r *run) chapter {
	hasEnded := c.run != nil && !c.run.isOpen()
	if hasEnded && (c.earlier == nil || c.run.length() >= c.earlier.length()) {
		return chapter{r, c.run}
	}
	return chapter{r, c.earlier}
}
