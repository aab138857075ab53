package watch

import (
	"context"
	"fmt"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/record"
	"jtop/internal/status"
	"jtop/model"
)

// Player is a session that plays a recording.
type Player struct {
	*Session
	diagnose  diagnose.Options
	recording *record.Recording
	// These are guarded by the feed's lock.
	tape     *record.Tape
	playback model.Playback
	moved    time.Time // when, on our clock, the tape reached its position
}

// playerStep is how often a playing tape moves.
const playerStep = 50 * time.Millisecond

// OpenPlayer starts playing a recording. The options decide what NextProblem takes for a problem.
func OpenPlayer(file File, options diagnose.Options) (*Player, error) {
	text, err := status.Decode(file)
	var recording *record.Recording
	if err == nil {
		recording, err = record.Read(text, record.SizeOf(file.Reader))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot replay %s: %w", file.Name, err)
	}
	p := &Player{
		Session:   newSession(model.Meta{}),
		diagnose:  options,
		recording: recording,
		tape:      record.NewTape(recording, file.Name),
		playback:  model.Playback{Start: recording.Start(), End: recording.End(), Speed: 1},
	}
	p.started.open()
	p.Seek(recording.Start())

	ctx, cancel := context.WithCancel(context.Background())
	p.cancel = cancel
	p.tasks.Go(func() {
		defer p.feed.catchPanic()
		for sleep(ctx, playerStep) {
			if !p.feed.current().Meta.Playback.Paused {
				p.control(func() {})
			}
		}
	})
	return p, nil
}

// control plays up to the present, makes a change, and publishes the result.
func (p *Player) control(change func()) {
	p.feed.update(func(*model.Builder, time.Time) {
		if !p.playback.Paused && !p.moved.IsZero() {
			p.tape.Seek(p.tape.Position().Add(time.Duration(float64(time.Since(p.moved)) * p.playback.Speed)))
		}
		change()
		p.moved = time.Now()
		p.playback.Paused = p.playback.Paused || p.tape.AtEnd()
		p.feed.builder = p.tape.Builder()
		p.feed.builder.Meta.Playback = p.playback
	})
}

// TogglePause pauses or plays. At the end it plays again from the start.
func (p *Player) TogglePause() {
	p.control(func() {
		p.playback.Paused = !p.playback.Paused
		if !p.playback.Paused && p.tape.AtEnd() {
			p.tape.Seek(p.recording.Start())
		}
	})
}

// SetSpeed sets how many times faster than life the recording plays.
func (p *Player) SetSpeed(speed float64) {
	const slowest, fastest = 1.0 / 16, 4096
	p.control(func() { p.playback.Speed = min(max(speed, slowest), fastest) })
}

// Seek moves to a time, or to the nearest end of the recording.
func (p *Player) Seek(to time.Time) { p.control(func() { p.tape.Seek(to) }) }

// NextProblem pauses at the moment that the next problem begins. If none does, it stays and returns false.
func (p *Player) NextProblem() bool {
	at, found := nextProblem(record.NewTape(p.recording, ""), p.feed.current().Meta.AsOf, p.diagnose)
	if found {
		p.control(func() {
			p.tape.Seek(at)
			p.playback.Paused = true
		})
	}
	return found
}

func nextProblem(t *record.Tape, after time.Time, options diagnose.Options) (time.Time, bool) {
	en := diagnose.NewEngine(options)
	t.Seek(after)
	en.Update(t.Builder().Snapshot(), after)
	known := map[*diagnose.Problem]bool{}
	for i := range en.ProblemCount() {
		known[en.ProblemAt(i)] = true
	}
	for at, more := t.Upcoming(); more; at, more = t.Upcoming() {
		if due, waiting := en.NextDeadline(); waiting && due.Before(at) && due.After(t.Position()) {
			at = due
		}
		t.Seek(at)
		for _, key := range en.Update(t.Builder().Snapshot(), at) {
			if problem := en.Verdict(key).Problem; problem != nil && !known[problem] {
				return at, true
			}
		}
	}
	return time.Time{}, false
}
