package sim

import (
	"encoding/json"
	"slices"
	"sync"
	"time"
)

const keptCalls = 1000

// Call is a request that the controller received, whether or not it was answered.
type Call struct {
	Facade  string // "DebugLog" for a log stream, whose Method is "Log" and whose Params hold its query
	Version int
	Method  string
	Params  json.RawMessage
	Model   string    // UUID in the URL; empty on /api
	Time    time.Time // by the real clock
}

// is matches "Method", "Facade.Method", or "" for any call.
func (c Call) is(name string) bool {
	return name == "" || name == c.Method || name == c.Facade+"."+c.Method
}

type callLog struct {
	mu     sync.Mutex
	calls  []Call
	totals map[string]int
	peaks  map[string]int
}

// keepLast appends to a list and forgets its oldest item beyond the limit, in amortised constant time.
func keepLast[T any](list []T, item T, limit int) []T {
	if len(list) >= limit {
		list = list[1:]
	}
	return append(list, item)
}

func (l *callLog) add(call Call, inFlight int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.totals == nil {
		l.totals, l.peaks = map[string]int{}, map[string]int{}
	}
	l.calls = keepLast(l.calls, call, keptCalls)
	for _, name := range []string{"", call.Method, call.Facade + "." + call.Method} {
		l.totals[name]++
		l.peaks[name] = max(l.peaks[name], inFlight)
	}
}

// Calls returns those of the last 1,000 calls that match "Method", "Facade.Method", or "" for all.
func (c *Controller) Calls(method string) []Call {
	c.callLog.mu.Lock()
	defer c.callLog.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.callLog.calls), func(call Call) bool { return !call.is(method) })
}

// Count returns how many calls have ever matched; the argument is as for Calls.
func (c *Controller) Count(method string) int {
	c.callLog.mu.Lock()
	defer c.callLog.mu.Unlock()
	return c.callLog.totals[method]
}

// MostInFlight returns the most calls of a method that one connection has had unanswered at once.
func (c *Controller) MostInFlight(method string) int {
	c.callLog.mu.Lock()
	defer c.callLog.mu.Unlock()
	return c.callLog.peaks[method]
}
