//go:build linux

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

// session is the real program on an emulated terminal.
type session struct {
	*testing.T
	cmd    *exec.Cmd
	pty    *os.File
	exited chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
}

// start runs jtop on a terminal that answers its queries.
func (u *user) start(args ...string) *session {
	s := u.launch(args)
	go func() { _, _ = io.Copy(s.pty, s.screen) }()
	return s
}

// startUnanswered leaves the answers to the test. The terminal's own could land between the pieces of one.
func (u *user) startUnanswered(args ...string) *session {
	s := u.launch(args)
	go func() { _, _ = io.Copy(io.Discard, s.screen) }()
	return s
}

func (u *user) launch(args []string) *session {
	s := &session{T: u.T, exited: make(chan struct{}), screen: vt.NewEmulator(80, 24)}
	s.cmd = exec.CommandContext(u.Context(), "jtop", args...)
	s.cmd.Env = u.environ
	var err error
	s.pty, err = pty.StartWithSize(s.cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		u.Fatal(err)
	}
	go func() {
		defer close(s.exited)
		_, _ = io.Copy(s, s.pty) // it ends in an error when the program does
		_ = s.cmd.Wait()         // ProcessState has the result
	}()
	u.Cleanup(func() {
		<-s.exited
		s.pty.Close()
	})
	return s
}

func (s *session) Write(output []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen.Write(output)
}

func (s *session) text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen.String()
}

func (s *session) await(what string, holds func() bool) {
	s.Helper()
	timeout, poll := time.After(time.Minute), time.Tick(10*time.Millisecond)
	for !holds() {
		select {
		case <-poll:
		case <-timeout:
			s.Fatalf("no %s on\n%s", what, s.text())
		}
	}
}

func (s *session) see(parts ...string) {
	s.Helper()
	for _, part := range parts {
		s.await(part, func() bool { return strings.Contains(s.text(), part) })
	}
}

func (s *session) press(keys string) {
	s.Helper()
	if _, err := s.pty.WriteString(keys); err != nil {
		s.Fatal(err)
	}
}

func (s *session) signal(signal os.Signal) {
	s.Helper()
	if err := s.cmd.Process.Signal(signal); err != nil {
		s.Fatal(err)
	}
}

func (s *session) expectExit(code int) {
	s.Helper()
	select {
	case <-s.exited:
	case <-time.After(time.Minute):
		s.Fatalf("still running:\n%s", s.text())
	}
	if got := s.cmd.ProcessState.ExitCode(); got != code || s.screen.IsAltScreen() {
		s.Errorf("exit code %d, want %d; left on the alternate screen: %v\n%s", got, code, s.screen.IsAltScreen(), s.text())
	}
}

func failedMachine(t *testing.T, options sim.Options) (*sim.Controller, *user) {
	c, store := simtest.Start(t, options)
	m := c.Model()
	m.Fill(2)
	m.AddMachine("7")
	m.FailProvisioning("7", overQuota)
	return c, newUser(t, store)
}

func TestFromStartToRetryToQuit(t *testing.T) {
	for _, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			c, u := failedMachine(t, sim.Options{Version: version})
			s := u.start()
			s.see("● live", "provisioning error", "quota")
			s.press("r")
			s.see("juju retry-provisioning -m sim:admin/default 7")
			if c.Count("RetryProvisioning") != 0 {
				t.Fatal("it was sent before it was confirmed")
			}
			pause()
			s.press("y")
			s.see("requested")
			c.Model().StartMachine("7")
			s.see("it is now started", "machines 2/2")
			s.press("q")
			s.expectExit(exitOK)
			if sent := c.Count("RetryProvisioning"); sent != 1 {
				t.Errorf("sent %d times", sent)
			}
		})
	}
}

func TestReadOnlyBeatsYes(t *testing.T) {
	c, u := failedMachine(t, sim.Options{})
	s := u.start("--read-only", "--yes")
	s.see("● live", "provisioning error")
	s.press("r")
	s.see("Nothing was sent")
	s.press("\x03")
	s.expectExit(exitInterrupted)
	if c.Count("RetryProvisioning") != 0 {
		t.Error("it was sent")
	}
}

