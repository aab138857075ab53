package process

import (
	"os/exec"
	"syscall"
)

// Isolate keeps a command off the console, and so from its Ctrl-C. The command is ended by its context instead.
func Isolate(cmd *exec.Cmd) {
	const createNoWindow = 0x08000000
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP | createNoWindow}
}
