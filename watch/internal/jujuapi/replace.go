package jujuapi

import (
	"context"
	"errors"
	"fmt"

	"jtop/internal/action/replace"
	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
	"jtop/watch/internal/feed"
)

// actionAPI is an action.API.
type actionAPI struct {
	*juju.Conn
	feed *feed.Feed
}

func (a actionAPI) BeginReplacement(machine model.Key, note string) replace.Controller {
	a.feed.Update(func(u *feed.Update) { u.NoteAction(machine, note, u.Now) })
	return replacer{a.Conn}
}

// replacer is a replace.Controller. It keeps to one login, so a replacement never carries on over a new link.
type replacer struct{ conn *juju.Conn }

func (r replacer) Status(ctx context.Context) (replace.Model, error) {
	full, err := r.conn.FullStatus(ctx)
	if err != nil {
		return replace.Model{}, markLost(err)
	}
	unreadable, _ := status.UnreadableIn(full)
	for _, key := range unreadable {
		if key.Kind != model.SAAS { // anything else may be on the machine
			return replace.Model{}, fmt.Errorf("%s in it cannot be read", diagnose.Name(key))
		}
	}
	return replace.OfStatus(status.MetaOf(full), status.Entities(full)), nil
}

func (r replacer) CanPreviewRemoval() bool { return r.conn.CanPreviewRemoval() }

func (r replacer) PreviewRemoval(ctx context.Context, machine string) (replace.Removal, error) {
	removal, err := r.conn.PreviewRemoval(ctx, machine)
	return replace.Removal(removal), markLost(err)
}

func (r replacer) AddUnit(ctx context.Context, app string, to replace.Placement) (string, error) {
	var placement juju.Placement
	switch {
	case to.Machine != "":
		placement = juju.OnMachine(to.Machine)
	case to.NewContainerOn != "":
		placement = juju.InNewContainer(to.NewContainerOn)
	}
	unit, err := r.conn.AddUnit(ctx, app, placement)
	return unit, markLost(err)
}

func (r replacer) ForceRemove(ctx context.Context, machine string) (replace.Removal, error) {
	removal, err := r.conn.ForceRemoveMachine(ctx, machine)
	return replace.Removal(removal), markLost(err)
}

func markLost(err error) error {
	if errors.Is(err, juju.ErrReplyLost) {
		return replace.ErrNoReply
	}
	return err
}
