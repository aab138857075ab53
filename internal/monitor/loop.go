package monitor

import (
	"time"

	"jtop/internal/diagnose/progress"
	"jtop/model"
)

// delivery is a snapshot, or the reason why there will be no more.
type delivery struct {
	snapshot *model.Snapshot
	err      error
}

func (m *Monitor) start() {
	deliveries := make(chan delivery)
	m.spawn(func() { m.receive(deliveries) })
	m.spawn(func() { m.loop(deliveries) })
}

// receive turns the source's blocking Next into a channel.
func (m *Monitor) receive(deliveries chan<- delivery) {
	var last delivery
	for last.err == nil {
		last.snapshot, last.err = m.source.Next(m.running, last.snapshot)
		if m.running.Err() != nil {
			return
		}
		select {
		case deliveries <- last:
		case <-m.running.Done():
			return
		}
	}
}

// loop is the only goroutine that updates the engine while the monitor runs.
func (m *Monitor) loop(deliveries <-chan delivery) {
	tick := time.NewTimer(untilNextSecond())
	defer tick.Stop()
	for {
		select {
		case <-m.running.Done():
			return
		case d := <-deliveries:
			if d.err != nil {
				m.fail(d.err)
			} else {
				tick.Reset(m.step(d.snapshot))
			}
		case <-tick.C:
			tick.Reset(m.step(m.snapshot.Load()))
		case <-m.notesAdded:
		}
		m.writeNotes()
	}
}

// step advances to a snapshot, asks for the confirming poll if that is due, and returns the time until the next tick.
func (m *Monitor) step(snapshot *model.Snapshot) time.Duration {
	var poll bool
	var left time.Duration
	var history *progress.History
	if m.recording != nil {
		history = new(m.recording.At(&snapshot.Meta)) // it may take long, so not under the lock
	}
	m.locked(func() {
		if !m.frozen {
			m.progress.SetHistory(history)
			m.advance(snapshot)
			poll, left = m.settle.Poll, m.settle.Left
		}
	})
	if poll {
		m.source.Poll()
	}
	timePasses := snapshot.Meta.AsOf.IsZero()
	if left > 0 && timePasses {
		return min(left, untilNextSecond())
	}
	return untilNextSecond()
}

// advance moves to a snapshot, or lets time pass in the same one. The lock is held.
func (m *Monitor) advance(snapshot *model.Snapshot) {
	now := m.now()
	changed := m.engine.Update(snapshot, now)
	m.snapshot.Store(snapshot)
	m.settle = m.settling.Observe(m.engine)
	m.progress.Observe(m.engine, changed)
	m.outcomes.follow(m.engine, changed, now)
	m.wakeReaders(changed)
}

func (m *Monitor) writeNotes() {
	var notes []note
	m.locked(func() { notes = m.outcomes.takeNotes() })
	for _, n := range notes {
		m.source.Note(n.subject, n.message)
	}
}

// untilNextSecond puts ticks on whole seconds, so that ages on screen move evenly and many monitors wake together.
func untilNextSecond() time.Duration {
	now := time.Now()
	return now.Truncate(time.Second).Add(time.Second).Sub(now)
}