func TestCtrlCEndsAShellButNotTheScreen(t *testing.T) {
	c, store := simtest.Start(t, sim.Options{})
	c.Model().Fill(1)
	u := newUser(t, store)
	const script = "#!/bin/sh\necho \"ran $*\"\nread -r line\n"
	if err := os.WriteFile(filepath.Join(u.home, "juju"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	u.environ = append(u.environ, "PATH="+u.home)
	s := u.start()
	s.see("● live", "app0/0")
	s.press("s")
	s.see("ran ssh -m sim:admin/default 0")
	s.press("\x03")
	s.see("juju ended with", "● live")
	s.press("qq")
	s.expectExit(exitOK)
}

func TestTheScreenGoesStaleAndRecovers(t *testing.T) {
	c, u := failedMachine(t, sim.Options{})
	s := u.start()
	s.see("● live")
	c.Stop()
	s.see("stale", "provisioning error")
	if err := c.Restart(); err != nil {
		t.Fatal(err)
	}
	s.see("● live")
	s.signal(syscall.SIGTERM)
	s.expectExit(exitTerminated)
}

func TestThePasswordIsAskedForWithoutEcho(t *testing.T) {
	c, u := failedMachine(t, sim.Options{Login: sim.LocalMacaroon})
	c.ExpireSession()
	s := u.start("status")
	s.see("Password for admin")
	s.await("end to the echo", func() bool { return !echoes(s.pty) })
	s.press(c.Credentials().Password + "\r")
	s.expectExit(exitOK)
	if strings.Contains(s.text(), c.Credentials().Password) {
		t.Error("the password is on the screen")
	}
	if r := u.run("status"); r.code != exitUnreachable || !strings.Contains(r.stderr, "juju login") {
		t.Errorf("with no terminal: %+v", r)
	}
}

func TestWithNoCurrentModelTheScreenOpensOnTheList(t *testing.T) {
	c, _ := simtest.Start(t, sim.Options{})
	c.Model().Fill(3)
	c.SetCurrentModel("")
	store := t.TempDir()
	if err := c.WriteStore(store); err != nil {
		t.Fatal(err)
	}
	s := newUser(t, store).start()
	s.see("all models", "admin/default")
	s.press("/default\r")
	s.see("● live", "Machines", "3/3")
	s.press("q")
	s.expectExit(exitOK)
}

func TestASignalStillGetsWaitsReport(t *testing.T) {
	_, u := failedMachine(t, sim.Options{})
	for signal, code := range map[os.Signal]int{syscall.SIGINT: exitInterrupted, syscall.SIGTERM: exitTerminated} {
		s := u.start("wait")
		s.see("1 error")
		s.signal(signal)
		s.expectExit(code)
		s.see("Not settled:", "machine 7, for")
	}
}

func TestADemoIsRecordedAndReplayed(t *testing.T) {
	u := newUser(t, "")
	recording := filepath.Join(u.home, "demo.jsonl")
	s := u.start("demo", "--record", recording)
	s.see("simulated", "● live", "Wrong LXD image type")
	s.press("q")
	s.expectExit(exitOK)

	s = u.start("replay", recording)
	s.see("replay", "Wrong LXD image type")
	s.press("q")
	s.expectExit(exitOK)
}

func TestAFullDiskDoesNotEndTheMonitor(t *testing.T) {
	s := newUser(t, "").start("demo", "--record", "/dev/full")
	s.see("not recording", "● live")
	s.press("q")
	s.expectExit(exitOK)
	s.see("the recording is incomplete")
}

func TestAServedDemoTakesAnyClient(t *testing.T) {
	store := filepath.Join(t.TempDir(), "new")
	u := newUser(t, store)
	s := u.start("demo", "healthy", "--speed", "40", "--serve", store)
	s.see("JUJU_DATA=")
	if d := u.report("", "wait", "--settle", "1s", "--timeout", "2m"); !*d.Settled || len(d.Entities) == 0 {
		t.Errorf("got %+v", d)
	}
	s.signal(syscall.SIGINT)
	s.expectExit(exitInterrupted)
}

func echoes(terminal *os.File) bool {
	state, err := unix.IoctlGetTermios(int(terminal.Fd()), unix.TCGETS)
	return err != nil || state.Lflag&unix.ECHO != 0
}
