package jujuapi

import (
	"context"
	"errors"
	"fmt"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/logs"
)

func (c *connection) Describe(meta *model.Meta) {
	s := c.socket()
	follow.SetName(meta, s.Target().Controller.Name, s.Target().Model.Name)
	if !s.CanWrite() {
		meta.ActionsOff = s.User + " has only read access to this model"
	}
}

func (c *connection) Status(ctx context.Context) (follow.Reading, error) {
	conn, done := c.borrow()
	defer done()
	full, err := conn.FullStatus(ctx)
	if _, refused := errors.AsType[*juju.APIError](err); refused {
		return follow.Reading{}, fmt.Errorf("the controller refused the status of %s: %w", conn.Target(), err)
	}
	if err != nil {
		return follow.Reading{}, err
	}
	r := follow.Reading{
		Meta:           status.MetaOf(full),
		Entities:       status.Entities(full),
		StorageRefused: full.StorageRefused,
		Received:       full.Received,
		ControllerTime: full.ControllerTimestamp.Time,
	}
	if r.Meta.Name == "" { // taken for an empty model, it would remove every entity
		return follow.Reading{}, fmt.Errorf("%w: the status names no model; try --via-cli", juju.ErrProtocol)
	}
	r.Unreadable, r.Notes = status.UnreadableIn(full)
	if count := full.UnreadableTimes(); count > 0 {
		r.Notes = append(r.Notes, diagnose.Count(count, "time")+" could not be read, so some ages may be too short")
	}
	return r, nil
}

func (c *connection) WatchAll(ctx context.Context) (*juju.Watcher, error) {
	s := c.socket() // a controller that has the all-watcher is not renewed
	if !s.CanWatch() {
		return nil, errors.ErrUnsupported
	}
	return s.WatchAll(ctx)
}

func (c *connection) Act(ctx context.Context, admitted model.Action) (action.Result, error) {
	conn, done := c.borrow()
	defer done()
	result, err := action.Send(ctx, actionAPI{conn, c.env.Feed}, admitted)
	if errors.Is(err, juju.ErrReplyLost) {
		return result, &action.Unanswered{Why: "no reply came"}
	}
	return result, err
}

func (c *connection) statusHistory(
	ctx context.Context, kind juju.HistoryKind, key model.Key, size int,
) ([]juju.HistoryEntry, error) {
	conn, done := c.borrow()
	defer done()
	ctx, cancel := context.WithTimeout(ctx, c.env.Timing.Call)
	defer cancel()
	return conn.StatusHistory(ctx, kind, logs.Tag(key), size)
}
