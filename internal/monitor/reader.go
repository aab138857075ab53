package monitor

import (
	"context"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/model"
)

// Reader is one consumer's place in a monitor. Between two reads it gathers the keys that change, each once, so a
// reader that is slow to come back holds up nothing and misses no entity.
type Reader struct {
	monitor *Monitor
	wake    chan struct{}

	// These are guarded by the monitor's lock.
	changed []model.Key
	listed  map[model.Key]bool
}

// View is the monitor's state during one Read. Nothing that it points to may be used afterwards, unless it says so.
type View struct {
	// Engine must only be read. Its snapshot is empty, with a zero Meta, until the source has given one.
	Engine *diagnose.Engine
	// Changed lists, once each, the entities that were added, removed or changed, or whose verdict changed, since this
	// reader's last Read. In the first Read that is every entity. It may be kept.
	Changed []model.Key
	// Settle is the settling clock. The monitor sees to its confirming poll.
	Settle diagnose.SettleState
	// Progress follows deploys. It must only be read. Like Engine, it is the same in every Read.
	Progress *progress.Tracker
	// Batch is the last actions that were sent, or nil.
	Batch *Batch
	// Midway says that to stop the monitor now could leave an action half done. Its batch may have been dismissed.
	Midway bool
	// Now is the time on the monitor's clock. Engine.Now is that on the model's.
	Now time.Time
	// Err is set once the source has failed. There will be no more snapshots, and the engine holds the last.
	Err error

	monitor *Monitor
}

// NewReader adds a reader, whose first Wait returns as soon as the source has given a snapshot or failed.
// Do not call it from within a Read.
func (m *Monitor) NewReader() *Reader {
	r := &Reader{monitor: m, wake: make(chan struct{}, 1)}
	m.locked(func() {
		m.readers[r] = struct{}{}
		r.add(m.engine.Snapshot().ChangedSince(nil))
		updated := !m.engine.Now().IsZero()
		if updated || m.err != nil {
			signal(r.wake)
		}
	})
	return r
}

// Close removes a reader from a monitor that goes on running. Do not call it from within a Read.
func (r *Reader) Close() {
	r.monitor.locked(func() { delete(r.monitor.readers, r) })
}

// Wait blocks until there may be something new to Read. It returns an error if ctx ends or the monitor stops.
func (r *Reader) Wait(ctx context.Context) error {
	select {
	case <-r.wake:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-r.monitor.running.Done():
		return context.Cause(r.monitor.running)
	}
}

// Read calls look under the monitor's lock. It may be called at any time, not only after Wait, and waits only for an
// update of the engine that is under way. look must not block, and must not call Read.
func (r *Reader) Read(look func(*View)) {
	m := r.monitor
	m.locked(func() {
		view := &View{
			Engine: m.engine, Changed: r.changed, Settle: m.settle, Progress: m.progress, Batch: m.outcomes.latest,
			Midway: m.outcomes.midway > 0, Now: m.now(), Err: m.err, monitor: m,
		}
		r.changed, r.listed = nil, nil // not clear, whose cost follows the largest size that the map ever had
		look(view)
	})
}

func (r *Reader) add(keys []model.Key) {
	if r.listed == nil && len(keys) > 0 {
		r.listed = make(map[model.Key]bool, len(keys))
	}
	for _, key := range keys {
		if !r.listed[key] {
			r.listed[key] = true
			r.changed = append(r.changed, key)
		}
	}
}

// wakeReaders is called with the lock held.
func (m *Monitor) wakeReaders(changed []model.Key) {
	for r := range m.readers {
		r.add(changed)
		signal(r.wake)
	}
}

// Look lends the engine under the monitor's lock, to a caller that needs no Reader's changes. It is like Read.
func (m *Monitor) Look(look func(*diagnose.Engine)) {
	m.locked(func() { look(m.engine) })
}
