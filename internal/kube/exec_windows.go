package kube

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// detach keeps a command away from our console.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
