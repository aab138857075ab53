package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// surviveBrokenPipes makes a write to a closed stdout or stderr fail, where it would kill the process.
// Unlike an ignored signal, a handled one is not inherited by the commands that jtop runs.
func surviveBrokenPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// withSignals returns a context that a signal ends, with the signal's exit code as its cause.
// From a call of lend until the call of its result, an interrupt is for a child that has the terminal.
func withSignals() (ctx context.Context, lend func() (back func())) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	var loans atomic.Int32
	go func() {
		for received := range signals {
			if received != os.Interrupt {
				cancel(exitError{exitTerminated, errors.New("terminated")})
			} else if loans.Load() == 0 {
				cancel(exitError{exitInterrupted, errors.New("interrupted")})
			}
			if ctx.Err() != nil {
				// If tidying up hangs, the next signal kills.
				time.AfterFunc(2*time.Second, func() { signal.Stop(signals) })
				return
			}
		}
	}()
	return ctx, func() func() {
		loans.Add(1)
		// The child can die of an interrupt before ours has been delivered.
		return func() { time.AfterFunc(time.Second, func() { loans.Add(-1) }) }
	}
}
