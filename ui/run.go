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

	"jtop/internal/diagnose"
	"jtop/themes"
)

// ErrInterrupted is what Run returns after ctrl-c.
var ErrInterrupted = errors.New("interrupted")

// Options configure the screen.
type Options struct {
	// Source is the model to show first. Without one the screen opens on the picker.
	Source Source
	// Models feeds the picker. Without it the model cannot be switched.
	Models   Models
	Diagnose diagnose.Options
	// Settle is how long the settled rule must hold before the header says so. Zero means the default.
	Settle time.Duration

	Theme themes.Theme
	// DetectTheme replaces Theme with the dark or light one once the terminal has told its background.
	DetectTheme    bool
	ASCII, NoColor bool
	// Yes skips the prompt before a retry or resolve of one target.
	Yes bool
	// Bell rings on a new error and on settling.
	Bell    bool
	NoMouse bool

	// Input, Output and Environ default to those of the process.
	Input   io.Reader
	Output  io.Writer
	Environ []string
}

// Bubble Tea draws on a ticker, so a key waits for up to one frame. This is its highest rate.
const framesPerSecond = 120

// Bubble Tea only blanks the title on its way out. These keep the old one on the terminal's own stack.
const (
	saveTitle    = "\x1b[22;2t"
	restoreTitle = "\x1b[23;2t"
)

// Run shows the screen until the user quits, ctx ends or the first Source fails, and returns nil, the cause of ctx
// or that failure. It closes every Source and restores the terminal, whatever ends it. It does not handle signals.
func Run(ctx context.Context, o Options) error {
	if o.Source == nil && o.Models == nil {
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
	defer a.sources.closeAll()
	defer stop()

	options := []tea.ProgramOption{
		tea.WithContext(running), tea.WithoutSignalHandler(), tea.WithFPS(framesPerSecond), tea.WithColorProfile(depth),
		tea.WithOutput(o.Output), tea.WithEnvironment(o.Environ), tea.WithWindowSize(a.width, a.height),
	}
	if o.Input != nil {
		options = append(options, tea.WithInput(o.Input))
	}
	fmt.Fprint(o.Output, saveTitle)
	defer fmt.Fprint(o.Output, restoreTitle)
	switch _, err := tea.NewProgram(a, options...).Run(); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return fmt.Errorf("the screen failed: %w", err)
	}
	return a.err
}
