package jujuapi

import (
	"cmp"
	"context"
	"slices"

	"jtop/internal/juju"
	"jtop/model"
)

// shownHistory is how many entries of each history are read for the user.
const shownHistory = 50

// historyKinds lists an entity's histories, first the one that dates its episode.
func historyKinds(kind model.Kind) []juju.HistoryKind {
	switch kind {
	case model.Unit:
		return []juju.HistoryKind{juju.HistoryUnit}
	case model.Machine:
		return []juju.HistoryKind{juju.HistoryMachineInstance, juju.HistoryMachineAgent}
	case model.Container:
		return []juju.HistoryKind{juju.HistoryContainerInstance, juju.HistoryContainerAgent}
	case model.Application:
		return []juju.HistoryKind{juju.HistoryApplication}
	case model.SAAS:
		return []juju.HistoryKind{juju.HistorySAAS}
	}
	return nil
}

// readHistory merges those of the histories that can be read, oldest first. It fails if that leaves nothing.
func readHistory(
	ctx context.Context, c *connection, key model.Key, kinds []juju.HistoryKind, size int,
) ([]model.Change, error) {
	var changes []model.Change
	var failure error
	for _, kind := range kinds {
		entries, err := c.statusHistory(ctx, kind, key, size)
		failure = cmp.Or(failure, err)
		for _, entry := range entries {
			changes = append(changes, changeOf(entry, kind))
		}
	}
	if len(changes) == 0 {
		return nil, failure
	}
	slices.SortStableFunc(changes, func(a, b model.Change) int { return a.Since.Compare(b.Since) })
	return changes, nil
}

func changeOf(entry juju.HistoryEntry, asked juju.HistoryKind) model.Change {
	change := model.Change{
		Field:  model.WorkloadField,
		Status: model.Status{Value: model.Clean(entry.Status), Message: model.Clean(entry.Message), Since: entry.Since.Time},
	}
	switch cmp.Or(entry.Kind, asked) {
	case juju.HistoryUnitAgent, juju.HistoryMachineAgent, juju.HistoryContainerAgent:
		change.Field = model.AgentField
	case juju.HistoryMachineInstance, juju.HistoryContainerInstance:
		change.Field = model.InstanceField
	}
	return change
}
