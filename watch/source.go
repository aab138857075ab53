package watch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/model"
)

// jujuSource keeps a Juju model's picture current across connections.
type jujuSource struct {
	options  *Options
	feed     *feed
	cluster  *clusterSource
	started  *gate
	reached  *gate
	pollNow  <-chan struct{}
	redial   chan error
	mode     Mode
	timing   timing
	interval time.Duration
	debug    *slog.Logger
	cli      *cliBackend // nil unless the juju command is the way in

	// backdated opens when the first full status has had its histories read. asked belongs to backdate.
	backdated *gate
	asked     map[model.Key]bool

	// These belong to run's goroutine.
	target        juju.Target
	bootstrapping bool
	heard         time.Time // when data last came; zero until the first full status
	liveSince     time.Time // zero between connections
	rested        time.Time // when the controller may be asked again, after it spent time on a status that failed

	mu      sync.Mutex
	current backend // nil between connections
}

func newJujuSource(session *Session, options *Options) (*jujuSource, error) {
	s := &jujuSource{
		options: options, feed: session.feed, cluster: session.cluster, started: session.started, reached: session.reached, pollNow: session.pollNow,
		redial: make(chan error, 1), mode: options.Mode, timing: options.timing, interval: options.Interval, debug: options.Debug,
		backdated: newGate(), asked: map[model.Key]bool{},
	}
	store, err := juju.LoadStore(options.getenv)
	if err == nil {
		s.target, err = store.Select(options.Model, options.Controller)
	}
	meta := &s.feed.builder.Meta
	meta.Origin = model.FromController
	nameAfter(meta, s.target)
	switch {
	case options.ViaCLI:
		// The store is only a help here: juju may know what jtop cannot read.
		meta.Origin = model.FromCLI
		s.cli = &cliBackend{model: cliModel(options, s.target, err), environ: options.Environ, debug: options.Debug}
		s.cli.describe(meta)
	case errors.Is(err, juju.ErrBootstrapping):
		s.bootstrapping = true
	case err != nil:
		return nil, err
	}
	meta.ActionsOff = options.ReadOnly(meta.Controller)
	return s, nil
}

func (s *jujuSource) run(ctx context.Context) error {
	if s.bootstrapping {
		if err := s.awaitEndpoints(ctx); err != nil {
			return s.giveUp(err)
		}
	}
	credentials := s.storedCredentials()
	for failures := 0; ; failures++ {
		err := s.serve(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if s.cli != nil && s.heard.IsZero() && isGone(err) { // juju's words do not tell a wrong name from a removed model
			err = fmt.Errorf("%w: %s", juju.ErrUnknownModel, err.Error())
		}
		if errors.Is(err, errModelRemoved) {
			err = s.explainRemoval(ctx)
		}
		s.debug.Debug("link down", "error", err)
		if !s.liveSince.IsZero() && time.Since(s.liveSince) > s.timing.lastRetry {
			failures = 0
		}
		s.liveSince = time.Time{}
		s.showControllerPod(err)

		refused := errors.Is(err, juju.ErrRejected) || errors.Is(err, juju.ErrCertificate)
		switch {
		case s.isFinal(err), refused && s.mode == ModeWait:
			return s.giveUp(err)
		case refused:
			s.markDown(model.Stale, fmt.Errorf("%s; jtop tries again when the stored login changes", err.Error()), 0)
			s.awaitNewCredentials(ctx, credentials)
		default:
			wait := max(s.timing.backoff(failures), time.Until(s.rested))
			s.markDown(model.Stale, err, wait)
			sleep(ctx, wait)
		}
		credentials = s.storedCredentials() // first, so that a change during the reload is not missed
		if err := s.reload(); err != nil {
			return s.giveUp(err)
		}
	}
}

// explainRemoval logs in once more, because a migration ends in the same remove as a destruction.
func (s *jujuSource) explainRemoval(ctx context.Context) error {
	s.markDown(model.Stale, errModelRemoved, 0)
	conn, err := s.connect(ctx)
	if err == nil {
		conn.Close()
	}
	if isGone(err) {
		return err
	}
	return errModelRemoved
}

func (s *jujuSource) isFinal(err error) bool {
	switch {
	case isGone(err), errors.Is(err, errNoJuju), errors.Is(err, kube.ErrBadConfig), s.mode == ModeOnce:
		return true
	case errors.Is(err, juju.ErrUnknownModel) || errors.Is(err, juju.ErrAmbiguous):
		return !s.bootstrapping
	}
	return s.mode == ModeScreen && !s.started.isOpen()
}

func isGone(err error) bool {
	return errors.Is(err, juju.ErrModelGone) || errors.Is(err, juju.ErrMigrated)
}

// giveUp shows why the session has ended, and returns the error unless a screen is there to keep the last picture.
func (s *jujuSource) giveUp(err error) error {
	state := model.Stale
	if isGone(err) {
		state = model.Gone
	}
	s.markDown(state, err, 0)
	if s.mode == ModeScreen && s.started.isOpen() {
		return nil
	}
	return err
}

// serve follows the model over one connection.
func (s *jujuSource) serve(ctx context.Context) error {
	var b backend = s.cli
	if s.cli == nil {
		conn, err := s.connect(ctx)
		if err != nil {
			return err
		}
		s.target, b = conn.Target(), apiBackend{conn}
		s.reached.open()
		s.started.open()
	}
	defer b.close()
	select {
	case <-s.redial: // it was meant for the last connection
	default:
	}
	s.setBackend(b)
	defer s.setBackend(nil)
	return s.follow(ctx, b)
}

func (s *jujuSource) setBackend(b backend) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current = b
}

// backend returns the way in that is in use, or says why there is none.
func (s *Session) backend() (backend, error) {
	if s.juju == nil {
		return nil, unsupportedError("this source has no Juju API to ask")
	}
	s.juju.mu.Lock()
	defer s.juju.mu.Unlock()
	if s.juju.current == nil {
		return nil, errors.New("the controller is not connected")
	}
	return s.juju.current, nil
}

// wentLive follows each full status.
func (s *jujuSource) wentLive(modelType string) {
	if s.liveSince.IsZero() {
		s.liveSince = time.Now()
	}
	s.bootstrapping = false
	s.reached.open()
	s.started.open()
	s.watchModelCluster(modelType)
}

// markDown says that the data is not current, and why. retryIn is zero if no attempt is planned.
func (s *jujuSource) markDown(state model.LinkState, cause error, retryIn time.Duration) {
	s.feed.update(func(b *model.Builder, now time.Time) {
		was := b.Meta.Link
		link := model.Link{State: state, Reason: brief(cause), Since: was.Since, Stopped: was.Stopped, Polled: was.Polled}
		if retryIn > 0 {
			link.NextAttempt = now.Add(retryIn)
		} else {
			link.Reason = cause.Error() // nothing will mend it but the user, so keep the next step
		}
		switch {
		case was.State == model.Live:
			link.Since = b.Meta.Clock(s.heard)
			if now.Sub(link.Since) < s.timing.overdue+s.timing.silence { // otherwise this computer was asleep
				link.Stopped = now
			}
		case state == model.Gone && link.Since.IsZero():
			link.Since = now
		case state == model.Stale && s.heard.IsZero():
			link.State = was.State // there is no picture to be stale
		}
		b.Meta.Link = link
	})
}

// brief is an error's cause without its next step.
func brief(err error) string {
	if detailed, ok := errors.AsType[*juju.Error](err); ok {
		return detailed.Cause
	}
	return err.Error()
}
