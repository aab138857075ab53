package watch

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"jtop/model"
)

// frameTime is the least time between two snapshots. It is short because the screen adds a frame of its own.
const frameTime = 8 * time.Millisecond

// feed is where sources write and readers take snapshots. A writer never waits for a reader; the newest snapshot wins.
type feed struct {
	mu      sync.Mutex
	builder *model.Builder
	notices map[string]string
	latest  *model.Snapshot
	taken   time.Time
	dirty   bool
	changed chan struct{} // closed, and replaced, when dirty or err is set
	err     error
}

func newFeed(meta model.Meta) *feed {
	return &feed{builder: model.NewBuilder(meta), notices: map[string]string{}, dirty: true, changed: make(chan struct{})}
}

// update changes the model as one step. now is on the model's clock.
func (f *feed) update(change func(b *model.Builder, now time.Time)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(f.builder, f.builder.Meta.Clock(time.Now()))
	if !f.dirty {
		f.dirty = true
		f.wake()
	}
}

func (f *feed) wake() {
	close(f.changed)
	f.changed = make(chan struct{})
}

// notice sets the standing remark on a topic; "" withdraws it.
func (f *feed) notice(topic, text string) {
	f.mu.Lock()
	same := f.notices[topic] == text
	f.mu.Unlock()
	if !same {
		f.update(func(*model.Builder, time.Time) { f.setNotice(topic, text) })
	}
}

// setNotice is notice from within an update.
func (f *feed) setNotice(topic, text string) {
	if f.notices[topic] = text; text == "" {
		delete(f.notices, topic)
	}
	f.builder.Meta.Notices = nil
	for _, topic := range slices.Sorted(maps.Keys(f.notices)) {
		f.builder.Meta.Notices = append(f.builder.Meta.Notices, f.notices[topic])
	}
}

// fail ends the feed. Readers get the last snapshot first, then the error.
func (f *feed) fail(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.err == nil {
		f.err = err
		f.wake()
	}
}

func (f *feed) failure() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.err
}

// current returns the model as it is now.
func (f *feed) current() *model.Snapshot {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.take()
}

func (f *feed) take() *model.Snapshot {
	if f.dirty {
		f.latest, f.taken, f.dirty = f.builder.Snapshot(), time.Now(), false
	}
	return f.latest
}

// next waits for a snapshot other than after.
func (f *feed) next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	for {
		f.mu.Lock()
		snap, changed, err := f.latest, f.changed, f.err
		var frame <-chan time.Time
		if rest := frameTime - time.Since(f.taken); !f.dirty || rest <= 0 || after == nil || err != nil {
			snap = f.take()
		} else if snap == after { // otherwise share the one that another reader took in this frame
			frame = time.After(rest)
		}
		f.mu.Unlock()
		switch {
		case frame == nil && snap != after:
			return snap, nil
		case err != nil:
			return nil, err
		}
		select {
		case <-frame:
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// await waits for a snapshot that meets a condition.
func (f *feed) await(ctx context.Context, met func(*model.Snapshot) bool) (*model.Snapshot, error) {
	var snap *model.Snapshot
	for {
		var err error
		if snap, err = f.next(ctx, snap); err != nil || met(snap) {
			return snap, err
		}
	}
}
