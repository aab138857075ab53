package evidence

import (
	"context"
	"errors"
	"slices"
	"time"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/source"
)

// maxRequests is how often one piece of evidence is asked for, at most.
const maxRequests = 3

var errSlow = errors.New("it did not come in time")

// caller makes the calls for one kind of evidence.
type caller struct {
	timing source.Timing
	budget *budget.Budget
}

// timed gives a call its deadline, and returns errSlow if it misses that.
func (c caller) timed(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.timing.Evidence, errSlow)
	defer cancel()
	err := call(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// charged is timed for a call to the controller.
func (c caller) charged(ctx context.Context, call func(context.Context) error) error {
	started := time.Now()
	err := c.timed(ctx, call)
	c.budget.Spend(started, time.Since(started))
	return err
}

// wasNotSent is true of a call that says nothing of the evidence, and does not count as a request.
func wasNotSent(err error) bool {
	isBetweenConnections := errors.Is(err, follow.ErrNotConnected) || errors.Is(err, juju.ErrClosed)
	return isBetweenConnections || errors.Is(err, context.Canceled)
}

// isTransient is true of a failure that the same call may not meet again.
func isTransient(err error) bool {
	classes := []error{errSlow, juju.ErrUnreachable, juju.ErrTemporary, juju.ErrLoginExpired, kube.ErrUnreachable}
	return slices.ContainsFunc(classes, func(class error) bool { return errors.Is(err, class) })
}
