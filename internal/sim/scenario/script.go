package scenario

import (
	"context"
	"slices"
	"sort"
	"sync"
	"time"

	"jtop/internal/sim"
)

const (
	minSpeed = 0.001
	maxSpeed = 10000.0
)

// script runs steps in order of time, one at a time, so steps need no locks of their own. Offsets
// count from the start: earlier steps run at once and are back-dated, later ones are scaled by speed.
type script struct {
	start   time.Time
	speed   float64
	ctx     context.Context
	cancel  context.CancelFunc
	playing sync.WaitGroup
	added   chan struct{}
	agents  map[string]*agents // by model UUID; complete before the script plays

	mu    sync.Mutex
	steps []step
}

type step struct {
	offset time.Duration
	run    func()
}

func newScript(speed float64) *script {
	ctx, cancel := context.WithCancel(context.Background())
	return &script{
		start: time.Now(), speed: speed, ctx: ctx, cancel: cancel,
		added: make(chan struct{}, 1), agents: map[string]*agents{},
	}
}

func (s *script) timeOf(offset time.Duration) time.Time {
	if offset > 0 {
		offset = time.Duration(float64(offset) / s.speed)
	}
	return s.start.Add(offset)
}

func (s *script) add(next step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	firstLater := sort.Search(len(s.steps), func(i int) bool { return s.steps[i].offset > next.offset })
	s.steps = slices.Insert(s.steps, firstLater, next)
	select {
	case s.added <- struct{}{}:
	default:
	}
}

// runUntil runs the steps that are due by the given time, and returns a signal for the next one.
func (s *script) runUntil(limit time.Time) <-chan time.Time {
	for s.ctx.Err() == nil {
		s.mu.Lock()
		if len(s.steps) == 0 {
			s.mu.Unlock()
			break
		}
		next := s.steps[0]
		if due := s.timeOf(next.offset); due.After(limit) {
			s.mu.Unlock()
			return time.After(time.Until(due))
		}
		s.steps = s.steps[1:]
		s.mu.Unlock()
		next.run()
	}
	return nil
}

// play runs the past before it returns, and the rest in the background.
func (s *script) play() {
	s.runUntil(s.start)
	s.playing.Go(func() {
		for s.ctx.Err() == nil {
			select {
			case <-s.runUntil(time.Now()):
			case <-s.added:
			case <-s.ctx.Done():
			}
		}
	})
}

func (s *script) stop() {
	s.cancel()
	s.playing.Wait()
}

// cue is a point in a script, on one model.
type cue struct {
	script *script
	model  *sim.Model
	offset time.Duration
}

func (c cue) after(seconds float64) cue {
	c.offset += time.Duration(seconds * float64(time.Second))
	return c
}

func (c cue) minutesBefore(minutes float64) cue { return c.after(-60 * minutes) }

func (c cue) on(m *sim.Model) cue {
	c.model = m
	return c
}

func (c cue) time() time.Time { return c.script.timeOf(c.offset) }

// do schedules a change, whose handle on the model is back-dated if the cue lies in the past.
func (c cue) do(change func(m *sim.Model)) cue {
	c.script.add(step{c.offset, func() {
		if c.offset <= 0 {
			change(c.model.At(c.time()))
		} else {
			change(c.model)
		}
	}})
	return c
}

// doTo is do for a change to one entity, which a client may have removed by then.
func (c cue) doTo(id string, change func(m *sim.Model)) cue {
	return c.do(func(m *sim.Model) {
		if m.Has(id) {
			change(m)
		}
	})
}

// present returns the cue that the script has reached.
func (c cue) present() cue {
	c.offset = time.Duration(float64(time.Since(c.script.start)) * c.script.speed)
	return c
}
