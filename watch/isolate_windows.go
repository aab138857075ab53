package watch

import (
	"os/exec"
	"syscall"
)

// isolate keeps the console's Ctrl-C from a command, which is ended by its context instead.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
