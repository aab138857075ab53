// Package logs follows the log lines that are about one entity, across the failures of their source.
package logs

import (
	"context"
	"errors"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/model"
	"jtop/watch/internal/source"
)

// Follow emits an entity's log until ctx ends, resuming after a drop. An error says why there is no log to be had.
func Follow(ctx context.Context, env source.Env, from source.LogOpener, key model.Key, emit func(model.LogLine)) error {
	interrupted := false // said once for each outage
	stream, err := from.OpenLog(key, func(line model.LogLine) {
		interrupted = false
		emit(line)
	})
	if err != nil {
		return err
	}
	backoff := env.Timing.Backoff()
	for {
		started := time.Now()
		err := stream(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if final := whyOver(env, err); final != nil {
			return final
		}
		if err != nil && !interrupted {
			interrupted = true
			text := "the log is interrupted (" + source.Cause(err) + "); jtop keeps trying, and carries on from the last line"
			emit(model.LogLine{Notice: true, Text: model.Clean(text)})
		}
		if !clock.Sleep(ctx, backoff.After(time.Since(started))) {
			return nil
		}
	}
}

// whyOver returns nil if a stream that ended with err is worth another try.
func whyOver(env source.Env, err error) error {
	if failure := env.Feed.Err(); failure != nil {
		return failure
	}
	if link := env.Feed.Current().Meta.Link; link.State == model.Gone {
		return errors.New(link.Reason)
	}
	final := []error{errors.ErrUnsupported, juju.ErrRejected, kube.ErrRefused, kube.ErrRejected, kube.ErrNotFound}
	if slices.ContainsFunc(final, func(class error) bool { return errors.Is(err, class) }) {
		return err
	}
	return nil
}
