//go:build linux

package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"text/tabwriter"
)

// unit words an amount.
type unit struct {
	suffix string
	size   float64
}

func (u unit) of(amount float64) string {
	amount /= u.size
	decimals := 0
	if amount > 0 {
		decimals = max(2-int(math.Floor(math.Log10(amount))), 0) // three significant digits
	}
	return strconv.FormatFloat(amount, 'f', decimals, 64) + u.suffix
}

// Times are measured in seconds, sizes in bytes, and shares as fractions.
func milliseconds() unit { return unit{" ms", 1e-3} }
func seconds() unit      { return unit{" s", 1} }
func mebibytes() unit    { return unit{" MiB", 1 << 20} }
func kilobyteRate() unit { return unit{" kB/s", 1e3} }
func megabyteRate() unit { return unit{" MB/s", 1e6} }
func percent() unit      { return unit{"%", 0.01} }

// row is one line of the result.
type row struct {
	measure, jtop, baseline string
	// goal is empty for a figure that is only stated.
	goal string
	met  bool
}

func stated(measure string, u unit, jtop float64) row { return row{measure: measure, jtop: u.of(jtop)} }

func atMost(measure string, u unit, jtop, limit float64) row {
	goal := fmt.Sprintf("≤ %g%s", limit, u.suffix)
	return row{measure: measure, jtop: u.of(jtop), goal: goal, met: jtop <= limit*u.size}
}

func atLeast(measure string, u unit, jtop, limit float64) row {
	goal := fmt.Sprintf("≥ %g%s", limit, u.suffix)
	return row{measure: measure, jtop: u.of(jtop), goal: goal, met: jtop >= limit*u.size}
}

func fractionOf(measure string, u unit, jtop, baseline, divisor float64) row {
	return row{
		measure, fmt.Sprintf("%s (1/%.1f)", u.of(jtop), baseline/jtop), u.of(baseline),
		fmt.Sprintf("≤ 1/%g", divisor), jtop*divisor <= baseline,
	}
}

// tenfold compares the costs of two sizes of input, one ten times the other.
func tenfold(measure string, u unit, large, small float64) row {
	return row{measure, fmt.Sprintf("%s (%.1f×)", u.of(large), large/small), u.of(small), "≤ 12×", large <= 12*small}
}

func (r row) beside(u unit, baseline float64) row {
	r.baseline = u.of(baseline)
	return r
}

// printTable returns an error if a goal is not met.
func printTable(out io.Writer, rows []row) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	short := 0
	fmt.Fprintln(w, "MEASURE\tJTOP\tBASELINE\tGOAL\tRESULT")
	for _, r := range rows {
		result := ""
		if r.met {
			result = "met"
		} else if r.goal != "" {
			result = "short"
			short++
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", r.measure, r.jtop, r.baseline, r.goal, result)
	}
	if err := w.Flush(); err != nil || short == 0 {
		return err
	}
	return fmt.Errorf("%d of the goals were not met", short)
}

// samples must not be empty when they are summed up.
type samples []float64

// percentile is by nearest rank: the least sample that p in a hundred do not exceed.
func (s samples) percentile(p int) float64 {
	return slices.Sorted(slices.Values(s))[(len(s)*p+99)/100-1]
}

func (s samples) median() float64 { return s.percentile(50) }
