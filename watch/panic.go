package watch

import (
	"fmt"
	"runtime/debug"
)

// catchPanic, deferred in a goroutine, ends the feed instead of the process, so that a screen can restore the terminal.
func (f *feed) catchPanic() {
	if cause := recover(); cause != nil {
		f.fail(fmt.Errorf("this is a bug in jtop, please report it: %v\n%s", cause, debug.Stack()))
	}
}
