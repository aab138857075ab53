package juju

import "context"

// Watcher is a subscription to a model's changes. Use it from one goroutine.
type Watcher struct {
	conn *Conn
	next request
	// outstanding outlives a cancelled Next, whose reply would otherwise be lost with its deltas.
	outstanding *pendingCall
}

type watchReply struct {
	ID string `json:"watcher-id"`
}

type nextReply struct {
	Batch Batch `json:"deltas"`
}

// WatchAll subscribes to the all-watcher. See CanWatch.
func (c *Conn) WatchAll(ctx context.Context) (*Watcher, error) {
	next, err := c.request("AllWatcher", "Next", nil)
	if err != nil {
		return nil, err
	}
	var reply watchReply
	if err := c.call(ctx, "Client", "WatchAll", nil, &reply); err != nil {
		return nil, err
	}
	next.Watcher = reply.ID
	return &Watcher{conn: c, next: next}, nil
}

// Next returns everything that exists on its first call, and afterwards waits for changes.
// If ctx ends first it may be called again, and nothing is lost. After any other error changes
// may have been missed: Stop the watcher and start a new one.
func (w *Watcher) Next(ctx context.Context) (Batch, error) {
	if w.outstanding == nil {
		sent, err := w.conn.rpc.send(ctx, w.next)
		if err != nil {
			return Batch{}, err
		}
		w.outstanding = sent
	}
	call := w.outstanding
	if err := call.wait(ctx); err != nil {
		return Batch{}, err
	}
	w.outstanding = nil
	var reply nextReply
	if err := call.consume(&reply, lenient()); err != nil {
		return Batch{}, advise(call.explain(err))
	}
	w.conn.logUnreadable(reply.Batch.Unreadable)
	return reply.Batch, nil
}

// Stop frees the watcher on the controller. Closing the connection does so too.
func (w *Watcher) Stop(ctx context.Context) error {
	stop := w.next
	stop.Method = "Stop"
	return w.conn.rpc.call(ctx, stop, &struct{}{})
}
