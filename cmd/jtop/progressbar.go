package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	bar "charm.land/bubbles/v2/progress"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"jtop/internal/archive"
	"jtop/internal/clock"
)

const (
	barDelay, barPeriod = time.Second, 100 * time.Millisecond
	barWidth            = 36
)

// withProgressBar is interruptible. If the work reads for over a second, a terminal is shown how far it is.
func withProgressBar[T any](ctx context.Context, a *app, work func(*archive.Progress) (T, error)) (T, error) {
	progress := new(archive.Progress)
	if a.canDraw(a.stderr) {
		drawing, stop := context.WithCancel(ctx)
		var drawer sync.WaitGroup
		drawer.Go(func() { a.drawBar(drawing, progress) })
		defer drawer.Wait()
		defer stop()
	}
	return interruptible(ctx, func() (T, error) { return work(progress) })
}

// drawBar draws until ctx ends, and then takes the bar away.
func (a *app) drawBar(ctx context.Context, progress *archive.Progress) {
	queue := &stderrQueue{out: a.stderr}
	drawn := false
	for wait := barDelay; clock.Sleep(ctx, wait); wait = barPeriod {
		if done, total := progress.Bytes(); done > 0 {
			drawn = queue.offerRedraw(eraseLine+a.fitted(barLine(done, total, a.ascii))) || drawn
		}
	}
	if drawn {
		fmt.Fprint(queue, eraseLine)
		queue.flush()
	}
}

// fitted keeps a line from wrapping, after which it could not be erased.
func (a *app) fitted(line string) string {
	fd, _ := terminal(a.stderr)
	if width, _, err := term.GetSize(fd); err == nil && width > 1 {
		return ansi.Truncate(line, width-1, "")
	}
	return line
}

// barLine has no bar where the total is not known, as for a pipe.
func barLine(done, total int64, ascii bool) string {
	const megabyte = 1e6
	if total == 0 {
		return fmt.Sprintf("Reading: %.1f MB", float64(done)/megabyte)
	}
	full, empty := '█', '░'
	if ascii {
		full, empty = '#', '-'
	}
	drawn := bar.New(bar.WithWidth(barWidth), bar.WithFillCharacters(full, empty)).ViewAs(float64(done) / float64(total))
	return fmt.Sprintf("Reading %s of %.1f MB", ansi.Strip(drawn), float64(total)/megabyte)
}
