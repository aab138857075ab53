//go:build linux

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const podNamespace, podCount = "load", 2000

var podRow = regexp.MustCompile(podNamespace + `-\w+-\w+ .*(Pending|unschedulable)`)

// monitor is a program that shows a namespace's pods.
type monitor struct {
	program string
	args    []string
	// total is how its screen says that it has all the pods.
	total *regexp.Regexp
	// ticks is set if its screen has to change every second.
	ticks bool
}

type podCost struct {
	footprint
	cpu float64
}

func measurePods(ctx context.Context, l *lab) ([]row, error) {
	p, err := l.startPlane()
	if err != nil {
		return nil, err
	}
	defer p.close()
	if err := p.fill(ctx, podNamespace, podCount); err != nil {
		return nil, err
	}
	if err := sleep(ctx, 5*time.Second); err != nil { // for the control plane to write its last events
		return nil, err
	}
	k9s, err := monitor{
		program: filepath.Join(p.bin, "k9s"),
		args:    []string{"--namespace", podNamespace, "--command", "pods", "--splashless"},
		total:   regexp.MustCompile(`\[2,?000\]`),
	}.cost(ctx, p)
	if err != nil {
		return nil, fmt.Errorf("k9s: %w", err)
	}
	jtop, err := monitor{
		program: l.jtop,
		args:    []string{"--namespace", podNamespace},
		total:   regexp.MustCompile(`0/2000`),
		ticks:   true,
	}.cost(ctx, p)
	if err != nil {
		return nil, fmt.Errorf("jtop: %w", err)
	}
	const label = "2,000 Pending pods, beside k9s: "
	return []row{
		fractionOf(label+"time to the first table", milliseconds(), jtop.startUp, k9s.startUp, 5),
		fractionOf(label+"peak memory", mebibytes(), jtop.memory, k9s.memory, 4),
		fractionOf(label+"idle CPU, of one core", percent(), jtop.cpu, k9s.cpu, 5),
	}, nil
}

// cost keeps one home for all the starts, so that the later ones find whatever the program caches.
func (m monitor) cost(ctx context.Context, p *plane) (cost podCost, err error) {
	h, err := p.newUser()
	if err != nil {
		return cost, err
	}
	var startUps samples
	for range starts {
		t, err := p.inTerminal(h.command(ctx, m.program, m.args...), usualLines)
		if err != nil {
			return cost, err
		}
		startUp, err := t.timeTo(ctx, "a pod's row", podRow.MatchString)
		startUps = append(startUps, startUp)
		if err == nil && len(startUps) == starts {
			cost.cpu, cost.memory, err = m.idle(ctx, t)
		}
		t.close()
		if err != nil {
			return cost, err
		}
	}
	cost.startUp = startUps.median()
	return cost, nil
}

// idle leaves the program alone, and returns its share of a core and its peak memory.
func (m monitor) idle(ctx context.Context, t *terminal) (cpu, memory float64, err error) {
	const settling, period = 3 * time.Second, 20 * time.Second
	if _, err := t.await(ctx, "the number of pods", m.total.MatchString); err != nil {
		return 0, 0, err
	}
	if err := sleep(ctx, settling); err != nil {
		return 0, 0, err
	}
	ticks, last := 0, t.screen()
	t.onFrame(func(f frame) {
		ticks += min(changedLines(last, f.text, podNamespace+"-"), 1)
		last = f.text
	})
	cpu, err = cpuShare(ctx, t.pid(), period)
	if err != nil {
		return 0, 0, err
	}
	t.onFrame(nil)
	keptTicking := ticks >= int(period.Seconds())-1 && strings.Contains(last, "● live")
	if !m.total.MatchString(last) || m.ticks && !keptTicking {
		return 0, 0, fmt.Errorf("the table did not stay live, and changed %d times in %s; the screen shows:\n%s",
			ticks, period, last)
	}
	memory, err = peakMemory(t.pid())
	return cpu, memory, err
}
