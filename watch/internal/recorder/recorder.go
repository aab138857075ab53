// Package recorder writes feeds to a recording, as one more reader, so that a slow disk holds nothing up.
package recorder

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/internal/record"
	"jtop/model"
	"jtop/watch/internal/feed"
)

const topic = "record"

// Recorder is a recording's file. Several feeds may share it, and the newest that has data is written.
type Recorder struct {
	path string

	mu   sync.Mutex
	file *record.File
	// open counts the tracks that have not finished, and joined all that there have been.
	open, joined int
	// writing is the number of the track that wrote last.
	writing int
}

// New returns a Recorder that has not opened its file yet.
func New(path string) *Recorder { return &Recorder{path: path} }

// Track is one feed's part in a recording.
type Track struct {
	recorder *Recorder
	feed     *feed.Feed
	number   int
}

// Join adds a feed, and opens the file if no other track has it open. Finish the track when the feed has stopped.
func (r *Recorder) Join(from *feed.Feed) (*Track, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.open == 0 {
		file, err := record.Open(r.path)
		if err != nil {
			return nil, err
		}
		r.file = file
	}
	r.open++
	r.joined++
	return &Track{recorder: r, feed: from, number: r.joined}, nil
}

// Run writes each snapshot until ctx ends. After a failure it says so in a notice, and waits for retry.
func (t *Track) Run(ctx context.Context, retry time.Duration) {
	_, _ = t.feed.Await(ctx, func(snap *model.Snapshot) bool { // the feed's other readers report why it has ended
		if ctx.Err() != nil {
			return true
		}
		if err := t.recorder.write(t.number, snap); err != nil {
			t.feed.SetNotice(topic, "not recording: "+err.Error())
			clock.Sleep(ctx, retry)
		} else {
			t.feed.SetNotice(topic, t.recorder.warning())
		}
		return false
	})
}

// Finish writes the last snapshot, and closes the file if no other track has it open.
func (t *Track) Finish() error {
	err := errors.Join(t.recorder.write(t.number, t.feed.Current()), t.recorder.leave(t.number))
	if err != nil {
		return fmt.Errorf("the recording is incomplete: %w", err)
	}
	return nil
}

func (r *Recorder) leave(track int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if track == r.writing {
		r.writing = 0 // an earlier track that is still open takes over again
	}
	r.open--
	if r.open > 0 {
		return nil
	}
	return errors.Join(r.file.Loss(), r.file.Close())
}

// warning says that the file has lost what was recorded earlier, or is "".
func (r *Recorder) warning() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if loss := r.file.Loss(); loss != nil {
		return loss.Error()
	}
	return ""
}

// write lets a newer track take over once it has data, and then leaves out the older ones.
func (r *Recorder) write(track int, snap *model.Snapshot) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if track != r.writing {
		if track < r.writing || !hasData(snap) {
			return nil
		}
		r.writing = track
		r.file.NewRun()
	}
	return r.file.Write(snap, snap.Meta.Clock(time.Now()))
}

func hasData(snap *model.Snapshot) bool {
	state := snap.Meta.Link.State
	return snap.Len() > 0 || state == model.Live || state == model.Bootstrapping
}
