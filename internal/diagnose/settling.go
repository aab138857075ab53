package diagnose

import (
	"time"

	"jtop/model"
)

// DefaultSettle is how long the settled rule must hold, unless the user says otherwise.
const DefaultSettle = 15 * time.Second

// Settling follows the settled rule over time. It must hold for Period on live data, with no hook run meanwhile,
// and a full status requested after that must confirm it.
type Settling struct {
	Period time.Duration

	since    time.Time
	activity uint64
	skew     time.Duration
	asked    bool
}

// SettleState is how far a model has come towards being settled.
type SettleState struct {
	// Holding says that the rule holds on live data, and Left for how much longer it must.
	Holding bool
	Left    time.Duration
	// Poll is true once for each period, when it ends: request a full status now.
	Poll      bool
	Confirmed bool
}

// Observe looks at the engine after an Update.
func (s *Settling) Observe(en *Engine) SettleState {
	link := en.snap.Meta.Link
	if link.State != model.Live || !en.Settled() {
		s.since = time.Time{}
		return SettleState{}
	}
	// A clock that has been stepped says nothing of how long the rule has held.
	skew := en.snap.Meta.Skew
	stepped := s.skew != skew || en.now.Before(s.since)
	if s.since.IsZero() || s.activity != en.activity || stepped {
		*s = Settling{Period: s.Period, since: en.now, activity: en.activity, skew: skew}
	}
	end := s.since.Add(s.Period)
	state := SettleState{Holding: true, Left: max(end.Sub(en.now), 0), Confirmed: !link.Polled.Before(end)}
	if state.Left == 0 && !state.Confirmed && !s.asked {
		state.Poll, s.asked = true, true
	}
	return state
}
