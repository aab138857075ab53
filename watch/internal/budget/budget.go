// Package budget keeps jtop's share of a controller's time to a tenth, however many of its models are open.
package budget

import (
	"sync"
	"time"

	"jtop/internal/clock"
)

// share is how many times its own length a call is charged: a call of 3 s is followed by a rest of 27 s.
const share = 10

// Budget paces one kind of call. The zero value is ready, and safe for concurrent use.
type Budget struct {
	mu sync.Mutex
	// lastTurn is when the last call was due, and nextTurn when the next is.
	lastTurn, nextTurn time.Time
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
	return b.NextTurn().Add(-share * burst)
}

// Spend charges for a call that waited for its turn, or for an early one.
func (b *Budget) Spend(started time.Time, took time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lastTurn = clock.Later(b.nextTurn, started)
	b.nextTurn = b.lastTurn.Add(share * took)
}

// SpendOutOfTurn charges for a call that did not wait at all, such as a connection's first. Such charges do not add
// up, or a link that had flapped would then go unpolled for minutes.
func (b *Budget) SpendOutOfTurn(started time.Time, took time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.nextTurn = clock.Later(b.nextTurn, started.Add(share*took))
}

// Controller holds one controller's budgets. They are apart so that no other reading delays a status.
type Controller struct{ Status, History, Logs, Charms Budget }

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
