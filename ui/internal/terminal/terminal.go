// Package terminal puts frames on a terminal as soon as they are made, and sleeps in between.
//
// Bubble Tea's own renderer draws on a ticker and parses every cell of every frame. At its highest rate a key still
// waits up to 8 ms, and timers that tick once a second cost 1% of a core.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"
)

// The title is kept on the terminal's own stack. Wrapping is off so that a character which the terminal draws wider
// than we measured it cannot push the screen up.
const (
	enter = "\x1b[22;2t" + ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeBracketedPaste
	leave = ansi.ResetStyle + mouseOff + ansi.ResetModeBracketedPaste + ansi.SetModeAutoWrap + ansi.ShowCursor +
		ansi.ResetModeAltScreenSaveCursor + "\x1b]2;\a\x1b[23;2t"

	mouseOn  = ansi.SetModeMouseNormal + ansi.SetModeMouseExtSgr
	mouseOff = ansi.ResetModeMouseNormal + ansi.ResetModeMouseExtSgr
)

// Frame is what the terminal should show.
type Frame struct {
	// Content is lines as wide as the terminal, in which each style is one SGR sequence and is reset before the next.
	Content string
	Title   string
	Mouse   bool
}

// Terminal is safe for concurrent use, so that a panicking goroutine can release it.
type Terminal struct {
	in  io.Reader
	out io.Writer

	mu sync.Mutex
	// restore is set while the terminal is held.
	restore func()
	shown   Frame
	lines   []string
}

// New returns a Terminal that is not held yet. in and out need not be terminals.
func New(in io.Reader, out io.Writer) *Terminal { return &Terminal{in: in, out: out} }

func descriptor(stream any) (fd int, isTerminal bool) {
	file, isFile := stream.(*os.File)
	if !isFile {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// Size is the terminal's, or 80 by 24 if it has none.
func (t *Terminal) Size() (width, height int) {
	if fd, isTerminal := descriptor(t.out); isTerminal {
		if width, height, err := term.GetSize(fd); err == nil && width > 0 && height > 0 {
			return width, height
		}
	}
	return 80, 24
}

// Hold takes the terminal over.
func (t *Terminal) Hold() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.restore != nil {
		return nil
	}
	restoreInput := func() {}
	if fd, isTerminal := descriptor(t.in); isTerminal {
		state, err := term.MakeRaw(fd)
		if err != nil {
			return fmt.Errorf("cannot read keys from the terminal: %w", err)
		}
		restoreInput = func() { _ = term.Restore(fd, state) }
	}
	restoreOutput := enableEscapes(t.out)
	t.restore = func() {
		fmt.Fprint(t.out, leave)
		restoreOutput()
		restoreInput()
	}
	t.shown, t.lines = Frame{}, nil
	fmt.Fprint(t.out, enter)
	return nil
}

// Release leaves the terminal as Hold found it. Until the next Hold, nothing more is written.
func (t *Terminal) Release() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.restore != nil {
		t.restore()
		t.restore = nil
	}
}

// Forget makes the next frame be drawn whole, as it must be after the terminal has changed size.
func (t *Terminal) Forget() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shown.Content, t.lines = "", nil
}

// Send writes a sequence that does not draw, such as a bell.
func (t *Terminal) Send(sequence string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.restore != nil {
		fmt.Fprint(t.out, sequence)
	}
}

// Show writes what differs from the last frame.
func (t *Terminal) Show(frame Frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.restore == nil || frame == t.shown {
		return
	}
	var out patch
	out.WriteString(ansi.SetModeSynchronizedOutput)
	if frame.Title != t.shown.Title {
		out.WriteString(ansi.SetWindowTitle(frame.Title))
	}
	if frame.Mouse && !t.shown.Mouse {
		out.WriteString(mouseOn)
	} else if t.shown.Mouse && !frame.Mouse {
		out.WriteString(mouseOff)
	}
	lines := strings.Split(frame.Content, "\n")
	if len(lines) != len(t.lines) {
		out.WriteString(ansi.EraseEntireScreen)
		t.lines = make([]string, len(lines))
	}
	for y, line := range lines {
		out.line(y, t.lines[y], line)
	}
	out.setStyle("")
	out.WriteString(ansi.ResetModeSynchronizedOutput)
	t.shown, t.lines = frame, lines
	_, _ = t.out.Write(out.Bytes()) // a terminal that has gone ends the program through its input
}
