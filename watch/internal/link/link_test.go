package link_test

import (
	"testing"
	"time"

	"jtop/model"
	"jtop/watch/internal/link"
)

var now = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func TestStates(t *testing.T) {
	events := []link.Event{link.Polled{}, link.Failed{}, link.Removed{}, link.Confirmed{}}
	for from, want := range map[model.LinkState][]model.LinkState{
		model.Connecting:    {model.Live, model.Connecting, model.Gone, model.Connecting},
		model.Bootstrapping: {model.Live, model.Bootstrapping, model.Gone, model.Bootstrapping},
		model.Live:          {model.Live, model.Stale, model.Gone, model.Live},
		model.Stale:         {model.Live, model.Stale, model.Gone, model.Stale},
	} {
		for i, event := range events {
			if got := link.Next(model.Link{State: from}, event, now).State; got != want[i] {
				t.Errorf("%s after %T is %s, want %s", from, event, got, want[i])
			}
		}
	}
}

func TestTimersStopWhenTheLinkFailsOrWhenTheComputerSlept(t *testing.T) {
	live := model.Link{State: model.Live}
	for silence, want := range map[time.Duration]time.Time{10 * time.Second: now, time.Hour: now.Add(-time.Hour)} {
		stale := link.Next(live, link.Failed{LastData: now.Add(-silence)}, now)
		later := now.Add(time.Minute)
		meta := model.Meta{Link: link.Next(stale, link.Failed{Reason: "again"}, later)}
		if got := meta.KnownUntil(model.Unit, later); !got.Equal(want) {
			t.Errorf("after %s of silence, timers stop at %s, want %s", silence, got, want)
		}
	}
}
