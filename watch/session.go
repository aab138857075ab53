// Package watch opens a source, such as a Juju model, a Kubernetes namespace or a file, and hands out its snapshots.
package watch

import (
	"context"
	"errors"
	"sync"

	"jtop/internal/inspect"
	"jtop/model"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/inspector"
	"jtop/watch/internal/logs"
	"jtop/watch/internal/recorder"
	"jtop/watch/internal/source"
)

// Session is one source of snapshots. It is safe for concurrent use.
type Session struct {
	env    source.Env
	source source.Source
	cancel context.CancelFunc
	tasks  sync.WaitGroup
	// finish completes the recording, if there is one, after the source has stopped.
	finish func() error
}

// start runs a source. track is nil if it is not recorded.
func start(env source.Env, src source.Source, track *recorder.Track) *Session {
	ctx, cancel := context.WithCancel(context.Background())
	s := &Session{env: env, source: src, cancel: cancel, finish: func() error { return nil }}
	if track != nil {
		s.finish = sync.OnceValue(track.Finish)
		env.Feed.Go(&s.tasks, func() { track.Run(ctx, env.Timing.LastRetry) })
	}
	env.Feed.Go(&s.tasks, func() {
		if err := src.Run(ctx); err != nil && ctx.Err() == nil {
			env.Feed.Fail(err)
		}
	})
	return s
}

// Started waits until there is something to show: a login, a bootstrap or a namespace. It returns the error if the
// session has failed instead.
func (s *Session) Started(ctx context.Context) error {
	if err := s.env.Feed.Started.Wait(ctx); err != nil {
		return err
	}
	return s.env.Feed.Err()
}

// Reached reports whether the session has ever logged in, or listed its namespace.
func (s *Session) Reached() bool { return s.env.Feed.Reached.IsOpen() }

// Next waits for a snapshot other than after, which may be nil, and returns the newest.
// Once the session has failed, it returns the last snapshot and then the error.
func (s *Session) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	return s.env.Feed.Next(ctx, after)
}

// Current returns the newest snapshot.
func (s *Session) Current() *model.Snapshot { return s.env.Feed.Current() }

// Poll asks for a full status now. If that cuts short the rest after the last one, the next rest is longer.
func (s *Session) Poll() {
	if poller, ok := s.source.(source.Poller); ok {
		poller.Poll()
	}
}

// Note adds what came of an action to the timeline.
func (s *Session) Note(subject model.Key, message string) {
	s.env.Feed.Update(func(u *feed.Update) { u.NoteAction(subject, message, u.Now) })
}

// Logs follows an entity's log until ctx ends, resuming after a drop. An error says why there is no log to be had.
// A failed hook's exception, if the log has it, becomes its unit's Evidence whether or not the log is followed.
func (s *Session) Logs(ctx context.Context, key model.Key, emit func(model.LogLine)) error {
	opener, ok := s.source.(source.LogOpener)
	if !ok {
		return errors.New("saved data has no logs")
	}
	return logs.Follow(ctx, s.env, opener, key, emit)
}

// History returns an entity's latest statuses, oldest first.
func (s *Session) History(ctx context.Context, key model.Key) ([]model.Change, error) {
	historian, ok := s.source.(source.Historian)
	if !ok {
		return nil, source.ErrNoAPI
	}
	return historian.History(ctx, key)
}

// Inspector reads options, actions, relation data and tasks, none of which enters a snapshot. It needs no write access.
// Its calls fail with the reason unless the source is a live Juju model.
func (s *Session) Inspector() inspect.Reader {
	if inspectable, ok := s.source.(source.Inspectable); ok {
		return inspectable.Inspector()
	}
	if s.Current().Meta.Origin == model.FromCluster {
		return inspector.Unavailable("there is no Juju API behind a namespace")
	}
	return inspector.Unavailable("this is saved data, with no controller to ask")
}

// Close ends the session and waits for its goroutines. The error is that of a recording that could not be finished.
func (s *Session) Close() error {
	s.cancel()
	s.tasks.Wait()
	s.env.Feed.Fail(errClosed)
	return s.finish()
}

var errClosed = errors.New("the session is closed")
