//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"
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
