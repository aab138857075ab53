package record

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// lock keeps two runs from interleaving their lines.
// It takes a byte far past the end, so that readers are not shut out.
func lock(file *os.File) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return errors.New("another jtop is recording to it; choose another name")
	}
	return nil
}
