//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"jtop/internal/clock"
)

// cpuTime reads a process's CPU clock, which counts all its threads to the nanosecond.
// /proc counts in hundredths of a second.
func cpuTime(pid int) (time.Duration, error) {
	const scheduledTime = 2 // the clock's id is made as clock_getcpuclockid(3) makes it
	var used unix.Timespec
	if err := unix.ClockGettime(^int32(pid)<<3|scheduledTime, &used); err != nil {
		return 0, fmt.Errorf("cannot read the CPU time of process %d: %w", pid, err)
	}
	return time.Duration(used.Nano()), nil
}

// cpuShare is how much of one core a process uses over the coming period.
func cpuShare(ctx context.Context, pid int, period time.Duration) (float64, error) {
	before, err := cpuTime(pid)
	if err != nil {
		return 0, err
	}
	if err := sleep(ctx, period); err != nil {
		return 0, err
	}
	after, err := cpuTime(pid)
	return (after - before).Seconds() / period.Seconds(), err
}

// peakMemory is the most bytes that a running process has had resident, its program's pages included.
func peakMemory(pid int) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		return 0, fmt.Errorf("process %d has ended", pid)
	}
	return kibibytes * 1024, nil
}

// finished is a run of jtop that has ended well.
type finished struct {
	output          string
	seconds, memory float64
}

func (l *lab) runToEnd(ctx context.Context, h home, args ...string) (finished, error) {
	ctx, cancel := context.WithTimeout(ctx, l.patience)
	defer cancel()
	var output strings.Builder
	cmd := h.command(ctx, l.jtop, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return finished{}, err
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
	err := cmd.Wait()
	seconds := time.Since(started).Seconds()
	cancel()
	memory := <-peak
	switch {
	case err != nil:
		return finished{}, fmt.Errorf("%w: %s", err, &output)
	case memory == 0:
		return finished{}, errors.New("it ended before its memory could be read")
	}
	return finished{output.String(), seconds, memory}, nil
}
