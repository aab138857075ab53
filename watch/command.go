package watch

import (
	"context"
	"errors"
	"os/exec"

	"jtop/internal/action"
	"jtop/model"
	"jtop/watch/internal/jujucli"
)

// Command returns the juju command of a Shell or Restart, for the caller to run in its terminal.
// A simulated model never gets the juju command.
func (s *Session) Command(asked model.Action) (*exec.Cmd, error) {
	snap := s.Current()
	admitted, err := action.Admit(snap, asked, action.ToTerminal)
	if err != nil {
		return nil, err
	}
	if snap.Meta.Simulated {
		return s.standIn(&snap.Meta, admitted)
	}
	cmd, err := jujucli.Command(context.Background(), s.env.Environ, admitted.Args)
	if err == nil {
		s.Note(admitted.Target, "started: "+admitted.Command())
	}
	return cmd, err
}

// standIn returns the program that "jtop demo" provides for restarting agents in its simulator.
func (s *Session) standIn(meta *model.Meta, admitted model.Action) (*exec.Cmd, error) {
	program := s.env.Environ.Get("JTOP_DEMO_PROGRAM")
	if admitted.Verb != model.Restart || program == "" {
		return nil, errors.New("a simulated model has no machines to log in to")
	}
	cmd := exec.Command(program, "demo", "restart-agents", meta.FullName(), admitted.Target.ID)
	cmd.Env = s.env.Environ
	s.Note(admitted.Target, "simulated, not run: "+admitted.Command())
	return cmd, nil
}
