package jujucli

import (
	"context"
	"fmt"

	"jtop/internal/juju"
	"jtop/watch/internal/cluster"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/source"
)

// route is a follow.Route through the juju command.
type route struct {
	env     source.Env
	target  juju.Target
	client  *client
	cluster *cluster.Watcher
	hasData bool
}

func (r *route) Dial(context.Context, bool) (follow.Conn, error) { return r.client, nil }

func (r *route) StatusApplied() {
	r.hasData = true
	r.cluster.WatchModel(r.target)
}

func (r *route) Explain(_ context.Context, err error) error {
	if !r.hasData && follow.IsGone(err) { // juju's words do not tell a wrong name from a removed model
		return fmt.Errorf("%w: %s", juju.ErrUnknownModel, err.Error())
	}
	return err
}

// AwaitNewLogin compares with the files as they are now, because juju rewrites its cookies even when it fails.
func (r *route) AwaitNewLogin(ctx context.Context) {
	follow.ReadStoredLogin(r.target).AwaitChange(ctx, r.target, r.env.Timing.StoreCheck)
}
