//go:build linux

package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"jtop/internal/sim"
)

func measureTimers(ctx context.Context, l *lab) ([]row, error) {
	const timers, lines, period = 50, 70, pollPeriod
	w, err := l.newWorld(sim.Juju36, 4)
	if err != nil {
		return nil, err
	}
	defer w.close()
	for i := range timers {
		w.model.Ago(time.Duration(60+7*i) * time.Second).AddMachine(strconv.Itoa(1 + i))
	}
	t, _, err := w.watch(ctx, lines)
	if err != nil {
		return nil, err
	}
	defer t.close()

	ticks, last := 0, t.screen()
	t.onFrame(func(f frame) {
		ticks += changedLines(last, f.text, "pending")
		last = f.text
	})
	bytes := t.received.Load()
	if err := sleep(ctx, period); err != nil {
		return nil, err
	}
	bytes = t.received.Load() - bytes
	t.onFrame(nil)
	if want := timers * int(period.Seconds()-1); ticks < want {
		return nil, fmt.Errorf("the timers ticked only %d times of %d; the screen shows:\n%s", ticks, want, last)
	}
	rate := float64(bytes) / period.Seconds()
	return []row{atMost("50 timers ticking: bytes to the terminal", kilobyteRate(), rate, 1)}, nil
}

// changedLines counts the lines that hold a word and were not on the screen before.
func changedLines(before, after, word string) (count int) {
	for line := range strings.Lines(after) {
		if strings.Contains(line, word) && !strings.Contains(before, line) {
			count++
		}
	}
	return count
}
