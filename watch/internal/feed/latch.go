package feed

import (
	"context"
	"sync"
)

// Latch is an event that happens once.
type Latch struct {
	opened chan struct{}
	once   sync.Once
}

// NewLatch returns a latch that has not been opened.
func NewLatch() *Latch { return &Latch{opened: make(chan struct{})} }

// Open opens it for good.
func (l *Latch) Open() { l.once.Do(func() { close(l.opened) }) }

// IsOpen reports whether it has been opened.
func (l *Latch) IsOpen() bool {
	select {
	case <-l.opened:
		return true
	default:
		return false
	}
}

// Wait returns nil once it is open, even if ctx has ended too.
func (l *Latch) Wait(ctx context.Context) error {
	select {
	case <-l.opened:
	case <-ctx.Done():
	}
	if l.IsOpen() {
		return nil
	}
	return ctx.Err()
}
