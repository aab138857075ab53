package ui

import (
	"jtop/internal/inspect"
	"jtop/ui/internal/events"
	"jtop/ui/internal/findings"
	"jtop/ui/internal/relationdata"
	"jtop/ui/internal/table"
	"jtop/ui/internal/view"
)

// logsView is nil unless the source is a bundle.
func (s *session) logsView() view.View {
	if s.bundle == nil {
		return nil
	}
	return findings.New(s.model, s.openDetails)
}

// views is the registry of the numbered views, in the order of their digits. Hand each only what it needs.
func (s *session) views() []view.View {
	return []view.View{
		table.Machines(s.model, s.trees, s.marks, s.openDetails),
		table.Apps(s.model, s.trees, s.marks, s.openDetails),
		table.Problems(s.model, s.trees, s.marks, s.openDetails),
		events.New(s.model, s.visit),
		s.relations,
	}
}

func (s *session) openRelationData(relation inspect.Relation) {
	s.stack.push(relationdata.New(s.ctx, relationdata.Config{
		Model: s.model, Reader: inspectorOf(s.source), Pages: s.stack, Copy: s.copier.Commands, Relation: relation,
	}))
}
