package ui

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/model"
	"jtop/ui/internal/paint"
)

// commandResult is a juju command that is ready to take over the terminal, or the reason why there is none.
type commandResult struct {
	action  model.Action
	subject model.Key
	cmd     *exec.Cmd
	err     error
}

func (a *app) prepareCommand(action model.Action, subject model.Key) tea.Cmd {
	if _, err := a.plan(action.Verb, subject); err != nil { // the agent may have come back while the prompt was open
		a.refuse(err, nil)
		return nil
	}
	s := a.session
	return s.background(func() result {
		cmd, err := s.source.Command(action)
		return commandResult{action, subject, cmd, err}
	})
}

func (r commandResult) apply(a *app) tea.Cmd {
	if r.err != nil {
		a.refuse(r.err, []model.Action{r.action})
		return nil
	}
	// The screen comes straight back over whatever the command printed, so its last words are kept.
	s, complaints := a.session, &tail{}
	r.cmd.Stderr, r.cmd.WaitDelay = io.MultiWriter(os.Stderr, complaints), time.Second
	return request(handOverMsg{r.cmd, func(err error) tea.Msg {
		if errors.Is(err, exec.ErrWaitDelay) { // a shared ssh connection outlives the command
			err = nil
		}
		return sessionMsg{s, exitResult{r.action, r.subject, err, string(complaints.kept)}}
	}})
}

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	const most = 1024
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(len(t.kept)-most, 0):]
	return len(p), nil
}

type exitResult struct {
	action  model.Action
	subject model.Key
	err     error
	stderr  string
}

func (r exitResult) apply(a *app) tea.Cmd {
	if r.err == nil && r.action.Verb == model.Shell {
		return nil
	}
	if r.err == nil {
		// It is the lost agent that shows whether the restart worked, and its machine may have been well all along.
		o := &outcome{action: model.Action{Verb: model.Restart, Target: r.subject}, seen: a.entity(r.subject)}
		a.outcomes.latest = []*outcome{o}
		a.keep(r.subject)
		return tea.Batch(a.note(r.action.Target, "restart of the agent requested"), a.requested(o))
	}
	failure := model.Clean(r.err.Error())
	text := []paragraph{{text: paint.Command.Of(r.action.Command())}}
	for line := range strings.Lines(r.stderr) {
		text = append(text, plain(model.Clean(line)))
	}
	a.open(&notice{title: "juju ended with " + failure, style: paint.Stuck, text: fixed(text...), commands: r.action.Command()})
	if r.action.Verb == model.Shell {
		return nil
	}
	return a.note(r.action.Target, "restart of the agent failed: "+failure)
}
