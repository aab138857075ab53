//go:build !windows

package terminal

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// CanSuspend says whether there is job control.
const CanSuspend = true

func enableEscapes(io.Writer) (restore func()) { return func() {} }

// WatchSize calls changed whenever the size may have changed, until ctx ends.
func (t *Terminal) WatchSize(ctx context.Context, changed func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGWINCH)
	defer signal.Stop(signals)
	for {
		changed() // first of all for a change that came before Notify
		select {
		case <-signals:
		case <-ctx.Done():
			return
		}
	}
}
