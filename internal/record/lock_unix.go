//go:build unix

package record

import (
	"errors"
	"os"
	"syscall"
)

// lock keeps two runs from interleaving their lines. A file system without locks is no reason not to record.
func lock(file *os.File) error {
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return errors.New("another jtop is recording to it; choose another name")
	}
	return nil
}
