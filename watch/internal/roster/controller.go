package roster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/source"
)

// listsShare keeps lists to a fifth of the budget for statuses. Slow ones would otherwise leave no turn for a model.
const listsShare = 5

// Controller keeps one connection to a controller itself. That lists the models, and is pinged in place of theirs.
type Controller struct {
	// Queue is where its models take turns.
	Queue *pace.Queue

	name    string
	options *Options
	budget  *budget.Budget
	// loggedIn is raised when the user has logged in at a prompt.
	loggedIn feed.Signal

	mu     sync.Mutex
	target juju.Target
	// models are all that it has, whether or not they match.
	models []juju.Model
}

func newController(target juju.Target, options *Options) *Controller {
	budgets := options.Budgets.For(target.Controller.Name)
	budgets.Share()
	return &Controller{
		Queue:    pace.NewQueue(&budgets.Status, options.Periods),
		name:     target.Controller.Name,
		options:  options,
		budget:   &budgets.Status,
		loggedIn: feed.NewSignal(),
		target:   target,
		models:   target.Controller.Models,
	}
}

// Target is one of the controller's models, or with none the controller itself, as the store last had that.
func (c *Controller) Target(m juju.Model) juju.Target {
	c.mu.Lock()
	defer c.mu.Unlock()
	target := c.target
	target.Model = m
	return target
}

// LogIn may prompt. The credentials that it obtains serve all the controller's models.
func (c *Controller) LogIn(ctx context.Context) error {
	conn, err := c.dial(ctx, true)
	if err != nil {
		return err
	}
	conn.Close()
	c.loggedIn.Raise()
	return nil
}

func (c *Controller) allModels() []juju.Model {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.models)
}

func (c *Controller) listing() Listing {
	unwanted := func(m juju.Model) bool { return !c.options.Pattern.matchesModel(m) }
	return Listing{Controller: c.name, Models: slices.DeleteFunc(c.allModels(), unwanted)}
}

// run returns when ctx ends, after one attempt if that is all that is wanted, or with juju.ErrUnknownController.
func (c *Controller) run(ctx context.Context, update func(Listing)) error {
	backoff := c.options.Timing.Backoff()
	accepted := c.storedLogin()
	for ctx.Err() == nil {
		began := time.Now()
		tried := c.storedLogin()
		conn, err := c.dial(ctx, false)
		worked := time.Duration(0)
		if err == nil {
			err = c.attend(ctx, conn, tried != accepted, update)
			accepted = tried
			conn.Close()
			worked = time.Since(began)
		}
		if ctx.Err() != nil || errors.Is(err, juju.ErrUnknownController) {
			return err
		}
		wait := backoff.After(worked)
		needsNewLogin := err != nil && follow.Classify(err) == source.Rejected
		switch {
		case needsNewLogin:
			c.reportOutage(err, time.Time{}, update)
		case err != nil:
			c.reportOutage(err, time.Now().Add(wait), update)
		}
		switch {
		case !c.options.Follow:
			return nil
		case needsNewLogin:
			c.awaitNewLogin(ctx, tried)
		default:
			clock.Sleep(ctx, wait)
		}
	}
	return nil
}

func (c *Controller) dial(ctx context.Context, mayPrompt bool) (Lister, error) {
	target, err := c.reload()
	if errors.Is(err, juju.ErrUnknownController) || errors.Is(err, juju.ErrBootstrapping) {
		return nil, err
	}
	return c.options.Dial(ctx, target, mayPrompt)
}

// reload rereads the store for new endpoints and credentials. A store that cannot be read leaves the old ones in use.
func (c *Controller) reload() (juju.Target, error) {
	target, err := c.Target(juju.Model{}).Reload()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.target = target
	return target, err
}

// attend lists the models for as long as a connection serves. It returns an error only for an outage. A connection
// that breaks is none yet: the next may work.
func (c *Controller) attend(ctx context.Context, conn Lister, newLogin bool, update func(Listing)) error {
	gate, timing := c.Queue.Gate, c.options.Timing
	renewal := time.After(timing.Renew) // Juju 4.0 holds a record of each call until the connection ends
	charge := c.budget.SpendOutOfTurn
	for {
		started := time.Now()
		err := c.list(ctx, conn)
		took := time.Since(started)
		if err == nil {
			charge(started, took)
			charge = c.budget.Spend
		}
		if ctx.Err() != nil || err != nil && conn.Err() != nil {
			return err
		}
		listing := c.listing()
		listing.Asked, listing.Unlisted = true, err
		update(listing)
		gate.Open(newLogin)
		newLogin = false
		if err != nil || !c.options.Follow {
			return nil
		}
		select {
		case <-time.After(max(timing.List, listsShare*c.budget.Cost(took))):
			if _, err := c.reload(); errors.Is(err, juju.ErrUnknownController) {
				return err
			}
			continue
		case <-conn.Done():
			gate.Doubt(timing.Ping + 2*timing.Silence)
		case <-gate.Recheck:
		case <-renewal:
		case <-ctx.Done():
		}
		return nil
	}
}

func (c *Controller) list(ctx context.Context, conn Lister) error {
	ctx, cancel := context.WithTimeout(ctx, c.options.Timing.Call)
	defer cancel()
	models, err := conn.ListModels(ctx)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.models = models
	return nil
}

func (c *Controller) reportOutage(err error, retryAt time.Time, update func(Listing)) {
	listing := c.listing()
	listing.Asked, listing.Outage = true, err
	update(listing)
	c.Queue.Gate.Close(err, retryAt)
}

func (c *Controller) storedLogin() follow.StoredLogin {
	return follow.ReadStoredLogin(c.Target(juju.Model{}))
}

// awaitNewLogin returns when the login that was rejected could go differently, so that no account gets locked out.
func (c *Controller) awaitNewLogin(ctx context.Context, tried follow.StoredLogin) {
	if c.options.RewritesLogin {
		tried = c.storedLogin()
	}
	for c.storedLogin() == tried {
		select {
		case <-time.After(c.options.Timing.StoreCheck):
		case <-c.loggedIn:
			return
		case <-ctx.Done():
			return
		}
	}
}
