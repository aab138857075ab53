// Package shell lends the terminal to a command.
package shell

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Request is the message that asks for a command to be run. Done gets its error and the end of its stderr.
type Request struct {
	Cmd  *exec.Cmd
	Done func(err error, stderr string) tea.Msg
}

// Run runs a request until it ends or ctx does. lend, if set, is called before, and its result after.
func Run(ctx context.Context, request Request, lend func() (back func())) tea.Cmd {
	command := &execCommand{ctx: ctx, cmd: request.Cmd, lend: lend}
	return tea.Exec(command, func(err error) tea.Msg { return request.Done(err, string(command.stderr)) })
}

type execCommand struct {
	ctx    context.Context
	cmd    *exec.Cmd
	lend   func() (back func())
	stderr tail
}

func (c *execCommand) SetStdin(r io.Reader) { c.cmd.Stdin = r }

func (c *execCommand) SetStdout(w io.Writer) { c.cmd.Stdout = w }

// SetStderr keeps a copy, since the screen comes straight back over whatever the command printed.
func (c *execCommand) SetStderr(w io.Writer) { c.cmd.Stderr = io.MultiWriter(w, &c.stderr) }

func (c *execCommand) Run() error {
	if c.lend != nil {
		defer c.lend()()
	}
	c.cmd.WaitDelay = time.Second
	if err := c.cmd.Start(); err != nil {
		return err
	}
	// A signal for jtop must not wait for the user to leave a shell.
	stop := context.AfterFunc(c.ctx, func() {
		if c.cmd.Process.Signal(syscall.SIGTERM) != nil {
			_ = c.cmd.Process.Kill()
		}
	})
	defer stop()
	err := c.cmd.Wait()
	if errors.Is(err, exec.ErrWaitDelay) { // a shared ssh connection outlives the command
		return nil
	}
	return err
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const most = 1024
	kept := append(*t, p...)
	*t = kept[max(len(kept)-most, 0):]
	return len(p), nil
}

// Ask gives up the terminal for as long as jtop itself asks something on it.
func Ask(ask func() error, done func(error) tea.Msg) tea.Cmd { return tea.Exec(question(ask), done) }

// question has its own way to the terminal.
type question func() error

func (q question) Run() error { return q() }

func (question) SetStdin(io.Reader) {}

func (question) SetStdout(io.Writer) {}

func (question) SetStderr(io.Writer) {}
