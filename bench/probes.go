//go:build linux

package main

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"time"
)

// probes are numbered changes, made to a few units in turn and timed until someone sees them.
type probes struct {
	units []string

	mu        sync.Mutex
	made      []time.Time // by number
	unseen    map[int]bool
	latencies samples
}

var probeMessage = regexp.MustCompile(`probe (\d+)\.`)

func newProbes(units []string) *probes { return &probes{units: units, unseen: map[int]bool{}} }

// next returns the next change, and starts its clock.
func (p *probes) next(now time.Time) (unit, message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n := len(p.made)
	p.made = append(p.made, now)
	p.unseen[n] = true
	return p.units[n%len(p.units)], fmt.Sprintf("probe %d.", n)
}

// see stops the clocks of the changes in a text. One that was overwritten unseen counts until its successor is seen.
func (p *probes) see(f frame) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, match := range probeMessage.FindAllStringSubmatch(f.text, -1) {
		for n, _ := strconv.Atoi(match[1]); p.unseen[n]; n -= len(p.units) {
			delete(p.unseen, n)
			p.latencies = append(p.latencies, f.at.Sub(p.made[n]).Seconds())
		}
	}
}

// results waits until every change has been seen.
func (p *probes) results(ctx context.Context, patience time.Duration) (samples, error) {
	for deadline := time.Now().Add(patience); ; {
		p.mu.Lock()
		made, unseen, latencies := len(p.made), len(p.unseen), p.latencies
		p.mu.Unlock()
		if made > 0 && unseen == 0 {
			return latencies, nil
		}
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("only %d of %d changes appeared", made-unseen, made)
		}
		if err := sleep(ctx, 10*time.Millisecond); err != nil {
			return nil, err
		}
	}
}
