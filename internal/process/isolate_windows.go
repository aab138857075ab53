package process

import (
	"os/exec"
	"syscall"
)

// Isolate keeps the console's Ctrl-C from a command, which is ended by its context instead.
func Isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
