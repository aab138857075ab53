package kube

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"jtop/internal/clock"
)

const (
	// throttlePatience is how long a request waits out 429s before it fails.
	throttlePatience = 5 * time.Second
	// maxRetryAfterSeconds keeps one wild header from stopping jtop for days.
	maxRetryAfterSeconds = 600
)

// throttle holds back every request to a server that has sent Retry-After.
type throttle struct {
	mu        sync.Mutex
	notBefore time.Time
}

func (t *throttle) hold(seconds int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	wait := time.Duration(min(seconds, maxRetryAfterSeconds)) * time.Second
	t.notBefore = clock.Later(t.notBefore, time.Now().Add(wait))
}

func (t *throttle) until() time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.notBefore
}

// retryAfterSeconds reads the header in either form. A date is taken by the server's clock, which may differ from ours.
func retryAfterSeconds(header http.Header) int {
	value := header.Get("Retry-After")
	if seconds, err := strconv.Atoi(value); err == nil {
		return max(seconds, 0)
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(int(date.Sub(now)/time.Second), 0)
}
