//go:build linux

package main

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

// runOn runs the real program on the given streams, with no controlling terminal, and returns its exit code.
func (u *user) runOn(stdin io.Reader, stdout, stderr io.Writer, args ...string) int {
	u.Helper()
	ctx, cancel := context.WithTimeout(u.Context(), 40*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "jtop", args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = u.environ, stdin, stdout, stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Run(); cmd.ProcessState == nil || ctx.Err() != nil {
		u.Fatalf("jtop %v did not end by itself: %v", args, err)
	}
	return cmd.ProcessState.ExitCode()
}

func openPipe(t *testing.T) (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		reader.Close()
		writer.Close()
	})
	return reader, writer
}

func fullPipe(t *testing.T) *os.File {
	_, writer := openPipe(t)
	size, err := unix.FcntlInt(writer.Fd(), unix.F_GETPIPE_SZ, 0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := writer.Write(make([]byte, size)); err != nil {
		t.Fatal(err)
	}
	return writer
}

func brokenPipe(t *testing.T) *os.File {
	reader, writer := openPipe(t)
	reader.Close()
	return writer
}

func openTerminal(t *testing.T) *os.File {
	emulator, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		terminal.Close()
		emulator.Close()
	})
	return terminal
}

// pausedTerminal is a terminal after Ctrl-S.
func pausedTerminal(t *testing.T) *os.File {
	terminal := openTerminal(t)
	if err := unix.IoctlSetInt(int(terminal.Fd()), unix.TCXONC, unix.TCOOFF); err != nil {
		t.Fatal(err)
	}
	return terminal
}

func TestWaitEndsWhateverBecomesOfStderr(t *testing.T) {
	for name, open := range map[string]func(*testing.T) *os.File{
		"a full pipe": fullPipe, "a paused terminal": pausedTerminal, "a pipe with no reader": brokenPipe,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, store := simtest.Start(t, sim.Options{})
			unit := c.Model().Fill(1)[0]
			u, stderr := newUser(t, store), open(t)

			var stdout strings.Builder
			code := u.runOn(nil, &stdout, stderr, "wait", "--settle", "100ms", "--format", "json")
			if code != exitOK || !*u.decode(stdout.String()).Settled {
				t.Errorf("on a settled model: exit %d: %s", code, &stdout)
			}

			c.Model().FailHook(unit, "install")
			stdout.Reset()
			code = u.runOn(nil, &stdout, stderr, "wait", "--error-grace", "0s")
			if code != exitFailed || !strings.Contains(stdout.String(), "hook-failed-install") {
				t.Errorf("on a failed hook: exit %d: %s", code, &stdout)
			}

			code = u.runOn(nil, stderr, stderr, "wait", "--settle", "1s", "--timeout", "5s")
			if code != exitTimeout {
				t.Errorf("with stdout on the same stream: exit %d", code)
			}
		})
	}
}

func TestTheTimeoutCoversInputThatNeverEnds(t *testing.T) {
	t.Parallel()
	stdin, _ := openPipe(t)
	var stderr strings.Builder
	code := newUser(t, "").runOn(stdin, nil, &stderr, "status", "--from", "-", "--timeout", "200ms")
	if code != exitUsage || !strings.Contains(stderr.String(), "timed out reading standard input") {
		t.Errorf("exit %d: %s", code, &stderr)
	}
}

func TestAScreenWithNoKeyboardIsBadUsage(t *testing.T) {
	t.Parallel()
	_, u := failedMachine(t, sim.Options{})
	var stderr strings.Builder
	code := u.runOn(nil, openTerminal(t), &stderr)
	if code != exitUsage || !strings.Contains(stderr.String(), "no terminal") {
		t.Errorf("exit %d: %s", code, &stderr)
	}
}

func TestADumbTerminalGetsAReport(t *testing.T) {
	t.Parallel()
	_, u := failedMachine(t, sim.Options{})
	u.environ = append(u.environ, "TERM=dumb")
	recording := filepath.Join(u.home, "run.jsonl")
	for _, c := range []struct {
		args []string
		code int
	}{
		{[]string{"--record", recording}, exitOK},
		{[]string{"replay", recording}, exitOK},
		{[]string{"demo"}, exitOK},
		{[]string{"wait", "--error-grace", "0s"}, exitFailed},
	} {
		emulator, terminal, err := pty.Open()
		if err != nil {
			t.Fatal(err)
		}
		output := make(chan string)
		go func() {
			text, _ := io.ReadAll(emulator) // it ends in an error when the terminal is closed
			output <- string(text)
		}()
		code := u.runOn(terminal, terminal, terminal, c.args...)
		terminal.Close()
		text := <-output
		emulator.Close()
		if code != c.code || !strings.Contains(text, "Not settled:") || strings.Contains(text, "\x1b") {
			t.Errorf("%v: exit %d: %q", c.args, code, text)
		}
	}
}

func TestALocaleThatIsNotUTF8GetsASCII(t *testing.T) {
	const saved = `{"model":{"name":"m","type":"iaas"},"applications":{"db":{"units":{"db/0":{
		"juju-status":{"current":"idle"},"workload-status":{"current":"blocked","message":"a → b"}}}}}}`
	for locale, wantASCII := range map[string]bool{
		"":                                     false,
		"LANG=en_GB.UTF-8":                     false,
		"LANG=de_DE.utf8@euro":                 false,
		"LANG=C LC_CTYPE=UTF-8":                false,
		"LC_CTYPE=C LC_ALL=C.UTF-8":            false,
		"LANG=C":                               true,
		"LANG=en_US":                           true,
		"LANG=C.UTF-8 LC_CTYPE=ru_RU.KOI8-R":   true,
		"LANG=C.UTF-8 LC_CTYPE=POSIX LC_ALL=":  true,
		"LANG=C.UTF-8 LC_CTYPE=UTF-8 LC_ALL=C": true,
	} {
		u := newUser(t, "")
		u.environ = append(u.environ, "LANG=")
		u.environ = append(u.environ, strings.Fields(locale)...)
		text := u.pipe(saved, "status", "--from", "-").stdout
		isASCII := !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
		if isASCII != wantASCII {
			t.Errorf("%q: got\n%s", locale, text)
		}
		if json := u.pipe(saved, "status", "--from", "-", "--format", "json").stdout; !strings.Contains(json, "a → b") {
			t.Errorf("%q changed the JSON:\n%s", locale, json)
		}
	}
}

func TestTheScreenFollowsTheLocale(t *testing.T) {
	t.Parallel()
	_, u := failedMachine(t, sim.Options{})
	u.environ = append(u.environ, "LC_ALL=C")
	s := u.start()
	s.see("* live")
	s.press("q")
	s.expectExit(exitOK)
}
