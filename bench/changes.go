//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"jtop/internal/sim"
)

// probedUnits are the first of the model, which are all on the first screen once it is unfolded.
const probedUnits = 28

// trial puts jtop, and then the poller, through the same changes.
type trial struct {
	version sim.Version
	units   int
	// probes a second are timed. A further others a second go to units that are off the screen.
	probes, others int
	// jtopFor and pollerFor are whole periods of their polls.
	jtopFor, pollerFor time.Duration
}

// observation is what one client saw in a trial, and what it cost the controller.
type observation struct {
	latencies                      samples
	bytesPerSecond, pollsPerSecond float64
}

type comparison struct {
	jtop, poller observation
	// roundTrip is the median time of a FullStatus.
	roundTrip float64
}

func (tr trial) run(ctx context.Context, l *lab) (c comparison, err error) {
	w, err := l.newWorld(tr.version, tr.units)
	if err != nil {
		return c, err
	}
	defer w.close()
	c.jtop, err = tr.onJtop(ctx, w)
	if err != nil {
		return c, fmt.Errorf("jtop: %w", err)
	}
	c.poller, c.roundTrip, err = tr.onPoller(ctx, w)
	if err != nil {
		return c, fmt.Errorf("the poller: %w", err)
	}
	return c, nil
}

func (tr trial) onJtop(ctx context.Context, w *world) (observation, error) {
	t, _, err := w.watch(ctx, usualLines)
	if err != nil {
		return observation{}, err
	}
	defer t.close()
	p := newProbes(w.units[:probedUnits])
	if _, err := t.awaitAfter(ctx, "z", "the probed units", containing(p.units...)); err != nil {
		return observation{}, err
	}
	t.onFrame(p.see)
	return tr.observe(ctx, w, p, tr.jtopFor)
}

func (tr trial) onPoller(ctx context.Context, w *world) (_ observation, roundTrip float64, _ error) {
	p := newProbes(w.units[:probedUnits])
	for _, unit := range p.units {
		w.model.SetWorkload(unit, "active", "Unit is ready") // or jtop's probes would pass for the poller's
	}
	baseline, err := w.newPoller(ctx)
	if err != nil {
		return observation{}, 0, err
	}
	defer baseline.conn.Close()
	polling, stop := context.WithCancel(ctx)
	ended := make(chan error)
	go func() { ended <- baseline.run(polling, p.units, p.see) }()
	seen, err := tr.observe(ctx, w, p, tr.pollerFor)
	stop()
	if err := errors.Join(err, <-ended); err != nil {
		return observation{}, 0, err
	}
	return seen, baseline.roundTrips.median(), nil
}

// observe makes the changes, for a client that has just had its first FullStatus.
func (tr trial) observe(ctx context.Context, w *world, p *probes, period time.Duration) (observation, error) {
	stopChurn := w.churn(w.units[probedUnits:], tr.others)
	defer stopChurn()
	// Both ends of the period then fall between polls.
	if err := sleep(ctx, 500*time.Millisecond); err != nil {
		return observation{}, err
	}
	bytes, polls := w.controller.BytesSent(), w.polls()
	changing, cancel := context.WithTimeout(ctx, period)
	defer cancel()
	repeat(changing, tr.probes, func(int) {
		unit, message := p.next(time.Now())
		w.model.SetWorkload(unit, "active", message)
	})
	bytes, polls = w.controller.BytesSent()-bytes, w.polls()-polls
	if want := int(period / pollPeriod); polls < want && ctx.Err() == nil {
		return observation{}, fmt.Errorf("only %d of %d polls were made in %s", polls, want, period)
	}
	latencies, err := p.results(ctx, w.patience)
	return observation{latencies, float64(bytes) / period.Seconds(), float64(polls) / period.Seconds()}, err
}

func (c comparison) latencyRows(label string) []row {
	jtop, poller := c.jtop.latencies, c.poller.latencies
	return []row{
		fractionOf(label+": change to screen, median", milliseconds(), jtop.median(), poller.median(), 10),
		atMost(fmt.Sprintf("%s: change to screen, p99 of %d", label, len(jtop)), milliseconds(), jtop.percentile(99), 50).
			beside(milliseconds(), poller.percentile(99)),
	}
}

func measureChanges(ctx context.Context, l *lab) ([]row, error) {
	tr := trial{version: sim.Juju36, units: 2000, probes: 10, jtopFor: 4 * pollPeriod, pollerFor: 15 * time.Second}
	c, err := tr.run(ctx, l)
	if err != nil {
		return nil, err
	}
	const label = "2,000 units, 10 changes/s"
	traffic := fractionOf(label+": bytes from the controller", kilobyteRate(),
		c.jtop.bytesPerSecond, c.poller.bytesPerSecond, 10)
	return append(c.latencyRows(label), traffic), nil
}

func measureStorm(ctx context.Context, l *lab) ([]row, error) {
	tr := trial{
		version: sim.Juju36, units: 2000, probes: 25, others: 975,
		jtopFor: 3 * pollPeriod, pollerFor: 10 * time.Second,
	}
	c, err := tr.run(ctx, l)
	if err != nil {
		return nil, err
	}
	return c.latencyRows("2,000 units, 1,000 changes/s"), nil
}

func measureJuju4(ctx context.Context, l *lab) ([]row, error) {
	tr := trial{version: sim.Juju40, units: 2000, probes: 10, jtopFor: 20 * time.Second, pollerFor: 10 * time.Second}
	c, err := tr.run(ctx, l)
	if err != nil {
		return nil, err
	}
	compare := func(measure string, u unit, jtop, poller float64) row {
		return stated("Juju 4.0, 2,000 units: "+measure, u, jtop).beside(u, poller)
	}
	jtop, poller := c.jtop, c.poller
	return []row{
		compare("change to screen, median", milliseconds(), jtop.latencies.median(), poller.latencies.median()),
		compare("change to screen, p99", milliseconds(), jtop.latencies.percentile(99), poller.latencies.percentile(99)),
		compare("bytes from the controller", kilobyteRate(), jtop.bytesPerSecond, poller.bytesPerSecond),
		compare("share of the controller's time", percent(),
			jtop.pollsPerSecond*c.roundTrip, poller.pollsPerSecond*c.roundTrip),
	}, nil
}
