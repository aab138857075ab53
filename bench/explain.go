//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"time"

	"jtop/bench/debuglog"
	"jtop/internal/clock"
)

func measureExplain(ctx context.Context, l *lab) ([]row, error) {
	const size = 30e6
	small, _, err := explainCost(ctx, l, size)
	if err != nil {
		return nil, err
	}
	large, memory, err := explainCost(ctx, l, 10*size)
	if err != nil {
		return nil, err
	}
	const label = "explain, 300 MB of debug-log"
	return []row{
		atLeast(label+": speed", megabyteRate(), 10*size/large, 50),
		atMost(label+": peak memory", mebibytes(), memory, 100),
		tenfold(label+" beside 30 MB: time", milliseconds(), large, small),
	}, nil
}

// explainCost returns the median time of three runs, and their highest memory.
func explainCost(ctx context.Context, l *lab, size int) (seconds, memory float64, err error) {
	h, err := l.newHome()
	if err != nil {
		return 0, 0, err
	}
	log, err := os.Create(h.path("debug.log"))
	if err != nil {
		return 0, 0, err
	}
	defer os.Remove(log.Name())
	defer log.Close()
	if err := debuglog.Write(log, size); err != nil {
		return 0, 0, err
	}
	if err := log.Sync(); err != nil { // or the kernel would write it out during the runs
		return 0, 0, err
	}
	var times samples
	for range 3 {
		took, peak, err := explain(ctx, l, h, log.Name())
		if err != nil {
			return 0, 0, err
		}
		times = append(times, took)
		memory = max(memory, peak)
	}
	return times.median(), memory, nil
}

func explain(ctx context.Context, l *lab, h home, path string) (seconds, memory float64, err error) {
	ctx, cancel := context.WithTimeout(ctx, l.patience)
	defer cancel()
	var report bytes.Buffer
	cmd := h.command(ctx, l.jtop, "explain", path, "--format", "json")
	cmd.Stdout, cmd.Stderr = &report, &report
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return 0, 0, err
	}
	// The peak that wait(2) reports would include this process's own, which a child inherits.
	peak := make(chan float64)
	go func() {
		var last float64
		for clock.Sleep(ctx, 5*time.Millisecond) {
			if now, err := peakMemory(cmd.Process.Pid); err == nil {
				last = now
			}
		}
		peak <- last
	}()
	err = cmd.Wait()
	seconds = time.Since(started).Seconds()
	cancel()
	memory = <-peak
	if err != nil {
		return 0, 0, fmt.Errorf("%w: %s", err, &report)
	}
	if memory == 0 || !containing("hook-failed-install", "cloud-quota-exceeded")(report.String()) {
		return 0, 0, fmt.Errorf("it did not read the log through to its failures:\n%s", &report)
	}
	return seconds, memory, nil
}
