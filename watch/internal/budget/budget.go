// Package budget keeps jtop's share of a controller's time to a tenth, however many of its models are open.
package budget

import (
	"cmp"
	"context"
	"sync"
	"time"

	"jtop/internal/clock"
)

// tenth is the part of a controller's time that a Budget has at first: a call of 3 s is followed by a rest of 27 s.
const tenth = 0.1

// sharedAtOnce is how many calls of one kind the models of a fleet may have under way on a controller.
const sharedAtOnce = 2

// Budget paces one kind of call. The zero value is ready, and safe for concurrent use.
type Budget struct {
	mu sync.Mutex
	// lastTurn is when the last call was due, and nextTurn when the next is.
	lastTurn, nextTurn time.Time
	// part replaces tenth, and places limits the calls under way, once the controller has been Shared.
	part   float64
	places chan struct{}
}

// Cost is how much of the budget a call takes: its own length, and the rest after it.
func (b *Budget) Cost(took time.Duration) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.cost(took)
}

func (b *Budget) cost(took time.Duration) time.Duration {
	return time.Duration(float64(took) * (1 / cmp.Or(b.part, tenth)))
}

// InBurst runs work, which must Spend, at its BurstTurn. Without it, all the models that found the budget free would
// call at once. It reports false if ctx ended first.
func (b *Budget) InBurst(ctx context.Context, work func(context.Context)) bool {
	b.mu.Lock()
	places := b.places
	b.mu.Unlock()
	if places != nil {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		case <-ctx.Done():
			return false
		}
	}
	for time.Now().Before(b.BurstTurn()) {
		if !clock.Sleep(ctx, time.Until(b.BurstTurn())) {
			return false
		}
	}
	work(ctx)
	return true
}

func (b *Budget) share(part float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.places == nil {
		b.part, b.places = part, make(chan struct{}, sharedAtOnce)
	}
}

// NextTurn is when a call may be made.
func (b *Budget) NextTurn() time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.nextTurn
}

// EarlyTurn is when a call may be made that cannot wait. It borrows the next turn, and only that one: after a
// call of 3 s at 0 s, an early call may go at once, but a second not until 30 s, and an ordinary one not until 60 s.
func (b *Budget) EarlyTurn() time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.lastTurn
}

// BurstTurn is when a call may be made that can come in a burst, as when many things fail at once. A burst may take 3 s
// of the controller's time with no rest, and the calls after it make up for that.
func (b *Budget) BurstTurn() time.Time {
	const burst = 3 * time.Second
	return b.NextTurn().Add(-b.Cost(burst))
}

// Spend charges for a call that waited for its turn, or for an early one.
func (b *Budget) Spend(started time.Time, took time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lastTurn = clock.Later(b.nextTurn, started)
	b.nextTurn = b.lastTurn.Add(b.cost(took))
}

// SpendOutOfTurn charges for a call that did not wait at all, such as a connection's first. Such charges do not add
// up, or a link that had flapped would then go unpolled for minutes.
func (b *Budget) SpendOutOfTurn(started time.Time, took time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.nextTurn = clock.Later(b.nextTurn, started.Add(b.cost(took)))
}

// Controller holds one controller's budgets. They are apart so that no other reading delays a status.
type Controller struct{ Status, History, Logs, Charms Budget }

// Share divides one tenth among all the budgets, for a controller whose models are all watched.
func (c *Controller) Share() {
	c.Status.share(0.08)
	c.Logs.share(0.01)
	c.Charms.share(0.005)
	c.History.share(0.005)
}

// Controllers holds a budget for each controller. The zero value is ready, and safe for concurrent use.
type Controllers struct {
	mu     sync.Mutex
	byName map[string]*Controller
}

// For returns the budgets of a controller, by its name in the client store.
func (c *Controllers) For(name string) *Controller {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byName == nil {
		c.byName = map[string]*Controller{}
	}
	if c.byName[name] == nil {
		c.byName[name] = &Controller{}
	}
	return c.byName[name]
}
