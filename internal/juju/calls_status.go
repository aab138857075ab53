package juju

import (
	"context"
	"fmt"
	"slices"
)

func (c *Conn) logUnreadable(entities []Unreadable) {
	const most = 20
	for _, entity := range entities[:min(len(entities), most)] {
		c.link.opts.Log.Debug("unreadable entity", "kind", entity.Kind, "id", entity.ID, "reason", entity.Reason, "of", len(entities))
	}
}

// Watcher is a subscription to a model's changes. Use it from one goroutine.
type Watcher struct {
	conn *Conn
	next request
	// outstanding outlives a cancelled Next, whose reply would otherwise be lost with its deltas.
	outstanding *exchange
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
		sent, err := w.conn.link.send(ctx, w.next)
		if err != nil {
			return Batch{}, err
		}
		w.outstanding = sent
	}
	x := w.outstanding
	if err := x.wait(ctx); err != nil {
		return Batch{}, err
	}
	w.outstanding = nil
	var reply nextReply
	if err := x.unmarshal(&reply, lenient()); err != nil {
		return Batch{}, advise(x.explain(err))
	}
	w.conn.logUnreadable(reply.Batch.Unreadable)
	return reply.Batch, nil
}

// Stop frees the watcher on the controller. Closing the connection does so too.
func (w *Watcher) Stop(ctx context.Context) error {
	stop := w.next
	stop.Method = "Stop"
	return w.conn.link.call(ctx, stop, &struct{}{})
}

// HistoryKind chooses which of an entity's statuses StatusHistory reads.
type HistoryKind string

// The kinds of history. The four for machines and containers all take a MachineTag.
const (
	HistoryUnit              HistoryKind = "unit" // agent and workload together
	HistoryUnitAgent         HistoryKind = "juju-unit"
	HistoryWorkload          HistoryKind = "workload"
	HistoryMachineAgent      HistoryKind = "juju-machine"
	HistoryMachineInstance   HistoryKind = "machine"
	HistoryContainerAgent    HistoryKind = "juju-container"
	HistoryContainerInstance HistoryKind = "container"
	HistoryApplication       HistoryKind = "application"
	HistoryModel             HistoryKind = "model"
	HistorySAAS              HistoryKind = "saas"
)

// HistoryEntry is a status that an entity once had.
type HistoryEntry struct {
	Kind    HistoryKind `json:"kind"`
	Status  string      `json:"status"`
	Message string      `json:"info"`
	Since   Time        `json:"since"`
	Data    StatusData  `json:"data"`
}

type historyReply struct {
	Results []struct {
		Error   *APIError `json:"error"`
		History struct {
			Error    *APIError      `json:"error"`
			Statuses []HistoryEntry `json:"statuses"`
		} `json:"history"`
	} `json:"results"`
}

func historyParams(kind HistoryKind, tag string, size int) any {
	return map[string]any{"requests": []any{
		map[string]any{"historyKind": kind, "tag": tag, "filter": map[string]int{"size": size}},
	}}
}

// StatusHistory returns an entity's latest size statuses, oldest first.
// On 4.0 it holds only what the connected controller node has logged.
func (c *Conn) StatusHistory(ctx context.Context, kind HistoryKind, tag string, size int) ([]HistoryEntry, error) {
	var reply historyReply
	if err := c.call(ctx, "Client", "StatusHistory", historyParams(kind, tag, size), &reply); err != nil {
		return nil, beyondCLI(err, "juju show-status-log")
	}
	if len(reply.Results) != 1 {
		return nil, notUnderstood(fmt.Sprintf("%d histories for one entity", len(reply.Results)))
	}
	result := reply.Results[0]
	for _, refusal := range []*APIError{result.Error, result.History.Error} {
		if refusal != nil {
			return nil, refusal
		}
	}
	slices.SortStableFunc(result.History.Statuses, func(a, b HistoryEntry) int { return a.Since.Compare(b.Since.Time) })
	return result.History.Statuses, nil
}
