package main

import (
	"context"
	"errors"
	"time"
)

// overtime is how long a report may still take once the deadline has passed, or a signal has come.
const overtime = 2 * time.Second

var (
	errTimedOut = errors.New("timed out")
	errOvertime = errors.New("timed out while diagnosing the model; allow more time with --timeout")
)

// withOvertime returns a context that ends with errOvertime, that long after ctx does.
func withOvertime(ctx context.Context) (context.Context, context.CancelFunc) {
	extended, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		time.AfterFunc(overtime, func() { cancel(errOvertime) })
	})
	return extended, func() {
		stop()
		cancel(nil)
	}
}

// interruptible gives up on work that cannot be cancelled, such as reading standard input, when ctx ends.
// The work goes on until jtop exits, so the caller must then leave alone whatever it uses.
func interruptible[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	finished := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		finished <- err
	}()
	select {
	case err := <-finished:
		return result, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}
