package watch

import (
	"context"
	"errors"
	"strings"

	"jtop/internal/action"
	"jtop/internal/juju"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/watch/internal/source"
)

var (
	_ monitor.ResultSource      = (*Session)(nil)
	_ monitor.InspectableSource = (*Session)(nil)
)

// Act sends an action that needs no terminal, once. Nil means that it was requested, not that it has worked.
// An error that wraps model.ErrOutcomeUnknown means that it may have been.
func (s *Session) Act(ctx context.Context, asked model.Action) error {
	_, err := s.ActWithResult(ctx, asked)
	return err
}

// ActWithResult is Act, with the text that the controller answered. That may hold secrets.
func (s *Session) ActWithResult(ctx context.Context, asked model.Action) (string, error) {
	admitted, err := action.Admit(s.Current(), asked, action.ToController)
	if err != nil {
		return "", err
	}
	actor, ok := s.source.(source.Actor)
	if !ok {
		return "", source.ErrNoAPI
	}
	result, err := actor.Act(ctx, admitted)
	s.Note(admitted.Target, action.Note(admitted, result, err, withoutNextStep(err)))
	return result.Output, err
}

// withoutNextStep keeps what source.Cause would drop: the words in front, which name the step that failed.
func withoutNextStep(err error) string {
	if err == nil {
		return ""
	}
	if detailed, ok := errors.AsType[*juju.Error](err); ok {
		return strings.Replace(err.Error(), detailed.Error(), detailed.Cause, 1)
	}
	return err.Error()
}
