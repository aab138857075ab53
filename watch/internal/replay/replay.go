// Package replay is the source that plays a recording.
package replay

import (
	"context"
	"io"
	"time"

	"jtop/internal/clock"
	"jtop/internal/diagnose"
	"jtop/internal/record"
	"jtop/internal/status"
	"jtop/model"
	"jtop/watch/internal/feed"
)

const (
	// tick is how often a playing tape moves.
	tick             = 50 * time.Millisecond
	slowest, fastest = 1.0 / 16, 4096
)

// Source plays a recording into a feed. It is safe for concurrent use.
type Source struct {
	feed      *feed.Feed
	recording *record.Recording

	// These are used only within an update of the feed.
	tape     *record.Tape
	playback model.Playback
	moved    time.Time // when, on our clock, the tape reached its position
}

// New reads a recording, and shows its start.
func New(into *feed.Feed, file io.Reader, name string) (*Source, error) {
	text, err := status.Decode(file)
	if err != nil {
		return nil, err
	}
	recording, err := record.Read(text, record.SizeOf(file))
	if err != nil {
		return nil, err
	}
	s := &Source{
		feed:      into,
		recording: recording,
		tape:      record.NewTape(recording, name),
		playback:  model.Playback{Start: recording.Start(), End: recording.End(), Speed: 1},
	}
	s.Seek(recording.Start())
	return s, nil
}

// Run moves the tape while it plays.
func (s *Source) Run(ctx context.Context) error {
	for clock.Sleep(ctx, tick) {
		if !s.feed.Current().Meta.Playback.Paused {
			s.control(func() {}) // no change but the time
		}
	}
	return nil
}

// control plays up to the present, makes a change, and publishes the result.
func (s *Source) control(change func()) {
	s.feed.Update(func(u *feed.Update) {
		if !s.playback.Paused && !s.moved.IsZero() {
			played := time.Duration(float64(time.Since(s.moved)) * s.playback.Speed)
			s.tape.Seek(s.tape.Position().Add(played))
		}
		change()
		s.moved = time.Now()
		s.playback.Paused = s.playback.Paused || s.tape.AtEnd()
		u.Replace(s.tape.Builder())
		u.Meta.Playback = s.playback
	})
}

// TogglePause pauses or plays. At the end it plays again from the start.
func (s *Source) TogglePause() {
	s.control(func() {
		s.playback.Paused = !s.playback.Paused
		if !s.playback.Paused && s.tape.AtEnd() {
			s.tape.Seek(s.recording.Start())
		}
	})
}

// SetSpeed sets how many times faster than life the recording plays.
func (s *Source) SetSpeed(speed float64) {
	s.control(func() { s.playback.Speed = min(max(speed, slowest), fastest) })
}

// Seek moves to a time, or to the nearest end of the recording.
func (s *Source) Seek(to time.Time) { s.control(func() { s.tape.Seek(to) }) }

// NextProblem pauses at the moment that the next problem begins. If none does, it stays and returns false.
func (s *Source) NextProblem(options diagnose.Options) bool {
	at, found := nextProblem(record.NewTape(s.recording, ""), s.feed.Current().Meta.AsOf, options)
	if found {
		s.control(func() {
			s.tape.Seek(at)
			s.playback.Paused = true
		})
	}
	return found
}

func nextProblem(tape *record.Tape, after time.Time, options diagnose.Options) (time.Time, bool) {
	engine := diagnose.NewEngine(options)
	tape.Seek(after)
	engine.Update(tape.Builder().Snapshot(), after)
	known := map[*diagnose.Problem]bool{}
	for i := range engine.ProblemCount() {
		known[engine.ProblemAt(i)] = true
	}
	for at, more := tape.Upcoming(); more; at, more = tape.Upcoming() {
		// An entity can become stuck between two frames.
		due, waiting := engine.NextDeadline()
		if waiting && due.After(tape.Position()) && due.Before(at) {
			at = due
		}
		tape.Seek(at)
		for _, key := range engine.Update(tape.Builder().Snapshot(), at) {
			if problem := engine.Verdict(key).Problem; problem != nil && !known[problem] {
				return at, true
			}
		}
	}
	return time.Time{}, false
}
