//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const columns, usualLines = 160, 50

// frame is the text on the screen, and when the emulator had drawn it.
type frame struct {
	text string
	at   time.Time
}

// terminal runs a program in a pty, and plays the terminal at the other end.
type terminal struct {
	cmd      *exec.Cmd
	pty      *os.File
	started  time.Time
	patience time.Duration
	received atomic.Int64
	// ended closes when the program has let go of the terminal.
	ended chan struct{}

	mu      sync.Mutex
	shown   frame
	observe func(frame)
}

func (l *lab) inTerminal(cmd *exec.Cmd, lines int) (*terminal, error) {
	t := &terminal{cmd: cmd, patience: l.patience, ended: make(chan struct{})}
	emulator := vt.NewEmulator(columns, lines)
	t.started = time.Now()
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: columns, Rows: uint16(lines)})
	if err != nil {
		return nil, err
	}
	t.pty = tty
	go func() { // the answers to the program's queries
		_, _ = io.Copy(t.pty, emulator)
		_, _ = io.Copy(io.Discard, emulator) // the emulator blocks on an answer that nobody takes
	}()
	go t.draw(emulator)
	return t, nil
}

func (t *terminal) draw(emulator *vt.Emulator) {
	defer close(t.ended)
	defer emulator.InputPipe().(io.Closer).Close()
	// As on a real terminal, nothing of a synchronized update shows until it is whole.
	midFrame := false
	emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { midFrame = midFrame || mode == ansi.ModeSynchronizedOutput },
		DisableMode: func(mode ansi.Mode) { midFrame = midFrame && mode != ansi.ModeSynchronizedOutput },
	})
	for buffer := make([]byte, 64<<10); ; {
		n, err := t.pty.Read(buffer)
		if err != nil {
			return
		}
		t.received.Add(int64(n))
		_, _ = emulator.Write(buffer[:n]) // it takes every write until it is closed
		if midFrame {
			continue
		}
		drawn := frame{at: time.Now()}
		drawn.text = emulator.String()
		t.mu.Lock()
		t.shown = drawn
		if t.observe != nil {
			t.observe(drawn)
		}
		t.mu.Unlock()
	}
}

func (t *terminal) close() {
	_ = t.cmd.Process.Kill() // it may have ended by itself
	_ = t.cmd.Wait()
	_ = t.pty.Close()
	<-t.ended
}

func (t *terminal) pid() int { return t.cmd.Process.Pid }

func (t *terminal) screen() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.shown.text
}

// onFrame hands the present frame, and each later one, to observe. nil ends that.
func (t *terminal) onFrame(observe func(frame)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.observe = observe
	if observe != nil {
		observe(t.shown)
	}
}

// screenTest reports whether a screen shows something.
type screenTest func(screen string) bool

// await returns when the screen first showed something.
func (t *terminal) await(ctx context.Context, what string, shows screenTest) (time.Time, error) {
	return t.awaitAfter(ctx, "", what, shows)
}

// awaitAfter is await, but types keys once it has begun to watch the screen.
func (t *terminal) awaitAfter(ctx context.Context, keys, what string, shows screenTest) (time.Time, error) {
	seen := make(chan time.Time, 1)
	t.onFrame(func(f frame) {
		if shows(f.text) {
			seen <- f.at
			t.observe = nil
		}
	})
	defer t.onFrame(nil)
	if _, err := t.pty.WriteString(keys); err != nil {
		return time.Time{}, err
	}
	var why error
	select {
	case at := <-seen:
		return at, nil
	case <-ctx.Done():
		return time.Time{}, context.Cause(ctx)
	case <-t.ended:
		why = errors.New("the program ended")
	case <-time.After(t.patience):
		why = fmt.Errorf("%s passed", t.patience)
	}
	return time.Time{}, fmt.Errorf("%w before %s appeared; the screen shows:\n%s", why, what, t.screen())
}

// timeTo is the seconds from the start of the program until its screen showed something.
func (t *terminal) timeTo(ctx context.Context, what string, shows screenTest) (float64, error) {
	at, err := t.await(ctx, what, shows)
	return at.Sub(t.started).Seconds(), err
}

func containing(texts ...string) screenTest {
	return func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	}
}
