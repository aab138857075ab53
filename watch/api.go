package watch

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
)

// apiBackend is a connection to the controller.
type apiBackend struct{ conn *juju.Conn }

func (a apiBackend) describe(meta *model.Meta) {
	nameAfter(meta, a.conn.Target())
	if !a.conn.CanWrite() {
		meta.ActionsOff = a.conn.User + " has only read access to this model"
	}
}

func nameAfter(meta *model.Meta, target juju.Target) {
	meta.Controller, meta.Name = target.Controller.Name, target.Model.Name
	if owner, name, found := strings.Cut(target.Model.Name, "/"); found {
		meta.Owner, meta.Name = owner, name
	}
}

func (a apiBackend) status(ctx context.Context) (reading, error) {
	full, err := a.conn.FullStatus(ctx)
	if _, refused := errors.AsType[*juju.APIError](err); refused {
		return reading{}, fmt.Errorf("the controller refused the status of %s: %w", a.conn.Target(), err)
	}
	if err != nil {
		return reading{}, err
	}
	r := reading{meta: status.MetaOf(full), entities: status.Entities(full), received: full.Received, controllerTime: full.ControllerTimestamp.Time}
	if r.meta.Name == "" {
		// Taking this for an empty model would wipe the picture.
		return reading{}, fmt.Errorf("%w: the status names no model; try --via-cli", juju.ErrProtocol)
	}
	r.unreadable, r.notes = status.UnreadableIn(full)
	return r, nil
}

func (a apiBackend) watcher() func(context.Context) (*juju.Watcher, error) {
	if !a.conn.CanWatch() {
		return nil
	}
	return a.conn.WatchAll
}

func (a apiBackend) act(ctx context.Context, action model.Action) error {
	var err error
	if action.Verb == model.Retry {
		err = a.conn.RetryProvisioning(ctx, action.Target.ID)
	} else {
		err = a.conn.ResolveUnit(ctx, action.Target.ID, action.Verb != model.Skip)
	}
	if errors.Is(err, juju.ErrReplyLost) {
		return fmt.Errorf("%w: no reply came", model.ErrOutcomeUnknown)
	}
	return err
}

func (a apiBackend) history(ctx context.Context, kind juju.HistoryKind, tag string, size int) ([]juju.HistoryEntry, error) {
	return a.conn.StatusHistory(ctx, kind, tag, size)
}

func (a apiBackend) log(ctx context.Context, query juju.LogQuery, each func(juju.LogRecord)) error {
	return a.conn.DebugLog(ctx, query, each)
}

func (a apiBackend) broken() <-chan struct{} { return a.conn.Done() }
func (a apiBackend) cause() error            { return a.conn.Err() }
func (a apiBackend) close()                  { a.conn.Close() }
