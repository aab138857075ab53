package jujuapi

import (
	"context"
	"slices"
	"time"

	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/logs"
)

// A log begins with backlog earlier lines. A sparse scope looks through as many as the controller allows.
const backlog, sparseBacklog = 1000, 10000

// debugLog follows juju debug-log across connections.
type debugLog struct {
	scope logs.Scope
	emit  func(model.LogLine)

	// last is the newest time seen, and atLast the records of that time: a resumed stream sends them again.
	last   time.Time
	atLast []juju.LogRecord
}

func (l *debugLog) stream(ctx context.Context, c *connection) error {
	repeats := slices.Clone(l.atLast)
	return c.debugLog(ctx, l.query(), func(record juju.LogRecord) {
		repeat := slices.IndexFunc(repeats, func(seen juju.LogRecord) bool {
			return seen.Time.Equal(record.Time.Time) && seen.Message == record.Message
		})
		if repeat >= 0 {
			repeats = slices.Delete(repeats, repeat, repeat+1)
			return
		}
		l.remember(record)
		if l.scope.Admits(record) {
			for _, line := range l.scope.Lines(record) {
				l.emit(line)
			}
		}
	})
}

func (l *debugLog) query() juju.LogQuery {
	query := juju.LogQuery{Entities: l.scope.Tags}
	switch {
	case !l.last.IsZero():
		query.Since = l.last
	case l.scope.Sparse():
		query.Backlog = sparseBacklog
	default:
		query.Backlog = backlog
	}
	return query
}

func (l *debugLog) remember(record juju.LogRecord) {
	if record.Time.After(l.last) {
		l.last, l.atLast = record.Time.Time, l.atLast[:0]
	}
	if record.Time.Equal(l.last) && len(l.atLast) < backlog {
		l.atLast = append(l.atLast, record)
	}
}
