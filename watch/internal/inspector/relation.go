package inspector

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"jtop/internal/inspect"
	"jtop/model"
)

const versionUnknown = "the controller's version is not known, and that decides whose data it gives"

// relationData asks about one unit of each side, since Juju shows each unit only half of a relation.
func relationData(
	ctx context.Context, j Juju, snap *model.Snapshot, relation inspect.Relation,
) ([]inspect.Side, error) {
	local := ask(ctx, j, snap, relation.Local)
	if relation.Local.App == relation.Remote.App {
		local.choose(local, "")
		if err := local.failure(); err != nil {
			return nil, err
		}
		return []inspect.Side{sideOf(local, local, local)}, nil
	}
	remote := ask(ctx, j, snap, relation.Remote)
	id := cmp.Or(local.statusID(remote), remote.statusID(local), sharedID(local, remote))
	local.choose(remote, id)
	remote.choose(local, id)
	if local.entry == nil && remote.entry == nil {
		if err := cmp.Or(local.failure(), remote.failure()); err != nil {
			return nil, err
		}
	}
	completeEndpoint(remote, local)

	var localData, remoteData *view
	switch authorOf(j.ControllerVersion(ctx)) {
	case ownSide:
		localData, remoteData = local, remote
	case otherSide:
		localData, remoteData = remote, local
	default:
		localData = &view{unread: versionUnknown}
		remoteData = localData
	}
	return []inspect.Side{sideOf(local, remote, localData), sideOf(remote, local, remoteData)}, nil
}

func completeEndpoint(v, other *view) {
	switch {
	case v.Endpoint != "":
	case v.entry != nil:
		v.Endpoint = model.Clean(v.entry.Endpoint)
	case other.entry != nil:
		v.Endpoint = model.Clean(other.entry.RelatedEndpoint)
	}
}

// author is who wrote the application data that a controller shows for a unit.
type author int

const (
	unknownSide author = iota
	ownSide
	otherSide
)

func authorOf(version string) author {
	var major, minor, patch int
	read, _ := fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch) // "4.0-beta7" has no patch
	switch {
	case read < 2:
		return unknownSide
	case major >= 4:
		return ownSide
	case slices.Compare([]int{major, minor, patch}, []int{2, 9, 11}) < 0: // before August 2021
		return ownSide
	}
	return otherSide
}

// sideOf gathers what own has sent. Its application data is in dataView. Its units are told by their names, because
// early 4.0 lists a unit's own side where all other versions list the other.
func sideOf(own, other, dataView *view) inspect.Side {
	side := inspect.Side{End: own.End, ApplicationUnread: dataView.unread}
	if dataView.entry != nil {
		side.Application = entriesOf(dataView.entry.ApplicationData)
	}
	side.Units = other.unitsOf(own.App)
	if len(side.Units) == 0 {
		side.Units = own.unitsOf(own.App)
	}
	if len(side.Units) == 0 {
		side.UnitsUnread = whyNoUnits(own, other)
	}
	return side
}

func whyNoUnits(own, other *view) string {
	switch {
	case own.isLocal() && own.unit == "":
		return own.App + " has no units"
	case other.entry == nil:
		return other.unread
	case len(other.unitsOf(other.App)) > 0: // early 4.0, where only own's view has them
		return cmp.Or(own.unread, "the controller lists none of its units")
	}
	return "the controller lists none of its units"
}
