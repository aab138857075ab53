package ui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"

	"jtop/internal/diagnose"
	"jtop/internal/monitor/fleet"
	"jtop/themes"
)

// framesPerSecond is Bubble Tea's highest rate, so a key waits at most 8 ms for its frame. Its ticker stops when idle.
const framesPerSecond = 120

// Bubble Tea leaves the title empty, so the user's is kept on the terminal's own stack.
const saveTitle, restoreTitle = "\x1b[22;2t", "\x1b[23;2t"

// ErrInterrupted is what Run returns after ctrl-c.
var ErrInterrupted = errors.New("interrupted")

// Options configure the screen.
type Options struct {
	// Source is the model to show first. Without one the screen opens on the list of models.
	Source Source
	// Fleet starts reading every model. It is called when they are first listed, and again after an error.
	// The caller closes the fleet once Run has returned.
	Fleet func() (*fleet.Fleet, error)
	// Models stands in for a Fleet: its models are listed, but not read until they are opened.
	// With neither, the model cannot be switched.
	Models   Models
	Diagnose diagnose.Options
	// Settle is how long the settled rule must hold before the header says so. Zero means the default.
	Settle time.Duration

	Theme themes.Theme
	// DetectTheme replaces Theme with the dark or light one once the terminal has told its background.
	DetectTheme    bool
	ASCII, NoColor bool
	// Yes skips the prompt before a retry or resolve of one target, unless the key may have been an accident.
	Yes bool
	// Bell rings on a new problem in any model that is read, and on settling.
	Bell    bool
	NoMouse bool

	// Lend, if set, is called when a command such as juju ssh gets the terminal, and its result when that ends.
	// A ctrl-c in between is meant for the command, although the whole process group is sent it.
	Lend func() (back func())

	// Input, Output and Environ default to those of the process.
	Input   io.Reader
	Output  io.Writer
	Environ []string
}

// Run shows the screen until the user quits, ctx ends or the first Source fails, and returns nil, the cause of ctx
// or that failure, joined with any error from closing a Source. It closes every Source and restores the terminal,
// whatever ends it. It does not handle signals.
func Run(ctx context.Context, o Options) (err error) {
	if o.Source == nil && o.Fleet == nil && o.Models == nil {
		return errors.New("the screen has neither a model to show nor models to choose from")
	}
	if o.Output == nil {
		o.Output = os.Stdout
	}
	if o.Environ == nil {
		o.Environ = os.Environ()
	}
	depth := max(colorprofile.Detect(o.Output, o.Environ), colorprofile.ASCII)
	if o.NoColor {
		depth = colorprofile.ASCII
	}
	running, stop := context.WithCancel(ctx)
	a := newApp(running, o, depth, time.Now)
	defer func() { err = errors.Join(err, a.sources.closeAll()) }()
	defer stop()

	if o.Input == nil {
		o.Input = os.Stdin
	}
	if o.Input == os.Stdin && !term.IsTerminal(int(os.Stdin.Fd())) { // it may have brought the status to show
		keyboard, screen, err := tea.OpenTTY()
		if err != nil {
			return fmt.Errorf("there is no terminal to read keys from; `jtop status` needs none: %w", err)
		}
		defer screen.Close()
		defer keyboard.Close()
		o.Input = keyboard
	}
	fmt.Fprint(o.Output, saveTitle)
	defer fmt.Fprint(o.Output, restoreTitle)

	loop := tea.NewProgram(a, tea.WithContext(running), tea.WithoutSignalHandler(), tea.WithFPS(framesPerSecond),
		tea.WithInput(o.Input), tea.WithOutput(o.Output), tea.WithEnvironment(o.Environ), tea.WithColorProfile(depth),
		tea.WithWindowSize(80, 24)) // for an output that has no size
	switch _, err := loop.Run(); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return fmt.Errorf("the screen failed: %w", err)
	}
	return a.err
}
