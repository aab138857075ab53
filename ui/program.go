package ui

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"jtop/ui/internal/terminal"
)

// What the app asks of the terminal.
type (
	// sequenceMsg is an escape sequence that does not draw.
	sequenceMsg string
	suspendMsg  struct{}
	quitMsg     struct{}
	// handOverMsg lends the terminal to a command.
	handOverMsg struct {
		cmd  *exec.Cmd
		done tea.ExecCallback
	}
)

// resizeMsg says that the terminal's size may have changed.
type resizeMsg struct{}

func request(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }

// program joins the app to a terminal. Bubble Tea reads the keys and runs the loop; the terminal package draws.
type program struct {
	app      *app
	terminal *terminal.Terminal
	// answerBy is when to stop waiting for the terminal to tell its background; zero once it has.
	answerBy time.Time
}

func (p *program) Init() tea.Cmd {
	if p.app.options.DetectTheme {
		p.terminal.Send(ansi.RequestBackgroundColor)
		p.answerBy = time.Now().Add(300 * time.Millisecond)
	}
	return p.guarded(p.app.start())
}

func (p *program) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	p.guard(func() { cmd = p.guarded(p.update(msg)) })
	return p, cmd
}

func (p *program) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case sequenceMsg:
		p.terminal.Send(string(msg))
		return nil
	case handOverMsg:
		return tea.Exec(lentCommand{msg.cmd, p}, msg.done)
	case suspendMsg:
		if !terminal.CanSuspend {
			return nil
		}
		p.terminal.Release()
		return tea.Suspend
	case tea.ResumeMsg:
		if err := p.resume(); err != nil {
			return p.app.quit(err)
		}
	case resizeMsg:
		p.measure()
	case tea.BackgroundColorMsg:
		p.answerBy = time.Time{}
	case quitMsg:
		// An answer that came after jtop had gone would be typed into the shell.
		return tea.Tick(max(time.Until(p.answerBy), 0), func(time.Time) tea.Msg { return tea.QuitMsg{} })
	}
	return p.app.update(msg)
}

func (p *program) measure() {
	p.app.width, p.app.height = p.terminal.Size()
	p.terminal.Forget()
}

func (p *program) resume() error {
	p.measure()
	return p.terminal.Hold()
}

func (p *program) View() tea.View {
	p.guard(func() { p.terminal.Show(p.app.render()) })
	return tea.View{}
}

// guard gives the terminal back before Bubble Tea prints a panic, which would otherwise vanish with the screen.
func (p *program) guard(work func()) {
	finished := false
	defer func() {
		if !finished {
			p.terminal.Release()
		}
	}()
	work()
	finished = true
}

func (p *program) guarded(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (msg tea.Msg) {
		p.guard(func() { msg = cmd() })
		if batch, isBatch := msg.(tea.BatchMsg); isBatch {
			for i := range batch {
				batch[i] = p.guarded(batch[i])
			}
		}
		return msg
	}
}

// lentCommand runs a command with the terminal as the user had it.
type lentCommand struct {
	cmd     *exec.Cmd
	program *program
}

func (c lentCommand) SetStdin(r io.Reader) { c.cmd.Stdin = r }

func (c lentCommand) SetStdout(w io.Writer) { c.cmd.Stdout = w }

// SetStderr leaves alone the one that keeps the command's last words.
func (c lentCommand) SetStderr(io.Writer) {}

func (c lentCommand) Run() error {
	if lend := c.program.app.options.Lend; lend != nil {
		defer lend()()
	}
	c.program.terminal.Release()
	err := c.cmd.Start()
	if err == nil {
		// A signal for jtop must not wait for the user to leave a shell.
		stop := context.AfterFunc(c.program.app.ctx, func() {
			if c.cmd.Process.Signal(syscall.SIGTERM) != nil {
				_ = c.cmd.Process.Kill()
			}
		})
		err = c.cmd.Wait()
		stop()
	}
	return errors.Join(err, c.program.resume())
}
