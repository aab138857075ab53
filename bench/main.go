//go:build linux

// Command bench runs the real jtop in a terminal emulator, and prints its figures beside baselines from the same run.
// docs/performance.md gives the method.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
)

// experiment measures some rows of the table.
type experiment struct {
	name string
	run  func(context.Context, *lab) ([]row, error)
}

func allExperiments() []experiment {
	return []experiment{
		{"changes", measureChanges}, {"storm", measureStorm}, {"juju4", measureJuju4}, {"pods", measurePods},
		{"scale", measureScale}, {"keys", measureKeys}, {"timers", measureTimers}, {"explain", measureExplain},
		{"fleet", measureFleet},
		{"bundle", measureBundle},
	}
}

func experimentNames() []string {
	var names []string
	for _, e := range allExperiments() {
		names = append(names, e.name)
	}
	return names
}

func choose(list string) ([]experiment, error) {
	var chosen []experiment
	for name := range strings.SplitSeq(list, ",") {
		at := slices.Index(experimentNames(), strings.TrimSpace(name))
		if at < 0 {
			return nil, fmt.Errorf("no rows are called %q: choose from %s", name, strings.Join(experimentNames(), ", "))
		}
		chosen = append(chosen, allExperiments()[at])
	}
	return chosen, nil
}

func main() {
	rows := flag.String("rows", strings.Join(experimentNames(), ","), "the `groups` of rows to measure")
	jtop := flag.String("jtop", "", "measure this `binary`, instead of building one")
	flag.Parse()
	debug.SetGCPercent(400) // the simulator's garbage should not compete with what is measured
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *rows, *jtop)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, list, jtop string) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: choose rows with -rows", flag.Arg(0))
	}
	experiments, err := choose(list)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "jtop-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	machine := describeMachine()
	l, err := newLab(ctx, dir, jtop)
	if err != nil {
		return err
	}
	var table []row
	var failures []error
	for _, e := range experiments {
		fmt.Fprintf(os.Stderr, "measuring %s\n", e.name)
		rows, err := e.run(ctx, l)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s was not measured: %w", e.name, cmp.Or(context.Cause(ctx), err)))
		}
		table = append(table, rows...)
		if ctx.Err() != nil {
			break
		}
	}
	fmt.Printf("\n%s\n\n", machine)
	return errors.Join(append(failures, printTable(os.Stdout, table))...)
}
