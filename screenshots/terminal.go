package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// terminal is jtop running on an emulator.
type terminal struct {
	pty    *os.File
	kill   context.CancelFunc
	frames chan frame // closed when jtop has ended
	ending error      // why it ended; set before frames is closed

	film    []frame
	filming bool
}

func startTerminal(ctx context.Context, p picture, binary, home string) (*terminal, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, binary, strings.Fields("demo "+p.demo)...)
	cmd.Env = []string{"TERM=xterm-256color", "COLORTERM=truecolor", "LANG=C.UTF-8", "TZ=UTC"}
	directories := []string{"HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"}
	for _, name := range directories {
		cmd.Env = append(cmd.Env, name+"="+home)
	}
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: columns, Rows: uint16(p.rows)})
	if err != nil {
		kill()
		return nil, fmt.Errorf("cannot start jtop in a pty: %w", err)
	}
	t := &terminal{pty: tty, kill: kill, frames: make(chan frame)}

	screen := vt.NewEmulator(columns, p.rows)
	foreground, background := p.colours()
	screen.SetForegroundColor(foreground)
	screen.SetBackgroundColor(background)
	go func() { _, _ = io.Copy(tty, screen) }() // the emulator's answers to queries
	go func() {
		defer close(t.frames)
		t.draw(screen)
		_ = cmd.Wait() // ProcessState has the result
		t.ending = fmt.Errorf("jtop ended (%s): %s", cmd.ProcessState, strings.TrimSpace(screen.String()))
		if ctx.Err() != nil {
			t.ending = ctx.Err()
		}
	}()
	return t, nil
}

// draw plays jtop's output until it ends. Frames are at least 8 ms apart, so a shorter lull is the end of one.
func (t *terminal) draw(screen *vt.Emulator) {
	const lull = 5 * time.Millisecond
	chunks := make(chan []byte, 64)
	go t.read(chunks)
	var frameEnd <-chan time.Time
	for {
		select {
		case chunk, running := <-chunks:
			if !running {
				return
			}
			_, _ = screen.Write(chunk) // it takes every write until it is closed
			frameEnd = time.After(lull)
		case <-frameEnd:
			if len(chunks) == 0 {
				t.frames <- capture(screen)
			}
		}
	}
}

func (t *terminal) read(chunks chan<- []byte) {
	defer close(chunks)
	for {
		buffer := make([]byte, 16<<10)
		n, err := t.pty.Read(buffer)
		if err != nil { // as it does when jtop ends
			return
		}
		chunks <- buffer[:n]
	}
}

// next adds jtop's next frame to the film, unless end comes first.
func (t *terminal) next(end <-chan time.Time) (more bool, err error) {
	select {
	case <-end:
		return false, nil
	case f, running := <-t.frames:
		if !running {
			return false, t.ending
		}
		t.film = append(t.film, f)
		return true, nil
	}
}

func (t *terminal) text() string {
	if len(t.film) == 0 {
		return ""
	}
	return t.film[len(t.film)-1].text
}

func (t *terminal) close() {
	t.kill()
	for range t.frames {
		continue
	}
	t.pty.Close()
}
