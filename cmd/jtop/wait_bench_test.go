package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

// letters writes a number in letters, since messages that differ only in digits are one problem.
func letters(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprint(n))
}

// BenchmarkWaitPastItsTimeout measures how long wait outlasts --timeout on a model with 20,000 distinct failures,
// and how often there was time to diagnose them.
func BenchmarkWaitPastItsTimeout(b *testing.B) {
	const timeout = 8 * time.Second
	c, store := simtest.Start(b, sim.Options{})
	for i, unit := range c.Model().Fill(20_000) {
		c.Model().SetWorkload(unit, "blocked", "cannot reach the database of tenant "+letters(i)+": connection refused")
	}
	environ := []string{"HOME=" + b.TempDir(), "JUJU_DATA=" + store, "KUBECONFIG=" + store + "/no-kubeconfig"}
	for _, format := range []string{"text", "json"} {
		b.Run(format, func(b *testing.B) {
			diagnosed := 0.0
			for b.Loop() {
				var stdout, stderr strings.Builder
				args := []string{"wait", "--settle", "1s", "--timeout", timeout.String(), "--format", format}
				code := run(b.Context(), args, host{stdout: &stdout, stderr: &stderr, environ: environ})
				if code != exitTimeout || !strings.Contains(stdout.String(), "Gave up after") {
					b.Fatalf("exit %d: %s", code, &stderr)
				}
				if strings.Contains(stdout.String(), "cannot reach the database") {
					diagnosed++
				}
			}
			b.ReportMetric(diagnosed/float64(b.N), "diagnosed/op")
			b.ReportMetric((b.Elapsed()/time.Duration(b.N) - timeout).Seconds(), "s-late")
		})
	}
}
