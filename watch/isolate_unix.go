//go:build unix

package watch

import (
	"os/exec"
	"syscall"
)

// isolate keeps a command off the terminal, and makes its cancellation end its children too.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
