package ui

import (
	"jtop/ui/internal/events"
	"jtop/ui/internal/table"
	"jtop/ui/internal/view"
)

// views is the registry of the numbered views, in the order of their digits. Hand each only what it needs.
func (s *session) views() []view.View {
	return []view.View{
		table.Machines(s.model, s.trees, s.marks, s.openDetails),
		table.Apps(s.model, s.trees, s.marks, s.openDetails),
		table.Problems(s.model, s.trees, s.marks, s.openDetails),
		events.New(s.model, s.visit),
	}
}
