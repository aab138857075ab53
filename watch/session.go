// Package watch turns a controller, the juju command, a Kubernetes namespace, a saved status or a recording into a
// series of snapshots. It merges, reconnects, and holds the one gate that every action passes.
package watch

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"jtop/internal/kube"
	"jtop/model"
)

// Mode says what a session is for, and so how it meets failure.
type Mode int

// The modes.
const (
	// ModeScreen fails if it cannot log in at first. After that nothing ends it: it shows what went wrong.
	ModeScreen Mode = iota
	// ModeOnce takes one full status and fails on any error.
	ModeOnce
	// ModeWait redials from the start, and fails only on what a retry cannot mend, such as rejected credentials.
	ModeWait
)

// Options say what to watch.
type Options struct {
	Mode Mode
	// Environ is the environment, as from os.Environ. It locates Juju's client store and the kubeconfig.
	Environ []string
	// Model and Controller are the juju command's -m and -c.
	Model, Controller string
	// ViaCLI runs the juju command instead of connecting.
	ViaCLI bool
	// Namespace watches Kubernetes alone. Kubeconfig and Context also choose the cluster of a Juju model.
	Namespace, Kubeconfig, Context string
	// Interval replaces the period of the full status.
	Interval time.Duration
	// Record is a file to record to.
	Record string
	// ReadOnly says why actions on a controller are off, or returns "".
	ReadOnly  func(controller string) string
	Simulated bool

	Debug *slog.Logger
	// Password asks for a password, and Visit sends the user to a login page. Both may be nil.
	// A screen's session uses them only until it has Started.
	Password func(ctx context.Context, user, controller string) (string, error)
	Visit    func(url, code string)

	tuning
}

// Session is one source of snapshots. It is safe for concurrent use.
type Session struct {
	feed    *feed
	juju    *jujuSource // nil unless the source is a Juju model
	cluster *clusterSource
	environ []string

	started *gate
	reached *gate
	pollNow chan struct{}
	cancel  context.CancelFunc
	tasks   sync.WaitGroup
	// finish runs once, after the sources have stopped.
	finish func() error
}

func newSession(meta model.Meta) *Session {
	return &Session{
		feed: newFeed(meta), started: newGate(), reached: newGate(), pollNow: make(chan struct{}, 1),
		cancel: func() {}, finish: func() error { return nil },
	}
}

// Open starts watching, and returns at once. An error is one that needed no network, such as an unknown controller.
func Open(options Options) (*Session, error) {
	options.fillDefaults()
	s := newSession(model.Meta{Link: model.Link{State: model.Connecting}, Simulated: options.Simulated, Context: options.Context})
	s.environ = options.Environ
	s.cluster = &clusterSource{feed: s.feed, options: &options, complete: newGate()}
	run := s.watchNamespace
	if options.Namespace == "" {
		var err error
		if s.juju, err = newJujuSource(s, &options); err != nil {
			return nil, err
		}
		run = s.juju.run
		// Elsewhere a cluster out of sight is only a notice, but a wait would pass without the checks that it was given.
		if options.Mode == ModeWait && options.Kubeconfig+options.Context != "" {
			if _, err := kube.Open(s.cluster.candidates(nil, "", "")); err != nil {
				return nil, err
			}
		}
	} else {
		s.feed.builder.Meta.Origin, s.feed.builder.Meta.Namespace = model.FromCluster, options.Namespace
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	if options.recorder != nil {
		if err := s.record(ctx, options.recorder, options.timing.lastRetry); err != nil {
			cancel()
			return nil, err
		}
	}
	s.tasks.Go(func() {
		defer s.cluster.stop()
		defer s.started.open()
		defer s.feed.catchPanic()
		if err := run(ctx); err != nil && ctx.Err() == nil {
			s.feed.fail(err)
			s.started.open()
		}
		<-ctx.Done()
	})
	return s, nil
}

// Started waits until there is something to show: a login, a bootstrap or a namespace. It returns the error if the
// session has failed instead.
func (s *Session) Started(ctx context.Context) error {
	if err := s.started.wait(ctx); err != nil {
		return err
	}
	return s.feed.failure()
}

// Next waits for a snapshot other than after, which may be nil, and returns the newest.
// Once the session has failed, it returns the last snapshot and then the error.
func (s *Session) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	return s.feed.next(ctx, after)
}

// Current returns the newest snapshot.
func (s *Session) Current() *model.Snapshot { return s.feed.current() }

// Poll asks for a full status as soon as the controller can spare the time.
func (s *Session) Poll() {
	select {
	case s.pollNow <- struct{}{}:
	default:
	}
}

// Note adds what came of an action to the timeline.
func (s *Session) Note(subject model.Key, message string) {
	s.feed.update(func(b *model.Builder, now time.Time) { b.NoteAction(subject, message, now) })
}

// Close ends the session and waits for its goroutines. The error is that of a recording that could not be finished.
func (s *Session) Close() error {
	s.cancel()
	s.tasks.Wait()
	s.feed.fail(errClosed)
	return s.finish()
}

var errClosed = errors.New("the session is closed")

// gate is an event that happens once.
type gate struct {
	opened chan struct{}
	open   func()
}

func newGate() *gate {
	opened := make(chan struct{})
	return &gate{opened, sync.OnceFunc(func() { close(opened) })}
}

func (g *gate) isOpen() bool {
	select {
	case <-g.opened:
		return true
	default:
		return false
	}
}

func (g *gate) wait(ctx context.Context) error {
	select {
	case <-g.opened:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
