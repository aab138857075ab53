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
	diagnose diagnose.Options
	// These are guarded by the feed's lock.
	tape     *tape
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
		recording, err = record.Read(text)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot replay %s: %w", file.Name, err)
	}
	t := newTape(recording, file.Name)
	p := &Player{Session: newSession(model.Meta{}), diagnose: options, tape: t, playback: model.Playback{Start: t.start(), End: t.end(), Speed: 1}}
	p.started.open()
	p.Seek(t.start())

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
			p.tape.seek(p.tape.position().Add(time.Duration(float64(time.Since(p.moved)) * p.playback.Speed)))
		}
		change()
		p.moved = time.Now()
		p.playback.Paused = p.playback.Paused || p.tape.position().Equal(p.tape.end())
		p.feed.builder = p.tape.builder
		p.feed.builder.Meta.Playback = p.playback
	})
}

// TogglePause pauses or plays. At the end it plays again from the start.
func (p *Player) TogglePause() {
	p.control(func() {
		if p.playback.Paused = !p.playback.Paused; !p.playback.Paused && p.tape.position().Equal(p.tape.end()) {
			p.tape.seek(p.tape.start())
		}
	})
}

// SetSpeed sets how many times faster than life the recording plays.
func (p *Player) SetSpeed(speed float64) {
	const slowest, fastest = 1.0 / 16, 4096
	p.control(func() { p.playback.Speed = min(max(speed, slowest), fastest) })
}

// Seek moves to a time, or to the nearest end of the recording.
func (p *Player) Seek(to time.Time) { p.control(func() { p.tape.seek(to) }) }

// NextProblem pauses at the moment that the next problem begins. If none does, it stays and returns false.
func (p *Player) NextProblem() bool {
	at, found := nextProblem(newTape(p.tape.recording, ""), p.feed.current().Meta.AsOf, p.diagnose)
	if found {
		p.control(func() {
			p.tape.seek(at)
			p.playback.Paused = true
		})
	}
	return found
}

func nextProblem(t *tape, after time.Time, options diagnose.Options) (time.Time, bool) {
	en := diagnose.NewEngine(options)
	t.seek(after)
	en.Update(t.builder.Snapshot(), after)
	known := map[*diagnose.Problem]bool{}
	for i := range en.ProblemCount() {
		known[en.ProblemAt(i)] = true
	}
	for at, more := t.upcoming(); more; at, more = t.upcoming() {
		if due, waiting := en.NextDeadline(); waiting && due.Before(at) && due.After(t.position()) {
			at = due
		}
		t.seek(at)
		for _, key := range en.Update(t.builder.Snapshot(), at) {
			if problem := en.Verdict(key).Problem; problem != nil && !known[problem] {
				return at, true
			}
		}
	}
	return time.Time{}, false
}
