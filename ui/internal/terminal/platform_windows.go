package terminal

import (
	"context"
	"io"
	"time"

	"golang.org/x/sys/windows"
)

// CanSuspend says whether there is job control.
const CanSuspend = false

func enableEscapes(out io.Writer) (restore func()) {
	var mode uint32
	fd, isTerminal := descriptor(out)
	console := windows.Handle(fd)
	if !isTerminal || windows.GetConsoleMode(console, &mode) != nil {
		return func() {}
	}
	_ = windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(console, mode) }
}

// WatchSize calls changed whenever the size may have changed, until ctx ends. Windows has no signal for that.
func (t *Terminal) WatchSize(ctx context.Context, changed func()) {
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	var width, height int
	for {
		if w, h := t.Size(); w != width || h != height {
			width, height = w, h
			changed()
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
