package ui

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"jtop/model"
)

type fakePlayer struct {
	*fakeSource
	hasNext bool
}

func (p *fakePlayer) record(call string) { p.locked(func() { p.done = append(p.done, call) }) }

func (p *fakePlayer) TogglePause() { p.record("pause") }

func (p *fakePlayer) SetSpeed(speed float64) { p.record(fmt.Sprint("speed ", speed)) }

func (p *fakePlayer) Seek(to time.Time) { p.record(fmt.Sprint("seek ", to.Sub(p.Meta.AsOf))) }

func (p *fakePlayer) NextProblem() bool { return p.hasNext }

func TestReplayKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := healthyModel()
		b.Meta.Origin, b.Meta.AsOf = model.FromRecording, now()
		b.Meta.Playback = model.Playback{Start: now().Add(-time.Minute), End: now().Add(2 * time.Minute), Speed: 2}
		player := &fakePlayer{fakeSource: newFakeSource(b)}
		s := show(t, nil, Options{Source: player})
		s.fake = player.fakeSource

		s.keys("space p + - ] [ } < >")
		want := []string{"pause", "pause", "speed 4", "speed 1", "seek 10s", "seek -10s", "seek 2m0s", "seek -1m0s"}
		if !slices.Equal(player.done, want) {
			t.Errorf("the player got %q, want %q", player.done, want)
		}
		s.shows("No later problem", "replay")
		s.lacks("live")

		player.hasNext = true
		s.keys(">")
		s.put(failedUnit("mysql/1", "1"))
		s.cursorIsOn("mysql/1")
	})
}
