package ui

import (
	"cmp"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/rows"
)

type viewID int

const (
	machinesView viewID = iota
	appsView
	problemsView
	eventsView

	viewCount
)

// selection is what the keys act on: an entity or, where problem is set, a whole problem and its first entity.
type selection struct {
	key     model.Key
	problem *diagnose.Problem
}

func selectionOf(id rows.ID) selection {
	if id.Problem != nil {
		return selection{id.Problem.First(), id.Problem}
	}
	return selection{key: id.Key}
}

// top is the surface that has the keys.
func (s *session) top() surface {
	if len(s.overlays) > 0 {
		return s.overlays[len(s.overlays)-1]
	}
	return s.currentView()
}

func (s *session) currentView() surface {
	if s.view == eventsView {
		return &s.events
	}
	return s.table()
}

// table is the current view, which must be a table, with the filter applied and its cursor on a visible row.
func (s *session) table() *table {
	t := s.tables[s.view]
	t.tree.SetFilter(s.filter)
	if s.filter != s.keptUnder {
		s.kept = nil
	}
	if t.findKept(s.kept); !t.isKept(t.window.Cursor) {
		t.window.Cursor = cmp.Or(t.tree.Nearest(t.window.Cursor), t.First())
	}
	return t
}

func (s *session) selected() selection {
	base, _ := s.layers()
	switch top := base.(type) {
	case *details:
		return top.subject
	case *logView:
		return selection{key: top.key}
	case *eventList:
		if event := top.cursor(); event != nil {
			return selection{key: event.Subject}
		}
	case *table:
		if top.window.Cursor != nil {
			return selectionOf(top.window.Cursor.ID)
		}
	}
	return selection{}
}

func (s *session) selectedProblem() *diagnose.Problem {
	return s.problemOf(s.selected().key)
}

func (s *session) open(overlay surface) { s.overlays = append(s.overlays, overlay) }

func (s *session) closeOverlay() {
	if closer, has := s.top().(interface{ close() }); has {
		closer.close()
	}
	s.overlays[len(s.overlays)-1] = nil
	s.overlays = s.overlays[:len(s.overlays)-1]
}

// undoNarrowing takes back one thing that the user has set, the most fleeting first.
func (s *session) undoNarrowing() {
	switch {
	case len(s.marks) > 0:
		clear(s.marks)
	case s.filter.Text != "":
		s.filter.Text = ""
	case s.filter.ProblemsOnly:
		s.filter.ProblemsOnly = false
	default:
		s.outcomes.latest = nil
	}
}

func (s *session) onKubernetes() bool {
	meta := s.meta()
	return meta.Type == "caas" || meta.NamespaceOnly() || len(meta.Steps) > 0
}

// homeView is the view that says most about the model.
func (s *session) homeView() viewID {
	meta := s.meta()
	noMachines := s.rows.Machines.Len() == 0 && s.rows.Apps.Len() > 0
	if !meta.NamespaceOnly() && len(meta.Steps) == 0 && (meta.Type == "caas" || noMachines) {
		return appsView
	}
	return machinesView
}

func (s *session) showWorst() {
	s.view = s.homeView()
	if s.engine.ProblemCount() > 0 {
		s.goTo(s.engine.ProblemAt(0).First())
	} else {
		s.table().move(-toEnd)
	}
}

// goTo puts the cursor on an entity, in the current view if that lists it, and lifts whatever hides it.
func (s *session) goTo(key model.Key) bool {
	for _, view := range []viewID{s.view, s.homeView(), appsView, machinesView} {
		if view > appsView {
			continue
		}
		if row := s.tables[view].tree.Get(rows.ID{Key: key}); row != nil {
			s.view = view
			s.jump(row)
			return true
		}
	}
	return false
}

func (s *session) jump(row *rows.Row) {
	reveal := func() bool {
		t := s.table()
		return t.isKept(row) || t.tree.Reveal(row)
	}
	if !reveal() {
		s.filter.Text = ""
	}
	if !reveal() {
		s.filter.ProblemsOnly = false
		reveal()
	}
	s.table().window.Jump(row)
}

// stepProblem goes to the next or previous problem, in the order of the Problems view.
func (a *app) stepProblem(step int) {
	var from *rows.Row
	if p := a.selectedProblem(); p != nil {
		from = a.rows.Problems.Get(rows.ID{Problem: p})
	}
	switch next := a.rows.Problems.Around(from, step); {
	case next == nil:
		a.say("There are no problems.")
	case a.view == problemsView:
		a.jump(next)
	default:
		a.goTo(next.Problem.First())
	}
}

// showView switches to a view. The Problems view opens on the problem that the cursor was in.
func (s *session) showView(view viewID) {
	p := s.selectedProblem()
	entering := view == problemsView && s.view <= appsView
	s.view = (view + viewCount) % viewCount
	if row := s.rows.Problems.Get(rows.ID{Problem: p}); entering && row != nil {
		s.table().window.Jump(row)
	}
}

func (s *session) startFilter() {
	s.typing = &field{label: "/", text: s.filter.Text, changed: func(text string) {
		if s.filter.Text = text; s.view != eventsView && text != "" {
			if t := s.table(); t.window.Cursor != nil {
				t.window.Jump(t.tree.Best())
			}
		}
	}}
}

func (s *session) toggleMark() {
	t := s.table()
	row := t.window.Cursor
	if row == nil {
		return
	}
	if s.marks[row.ID] {
		delete(s.marks, row.ID)
	} else {
		s.marks[row.ID] = true
	}
	t.move(1)
}
