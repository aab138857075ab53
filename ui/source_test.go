package ui

import (
	"context"
	"os/exec"
	"sync"

	"jtop/model"
)

// fakeSource serves the snapshots of a Builder, and records everything that it is asked to do.
type fakeSource struct {
	*model.Builder

	mu       sync.Mutex
	current  *model.Snapshot
	changed  chan struct{}
	failure  error
	done     []string
	notes    []string
	polls    int
	closes   int
	closeErr error
	actErrs  map[string]error
	noJuju   error
	log      []model.LogLine
	logErr   error
	emit     func(model.LogLine)
	history  []model.Change
	holdActs chan struct{}
	// watching is the context of the last Next.
	watching context.Context
	// sent holds each action whole, and charm is what is read on request.
	sent  []model.Action
	charm fakeCharm
}

func newFakeSource(b *model.Builder) *fakeSource {
	return &fakeSource{Builder: b, current: b.Snapshot(), changed: make(chan struct{}), charm: newFakeCharm()}
}

func (f *fakeSource) locked(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
}

func (f *fakeSource) publish() {
	f.locked(func() {
		close(f.changed)
		f.current, f.changed = f.Snapshot(), make(chan struct{})
	})
}

func (f *fakeSource) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	for {
		f.mu.Lock()
		current, changed, err := f.current, f.changed, f.failure
		f.watching = ctx
		f.mu.Unlock()
		if err != nil || current != after {
			return current, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (f *fakeSource) Poll() { f.locked(func() { f.polls++ }) }

func (f *fakeSource) Act(_ context.Context, a model.Action) error {
	f.locked(func() { f.done, f.sent = append(f.done, string(a.Verb)+" "+a.Target.ID), append(f.sent, a) })
	if f.holdActs != nil {
		<-f.holdActs
	}
	return f.actErrs[a.Target.ID]
}

func (f *fakeSource) Command(a model.Action) (*exec.Cmd, error) {
	if f.holdActs != nil {
		<-f.holdActs
	}
	if f.noJuju != nil {
		return nil, f.noJuju
	}
	f.locked(func() { f.done = append(f.done, string(a.Verb)+" "+a.Target.ID) })
	return &exec.Cmd{}, nil
}

func (f *fakeSource) Note(subject model.Key, message string) {
	f.locked(func() { f.notes = append(f.notes, subject.ID+": "+message) })
}

func (f *fakeSource) Logs(ctx context.Context, _ model.Key, emit func(model.LogLine)) error {
	if f.logErr != nil {
		return f.logErr
	}
	for _, line := range f.log {
		emit(line)
	}
	f.locked(func() { f.emit = emit })
	<-ctx.Done()
	f.locked(func() { f.emit = nil })
	return nil
}

func (f *fakeSource) History(context.Context, model.Key) ([]model.Change, error) {
	return f.history, nil
}

func (f *fakeSource) Close() error {
	f.locked(func() { f.closes++ })
	return f.closeErr
}
