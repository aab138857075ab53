package jujuapi

import (
	"context"
	"errors"
	"sync/atomic"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/watch/internal/cluster"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/source"
)

// route is a follow.Route to a controller's API.
type route struct {
	env       source.Env
	login     Login
	cluster   *cluster.Watcher
	backdater *backdater
	// reloadTarget brings new endpoints and credentials.
	reloadTarget func(juju.Target) (juju.Target, error)
	// last is the latest connection, which may have ended.
	last atomic.Pointer[connection]

	// The rest belongs to the goroutine of Run.
	target juju.Target
	// tried is the stored login as it was at the last Dial.
	tried follow.StoredLogin
	// The first full status clears bootstrapping and sets hasData.
	bootstrapping, hasData bool
}

func (r *route) Dial(ctx context.Context, mayPrompt bool) (follow.Conn, error) {
	r.tried = follow.ReadStoredLogin(r.target) // first, so that a change during the reload is not missed
	if err := r.reload(); err != nil {
		return nil, err
	}
	conn, err := r.login.connect(ctx, r.target, mayPrompt)
	if err != nil {
		return nil, err
	}
	r.target = conn.Target()
	c := newConnection(r, conn)
	r.last.Store(c)
	r.env.Feed.Reached.Open()
	r.env.Feed.Started.Open()
	return c, nil
}

// reload rereads the store for new endpoints and credentials. A store that cannot be read leaves the old ones in use.
func (r *route) reload() error {
	target, err := r.reloadTarget(r.target)
	switch {
	case err == nil:
		r.target = target
	case r.bootstrapping && controllerRemoved(err):
		return errBootstrapFailed
	default:
		r.env.Debug.Debug("cannot reread the client store", "error", err)
	}
	return nil
}

func (r *route) connection() (*connection, error) {
	c := r.last.Load()
	if c == nil || c.hasEnded() {
		return nil, follow.ErrNotConnected
	}
	return c, nil
}

func (r *route) StatusApplied() {
	r.bootstrapping, r.hasData = false, true
	r.cluster.WatchModel(r.target)
	r.backdater.rounds.Raise()
}

func (r *route) Explain(ctx context.Context, err error) error {
	trouble, isPod := errors.AsType[*kube.PodError](err)
	switch {
	case errors.Is(err, follow.ErrModelRemoved):
		return r.explainRemoval(ctx)
	case r.bootstrapping:
		if errors.Is(err, juju.ErrUnknownModel) || errors.Is(err, juju.ErrAmbiguous) {
			return errors.New(source.Cause(err)) // as a transient error: the bootstrap may yet add the model
		}
	case isPod && !r.hasData:
		r.cluster.WatchControllerPod(r.target, trouble)
		r.env.Feed.Started.Open()
	}
	return err
}

// explainRemoval logs in once more, which alone tells a migration from a destruction.
func (r *route) explainRemoval(ctx context.Context) error {
	conn, err := r.login.connect(ctx, r.target, false)
	if err == nil {
		conn.Close()
		return errors.New("the controller said that the model was removed, but still takes logins to it")
	}
	if follow.IsGone(err) {
		return err
	}
	return follow.ErrModelRemoved
}

func (r *route) AwaitNewLogin(ctx context.Context) {
	r.tried.AwaitChange(ctx, r.target, r.env.Timing.StoreCheck)
}
