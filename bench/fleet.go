//go:build linux

package main

import (
	"context"
	"fmt"
	"time"
)

// quietPeriod is how often a fleet reads a model that is well. Until it has passed once, only ill ones are read.
const quietPeriod = time.Minute

func measureFleet(ctx context.Context, l *lab) ([]row, error) {
	e, err := l.newEstate(200)
	if err != nil {
		return nil, err
	}
	defer e.close()
	loop, err := e.readOneAtATime(ctx)
	if err != nil {
		return nil, err
	}
	var times, peaks samples
	for range starts {
		run, err := e.verdict(ctx)
		if err != nil {
			return nil, err
		}
		times, peaks = append(times, run.seconds), append(peaks, run.memory)
	}
	const label = "200 models of 100 units"
	memory := peaks.percentile(100)
	rows := []row{
		fractionOf(label+": the whole verdict", seconds(), times.median(), loop, 10),
		atMost(label+": peak memory of status", mebibytes(), memory, 150),
	}
	steady, err := e.watch(ctx, quietPeriod, quietPeriod)
	if err != nil {
		return rows, err
	}
	rows = append(rows,
		atMost(label+": peak memory of the screen", mebibytes(), steady.memory, 150),
		atMost(label+", steady: share of the busiest controller", percent(), steady.busiest, 10),
		atMost(label+", steady: CPU, of one core", percent(), steady.cpu, 3))
	large, err := verdictMemory(ctx, l, 2000)
	if err != nil {
		return rows, err
	}
	return append(rows, tenfold("2,000 models beside 200: peak memory of status", mebibytes(), large, memory)), nil
}

func verdictMemory(ctx context.Context, l *lab, models int) (float64, error) {
	e, err := l.newEstate(models)
	if err != nil {
		return 0, err
	}
	defer e.close()
	run, err := e.verdict(ctx)
	return run.memory, err
}

// verdict runs one report, and checks that it has every model and the cause of each failure.
func (e *estate) verdict(ctx context.Context) (finished, error) {
	run, err := e.runToEnd(ctx, e.home, "status", "--all-models")
	totals := fmt.Sprintf("%d/%d models ok · %d with errors\n", e.well(), len(e.names), e.ill)
	if err == nil && !containing(totals, "The disk is full")(run.output) {
		err = fmt.Errorf("the report is not whole:\n%s", run.output)
	}
	return run, err
}

// steadyCost is what the screen costs once every model has been read. cpu and busiest are shares of the time.
type steadyCost struct{ cpu, busiest, memory float64 }

// watch runs the screen, lets it warm up, and then measures it for a window.
func (e *estate) watch(ctx context.Context, warmUp, window time.Duration, flags ...string) (steadyCost, error) {
	var cost steadyCost
	t, err := e.inTerminal(e.home.command(ctx, e.jtop, append(flags, "--all-models")...), usualLines)
	if err != nil {
		return cost, err
	}
	defer t.close()
	allRead := containing("well ", fmt.Sprintf(" %d/%d", e.well(), len(e.names)))
	if _, err := t.await(ctx, "every model", allRead); err != nil {
		return cost, err
	}
	if err := sleep(ctx, warmUp); err != nil {
		return cost, err
	}
	for _, c := range e.controllers {
		c.TakeUsage()
	}
	if cost.cpu, err = cpuShare(ctx, t.pid(), window); err != nil {
		return cost, err
	}
	for _, c := range e.controllers {
		usage := c.TakeUsage()
		if usage.Statuses == 0 {
			return cost, fmt.Errorf("controller %s was asked for no status", c.Name())
		}
		cost.busiest = max(cost.busiest, usage.Share())
	}
	if !allRead(t.screen()) {
		return cost, fmt.Errorf("the readings did not stay current:\n%s", t.screen())
	}
	cost.memory, err = peakMemory(t.pid())
	return cost, err
}
