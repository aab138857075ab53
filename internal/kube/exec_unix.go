//go:build unix

package kube

import (
	"os/exec"
	"syscall"
)

// detach puts a command in a session of its own, where /dev/tty cannot be opened, and has it cancelled as a group.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
