package watch

import (
	"context"
	"iter"
	"time"

	"jtop/internal/juju"
	"jtop/model"
)

// backend is one way in to a Juju model, for as long as it lasts: a logged-in connection, or the juju command.
type backend interface {
	// describe fills in what the way in knows of the model.
	describe(*model.Meta)
	status(context.Context) (reading, error)
	// watcher is nil where there is no all-watcher.
	watcher() func(context.Context) (*juju.Watcher, error)
	act(context.Context, model.Action) error
	// history returns errors.ErrUnsupported if there is none to be had.
	history(ctx context.Context, kind juju.HistoryKind, tag string, size int) ([]juju.HistoryEntry, error)
	log(context.Context, juju.LogQuery, func(juju.LogRecord)) error
	// broken is closed when the link dies, and cause then says why.
	broken() <-chan struct{}
	cause() error
	close()
}

// reading is one full status.
type reading struct {
	meta       model.Meta
	entities   iter.Seq[model.Entity]
	unreadable []model.Key
	notes      []string
	// received is on our clock, and controllerTime, which may be zero, on the controller's.
	received, controllerTime time.Time
}
