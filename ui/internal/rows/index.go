package rows

import "jtop/model"

// index finds rows by their ID. Nearly all are plain entities, whose keys alone take half the room.
type index struct {
	entities map[model.Key]*Row
	others   map[ID]*Row
}

func newIndex() index { return index{entities: map[model.Key]*Row{}, others: map[ID]*Row{}} }

func (id ID) isPlain() bool { return id.Problem == nil && id.In == nil && !id.InChain }

func (x index) len() int { return len(x.entities) + len(x.others) }

func (x index) get(id ID) *Row {
	if id.isPlain() {
		return x.entities[id.Key]
	}
	return x.others[id]
}

func (x index) add(r *Row) {
	if r.isPlain() {
		x.entities[r.Key] = r
	} else {
		x.others[r.ID] = r
	}
}

func (x index) remove(id ID) {
	if id.isPlain() {
		delete(x.entities, id.Key)
	} else {
		delete(x.others, id)
	}
}
