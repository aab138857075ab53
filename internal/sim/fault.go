package sim

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Effect is what a Fault does to a call.
type Effect int

// Hang and Late last for the fault's Delay and Jitter or, with neither, until it is lifted.
const (
	DropBefore Effect = iota // drop the connection; the call has no effect
	DropAfter                // carry out the call, then drop the connection instead of replying
	Hang                     // wait, then carry out the call
	Late                     // carry out the call, then wait: the reply is out of date, and others overtake it
	Garbage                  // carry out the call, then send a message that is not JSON
	Misshapen                // carry out the call, then reply with a string where an object belongs
	Refuse                   // answer with the fault's Message and Code; the call has no effect
)

// Fault spoils calls. Where several match a call, the first injected wins.
type Fault struct {
	Method string // as for Calls: "Login", "AllWatcher.Next", "Log"...
	Model  string // the UUID of the one model whose calls to spoil; "" is all
	Effect Effect
	Skip   int // how many calls to let through first
	Times  int // how many calls to spoil; 0 is all, until lifted

	Delay, Jitter time.Duration // the wait is Delay plus a random part of Jitter
	Message, Code string
}

// Injection is a fault in force.
type Injection struct {
	fault   Fault
	owner   *faults
	hits    atomic.Int64
	skipped int // guarded by the owner's lock
	lifted  chan struct{}
}

type faults struct {
	mu     sync.Mutex
	active []*Injection
}

// Inject puts a fault in force for the calls that arrive from now on. Effects that follow the call
// also strike one that is under way, such as a Next that is waiting for changes.
func (c *Controller) Inject(fault Fault) *Injection {
	i := &Injection{fault: fault, owner: &c.faults, lifted: make(chan struct{})}
	c.faults.mu.Lock()
	defer c.faults.mu.Unlock()
	c.faults.active = append(c.faults.active, i)
	return i
}

// Hits counts the calls spoilt so far. With Late, a call counts once its reply has been built, so a
// test can wait for a hit and then change the model to make that reply out of date.
func (i *Injection) Hits() int { return int(i.hits.Load()) }

// Lift ends the fault and releases the calls that it holds.
func (i *Injection) Lift() { i.owner.lift(func(other *Injection) bool { return other == i }) }

// Heal lifts every fault and ends silence and throttling. It does not start stopped nodes.
func (c *Controller) Heal() {
	c.faults.lift(func(*Injection) bool { return true })
	c.SetSilent(false)
	c.Throttle(0)
}

func (f *faults) lift(match func(*Injection) bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.active = slices.DeleteFunc(f.active, func(i *Injection) bool {
		if match(i) {
			close(i.lifted)
			return true
		}
		return false
	})
}

// claim returns the fault that strikes a call with one of the given effects, or nil.
func (f *faults) claim(call Call, effects ...Effect) *Injection {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, i := range f.active {
		spent := i.fault.Times > 0 && i.Hits() >= i.fault.Times
		meant := call.is(i.fault.Method) && (i.fault.Model == "" || i.fault.Model == call.Model)
		if spent || !meant || !slices.Contains(effects, i.fault.Effect) {
			continue
		}
		if i.skipped < i.fault.Skip {
			i.skipped++
			continue
		}
		i.hits.Add(1)
		return i
	}
	return nil
}

// hold waits as Hang and Late do, and reports false if the connection ended meanwhile.
func (i *Injection) hold(ctx context.Context) bool {
	var elapsed <-chan time.Time
	if i.fault.Delay > 0 || i.fault.Jitter > 0 {
		elapsed = time.After(i.fault.Delay + rand.N(i.fault.Jitter+1))
	}
	select {
	case <-elapsed:
	case <-i.lifted:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// before applies the faults that strike ahead of a call's effect. It returns a refusal to send in
// place of the reply, if any. If keep is false, the connection is to be dropped.
func (f *faults) before(ctx context.Context, call Call) (refusal *rpcError, keep bool) {
	i := f.claim(call, DropBefore, Hang, Refuse)
	switch {
	case i == nil:
		return nil, true
	case i.fault.Effect == Refuse:
		return &rpcError{Message: i.fault.Message, Code: i.fault.Code}, true
	}
	return nil, i.fault.Effect == Hang && i.hold(ctx)
}

// after applies the faults that strike a reply. It returns what to send, or nil to drop the connection.
func (f *faults) after(ctx context.Context, call Call, reply, misshapen []byte) []byte {
	i := f.claim(call, DropAfter, Late, Garbage, Misshapen)
	switch {
	case i == nil:
		return reply
	case i.fault.Effect == Garbage:
		return []byte("<html><body>502 Bad Gateway</body></html>")
	case i.fault.Effect == Misshapen:
		return misshapen
	case i.fault.Effect == Late && i.hold(ctx):
		return reply
	}
	return nil
}
