//go:build linux

package main

import (
	"context"
	"strings"
	"time"

	"jtop/internal/juju"
)

// poller is the baseline: FullStatus once a second. It is charged nothing for starting, logging in, decoding or
// drawing, so a change counts as seen when the last byte of a reply that holds it has arrived.
type poller struct {
	conn       *juju.Conn
	roundTrips samples
}

func (w *world) newPoller(ctx context.Context) (*poller, error) {
	store, err := w.home.store()
	if err != nil {
		return nil, err
	}
	target, err := store.Select("", "")
	if err != nil {
		return nil, err
	}
	conn, err := juju.Connect(ctx, target, juju.Options{PingInterval: time.Hour, Silence: w.patience})
	return &poller{conn: conn}, err
}

// run reports the messages of the units in each reply, until ctx ends.
func (p *poller) run(ctx context.Context, units []string, see func(frame)) error {
	for tick := time.Tick(time.Second); ; {
		asked := time.Now()
		status, err := p.conn.FullStatus(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if err != nil {
			return err
		}
		var messages strings.Builder
		for _, name := range units {
			app, _, _ := strings.Cut(name, "/")
			messages.WriteString(status.Applications[app].Units[name].Workload.Message)
		}
		see(frame{messages.String(), status.Received})
		p.roundTrips = append(p.roundTrips, status.Received.Sub(asked).Seconds())
		select {
		case <-tick:
		case <-ctx.Done():
			return nil
		}
	}
}
