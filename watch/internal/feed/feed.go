// Package feed carries snapshots from a source to its readers, and never makes the source wait.
package feed

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"jtop/model"
)

// frameTime is the least time between two snapshots. It is short because the screen adds a frame of its own.
const frameTime = 8 * time.Millisecond

// Feed is where a source writes and readers take snapshots. The newest snapshot wins. It is safe for concurrent use.
type Feed struct {
	// Started opens when there is something to show, and Reached when the source has logged in or listed its namespace.
	Started, Reached *Latch

	mu      sync.Mutex
	builder *model.Builder
	notices map[string]string
	latest  *model.Snapshot
	taken   time.Time
	dirty   bool
	changed chan struct{} // closed, and replaced, when dirty or err is set
	err     error
}

// New returns a feed of a builder, which the caller must no longer use by itself.
func New(builder *model.Builder) *Feed {
	return &Feed{
		Started: NewLatch(),
		Reached: NewLatch(),
		builder: builder,
		notices: map[string]string{},
		dirty:   true,
		changed: make(chan struct{}),
	}
}

// Update changes the model as one step. change must not block, or call the Feed.
func (f *Feed) Update(change func(*Update)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(&Update{Builder: f.builder, Now: f.builder.Meta.Clock(time.Now()), feed: f})
	if !f.dirty {
		f.dirty = true
		f.wake()
	}
}

func (f *Feed) wake() {
	close(f.changed)
	f.changed = make(chan struct{})
}

// SetNotice is Update.SetNotice as a step of its own. It makes no snapshot if nothing changes.
func (f *Feed) SetNotice(topic, text string) {
	f.mu.Lock()
	same := f.notices[topic] == text
	f.mu.Unlock()
	if !same {
		f.Update(func(u *Update) { u.SetNotice(topic, text) })
	}
}

// Fail ends the feed. Readers get the last snapshot first, then the error.
func (f *Feed) Fail(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.fail(err)
}

func (f *Feed) fail(err error) {
	if f.err == nil {
		f.err = err
		f.wake()
	}
	f.Started.Open()
}

// Err is why the feed has ended, or nil.
func (f *Feed) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.err
}

// Go runs a task in a group. A panic ends the feed instead of the process, so that a screen can restore the terminal.
func (f *Feed) Go(group *sync.WaitGroup, task func()) {
	group.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				f.Fail(fmt.Errorf("this is a bug in jtop, please report it: %v\n%s", cause, debug.Stack()))
			}
		}()
		task()
	})
}

// Current returns the model as it is now.
func (f *Feed) Current() *model.Snapshot {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.take()
}

// take makes a new snapshot if the model has changed.
func (f *Feed) take() *model.Snapshot {
	if f.dirty {
		f.latest, f.taken, f.dirty = f.builder.Snapshot(), time.Now(), false
	}
	return f.latest
}

// Next waits for a snapshot other than after, which may be nil.
func (f *Feed) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	for {
		state := f.look(after)
		if state.snapshot != after {
			return state.snapshot, nil
		}
		if state.err != nil {
			return nil, state.err
		}
		select {
		case <-state.frameEnd:
		case <-state.changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// readerState is what a reader can have now, and what it can wait for.
type readerState struct {
	snapshot *model.Snapshot
	err      error
	changed  <-chan struct{}
	frameEnd <-chan time.Time
}

func (f *Feed) look(after *model.Snapshot) readerState {
	f.mu.Lock()
	defer f.mu.Unlock()
	state := readerState{snapshot: f.latest, err: f.err, changed: f.changed}
	frameLeft := frameTime - time.Since(f.taken)
	urgent := after == nil || f.err != nil
	if urgent || frameLeft <= 0 {
		state.snapshot = f.take()
	} else if f.dirty {
		// Within a frame, readers share the snapshot that the first of them took.
		state.frameEnd = time.After(frameLeft)
	}
	return state
}

// Await waits for a snapshot that meets a condition.
func (f *Feed) Await(ctx context.Context, met func(*model.Snapshot) bool) (*model.Snapshot, error) {
	var snap *model.Snapshot
	for {
		var err error
		snap, err = f.Next(ctx, snap)
		if err != nil || met(snap) {
			return snap, err
		}
	}
}
