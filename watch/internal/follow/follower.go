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
	"jtop/watch/internal/pace"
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
	// Seat is the model's place among those of its controller.
	Seat *pace.Seat
	// Target, if set, replaces Model and Controller. It gives the model with its controller as the store last had it,
	// which spares each of many models a reading of the store.
	Target func() juju.Target
}

// Follower dials a Route, polls over each connection until it fails, and then does as the policy says.
// It is a source.Source, Poller and Actor.
type Follower struct {
	env      source.Env
	route    Route
	options  Options
	budget   *budget.Budget
	seat     *pace.Seat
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
		seat:     options.Seat,
		writer:   &writer{feed: env.Feed, readOnly: options.ReadOnly},
		requests: requests{confirm: feed.NewSignal(), refresh: feed.NewSignal(), redial: make(chan error, 1)},
	}
}

// Run follows the model until ctx ends, or the policy gives up.
func (f *Follower) Run(ctx context.Context) error {
	backoff := f.env.Timing.Backoff()
	for ctx.Err() == nil {
		reopened := f.seat.Gate().State().Reopened
		end := f.attempt(ctx)
		if ctx.Err() != nil {
			break
		}
		f.env.Debug.Debug("link down", "error", end.err)
		if errors.Is(end.err, errControllerDown) {
			f.writer.showFailure(end.err.Error(), 0) // the next dial has the reason, and waits
			continue
		}
		if _, isOutage := errors.AsType[outage](end.err); isOutage {
			f.GiveUp(end.err)
			break
		}
		if errors.Is(end.err, ErrModelRemoved) {
			f.writer.showFailure(end.err.Error(), 0) // at once, since Explain logs in again
		}
		err := f.route.Explain(ctx, end.err)
		f.tellController(err)
		wait := backoff.After(end.wasLive)
		if !f.seat.OnScreen() {
			wait *= backgroundBackoff
		}
		resting, stop := until(ctx, reopened)
		again := f.rest(resting, err, max(wait, time.Until(end.restUntil)))
		stop()
		if !again {
			break
		}
	}
	return nil
}

// rest shows a failure and waits as the policy says. It reports whether to try again.
func (f *Follower) rest(ctx context.Context, err error, backoff time.Duration) bool {
	switch f.respond(err) {
	case source.Retry:
		f.writer.showFailure(source.Cause(err), backoff)
		clock.Sleep(ctx, backoff)
	case source.AwaitLogin:
		f.writer.showFailure(err.Error()+"; jtop tries again when the stored login changes", 0)
		f.route.AwaitNewLogin(ctx)
	default:
		f.GiveUp(err)
		return false
	}
	return true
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
	conn, err := f.dial(ctx, terminalFree && neverLive)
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
		seat:        f.seat,
		writer:      f.writer,
		requests:    f.requests,
		afterStatus: f.route.StatusApplied,
		schedule:    schedule{timing: f.env.Timing, interval: f.options.Interval, budget: f.budget},
	}
	return p.run(ctx)
}

func (f *Follower) respond(err error) source.Response {
	return f.env.Policy.Respond(Classify(err), f.env.Feed.Started.IsOpen())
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
// A model that is not on screen keeps to its period.
func (f *Follower) Poll() {
	if f.seat.OnScreen() {
		f.requests.confirm.Raise()
	}
}

// Act sends an action over the present connection, once.
func (f *Follower) Act(ctx context.Context, admitted model.Action) (action.Result, error) {
	conn := f.current.Load()
	if conn == nil {
		return action.Result{}, ErrNotConnected
	}
	limit := f.env.Timing.Call
	if record, _ := action.Lookup(admitted.Verb); record.AwaitsStatus {
		limit = f.env.Timing.Hung
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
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
