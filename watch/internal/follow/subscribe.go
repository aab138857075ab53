package follow

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
	"jtop/watch/internal/source"
)

// batch is what the all-watcher brought: deltas, the first of a new subscription, or its failure.
type batch struct {
	juju.Batch
	first bool
	err   error
	// failures counts the subscriptions that have failed in a row.
	failures int
}

func (b batch) entities() iter.Seq[model.Entity] {
	return func(yield func(model.Entity) bool) {
		for _, delta := range b.Deltas {
			e, shown := status.FromDelta(delta)
			if !shown || delta.Removed {
				continue
			}
			if !yield(e) {
				return
			}
		}
	}
}

func (b batch) removesModel() bool {
	return slices.ContainsFunc(b.Deltas, func(delta juju.Delta) bool {
		return delta.Removed && delta.Kind == juju.KindModel
	})
}

// subscribe keeps an all-watcher going until ctx ends. connected ends with the connection, which may be later.
func subscribe(ctx, connected context.Context, conn Conn, timing source.Timing, batches chan<- batch) {
	backoff := timing.Backoff()
	for {
		started := time.Now()
		err := relay(ctx, connected, conn, timing, batches)
		if ctx.Err() != nil {
			return
		}
		wait := backoff.After(time.Since(started))
		send(ctx, batches, batch{err: err, failures: backoff.Failures})
		if errors.Is(err, errors.ErrUnsupported) || !clock.Sleep(ctx, wait) {
			return
		}
	}
}

// relay passes on the batches of one subscription, and returns why it ended.
// It is started and stopped under connected, so that none is left running on a connection that goes on.
func relay(ctx, connected context.Context, conn Conn, timing source.Timing, batches chan<- batch) error {
	call, cancel := context.WithTimeout(connected, timing.Call)
	watcher, err := conn.WatchAll(call)
	cancel()
	if err != nil {
		return err
	}
	defer func() {
		limit := timing.Call
		if ctx.Err() == nil {
			limit = timing.FirstRetry // stopping a watcher that is already broken is only a courtesy
		}
		call, cancel := context.WithTimeout(connected, limit)
		defer cancel()
		_ = watcher.Stop(call)
	}()
	for first := true; ; first = false {
		deltas, err := watcher.Next(ctx)
		if err != nil {
			return err
		}
		send(ctx, batches, batch{Batch: deltas, first: first})
	}
}

func send(ctx context.Context, batches chan<- batch, b batch) {
	select {
	case batches <- b:
	case <-ctx.Done():
	}
}
