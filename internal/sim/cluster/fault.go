package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"strconv"
)

// Effect is what a fault does to a request.
type Effect int

// The effects.
const (
	// Unavailable answers 503.
	Unavailable Effect = iota + 1
	// Hang holds a request until the fault is lifted, and then serves it.
	Hang
	// Throttle answers 429.
	Throttle
	// Forbid answers 403, as RBAC does.
	Forbid
)

// Requests selects requests. An empty field matches any.
type Requests struct {
	// Verb is "get", "list" or "watch", and Resource a plural such as "pods".
	Verb, Resource string
}

func (sel Requests) includes(r Requests) bool {
	return cmp.Or(sel.Verb, r.Verb) == r.Verb && cmp.Or(sel.Resource, r.Resource) == r.Resource
}

// Fault makes requests for resources fail. The zero Fault is none.
type Fault struct {
	Effect Effect
	On     Requests
	// RetryAfter is the header's value, in seconds. Zero sends no header.
	RetryAfter int
}

// SetFault replaces the fault. Watches that are already open go on, until CutWatches.
func (c *Cluster) SetFault(fault Fault) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fault = fault
	c.notify()
}

// CutWatches drops the connection of every open watch in mid-stream, as a proxy or a dying server does.
func (c *Cluster) CutWatches() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cuts++
	c.notify()
}

// RotateToken replaces the token. Watches that are already open go on, as they do in Kubernetes.
func (c *Cluster) RotateToken() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.token = rand.Text()
}

// Count returns how many such requests have come with the right token, including those that a fault met.
func (c *Cluster) Count(sel Requests) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	total := 0
	for r, n := range c.counts {
		if sel.includes(r) {
			total += n
		}
	}
	return total
}

// admit counts a request and applies the fault. It reports whether to serve the request, and how many cuts preceded it.
func (c *Cluster) admit(ctx context.Context, w http.ResponseWriter, r Requests) (cuts int, ok bool) {
	c.mu.Lock()
	c.counts[r]++
	fault, cuts, changed := c.fault, c.cuts, c.changed
	c.mu.Unlock()
	for fault.Effect == Hang && fault.On.includes(r) {
		select {
		case <-changed:
		case <-ctx.Done():
			panic(http.ErrAbortHandler) // a return would send an empty 200, which can reach a client that is hanging up
		}
		c.mu.Lock()
		fault, cuts, changed = c.fault, c.cuts, c.changed
		c.mu.Unlock()
	}
	if fault.Effect == 0 || !fault.On.includes(r) {
		return cuts, true
	}
	fault.answer(w)
	return 0, false
}

func (f Fault) answer(w http.ResponseWriter) {
	if f.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(f.RetryAfter))
	}
	switch f.Effect {
	case Throttle: // priority and fairness answers in plain text
		http.Error(w, "Too many requests, please try again later.", http.StatusTooManyRequests)
	case Forbid:
		refuse(w, http.StatusForbidden, "Forbidden", "forbidden")
	default:
		refuse(w, http.StatusServiceUnavailable, "ServiceUnavailable", "the server is currently unable to handle the request")
	}
}

// abortIfCut drops the connection if CutWatches has been called since the watch was admitted.
func (c *Cluster) abortIfCut(cutsAtStart int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cuts != cutsAtStart {
		panic(http.ErrAbortHandler)
	}
}
