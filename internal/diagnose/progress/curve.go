package progress

import (
	"slices"
	"time"
)

const (
	firstStep = 2 * time.Second
	mostSteps = 128
)

// Unseen stands in a Curve for a time at which the data was not live.
const Unseen = -1

// Curve is the share of units that were ready, over the part of a run that was watched.
// Its steps get longer as the run does, so its size is bounded.
type Curve struct {
	start time.Time
	step  time.Duration
	// counts holds the last count of each step.
	counts []count
}

// count is the zero value for a time that was not seen.
type count struct {
	ready, total int
	seen         bool
}

// add notes a count. The steps since the last one keep its value if they were watched.
func (c *Curve) add(at time.Time, ready, total int, watched bool) {
	if c.counts == nil {
		c.start, c.step = at, firstStep
	}
	for at.Sub(c.start)/c.step >= mostSteps {
		c.halve()
	}
	var between count
	if watched && len(c.counts) > 0 {
		between = c.counts[len(c.counts)-1]
	}
	for len(c.counts) <= int(max(at.Sub(c.start), 0)/c.step) {
		c.counts = append(c.counts, between)
	}
	c.counts[len(c.counts)-1] = count{ready, total, true}
}

func (c *Curve) halve() {
	var halved []count
	for pair := range slices.Chunk(c.counts, 2) {
		halved = append(halved, lastSeen(pair))
	}
	c.counts, c.step = halved, 2*c.step
}

func lastSeen(counts []count) count {
	for _, n := range slices.Backward(counts) {
		if n.seen {
			return n
		}
	}
	return count{}
}

// until returns a copy with the steps that had ended by a time.
func (c Curve) until(at time.Time) Curve {
	if c.counts != nil {
		ended := int(max(at.Sub(c.start), 0) / c.step)
		c.counts = slices.Clone(c.counts[:min(ended, len(c.counts))])
	}
	return c
}

// Span is the time that the curve covers.
func (c Curve) Span() time.Duration { return time.Duration(len(c.counts)) * c.step }

// Levels returns up to width values from 0 to top, or Unseen. Only all units make top, and only none make 0.
// It returns none if there is too little to draw.
func (c Curve) Levels(width, top int) []int {
	latest := lastSeen(c.counts)
	if len(c.counts) < 2 || latest.total == 0 {
		return nil
	}
	levels := make([]int, min(max(width, 0), len(c.counts)))
	for i := range levels {
		n := lastSeen(c.counts[i*len(c.counts)/len(levels) : (i+1)*len(c.counts)/len(levels)])
		switch {
		case !n.seen:
			levels[i] = Unseen
		case n.ready > 0:
			// Units that were added later count from the start, so that adding them is no fall.
			levels[i] = 1 + n.ready*(top-1)/max(n.total, latest.total)
		}
	}
	return levels
}
