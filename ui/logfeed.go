package ui

import (
	"context"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/model"
)

// A log keeps its newest lines up to both limits.
const (
	maxLogLines = 10_000
	maxLogBytes = 4 << 20
)

// logBuffer holds the end of a log. Lines are numbered from the start of the stream, so a number outlives trimming.
type logBuffer struct {
	lines          []model.LogLine
	dropped, bytes int
}

func (b *logBuffer) add(line model.LogLine) {
	b.lines, b.bytes = append(b.lines, line), b.bytes+len(line.Text)
	for len(b.lines) > maxLogLines || b.bytes > maxLogBytes {
		b.bytes -= len(b.lines[0].Text)
		b.lines[0] = model.LogLine{}
		b.lines, b.dropped = b.lines[1:], b.dropped+1
	}
}

func (b *logBuffer) end() int { return b.dropped + len(b.lines) }

func (b *logBuffer) at(number int) *model.LogLine { return &b.lines[number-b.dropped] }

// logFeed carries lines from a Source to the event loop in batches, and never makes the Source wait.
type logFeed struct {
	arrived chan struct{}

	mu      sync.Mutex
	waiting logBuffer
	ended   bool
	err     error
}

type logResult struct {
	view  *logView
	lines logBuffer
	ended bool
	err   error
}

func (f *logFeed) change(change func()) {
	f.mu.Lock()
	change()
	f.mu.Unlock()
	select {
	case f.arrived <- struct{}{}:
	default:
	}
}

func (a *app) openLog() tea.Cmd {
	s, key := a.session, a.selected().key
	e := s.entity(key)
	if e == nil {
		a.say("Nothing that has a log is selected.")
		return nil
	}
	ctx, stop := context.WithCancel(s.watching)
	feed := &logFeed{arrived: make(chan struct{}, 1)}
	view := &logView{key: key, stop: stop, wrap: true, following: true, seeksTraceback: diagnose.FailingHook(e) != ""}
	view.await = s.background(func() result { return feed.next(ctx, view) })
	s.open(view)
	return tea.Batch(view.await, s.background(func() result {
		err := s.source.Logs(ctx, key, func(line model.LogLine) { feed.change(func() { feed.waiting.add(line) }) })
		feed.change(func() { feed.ended, feed.err = true, err })
		return nil
	}))
}

func (f *logFeed) next(ctx context.Context, view *logView) result {
	const gather = 30 * time.Millisecond // so that a flood costs a few frames a second
	select {
	case <-f.arrived:
		time.Sleep(gather)
	case <-ctx.Done():
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	r := logResult{view, f.waiting, f.ended, f.err}
	f.waiting = logBuffer{}
	return r
}

func (r logResult) apply(*app) tea.Cmd {
	r.view.add(r.lines)
	if !r.ended {
		return r.view.await
	}
	r.view.ended = "the log has ended"
	if r.err != nil {
		r.view.ended = model.Clean(r.err.Error())
	}
	return nil
}
