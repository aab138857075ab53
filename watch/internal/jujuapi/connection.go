package jujuapi

import (
	"context"
	"errors"
	"sync"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/watch/internal/source"
)

// connection is a follow.Conn. On Juju 4.0 it replaces its socket from time to time, unseen by its callers, because
// the controller keeps a record of each call in memory until the socket closes.
type connection struct {
	env          source.Env
	login        Login
	backdater    *backdater
	reloadTarget func(juju.Target) (juju.Target, error)
	// juju4 is as at the first login: an upgrade ends the connection.
	juju4 bool

	mu      sync.Mutex
	current *socket
}

// socket is one login, and the calls that are under way on it.
type socket struct {
	*juju.Conn
	calls sync.WaitGroup
}

func newConnection(r *route, conn *juju.Conn) *connection {
	return &connection{
		env: r.env, login: r.login, backdater: r.backdater, reloadTarget: r.reloadTarget,
		juju4: conn.IsJuju4(), current: &socket{Conn: conn},
	}
}

// socket returns the one in use, which a renewal may close at any time.
func (c *connection) socket() *socket {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.current
}

// borrow returns the socket in use, and keeps a renewal from closing it until done is called.
func (c *connection) borrow() (conn *juju.Conn, done func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current.calls.Add(1)
	return c.current.Conn, c.current.calls.Done
}

func (c *connection) hasEnded() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.current.Err() != nil
}

func (c *connection) Close() { c.socket().Close() }

func (c *connection) Serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	var tasks sync.WaitGroup
	c.env.Feed.Go(&tasks, func() { c.backdater.run(ctx, c) })
	if c.juju4 {
		c.env.Feed.Go(&tasks, func() { c.keepRenewing(ctx, &tasks) })
	}
	defer tasks.Wait()
	defer cancel()
	for {
		s := c.socket()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.Done():
			if s == c.socket() { // otherwise it has been replaced
				return s.Err()
			}
		}
	}
}

// keepRenewing keeps the old socket if a new login fails: its credentials may have expired since.
func (c *connection) keepRenewing(ctx context.Context, tasks *sync.WaitGroup) {
	for clock.Sleep(ctx, c.env.Timing.Renew) {
		target := c.socket().Target()
		if reloaded, err := c.reloadTarget(target); err == nil {
			target = reloaded
		}
		conn, err := c.login.connect(ctx, target, false)
		c.env.Debug.Debug("renewed the connection", "error", err)
		if err == nil {
			old := c.replace(conn)
			c.env.Feed.Go(tasks, func() { c.retire(ctx, old) })
		}
	}
}

func (c *connection) replace(conn *juju.Conn) (old *socket) {
	c.mu.Lock()
	defer c.mu.Unlock()
	old, c.current = c.current, &socket{Conn: conn}
	return old
}

// retire closes a socket once its calls have been answered.
func (c *connection) retire(ctx context.Context, old *socket) {
	stop := context.AfterFunc(ctx, old.Close)
	defer stop()
	old.calls.Wait()
	old.Close()
}

// debugLog returns nil when a renewal ends the stream, as when the controller does.
func (c *connection) debugLog(ctx context.Context, query juju.LogQuery, each func(juju.LogRecord)) error {
	s := c.socket()
	err := s.DebugLog(ctx, query, each)
	if errors.Is(err, juju.ErrClosed) && s != c.socket() {
		return nil
	}
	return err
}
