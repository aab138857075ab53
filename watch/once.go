package watch

import (
	"context"
	"errors"
	"fmt"

	"jtop/internal/kube"
	"jtop/model"
)

// Whole waits for the first whole picture of a session opened with ModeOnce.
// With an error it returns a snapshot only if that explains it: the controller's pod is the trouble.
func (s *Session) Whole(ctx context.Context) (*model.Snapshot, error) {
	snap, err := s.feed.await(ctx, func(snap *model.Snapshot) bool {
		state := snap.Meta.Link.State
		return state != model.Connecting && (state != model.Gone || s.juju == nil)
	})
	if _, isPod := errors.AsType[*kube.PodError](err); err != nil && !isPod {
		return nil, s.explainTimeout(err)
	}
	if s.cluster == nil {
		return snap, nil
	}
	extras, cancel := context.WithTimeout(ctx, s.cluster.options.timing.extras)
	defer cancel()
	if s.juju != nil && err == nil && snap.Meta.Link.State == model.Live {
		_ = s.juju.backdated.wait(extras) // without history the ages say that they are minimums
	}
	if s.cluster.complete.wait(extras) != nil && !s.cluster.complete.isOpen() {
		s.cluster.cannotSeeAll()
	}
	return s.feed.current(), err
}

func (c *clusterSource) cannotSeeAll() {
	c.feed.notice("cluster", "Kubernetes did not answer in full in time, so its evidence may be missing")
}

func (s *Session) explainTimeout(err error) error {
	switch reason := s.feed.current().Meta.Link.Reason; {
	case !errors.Is(err, context.DeadlineExceeded):
		return err
	case reason != "":
		return fmt.Errorf("timed out: %s; allow more time with --timeout", reason)
	case s.juju != nil && s.juju.cli != nil:
		return errors.New("timed out: juju status has not finished; run it yourself to see why, or allow more time with --timeout")
	case s.started.isOpen() && s.juju != nil:
		return errors.New("timed out: logged in, but the controller has not sent the model's status; allow more time with --timeout")
	}
	return errors.New("timed out before any answer; check that it is running and within reach, or allow more time with --timeout")
}
