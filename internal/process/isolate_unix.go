//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// Isolate keeps a command off the terminal, and makes its cancellation end its children too.
func Isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
