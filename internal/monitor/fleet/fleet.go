// Package fleet follows many models, each with a monitor of its own, and sums them up in a Verdict.
//
// A screen works so:
//
//	for f.Wait(ctx, shown) == nil { // in a tea.Cmd
//		shown = f.Verdict()         // immutable, and safe to take even within a monitor's Read
//	}
//
//	entry, err := f.Enter("prod:admin/openstack")
//	reader := entry.Monitor.NewReader() // and entry.Source for logs and history
//	...
//	reader.Close()
//	entry.Leave()
//
// A report calls Whole, and then Read for each model.
package fleet

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"jtop/internal/diagnose"
	"jtop/internal/monitor"
)

// Fleet is the models of a Directory. It is safe for concurrent use.
type Fleet struct {
	directory Directory
	options   monitor.Options
	running   context.Context
	cancel    context.CancelCauseFunc
	tasks     sync.WaitGroup
	// changed wakes the goroutine that publishes verdicts.
	changed chan struct{}
	latest  atomic.Pointer[Verdict]
	// publishing is held while a verdict is made.
	publishing sync.Mutex

	// mu is never held while a monitor's lock is taken, so that a screen may call in from within a Read.
	mu          sync.Mutex
	controllers map[string]*controller
	// finished is set by Whole: no listing is taken after it.
	finished bool
	// lost gathers the errors of closing sessions.
	lost error
}

// Start follows a directory's models until ctx ends or the fleet is closed. It returns at once, with a Verdict in
// which the models that are known with no network are unread.
func Start(ctx context.Context, directory Directory, options monitor.Options) *Fleet {
	f := &Fleet{
		directory:   directory,
		options:     options,
		changed:     make(chan struct{}, 1),
		controllers: map[string]*controller{},
	}
	f.running, f.cancel = context.WithCancelCause(ctx)
	for _, listing := range directory.Cached() {
		f.update(listing)
	}
	f.publish()
	f.spawn(func() { directory.Run(f.running, f.update) })
	f.spawn(f.keepPublishing)
	return f
}

// spawn runs a task. A panic in it becomes the error of Wait, so that a screen can still restore the terminal.
func (f *Fleet) spawn(task func()) {
	f.tasks.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				f.cancel(fmt.Errorf("this is a bug in jtop, please report it: %v\n%s", cause, debug.Stack()))
			}
		}()
		task()
	})
}

// Close ends every session and waits for all goroutines. The error is that of a recording left incomplete.
func (f *Fleet) Close() error {
	f.stop()
	f.tasks.Wait()
	return f.lost
}

func (f *Fleet) stop() {
	f.mu.Lock() // so that no session is opened during the wait
	defer f.mu.Unlock()
	f.cancel(nil)
}

// Verdict is the newest. It never blocks.
func (f *Fleet) Verdict() *Verdict { return f.latest.Load() }

// Wait blocks until there is a newer Verdict than after, which may be nil. One comes soon after each change and each
// second, or in a large fleet each largePeriod. It returns an error if ctx ends or the fleet is closed.
func (f *Fleet) Wait(ctx context.Context, after *Verdict) error {
	if after == nil {
		return nil
	}
	select {
	case <-after.replaced:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-f.running.Done():
		return context.Cause(f.running)
	}
}

// Read lends a model's engine under its monitor's lock, and reports false if the fleet has no session by that name.
// look must not block. Do not call it from within a Read of the same model's monitor.
func (f *Fleet) Read(name string, look func(*diagnose.Engine)) bool {
	f.mu.Lock()
	m := f.member(name)
	f.mu.Unlock()
	if m != nil {
		m.monitor.Look(look)
	}
	return m != nil
}

// NoMatch says that none of the models that are known is wanted, and names the nearest.
func (f *Fleet) NoMatch() error { return f.directory.NoMatch() }

// member finds a model by its full name. The lock is held.
func (f *Fleet) member(name string) *member {
	for _, c := range f.controllers {
		if m := c.members[name]; m != nil {
			return m
		}
	}
	return nil
}

// Entry is a model that is on screen. Its monitor and source belong to the fleet: neither stop nor close them.
type Entry struct {
	Monitor *monitor.Monitor
	Source  Source
	// Leave has the model read in its turn again. It loses nothing, does not block, and may be called again.
	Leave func()
}

// Enter has a model followed closely, with an all-watcher, until Leave. It does not block, and never prompts: for a
// model whose Outage is NeedsLogin, call LogIn first. A model that is removed meanwhile stays, as Gone, until Leave.
func (f *Fleet) Enter(name string) (*Entry, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	m := f.member(name)
	if m == nil {
		return nil, fmt.Errorf("%s is not among the models that are known", name)
	}
	m.entered++
	m.session.SetOnScreen(true)
	return &Entry{Monitor: m.monitor, Source: m.session, Leave: sync.OnceFunc(func() { f.leave(m) })}, nil
}

func (f *Fleet) leave(m *member) {
	f.mu.Lock()
	defer f.mu.Unlock()
	m.entered--
	if m.entered > 0 {
		return
	}
	m.session.SetOnScreen(false)
	if c := f.controllers[m.controller]; c != nil {
		f.reconcile(c)
	}
}

// LogIn logs in to a controller, and may ask on the terminal for a password or a visit to a login page. The caller
// must lend it the terminal. Once it has worked, all that controller's models are read.
func (f *Fleet) LogIn(ctx context.Context, controller string) error {
	return f.directory.LogIn(ctx, controller)
}

func (f *Fleet) noteLoss(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lost = errors.Join(f.lost, err)
}

func (f *Fleet) signal() {
	select {
	case f.changed <- struct{}{}:
	default:
	}
}
