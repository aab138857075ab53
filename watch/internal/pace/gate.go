package pace

import (
	"context"
	"sync"
	"time"

	"jtop/watch/internal/feed"
)

// loginsAtOnce is twice mostAtOnce, so that the first reading never waits for a login.
const loginsAtOnce = 2 * mostAtOnce

// Gate passes on what the controller's own connection knows to its models. While that cannot log in they do not try,
// so a dead controller is dialled once and not once for each model, and a wrong password locks no account.
// It is safe for concurrent use.
type Gate struct {
	// Recheck is raised by a model that was rejected, or has gone: the controller should be asked again.
	Recheck feed.Signal

	logins chan struct{}

	mu    sync.Mutex
	state State
	// changed is closed when the state is replaced, and reopened when a login that failed may now work.
	changed, reopened chan struct{}
	doubtUntil        time.Time
}

// State is how a controller stands. It is neither open nor in an outage until the first login has ended.
type State struct {
	Open bool
	// Outage is why the controller cannot be logged in to. RetryAt is zero if no attempt is planned.
	Outage  error
	RetryAt time.Time
	// Changed is closed when this is no longer the state, and Reopened when an outage ends or the credentials change.
	Changed, Reopened <-chan struct{}
}

func newGate() *Gate {
	return &Gate{
		Recheck:  feed.NewSignal(),
		logins:   make(chan struct{}, loginsAtOnce),
		changed:  make(chan struct{}),
		reopened: make(chan struct{}),
	}
}

// State is how the controller stands now. A nil Gate is always open.
func (g *Gate) State() State {
	if g == nil {
		return State{Open: true}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	state := g.state
	state.Changed, state.Reopened = g.changed, g.reopened
	return state
}

// Open lets the models log in. newLogin says that the credentials have changed, so that those that were rejected may
// try again.
func (g *Gate) Open(newLogin bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if newLogin || g.state.Outage != nil {
		close(g.reopened)
		g.reopened = make(chan struct{})
	}
	if !g.state.Open {
		g.set(State{Open: true})
	}
}

// Close says why the controller cannot be logged in to.
func (g *Gate) Close(outage error, retryAt time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.set(State{Outage: outage, RetryAt: retryAt})
}

func (g *Gate) set(next State) {
	g.state = next
	close(g.changed)
	g.changed = make(chan struct{})
}

// Admit waits for a place among the few logins that may be under way. It reports false if ctx ended first.
func (g *Gate) Admit(ctx context.Context) (done func(), admitted bool) {
	select {
	case g.logins <- struct{}{}:
		return func() { <-g.logins }, true
	case <-ctx.Done():
		return nil, false
	}
}

// Doubt has idle connections pinged for a while, because the controller's own has broken and so may they have.
func (g *Gate) Doubt(period time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.doubtUntil = time.Now().Add(period)
}

func (g *Gate) inDoubt() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return time.Now().Before(g.doubtUntil)
}
