package follow

import "time"

// skew keeps the offset of the controller's clock unless a reading contradicts it, so that timers do not jitter.
func skew(current time.Duration, requested time.Time, r Reading) time.Duration {
	const tolerance = 1500 * time.Millisecond // the juju command gives whole seconds
	if r.ControllerTime.IsZero() {
		return current
	}
	least := r.ControllerTime.Sub(r.Received.Round(0))
	most := r.ControllerTime.Sub(requested.Round(0))
	if least-tolerance <= current && current <= most+tolerance {
		return current
	}
	return least + (most-least)/2
}

// ourStepSince is how far our wall clock has moved against the monotonic one, by a step or in a suspend.
func ourStepSince(then time.Time) time.Duration {
	now := time.Now()
	return now.Round(0).Sub(then.Round(0)) - now.Sub(then)
}

// controllerStep is how much of a change in skew is due to the controller's clock. If our clock jumped an hour ahead
// and the skew fell by an hour, none is. A suspend also looks like a jump of ours, but leaves the skew alone, so our
// jump counts only where it makes the change smaller.
func controllerStep(skewChange, ourStep time.Duration) time.Duration {
	unexplained := skewChange + ourStep
	if unexplained.Abs() < skewChange.Abs() {
		return unexplained
	}
	return skewChange
}
