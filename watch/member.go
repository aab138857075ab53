package watch

import (
	"context"
	"errors"
	"sync"

	"jtop/watch/internal/pace"
	"jtop/watch/internal/recorder"
)

// member is a session in a fleet.
type member struct {
	*Session
	seat *pace.Seat
	// recorder is nil if nothing is recorded, or the session records itself.
	recorder *recorder.Recorder

	mu sync.Mutex
	// stopRecording is nil unless it is being recorded.
	stopRecording func()
	recording     sync.WaitGroup
	// lost is why a recording is incomplete.
	lost error
}

func (m *member) Cancel() { m.cancel() }

func (m *member) SetIll(ill bool) { m.seat.SetIll(ill) }

func (m *member) SetOnScreen(on bool) {
	m.seat.SetOnScreen(on)
	m.setRecording(on && m.recorder != nil)
}

func (m *member) setRecording(on bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case on && m.stopRecording == nil:
		ctx, cancel := context.WithCancel(context.Background())
		m.stopRecording = cancel
		m.env.Feed.Go(&m.recording, func() { m.record(ctx) })
	case !on && m.stopRecording != nil:
		m.stopRecording()
		m.stopRecording = nil
	}
}

func (m *member) record(ctx context.Context) {
	track, err := m.recorder.Join(m.env.Feed)
	if err != nil {
		m.env.Feed.SetNotice("record", "not recording: "+err.Error())
		return
	}
	track.Run(ctx, m.env.Timing.LastRetry)
	err = track.Finish()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.lost = errors.Join(m.lost, err)
}

func (m *member) Close() error {
	m.setRecording(false)
	m.recording.Wait()
	err := m.Session.Close()
	m.seat.Leave()
	return errors.Join(err, m.lost)
}
