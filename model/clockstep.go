package model

import (
	"slices"
	"time"
)

// StepClock tells the Builder that the controller's clock has jumped by the given amount, so that ages and deadlines
// run on as if it had not. now is on the new clock. Call it before putting the status that revealed the step.
// It changes every entity's timer. Statuses keep the Since that their source gave: see Timer.OnClock.
func (b *Builder) StepClock(by time.Duration, now time.Time) {
	if by == 0 || b.Meta.Untimed {
		return
	}
	step := clockStep{by: by, noticed: now}
	gap := interval{b.Meta.Link.Polled, b.Meta.KnownUntil(Model, now.Add(-by))}
	for e := range b.All() {
		next := *e
		next.Timer = step.moveTimer(e, gap)
		b.set(&next)
	}
	step.moveTimeline(&b.timeline)
	step.move(&b.lastProgress)
	for _, link := range []*Link{&b.Meta.Link, &b.Meta.Cluster} {
		step.move(&link.Since, &link.Stopped, &link.NextAttempt, &link.Polled)
	}
}

// OnClock converts the Since of one of the entity's statuses to the present clock. The two differ only if the
// controller's clock has been stepped since it wrote the status.
func (t Timer) OnClock(since time.Time) time.Time {
	if t.step == nil {
		return since
	}
	return t.step.convert(since, time.Time{})
}

// clockStep is the last step of the controller's clock, and what it means for the statuses of one entity.
type clockStep struct {
	by      time.Duration
	noticed time.Time // on the new clock
	// sinces is needed because a time does not say which clock wrote it: after a step back, each hour comes twice.
	sinces []convertedSince
}

type convertedSince struct{ written, onClock time.Time }

// interval is the time from the last poll until a step was noticed, on the old clock. The step happened within it.
type interval struct{ from, to time.Time }

func (i interval) contains(t time.Time) bool {
	if i.from.IsZero() {
		return false
	}
	return !t.Before(i.from) && !t.After(i.to)
}

func (s *clockStep) move(times ...*time.Time) {
	for _, t := range times {
		if !t.IsZero() {
			*t = t.Add(s.by)
		}
	}
}

func (s clockStep) moveTimer(e *Entity, gap interval) Timer {
	t := e.Timer
	// Deltas can bring times of the new clock before a poll reveals it. After a step back they look old.
	if gap.contains(t.sighted) && t.Start.Before(gap.from) {
		t.Start, t.Progress = t.sighted, t.sighted
	}
	s.move(&t.Start, &t.Progress, &t.Lost, &t.Ended, &t.Held.Since, &t.sighted)
	s.move(&t.Loop.Since, &t.Loop.Last, &t.Relapses.First, &t.Relapses.Last)
	for _, since := range e.sinces() {
		onClock := e.Timer.OnClock(*since)
		if writtenAfterStep := gap.contains(onClock.Add(-s.by)); !writtenAfterStep {
			s.move(&onClock)
		}
		s.sinces = append(s.sinces, convertedSince{*since, onClock})
	}
	t.step = &s
	return t
}

// moveTimeline keeps the events in order with those to come. Snapshots share the old events, so it makes new ones.
func (s *clockStep) moveTimeline(t *timeline) {
	moved := func(e *Event) *Event {
		event := *e
		s.move(&event.First, &event.Last)
		return &event
	}
	events := t.events.Items()
	t.events.Clear()
	for _, e := range events {
		e = moved(e)
		t.events.Set(e)
		if !e.Action {
			t.repeats[e.repeatKey()] = e
		}
	}
	t.actions = slices.Clone(t.actions)
	for i, e := range t.actions {
		t.actions[i] = moved(e)
	}
}

// convert puts a Since on the new clock. now is when it is first seen, or zero if that is not known.
func (s *clockStep) convert(since, now time.Time) time.Time {
	for _, known := range s.sinces {
		if known.written.Equal(since) {
			return known.onClock
		}
	}
	if s.wroteBefore(since, now) {
		s.move(&since)
	}
	return since
}

// wroteBefore reports whether only the old clock can have written a time.
func (s *clockStep) wroteBefore(since, now time.Time) bool {
	if since.After(s.noticed.Add(-s.by)) {
		return false // the old clock never got that far
	}
	if s.by > 0 {
		return true
	}
	// Nearer to the old clock's present than to the new one's.
	return !now.IsZero() && since.After(now.Add(-s.by/2))
}

// following returns the step as it applies to the statuses of e, which are seen at now.
func (s *clockStep) following(e *Entity, now time.Time) *clockStep {
	next := clockStep{by: s.by, noticed: s.noticed}
	for _, since := range e.sinces() {
		next.sinces = append(next.sinces, convertedSince{*since, s.convert(*since, now)})
	}
	return &next
}

// converted returns a copy of e whose statuses are dated on the new clock.
func (s *clockStep) converted(e *Entity) *Entity {
	onClock := *e
	for _, since := range onClock.sinces() {
		*since = s.convert(*since, time.Time{})
	}
	return &onClock
}

func (e *Entity) sinces() [4]*time.Time {
	return [...]*time.Time{&e.Agent.Since, &e.Instance.Since, &e.Workload.Since, &e.Modification.Since}
}
