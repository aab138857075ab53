//go:build linux

package main

import (
	"context"
	"fmt"
	"time"

	"jtop/internal/sim"
)

// starts is how many times a program is started, for the median of its start-up.
const starts = 5

type footprint struct{ startUp, memory float64 }

func measureScale(ctx context.Context, l *lab) ([]row, error) {
	small, err := footprintAt(ctx, l, 2000, 2)
	if err != nil {
		return nil, err
	}
	large, err := footprintAt(ctx, l, 20_000, 3)
	if err != nil {
		return nil, err
	}
	return []row{
		tenfold("20,000 units beside 2,000: start-up", milliseconds(), large.startUp, small.startUp),
		tenfold("20,000 units beside 2,000: peak memory", mebibytes(), large.memory, small.memory),
		atMost("20,000 units: peak memory, polls included", mebibytes(), large.memory, 200),
	}, nil
}

func footprintAt(ctx context.Context, l *lab, units, polls int) (footprint, error) {
	w, err := l.newWorld(sim.Juju36, units)
	if err != nil {
		return footprint{}, err
	}
	defer w.close()
	stopChurn := w.churn(w.units, 10)
	defer stopChurn()
	var startUps samples
	var memory float64
	for i := range starts {
		t, startUp, err := w.watch(ctx, usualLines)
		if err != nil {
			return footprint{}, err
		}
		startUps = append(startUps, startUp)
		if i == starts-1 {
			memory, err = w.memoryAfter(ctx, t, polls)
		}
		t.close()
		if err != nil {
			return footprint{}, err
		}
	}
	return footprint{startUps.median(), memory}, nil
}

// memoryAfter is jtop's peak once it has taken in some more polls.
func (w *world) memoryAfter(ctx context.Context, t *terminal, polls int) (float64, error) {
	before := w.polls()
	if err := sleep(ctx, time.Duration(polls)*pollPeriod+2*time.Second); err != nil {
		return 0, err
	}
	if made := w.polls() - before; made < polls {
		return 0, fmt.Errorf("only %d of %d polls were made", made, polls)
	}
	if _, err := t.await(ctx, "a live header", containing("● live")); err != nil {
		return 0, err
	}
	return peakMemory(t.pid())
}
