//go:build linux

package main

import (
	"context"
	"fmt"
	"os"

	"jtop/bench/debuglog"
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
	return timeExplain(ctx, l, h, log.Name(), containing("hook-failed-install", "cloud-quota-exceeded"))
}

// timeExplain returns the median time of three runs, and their highest memory. isWhole judges each report's JSON.
func timeExplain(
	ctx context.Context, l *lab, h home, path string, isWhole func(report string) bool,
) (seconds, memory float64, err error) {
	var times samples
	for range 3 {
		run, err := l.runToEnd(ctx, h, "explain", path, "--format", "json")
		if err != nil {
			return 0, 0, err
		}
		if !isWhole(run.output) {
			return 0, 0, fmt.Errorf("it did not read %s through to its failures:\n%.4000s", path, run.output)
		}
		times = append(times, run.seconds)
		memory = max(memory, run.memory)
	}
	return times.median(), memory, nil
}
