package watch

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/model"
)

// admit is the gate that every action passes: actions must be on, and this one must still make sense.
// It returns the action as jtop itself would word it, so that a caller cannot slip other arguments in.
func (s *Session) admit(action model.Action) (model.Action, error) {
	snap := s.feed.current()
	if err := diagnose.CanAct(&snap.Meta); err != nil {
		return model.Action{}, err
	}
	planned, err := diagnose.Plan(snap, action.Verb, action.Target)
	if action.Verb == model.Restart && err != nil {
		planned, err = planRestartOfUnits(snap, action.Target, err)
	}
	if err == nil && planned.Hook != action.Hook {
		err = fmt.Errorf("%s now has a different error (%s); look again", action.Target.ID, snap.Get(action.Target).State().Message)
	}
	return planned, err
}

// planRestartOfUnits allows the restart of a machine whose own agent is well, if a unit's agent on it is lost.
func planRestartOfUnits(snap *model.Snapshot, machine model.Key, otherwise error) (model.Action, error) {
	for e := range snap.All() {
		if e.Kind == model.Unit && e.Agent.Value == "lost" {
			if planned, err := diagnose.Plan(snap, model.Restart, e.Key); err == nil && planned.Target == machine {
				return planned, nil
			}
		}
	}
	return model.Action{}, otherwise
}

// Act sends a Retry, Resolve or Skip, once. Nil means that it was requested, not that it has worked.
// An error that wraps model.ErrOutcomeUnknown means that it may have been.
func (s *Session) Act(ctx context.Context, action model.Action) error {
	if action.Verb == model.Shell || action.Verb == model.Restart {
		return fmt.Errorf("%s needs a terminal", action.Verb)
	}
	action, err := s.admit(action)
	if err != nil {
		return err
	}
	b, err := s.backend()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, s.juju.timing.call)
	defer cancel()
	err = b.act(ctx, action)
	s.Poll()
	if errors.Is(err, juju.ErrLoginExpired) || errors.Is(err, juju.ErrTemporary) {
		select { // only a new login lifts these
		case s.juju.redial <- err:
		default:
		}
	}
	switch {
	case err == nil:
		s.Note(action.Target, "requested: "+action.Command())
	case errors.Is(err, model.ErrOutcomeUnknown):
		s.Note(action.Target, "outcome unknown: "+action.Command())
	default:
		s.Note(action.Target, fmt.Sprintf("not done: %s: %s", action.Command(), brief(err)))
	}
	return err
}

// Command returns the juju command of a Shell or Restart, for the caller to run in its terminal.
func (s *Session) Command(action model.Action) (*exec.Cmd, error) {
	if action.Verb != model.Shell && action.Verb != model.Restart {
		return nil, fmt.Errorf("%s is not run in a terminal", action.Verb)
	}
	action, err := s.admit(action)
	if err != nil {
		return nil, err
	}
	if s.feed.current().Meta.Simulated {
		return nil, errors.New("a simulated model has no machines to log in to")
	}
	cmd, err := jujuCommand(context.Background(), s.environ, action.Args)
	if err == nil {
		s.Note(action.Target, "started: "+action.Command())
	}
	return cmd, err
}
