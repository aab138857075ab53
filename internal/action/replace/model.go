package replace

import (
	"iter"
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Model is what the checks read of a model at one moment.
type Model struct {
	Meta *model.Meta
	// Get returns an entity, or nil.
	Get func(model.Key) *model.Entity
	// Children lists the entities whose Parent is the key, in key order.
	Children func(model.Key) []model.Key
}

// OfEngine reads an engine's snapshot, at a cost that does not grow with the model.
func OfEngine(en *diagnose.Engine) Model {
	snap := en.Snapshot()
	return Model{Meta: &snap.Meta, Get: snap.Get, Children: en.Children}
}

// OfSnapshot reads a snapshot. Each call of Children goes through all of it.
func OfSnapshot(snap *model.Snapshot) Model {
	children := func(parent model.Key) []model.Key {
		var keys []model.Key
		for e := range snap.All() {
			if e.Parent == parent {
				keys = append(keys, e.Key)
			}
		}
		return keys
	}
	return Model{Meta: &snap.Meta, Get: snap.Get, Children: children}
}

// OfStatus reads one full status.
func OfStatus(meta model.Meta, entities iter.Seq[model.Entity]) Model {
	byKey := map[model.Key]*model.Entity{}
	byParent := map[model.Key][]model.Key{}
	for e := range entities {
		byKey[e.Key] = &e
		byParent[e.Parent] = append(byParent[e.Parent], e.Key)
	}
	return Model{
		Meta: &meta,
		Get:  func(key model.Key) *model.Entity { return byKey[key] },
		Children: func(parent model.Key) []model.Key {
			return slices.SortedFunc(slices.Values(byParent[parent]), model.Key.Compare)
		},
	}
}
