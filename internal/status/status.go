// Package status turns Juju's deltas, FullStatus replies and saved status into entities.
package status

import (
	"fmt"
	"slices"

	"jtop/model"
)

// Status is everything that a source says of a model at one time.
type Status struct {
	// Meta holds what the data itself says. AsOf is the controller's time, where that can be known.
	Meta model.Meta
	// Entities are in key order, with zero timers. They include the model, if the data describes it.
	Entities []model.Entity
	// Unreadable are the entities that exist but could not be read, in key order. An application here may have
	// units that are listed nowhere. The ID is empty where not even that could be read.
	// A zero key stands for all that a saved status lacks because it is cut off or is only an excerpt.
	Unreadable []model.Key
	// Notes say what was ambiguous or skipped, and why.
	Notes []string

	// HasClock is set if the time of day in Meta.AsOf is the controller's own, so that only its date can be in doubt.
	HasClock bool
}

// markIncomplete records that the model may hold more than the status shows.
func (s *Status) markIncomplete() {
	if !slices.Contains(s.Unreadable, model.Key{}) {
		s.Unreadable = append(s.Unreadable, model.Key{})
		slices.SortFunc(s.Unreadable, model.Key.Compare)
	}
}

// lacks marks the status as incomplete, with a note that says why.
func (s *Status) lacks(format string, args ...any) {
	s.markIncomplete()
	s.note(format, args...)
}

func (s *Status) note(format string, args ...any) {
	s.Notes = append(slices.Clip(s.Notes), model.Clean(fmt.Sprintf(format, args...)))
}

func (s *Status) sort() {
	slices.SortFunc(s.Entities, func(a, b model.Entity) int { return a.Compare(b.Key) })
	slices.SortFunc(s.Unreadable, model.Key.Compare)
}
