//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"jtop/bench/debuglog"
	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/internal/sim/crashdump"
)

// bundleForm is a crashdump as a folder or an archive. Its scripts run in the directory that holds the folder "dump".
type bundleForm struct {
	name, path string
	// pack makes it from the folder, and baseline counts its errors.
	pack, baseline string
	// goal is in MB/s.
	goal float64
}

func bundleForms() []bundleForm {
	return []bundleForm{
		{"a folder", "dump", "true", "find dump -type f -exec cat {} + | grep -c ERROR", 80},
		{".tar.gz", "dump.tar.gz", "tar -czf dump.tar.gz dump", "tar -xOf dump.tar.gz | grep -c ERROR", 50},
		{".tar.xz", "dump.tar.xz", "tar -c dump | xz -1 -T0 >dump.tar.xz", "tar -xOf dump.tar.xz | grep -c ERROR", 50},
	}
}

// bundleCost is that of one form. bytes is the size of the units' logs, and baseline the seconds that grep takes.
type bundleCost struct {
	bytes, seconds, memory, baseline float64
}

func measureBundle(ctx context.Context, l *lab) ([]row, error) {
	const logs, meanSize = 500, 2e6
	small, err := bundleCosts(ctx, l, logs/10, meanSize)
	if err != nil {
		return nil, err
	}
	large, err := bundleCosts(ctx, l, logs, meanSize)
	if err != nil {
		return nil, err
	}
	var rows []row
	for i, form := range bundleForms() {
		c, label := large[i], "explain, 1 GB as "+form.name
		rows = append(rows,
			atLeast(label+": speed", megabyteRate(), c.bytes/c.seconds, form.goal).beside(megabyteRate(), c.bytes/c.baseline),
			atMost(label+": peak memory", mebibytes(), c.memory, 200),
			tenfold(label+" beside 100 MB: time", milliseconds(), c.seconds, small[i].seconds))
	}
	return rows, nil
}

// bundleCosts measures each form of one crashdump.
func bundleCosts(ctx context.Context, l *lab, logs, meanSize int) ([]bundleCost, error) {
	h, err := l.newHome()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(string(h))
	dump, err := writeCrashdump(h.path("dump"), logs, meanSize)
	if err != nil {
		return nil, err
	}
	var costs []bundleCost
	for _, form := range bundleForms() {
		if _, err := h.timeScript(ctx, form.pack); err != nil {
			return nil, err
		}
		unix.Sync() // or the kernel would write it out during the runs
		c := bundleCost{bytes: float64(dump.bytes)}
		c.seconds, c.memory, err = timeExplain(ctx, l, h, h.path(form.path), dump.isExplainedBy)
		if err != nil {
			return nil, err
		}
		c.baseline, err = h.timeScript(ctx, form.baseline)
		if err != nil {
			return nil, err
		}
		costs = append(costs, c)
	}
	return costs, nil
}

func (h home) timeScript(ctx context.Context, script string) (seconds float64, err error) {
	cmd := h.command(ctx, "bash", "-o", "pipefail", "-c", script)
	cmd.Dir = string(h)
	started := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%s: %w: %s", script, err, output)
	}
	return time.Since(started).Seconds(), nil
}

// writtenDump says what is in a crashdump. Only the last lines of a failing unit's log say that its disk is full.
type writtenDump struct {
	logs, bytes int
	failing     []string
}

// writeCrashdump writes a simulated model's crashdump, with generated logs in place of its units' own.
func writeCrashdump(folder string, logs, meanSize int) (writtenDump, error) {
	const unitsToAMachine, unitsToAnApplication, oneFailingIn = 5, 25, 10
	c, err := sim.Start(sim.Options{})
	if err != nil {
		return writtenDump{}, err
	}
	defer c.Close()
	m, written := c.Model().Ago(time.Hour), writtenDump{logs: logs}
	byFile := map[string]debuglog.UnitLog{}
	for i := range logs {
		machine := fmt.Sprint(i / unitsToAMachine)
		if !m.Has(machine) {
			m.AddMachine(machine)
			m.StartMachine(machine)
		}
		log := debuglog.UnitLog{
			Unit:  fmt.Sprintf("app%d/%d", i/unitsToAnApplication, i%unitsToAnApplication),
			Start: c.Now().AddDate(0, 0, -7), Seed: uint64(i), Failing: i%oneFailingIn == oneFailingIn-1,
			Size: meanSize * (1 + i%unitsToAMachine) / 3, // from a third of the mean to five thirds
		}
		m.AddUnit(log.Unit, machine)
		m.StartUnit(log.Unit, "Unit is ready")
		if log.Failing {
			m.FailHook(log.Unit, debuglog.LastHook)
			written.failing = append(written.failing, log.Unit)
		}
		byFile["unit-"+strings.ReplaceAll(log.Unit, "/", "-")+".log"] = log
	}
	dump := crashdump.OfMachines(c, m, time.UTC)
	for _, f := range dump.Files {
		if log, isUnits := byFile[path.Base(f.Name)]; isUnits {
			f.Text = string(log.Bytes())
			written.bytes += len(f.Text)
		}
		one := crashdump.Dump{Files: []crashdump.File{f}, Taken: dump.Taken} // all of them would fill the memory
		if err := one.WriteFolder(folder); err != nil {
			return writtenDump{}, err
		}
	}
	return written, nil
}

// isExplainedBy reports whether a report has read every log, and has the cause of every unit that is failing.
func (w writtenDump) isExplainedBy(text string) bool {
	var d report.Document
	if json.Unmarshal([]byte(text), &d) != nil || d.Read == nil {
		return false
	}
	var explained []string
	for _, p := range d.Problems {
		if p.Cause != nil && *p.Cause == "disk-full" {
			explained = append(explained, p.Entities...)
		}
	}
	slices.Sort(explained)
	readAll := slices.ContainsFunc(d.Read.Files, func(t report.Tally) bool {
		return t.What == "unit log" && t.Files == w.logs
	})
	return readAll && len(d.Recovered) > 0 && slices.Equal(explained, slices.Sorted(slices.Values(w.failing)))
}
