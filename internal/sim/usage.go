package sim

import (
	"context"
	"sync"
	"time"

	"jtop/internal/clock"
)

// Usage is what clients have cost a controller, over all their connections.
type Usage struct {
	// Busy adds up the time spent on API calls that have ended, but for the all-watcher's wait for changes.
	Busy time.Duration
	// Elapsed is the time over which it was counted.
	Elapsed time.Duration
	// Statuses counts the full statuses that have ended, and MostAtOnce is the most that were under way together.
	Statuses, MostAtOnce int
}

// Share is the part of the time for which the controller was busy. Calls that overlap can take it past 1.
func (u Usage) Share() float64 { return u.Busy.Seconds() / u.Elapsed.Seconds() }

type meter struct {
	mu       sync.Mutex
	delay    time.Duration
	since    time.Time
	usage    Usage
	underWay int
}

// SetStatusDelay makes each full status take that much longer, as a real one does. It adds to any fault.
func (c *Controller) SetStatusDelay(delay time.Duration) {
	c.meter.mu.Lock()
	defer c.meter.mu.Unlock()
	c.meter.delay = delay
}

// TakeUsage returns the usage since the last call, or since the start, and begins a new count.
func (c *Controller) TakeUsage() Usage {
	m := &c.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	usage := m.usage
	usage.Elapsed = time.Since(m.since)
	m.usage, m.since = Usage{MostAtOnce: m.underWay}, time.Now()
	return usage
}

// begin counts a call until end is called, and first delays a full status.
func (m *meter) begin(ctx context.Context, call Call) (end func()) {
	if call.is("AllWatcher.Next") {
		return func() {}
	}
	statuses := 0
	if call.is("FullStatus") {
		statuses = 1
	}
	m.mu.Lock()
	m.underWay += statuses
	m.usage.MostAtOnce = max(m.usage.MostAtOnce, m.underWay)
	delay := m.delay
	m.mu.Unlock()
	if statuses > 0 && delay > 0 {
		clock.Sleep(ctx, delay)
	}
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.underWay -= statuses
		m.usage.Statuses += statuses
		m.usage.Busy += time.Since(call.Time)
	}
}
