package logscan

import (
	"strings"

	"jtop/internal/diagnose/logscan/logline"
)

// restartLoop counts how often in a row an agent's worker has ended with one error. Once or twice is routine.
type restartLoop struct {
	first logline.Line
	count int
	// lastOutput is the place of the last among the lines that programs wrote.
	lastOutput int
}

func (r *restartLoop) add(l *logline.Line, output int) {
	if l.Level != logline.Error || !strings.Contains(l.Message, " manifold worker returned unexpected error: ") {
		return
	}
	switch {
	case isRoutine(l.Text):
	case r.count > 0 && l.Entity == r.first.Entity && logline.SameButForNumbers(l.Message, r.first.Message):
		r.count++
		r.lastOutput = output
	default:
		*r = restartLoop{first: *l, count: 1}
	}
}

func (r *restartLoop) isLooping() bool {
	const enough = 3
	return r.count >= enough
}
