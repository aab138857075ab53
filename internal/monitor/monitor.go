// Package monitor follows one source with the engine, the settling clock and the outcomes of actions, on its own
// goroutine.
//
// The engine is not safe for concurrent use, so it is only ever lent, under the monitor's lock. A screen works so:
//
//	m := monitor.Start(ctx, source, options)
//	defer m.Close()
//	reader := m.NewReader()
//	for reader.Wait(ctx) == nil {          // in a tea.Cmd
//		reader.Read(func(v *monitor.View) { // in Update
//			rows.Update(v.Changed)
//			frame = draw(v.Engine, rows)
//		})
//	}
//
// The engine moves on between two reads. So whatever is derived from it, such as rows that point to its problems, must
// be given View.Changed at the start of every Read, also of one for a key press, and be used only inside a Read.
// A frame is therefore drawn in Update, and Bubble Tea's View returns the finished text. Snapshots and entities are
// immutable, and may be kept.
//
// A reader is woken for each snapshot, for each step of an action, and on every whole second, so it needs no tick of
// its own.
//
// Actions are planned with package action. View.Send sends them, and View.Batch tells what came of them. One that
// needs the terminal goes through Monitor.Command and View.CommandEnded instead.
package monitor

import (
	"context"
	"fmt"
	"os/exec"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/diagnose/progress"
	"jtop/model"
)

// Source is one model being watched. ui.Source and *watch.Session satisfy it, and document its methods.
// None is called under the monitor's lock, so one that hangs holds up no reader.
type Source interface {
	Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error)
	Poll()
	Act(ctx context.Context, a model.Action) error
	Command(a model.Action) (*exec.Cmd, error)
	Note(subject model.Key, message string)
	Close() error
}

// Bundled is a Source that is one of a bundle's models. Its snapshot never changes.
type Bundled interface {
	// Scanned is what the model's logs show.
	Scanned() logscan.Result
}

// Options configure a Monitor.
type Options struct {
	Diagnose diagnose.Options
	// Settle is how long the settled rule must hold. Zero means no time at all, not diagnose.DefaultSettle.
	Settle time.Duration
	// Now is the clock, and defaults to time.Now. Timers are those of package time, which testing/synctest can drive.
	Now func() time.Time
}

// Monitor follows one source. It is safe for concurrent use.
type Monitor struct {
	source Source
	now    func() time.Time
	// running ends when the monitor stops.
	running context.Context
	cancel  context.CancelFunc
	tasks   sync.WaitGroup
	// notesAdded wakes the loop to write the notes that another goroutine has added.
	notesAdded chan struct{}
	// snapshot is the engine's, for use without the lock.
	snapshot atomic.Pointer[model.Snapshot]
	// recording is set for a Recorded source. Only step uses it.
	recording *progress.Recording

	mu       sync.Mutex
	engine   *diagnose.Engine
	settling diagnose.Settling
	settle   diagnose.SettleState
	progress *progress.Tracker
	outcomes outcomes
	readers  map[*Reader]struct{}
	// err is the first failure of the source, or of the monitor itself.
	err error
	// frozen keeps the engine as it is, for good.
	frozen bool
}

// Start follows a source until ctx ends or the monitor is stopped. It returns at once, with an empty engine.
func Start(ctx context.Context, source Source, options Options) *Monitor {
	m := newMonitor(ctx, source, diagnose.NewEngine(options.Diagnose), options)
	m.start()
	return m
}

func newMonitor(ctx context.Context, source Source, engine *diagnose.Engine, options Options) *Monitor {
	m := &Monitor{
		source:     source,
		now:        options.Now,
		notesAdded: make(chan struct{}, 1),
		engine:     engine,
		settling:   diagnose.Settling{Period: options.Settle},
		progress:   progress.NewTracker(options.Settle),
		recording:  recordingOf(source, engine, options),
		outcomes:   outcomes{watched: map[model.Key]*Outcome{}},
		readers:    map[*Reader]struct{}{},
	}
	if m.now == nil {
		m.now = time.Now
	}
	m.running, m.cancel = context.WithCancel(ctx)
	m.snapshot.Store(engine.Snapshot())
	return m
}

// Stop ends the monitor and waits for its goroutines. Actions that have not been sent never are.
// The source stays open, and readers can still Read the last state. Do not call it from within a Read.
func (m *Monitor) Stop() {
	m.locked(m.cancel) // under the lock, so that Send starts no goroutine during the wait
	m.tasks.Wait()
}

// Close stops the monitor, closes its source, and returns the source's error. It may block.
func (m *Monitor) Close() error {
	m.cancel()
	err := m.source.Close()
	m.Stop()
	return err
}

func (m *Monitor) locked(work func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	work()
}

// spawn runs a task. A panic in it becomes View.Err, so that a screen can still restore the terminal.
func (m *Monitor) spawn(task func()) {
	m.tasks.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				m.locked(func() { m.frozen = true })
				m.fail(fmt.Errorf("this is a bug in jtop, please report it: %v\n%s", cause, debug.Stack()))
			}
		}()
		task()
	})
}

func (m *Monitor) fail(err error) {
	m.locked(func() {
		if m.err == nil {
			m.err = err
		}
		m.wakeReaders(nil)
	})
}

// signal sends on a channel with room for one, unless a signal is waiting there already.
func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}
