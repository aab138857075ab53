package logview

import (
	"context"
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

// A log keeps its newest lines up to both limits.
const (
	maxLines = 10_000
	maxBytes = 4 << 20
)

// buffer holds the end of a log. Lines are numbered from the start of the stream, so a number outlives trimming.
type buffer struct {
	lines          []model.LogLine
	dropped, bytes int
}

func (b *buffer) add(line model.LogLine) {
	b.lines = append(b.lines, line)
	b.bytes += len(line.Text)
	for len(b.lines) > maxLines || b.bytes > maxBytes {
		b.bytes -= len(b.lines[0].Text)
		b.lines[0] = model.LogLine{}
		b.lines = b.lines[1:]
		b.dropped++
	}
}

func (b *buffer) end() int { return b.dropped + len(b.lines) }

func (b *buffer) at(number int) *model.LogLine { return &b.lines[number-b.dropped] }

func (b *buffer) texts(from, to int) []string {
	texts := make([]string, to-from)
	for i := range texts {
		texts[i] = b.at(from + i).Text
	}
	return texts
}

// batch is what a source has given since the last one.
type batch struct {
	buffer
	ended bool
	err   error
}

// feed carries lines from a source to the key loop in batches, and never makes the source wait.
type feed struct {
	arrived chan struct{}

	mu      sync.Mutex
	waiting batch
}

func (f *feed) add(line model.LogLine) { f.change(func(b *batch) { b.add(line) }) }

func (f *feed) end(err error) { f.change(func(b *batch) { b.ended, b.err = true, err }) }

func (f *feed) change(change func(*batch)) {
	f.mu.Lock()
	change(&f.waiting)
	f.mu.Unlock()
	select {
	case f.arrived <- struct{}{}:
	default:
	}
}

// next waits for a batch, or for ctx to end.
func (f *feed) next(ctx context.Context) batch {
	const gather = 30 * time.Millisecond // so that a flood does not cost a frame for each line
	select {
	case <-f.arrived:
		clock.Sleep(ctx, gather)
	case <-ctx.Done():
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	taken := f.waiting
	f.waiting = batch{}
	return taken
}
