package follow

import (
	"context"
	"errors"
	"time"

	"jtop/watch/internal/source"
)

// backgroundBackoff lengthens the wait before a model that is not on screen is redialled: there may be hundreds.
const backgroundBackoff = 4

// errControllerDown ends the connection of a model whose controller's own connection cannot be made.
var errControllerDown = errors.New("the controller is down")

// outage is the controller's failure, for a model that is read only once.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

// dial logs in. A model in a fleet first waits until its controller takes logins.
func (f *Follower) dial(ctx context.Context, mayPrompt bool) (Conn, error) {
	gate := f.seat.Gate()
	if gate == nil {
		return f.route.Dial(ctx, mayPrompt)
	}
	for {
		if err := f.awaitController(ctx); err != nil {
			return nil, err
		}
		if f.seat.OnScreen() {
			return f.route.Dial(ctx, mayPrompt)
		}
		done, admitted := gate.Admit(ctx)
		if !admitted {
			return nil, ctx.Err()
		}
		if gate.State().Open { // it may have closed during the wait
			defer done()
			return f.route.Dial(ctx, mayPrompt)
		}
		done()
	}
}

// awaitController shows the controller's outage as the model's, until that ends.
func (f *Follower) awaitController(ctx context.Context) error {
	for {
		state := f.seat.Gate().State()
		switch {
		case state.Open:
			return nil
		case state.Outage != nil && !f.env.Policy.Follow:
			return outage{state.Outage}
		case state.Outage != nil && state.RetryAt.IsZero():
			f.writer.showFailure(state.Outage.Error(), 0)
		case state.Outage != nil:
			f.writer.showFailure(source.Cause(state.Outage), time.Until(state.RetryAt))
		}
		select {
		case <-state.Changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// tellController has the controller asked again after a failure that may not be this model's alone.
func (f *Follower) tellController(err error) {
	if gate := f.seat.Gate(); gate != nil && Classify(err) != source.Transient {
		gate.Recheck.Raise()
	}
}

// until returns a context that also ends when a channel, which may be nil, is closed.
func until(ctx context.Context, closed <-chan struct{}) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if closed != nil {
		go func() {
			select {
			case <-closed:
				cancel()
			case <-ctx.Done():
			}
		}()
	}
	return ctx, cancel
}
