package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// stallLimit is how long a stream may take nothing before jtop stops waiting for it.
	stallLimit = time.Second
	// progressRoom is how many bytes may be waiting before progress is dropped.
	progressRoom = 64 << 10
)

// stderrQueue writes to standard error on a goroutine of its own, so that a full pipe or a paused terminal holds up
// nothing else. Errors of writing are ignored, as there is nowhere to report them.
type stderrQueue struct {
	out io.Writer

	mu      sync.Mutex
	pending []byte
	// drained is nil while nothing is being written, and is closed when that is so again.
	drained chan struct{}
	// writeBegan is when the current write did.
	writeBegan time.Time
	dropped    int
}

// Write queues text that must not be dropped. It never blocks.
func (q *stderrQueue) Write(text []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.add(string(text))
	return len(text), nil
}

// offerLine queues a line of progress, or drops it if too much is waiting.
func (q *stderrQueue) offerLine(line string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.pending) >= progressRoom {
		q.dropped++
		return
	}
	q.add(line + "\n")
}

// offerRedraw queues text only if nothing is waiting, and reports whether it did.
func (q *stderrQueue) offerRedraw(text string) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.pending) > 0 {
		return false
	}
	q.add(text)
	return true
}

func (q *stderrQueue) add(text string) {
	if q.dropped > 0 {
		q.pending = fmt.Appendf(q.pending, "[lines of progress dropped while nothing read them: %d]\n", q.dropped)
		q.dropped = 0
	}
	q.pending = append(q.pending, text...)
	if q.drained == nil {
		q.drained, q.writeBegan = make(chan struct{}), time.Now()
		go q.drain()
	}
}

func (q *stderrQueue) drain() {
	for text := q.take(); len(text) > 0; text = q.take() {
		_, _ = q.out.Write(text)
	}
}

// take returns all that is waiting. If that is nothing, the queue is drained.
func (q *stderrQueue) take() []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	text := q.pending
	q.pending, q.writeBegan = nil, time.Now()
	if len(text) == 0 {
		close(q.drained)
		q.drained = nil
	}
	return text
}

// flush waits until everything has been written, or until the stream has stalled.
func (q *stderrQueue) flush() {
	q.mu.Lock()
	drained, patience := q.drained, stallLimit-time.Since(q.writeBegan)
	q.mu.Unlock()
	if drained == nil {
		return
	}
	select {
	case <-drained:
	case <-time.After(patience):
	}
}
