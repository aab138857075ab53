// Package follow keeps a Juju model current in a feed, by polls and deltas, over any way in and across its failures.
package follow

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"jtop/internal/action"
	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/link"
	"jtop/watch/internal/source"
)

// Options say which model to follow, and how.
type Options struct {
	// Model and Controller are the juju command's -m and -c.
	Model, Controller string
	// Interval, if set, replaces the period of the full status.
	Interval time.Duration
	// ReadOnly says why actions on a controller are off, or returns "".
	ReadOnly func(controller string) string
	// Budgets is shared by all the models that are open.
	Budgets *budget.Controllers
}

// Follower dials a Route, polls over each connection until it fails, and then does as the policy says.
// It is a source.Source, Poller and Actor.
type Follower struct {
	env      source.Env
	route    Route
	options  Options
	budget   *budget.Budget
	writer   *writer
	requests requests
	// current is nil between connections.
	current atomic.Pointer[Conn]
}

// requests is what other goroutines ask of the one that polls.
type requests struct {
	// confirm asks for a poll that may cut a rest short, and refresh for one that may not.
	confirm, refresh feed.Signal
	// redial ends the connection, for the given reason.
	redial chan error
}

// New returns a Follower for the model that the feed already names.
func New(env source.Env, route Route, options Options) *Follower {
	controller := env.Feed.Current().Meta.Controller
	env.Feed.Update(func(u *feed.Update) { u.Meta.ActionsOff = options.ReadOnly(controller) })
	return &Follower{
		env:      env,
		route:    route,
		options:  options,
		budget:   &options.Budgets.For(controller).Status,
		writer:   &writer{feed: env.Feed, readOnly: options.ReadOnly},
		requests: requests{confirm: feed.NewSignal(), refresh: feed.NewSignal(), redial: make(chan error, 1)},
	}
}

// Run follows the model until ctx ends, or the policy gives up.
func (f *Follower) Run(ctx context.Context) error {
	backoff := f.env.Timing.Backoff()
	for ctx.Err() == nil {
		end := f.attempt(ctx)
		if ctx.Err() != nil {
			break
		}
		f.env.Debug.Debug("link down", "error", end.err)
		if errors.Is(end.err, ErrModelRemoved) {
			f.writer.showFailure(end.err.Error(), 0) // at once, since Explain logs in again
		}
		err := f.route.Explain(ctx, end.err)
		wait := max(backoff.After(end.wasLive), time.Until(end.restUntil))
		switch f.respond(err) {
		case source.Retry:
			f.writer.showFailure(source.Cause(err), wait)
			clock.Sleep(ctx, wait)
		case source.AwaitLogin:
			f.writer.showFailure(err.Error()+"; jtop tries again when the stored login changes", 0)
			f.route.AwaitNewLogin(ctx)
		default:
			f.GiveUp(err)
			return nil
		}
	}
	return nil
}

// ending is how an attempt ended.
type ending struct {
	err error
	// wasLive is how long it had worked for.
	wasLive time.Duration
	// restUntil delays the redial after a refused status, which costs the controller time too.
	restUntil time.Time
}

func (f *Follower) attempt(ctx context.Context) ending {
	terminalFree := f.env.Policy.PromptAfterStart || !f.env.Feed.Started.IsOpen()
	neverLive := f.writer.lastDataAt.IsZero()
	conn, err := f.route.Dial(ctx, terminalFree && neverLive)
	if err != nil {
		return ending{err: err}
	}
	defer conn.Close()
	select {
	case <-f.requests.redial: // it was meant for the last connection
	default:
	}
	f.current.Store(&conn)
	defer f.current.Store(nil)
	p := &poller{
		env:         f.env,
		conn:        conn,
		writer:      f.writer,
		requests:    f.requests,
		afterStatus: f.route.StatusApplied,
		schedule:    schedule{timing: f.env.Timing, interval: f.options.Interval, budget: f.budget},
	}
	return p.run(ctx)
}

func (f *Follower) respond(err error) source.Response {
	return f.env.Policy.Respond(classify(err), f.env.Feed.Started.IsOpen())
}

// GiveUp shows why there will be no more data. It ends the feed too, unless the policy keeps the last snapshot.
func (f *Follower) GiveUp(err error) {
	fail := f.respond(err) == source.Fail
	f.env.Feed.Update(func(u *feed.Update) {
		lastData := f.writer.lastDataOn(&u.Meta)
		if IsGone(err) {
			u.Link(link.Removed{Reason: err.Error(), LastData: lastData})
		} else {
			u.Link(link.Failed{Reason: err.Error(), LastData: lastData})
		}
		if fail {
			u.Fail(err)
		}
	})
}

// Poll asks for a full status that confirms what is shown. It does not wait out the rest after the last one.
func (f *Follower) Poll() { f.requests.confirm.Raise() }

// Act sends an action over the present connection, once.
func (f *Follower) Act(ctx context.Context, admitted model.Action) (action.Result, error) {
	conn := f.current.Load()
	if conn == nil {
		return action.Result{}, ErrNotConnected
	}
	ctx, cancel := context.WithTimeout(ctx, f.env.Timing.Call)
	defer cancel()
	result, err := (*conn).Act(ctx, admitted)
	f.requests.refresh.Raise()
	needsNewLogin := errors.Is(err, juju.ErrLoginExpired) || errors.Is(err, juju.ErrTemporary)
	if needsNewLogin {
		select {
		case f.requests.redial <- err:
		default:
		}
	}
	return result, err
}
