package juju

import (
	"context"
	"fmt"
	"slices"
)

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

type historyParams struct {
	Requests []historyRequest `json:"requests"` // only one: 4.0 refuses more
}

type historyRequest struct {
	Kind   HistoryKind   `json:"historyKind"`
	Tag    string        `json:"tag"`
	Filter historyFilter `json:"filter"`
}

type historyFilter struct {
	Size int `json:"size"`
}

// StatusHistory returns an entity's latest size statuses, oldest first.
// On 4.0 it holds only what the connected controller node has logged.
func (c *Conn) StatusHistory(ctx context.Context, kind HistoryKind, tag string, size int) ([]HistoryEntry, error) {
	var reply historyReply
	params := historyParams{[]historyRequest{{Kind: kind, Tag: tag, Filter: historyFilter{Size: size}}}}
	if err := c.call(ctx, "Client", "StatusHistory", params, &reply); err != nil {
		return nil, adviseCommand(err, "juju show-status-log")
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
	entries := result.History.Statuses
	slices.SortStableFunc(entries, func(a, b HistoryEntry) int { return a.Since.Compare(b.Since.Time) })
	return entries, nil
}
