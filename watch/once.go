package watch

import (
	"context"
	"errors"
	"fmt"

	"jtop/internal/kube"
	"jtop/model"
	"jtop/watch/internal/source"
)

// Whole waits for the first snapshot of a session opened with ModeOnce that has all that a report needs.
// With an error it returns a snapshot only if that explains it: the controller's pod is the trouble.
func (s *Session) Whole(ctx context.Context) (*model.Snapshot, error) {
	snap, err := s.env.Feed.Await(ctx, func(snap *model.Snapshot) bool {
		isSaved := !snap.Meta.AsOf.IsZero() // no more will come, even if it was recorded while connecting
		return isSaved || snap.Meta.Link.State != model.Connecting
	})
	if err == nil && snap.Meta.Link.State == model.Gone {
		err = s.env.Feed.Err()
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil {
		return nil, s.explainTimeout()
	}
	if _, isPod := errors.AsType[*kube.PodError](err); err != nil && !isPod {
		return nil, err
	}
	s.gather(ctx)
	return s.Current(), err
}

// gather gives the source a bounded time to add what a report needs.
func (s *Session) gather(ctx context.Context) {
	if gatherer, ok := s.source.(source.Gatherer); ok {
		ctx, cancel := context.WithTimeout(ctx, s.env.Timing.Gather)
		defer cancel()
		gatherer.Gather(ctx)
	}
}

func (s *Session) explainTimeout() error {
	const moreTime = "allow more time with --timeout"
	reason := s.Current().Meta.Link.Reason
	if awaiter, ok := s.source.(source.Awaiter); ok && reason == "" {
		reason = awaiter.Awaiting()
	}
	if reason == "" {
		return errors.New("timed out before any answer; check that it is running and within reach, or " + moreTime)
	}
	return fmt.Errorf("timed out: %s; %s", reason, moreTime)
}
