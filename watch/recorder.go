package watch

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"jtop/internal/record"
	"jtop/model"
)

// recorder is a recording's file. The sessions of one picker share it, and the newest that has data writes to it.
type recorder struct {
	path string

	mu   sync.Mutex
	file *record.File
	// users counts the open sessions, and turns all that there have been. turn is the one that wrote last.
	users, turns, turn int
}

// join opens the file if no session has it open, and returns the new session's turn.
func (r *recorder) join() (turn int, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.users == 0 {
		r.file, err = record.Open(r.path)
		if err != nil {
			return 0, err
		}
	}
	r.users++
	r.turns++
	return r.turns, nil
}

func (r *recorder) leave(turn int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if turn == r.turn {
		r.turn = 0 // an earlier session that is still open takes over again
	}
	r.users--
	if r.users > 0 {
		return nil
	}
	return errors.Join(r.file.Loss(), r.file.Close())
}

// warning says that the file has lost what was recorded earlier, or is "".
func (r *recorder) warning() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if loss := r.file.Loss(); loss != nil {
		return loss.Error()
	}
	return ""
}

func (r *recorder) write(turn int, snap *model.Snapshot) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if turn != r.turn {
		state := snap.Meta.Link.State
		hasData := snap.Len() > 0 || state == model.Live || state == model.Bootstrapping
		if turn < r.turn || !hasData {
			return nil
		}
		r.turn = turn
		r.file.NewRun()
	}
	return r.file.Write(snap, snap.Meta.Clock(time.Now()))
}

// record writes the session's snapshots as one more reader, so that a slow disk holds nothing up.
func (s *Session) record(ctx context.Context, r *recorder, retry time.Duration) error {
	turn, err := r.join()
	if err != nil {
		return err
	}
	s.tasks.Go(func() {
		defer s.feed.catchPanic()
		for snap, err := s.feed.next(ctx, nil); err == nil && ctx.Err() == nil; snap, err = s.feed.next(ctx, snap) {
			if err := r.write(turn, snap); err != nil {
				s.feed.notice("record", "not recording: "+err.Error())
				sleep(ctx, retry)
			} else {
				s.feed.notice("record", r.warning())
			}
		}
	})
	s.finish = sync.OnceValue(func() error {
		if err := errors.Join(r.write(turn, s.feed.current()), r.leave(turn)); err != nil {
			return fmt.Errorf("the recording is incomplete: %w", err)
		}
		return nil
	})
	return nil
}
