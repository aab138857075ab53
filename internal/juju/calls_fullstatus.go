package juju

import (
	"context"
	"errors"
	"strings"
	"time"
)

type statusParams struct {
	Patterns []string `json:"patterns"` // always empty: 4.0.0 refuses any
	Storage  bool     `json:"include-storage,omitzero"`
}

// storageRefusal is why storage is left out of FullStatus for a while.
type storageRefusal struct {
	reason string
	until  time.Time
}

// FullStatus fetches the whole model, with its storage from Juju 3.3 on. One odd storage instance can make Juju
// refuse the whole call, so then it asks again without storage, and sets StorageRefused.
func (c *Conn) FullStatus(ctx context.Context) (*FullStatus, error) {
	if version, _ := c.Facade("Client"); version < 7 {
		return c.fullStatus(ctx, statusParams{})
	}
	if last := c.storageRefusal.Load(); last != nil && time.Now().Before(last.until) {
		return c.statusWithoutStorage(ctx, last.reason)
	}
	status, err := c.fullStatus(ctx, statusParams{Storage: true})
	if !mayConcernStorage(err) {
		return status, err
	}
	reason := err.Error()
	if strings.Contains(reason, "storage") { // after any other refusal, the next poll asks for storage again
		c.storageRefusal.Store(&storageRefusal{reason, time.Now().Add(c.rpc.opts.StorageRetry)})
	}
	return c.statusWithoutStorage(ctx, reason)
}

// mayConcernStorage is true of any refusal that is not about the connection or the model as a whole.
func mayConcernStorage(err error) bool {
	refusal, refused := errors.AsType[*APIError](err)
	if !refused || refusal.Code == codeUnauthorized {
		return false
	}
	for _, class := range []error{ErrTemporary, ErrLoginExpired, ErrModelGone, ErrProtocol} {
		if errors.Is(refusal, class) {
			return false
		}
	}
	return true
}

func (c *Conn) statusWithoutStorage(ctx context.Context, reason string) (*FullStatus, error) {
	status, err := c.fullStatus(ctx, statusParams{})
	if err != nil {
		return nil, err
	}
	status.StorageRefused = reason
	return status, nil
}

func (c *Conn) fullStatus(ctx context.Context, params statusParams) (*FullStatus, error) {
	r, err := c.request("Client", "FullStatus", params)
	if err != nil {
		return nil, err
	}
	call, err := c.rpc.roundTrip(ctx, r)
	if err != nil {
		return nil, err
	}
	received := time.Now()
	status, err := decodeFullStatus(call.unmarshal)
	if err != nil {
		return nil, advise(call.explain(err))
	}
	status.Received = received
	c.logUnreadable(status.Unreadable)
	return status, nil
}
