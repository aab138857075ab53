package ui

import (
	"cmp"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
)

// speaker is the entity whose state and problem a row shows. That is its own, except for an application with no problem
// of its own: Juju's word for that lags behind its units, so the worst of them speaks for it.
func (s *session) speaker(key model.Key) model.Key {
	const considered = 200 // so that a frame does not grow with the application
	if key.Kind != model.Application {
		return key
	}
	verdict, row := s.engine.Verdict(key), s.rows.Apps.Get(rows.ID{Key: key})
	if row == nil || isRootCause(verdict) {
		return key
	}
	speaker := key
	for _, child := range row.Children()[:min(len(row.Children()), considered)] {
		unit := s.engine.Verdict(child.Key)
		if child.Key.Kind != model.Unit || unit.Health != verdict.Health || s.entity(child.Key) == nil {
			continue
		}
		if unit.Problem != nil || verdict.Problem == nil {
			return child.Key
		}
		if speaker == key {
			speaker = child.Key
		}
	}
	return speaker
}

// explained is the entity whose problem explains a row.
func (s *session) explained(key model.Key) model.Key {
	if speaker := s.speaker(key); s.engine.Verdict(speaker).Problem != nil {
		return speaker
	}
	return key
}

func (s *session) problemOf(key model.Key) *diagnose.Problem {
	return s.engine.Verdict(s.explained(key)).Problem
}

func isRootCause(verdict diagnose.Verdict) bool {
	return verdict.Problem != nil && verdict.Follows.IsZero()
}

// stateWord is an entity's word for its state, with jtop's verdict where that says more.
func (s *session) stateWord(key model.Key) string {
	key = s.speaker(key)
	e, verdict := s.entity(key), s.engine.Verdict(key)
	word := e.State().Value
	contradicted := key.Kind == model.Application && !isRootCause(verdict) && conditionLook(e.Condition()) != healthLook(verdict.Health)
	switch {
	case verdict.Retrying:
		return e.Timer.Held.Value + either(e.Timer.Held.Value == "blocked", ", in a hook", ", retrying")
	case word == "" || contradicted:
		return verdict.Health.String()
	case verdict.Health == diagnose.Stuck && e.Condition() == model.Working:
		return "stuck: " + word
	}
	return word
}

// stateWithin gives a shorter word where the stateWord would be cut.
func (a *app) stateWithin(key model.Key, width int) string {
	if word := a.stateWord(key); a.painter.Width(paint.Plain.Of(word)) <= width {
		return word
	}
	verdict := a.engine.Verdict(a.speaker(key))
	return either(verdict.Retrying && verdict.Health == diagnose.Failed, "retrying", verdict.Health.String())
}

// stateMessage is what goes with the stateWord. An application's message is its own, unless Juju copied it from a unit.
func (s *session) stateMessage(e *model.Entity) string {
	if e.Derived && !isRootCause(s.engine.Verdict(e.Key)) {
		if e = s.entity(s.speaker(e.Key)); e.Derived {
			return ""
		}
	}
	return cmp.Or(e.Timer.Held.Message, e.State().Message)
}

// kindAndName is a title for an entity. The id of a Kubernetes object already has its kind.
func kindAndName(key model.Key) paint.Line {
	return paint.Line{paint.Muted.Of(either(key.Kind.InCluster(), "", string(key.Kind)+" ")), paint.Bold.Of(key.ID)}
}
