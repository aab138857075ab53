package watch

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"jtop/internal/action"
	"jtop/internal/juju"
	"jtop/model"
)

// Act sends a Retry, Resolve or Skip, once. Nil means that it was requested, not that it has worked.
// An error that wraps model.ErrOutcomeUnknown means that it may have been.
func (s *Session) Act(ctx context.Context, asked model.Action) error {
	admitted, err := action.Admit(s.feed.current(), asked, action.ToController)
	if err != nil {
		return err
	}
	b, err := s.backend()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, s.juju.timing.call)
	defer cancel()
	err = b.act(ctx, admitted)
	s.Poll()
	if errors.Is(err, juju.ErrLoginExpired) || errors.Is(err, juju.ErrTemporary) {
		select { // only a new login lifts these
		case s.juju.redial <- err:
		default:
		}
	}
	switch {
	case err == nil:
		s.Note(admitted.Target, "requested: "+admitted.Command())
	case errors.Is(err, model.ErrOutcomeUnknown):
		s.Note(admitted.Target, "outcome unknown: "+admitted.Command())
	default:
		s.Note(admitted.Target, fmt.Sprintf("not done: %s: %s", admitted.Command(), brief(err)))
	}
	return err
}

// Command returns the juju command of a Shell or Restart, for the caller to run in its terminal.
func (s *Session) Command(asked model.Action) (*exec.Cmd, error) {
	admitted, err := action.Admit(s.feed.current(), asked, action.ToTerminal)
	if err != nil {
		return nil, err
	}
	if s.feed.current().Meta.Simulated {
		return nil, errors.New("a simulated model has no machines to log in to")
	}
	cmd, err := jujuCommand(context.Background(), s.environ, admitted.Args)
	if err == nil {
		s.Note(admitted.Target, "started: "+admitted.Command())
	}
	return cmd, err
}
