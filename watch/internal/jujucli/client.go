package jujucli

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/source"
)

// client is a follow.Conn that runs juju for each call, and so never breaks.
type client struct {
	env source.Env

	// These belong to Status, which is never called twice at once. After storage has been refused, the table is read
	// until retryJSON.
	storageRefusal string
	retryJSON      time.Time

	mu sync.Mutex
	// model is the value of -m. It is pinned by the first status, so that `juju switch` cannot move jtop.
	model string
}

func (c *client) modelFlag() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.model
}

// pin completes the value of -m from a status: "", "prod:" and "shop" may each become "prod:shop".
func (c *client) pin(meta *model.Meta) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, afterColon, _ := strings.Cut(c.model, ":")
	if afterColon != "" || meta.Controller == "" {
		return
	}
	prefix := meta.Controller + ":"
	c.model = prefix + cmp.Or(strings.TrimPrefix(c.model, prefix), meta.Name)
}

func (c *client) Describe(meta *model.Meta) {
	controller, name, qualified := strings.Cut(c.modelFlag(), ":")
	if !qualified {
		controller, name = "", controller
	}
	follow.SetName(meta, controller, name)
}

func (*client) Serve(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func (*client) WatchAll(context.Context) (*juju.Watcher, error) { return nil, errors.ErrUnsupported }

func (*client) Close() {}
