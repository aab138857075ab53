// Package marks holds the rows that the user has singled out: those marked for an action, and those acted on.
package marks

import (
	"maps"
	"slices"

	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/rows"
)

// Set is shared by the tables, so that a mark outlasts a change of view.
type Set struct {
	marked  map[rows.ID]bool
	actedOn []model.Key
}

// New returns an empty Set.
func New() *Set { return &Set{marked: map[rows.ID]bool{}} }

// Len is the number of marked rows.
func (s *Set) Len() int { return len(s.marked) }

// Has reports whether a row is marked.
func (s *Set) Has(id rows.ID) bool { return s.marked[id] }

// Toggle marks or unmarks a row.
func (s *Set) Toggle(id rows.ID) {
	if s.marked[id] {
		delete(s.marked, id)
	} else {
		s.marked[id] = true
	}
}

// Clear unmarks every row.
func (s *Set) Clear() { clear(s.marked) }

// Prune unmarks the rows that have gone.
func (s *Set) Prune(trees *rows.Views) {
	maps.DeleteFunc(s.marked, func(id rows.ID, _ bool) bool { return !trees.Has(id) })
}

// Subjects lists what is marked, in no order.
func (s *Set) Subjects() []facts.Subject {
	var subjects []facts.Subject
	for id := range s.marked {
		subjects = append(subjects, id.Subject())
	}
	return subjects
}

// NoteActedOn lets the user watch a target recover, although it will then stop matching the filter that found it.
func (s *Set) NoteActedOn(key model.Key) {
	if slices.Contains(s.actedOn, key) {
		return
	}
	if len(s.actedOn) == look.MostListed {
		s.actedOn = s.actedOn[1:]
	}
	s.actedOn = append(s.actedOn, key)
}

// ActedOn lists the latest targets of actions.
func (s *Set) ActedOn() []model.Key { return s.actedOn }

// ForgetActedOn is for a change of filter.
func (s *Set) ForgetActedOn() { s.actedOn = nil }
