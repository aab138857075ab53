package watch

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"jtop/internal/action"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/watch/internal/jujucli"
	"jtop/watch/internal/source"
)

var _ monitor.ResultSource = (*Session)(nil)

// Act sends a Retry, Resolve or Skip, once. Nil means that it was requested, not that it has worked.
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
	switch {
	case err == nil:
		s.Note(admitted.Target, "requested: "+admitted.Command())
	case errors.Is(err, model.ErrOutcomeUnknown):
		s.Note(admitted.Target, "outcome unknown: "+admitted.Command())
	default:
		s.Note(admitted.Target, fmt.Sprintf("not done: %s: %s", admitted.Command(), source.Cause(err)))
	}
	return result.Output, err
}

// Command returns the juju command of a Shell or Restart, for the caller to run in its terminal.
func (s *Session) Command(asked model.Action) (*exec.Cmd, error) {
	snap := s.Current()
	admitted, err := action.Admit(snap, asked, action.ToTerminal)
	if err != nil {
		return nil, err
	}
	if snap.Meta.Simulated {
		return nil, errors.New("a simulated model has no machines to log in to")
	}
	cmd, err := jujucli.Command(context.Background(), s.env.Environ, admitted.Args)
	if err == nil {
		s.Note(admitted.Target, "started: "+admitted.Command())
	}
	return cmd, err
}
