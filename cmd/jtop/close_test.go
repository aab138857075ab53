package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// slowCloser takes that long to close.
type slowCloser time.Duration

func (c slowCloser) Close() error {
	time.Sleep(time.Duration(c))
	return nil
}

func TestASlowRecordingIsAwaitedAndAStuckOneReported(t *testing.T) {
	for name, c := range map[string]struct {
		record       string
		takes, waits time.Duration
		warns        bool
	}{
		"no recording": {"", time.Hour, 500 * time.Millisecond, false},
		"a slow disk":  {"run.jsonl", 3 * time.Second, 3 * time.Second, false},
		"a stuck one":  {"run.jsonl", time.Hour, 10 * time.Second, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			var stderr strings.Builder
			a := &app{host: host{stderr: &stderr}}
			a.record = c.record
			start := time.Now()
			a.closeSession(slowCloser(c.takes))
			warned := strings.Contains(stderr.String(), "the recording may be incomplete")
			if waited := time.Since(start); waited != c.waits || warned != c.warns {
				t.Errorf("%s: it waited %v, and said %q", name, waited, &stderr)
			}
			time.Sleep(c.takes)
		})
	}
}
