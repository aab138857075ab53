package sim

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// record is what every entity of the all-watcher has.
type record struct {
	created, changed uint64 // revisions of the model
	dying, removed   bool
	garbled          bool
}

func (r *record) base() *record { return r }

func (r *record) life() string {
	if r.dying {
		return "dying"
	}
	return "alive"
}

type entity interface {
	base() *record
	deltaKind() string
	encodeDelta(e *encoder, m *modelState)
}

// watcher is guarded by its model's lock. It holds entities, not changes, so that one which is never
// read stays no larger than the model.
type watcher struct {
	model   *modelState
	seen    uint64 // the revision of its last batch; 0 before the first
	pending map[entity]struct{}
	extras  []string // injected deltas
	err     error
	wake    chan struct{}
}

func (m *modelState) publish(e entity) {
	m.revision++
	r := e.base()
	r.changed = m.revision
	r.created = cmp.Or(r.created, m.revision)
	for w := range m.watchers {
		if w.seen == 0 {
			continue
		}
		if r.removed && r.created > w.seen {
			delete(w.pending, e)
			continue
		}
		w.pending[e] = struct{}{}
		w.signal()
	}
}

func (w *watcher) signal() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (m *modelState) allEntities() []entity {
	all := make([]entity, 0, 1+len(m.machines)+len(m.units)+2*len(m.applications)+len(m.relations)+len(m.remotes))
	all = append(all, m)
	for _, app := range m.applications {
		all = append(all, app, app.charm)
	}
	all = appendAll(all, m.machines)
	all = appendAll(all, m.units)
	all = appendAll(all, m.relations)
	return appendAll(all, m.remotes)
}

func appendAll[E entity](all []entity, entities map[string]E) []entity {
	for _, e := range entities {
		all = append(all, e)
	}
	return all
}

func (conn *apiConn) watchAll(m *Model) (any, error) {
	if m.version() == Juju40 {
		return nil, failure("not implemented", "WatchAll not implemented")
	}
	w := &watcher{model: m.modelState, pending: map[entity]struct{}{}, wake: make(chan struct{}, 1)}
	m.mu.Lock()
	m.watchers[w] = struct{}{}
	m.mu.Unlock()
	conn.mu.Lock()
	defer conn.mu.Unlock()
	conn.watcherIDs++
	id := strconv.Itoa(conn.watcherIDs)
	conn.watchers[id] = w
	return object{"watcher-id": id}, nil
}

func (conn *apiConn) useWatcher(req request) (any, error) {
	conn.mu.Lock()
	w := conn.watchers[req.Object]
	conn.mu.Unlock()
	if w == nil {
		return nil, failure("not found", "unknown watcher id")
	}
	if req.Method == "Stop" {
		w.stop(failure("stopped", "watcher has been stopped"))
		conn.forgetWatcher(req.Object)
		return nil, nil
	}
	batch, err := w.next(conn.ctx)
	if err != nil && conn.ctx.Err() == nil {
		conn.forgetWatcher(req.Object)
	}
	return batch, err
}

func (conn *apiConn) forgetWatcher(id string) {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	delete(conn.watchers, id)
}

func (w *watcher) stop(reason error) {
	defer w.model.lock()()
	w.stopLocked(reason)
}

func (w *watcher) stopLocked(reason error) {
	w.err, w.pending = reason, nil
	delete(w.model.watchers, w)
	w.signal()
}

func (w *watcher) next(ctx context.Context) (json.RawMessage, error) {
	for {
		if batch, err := w.take(); batch != nil || err != nil {
			return batch, err
		}
		select {
		case <-w.wake:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// take returns the next batch, or nothing if it is empty.
func (w *watcher) take() (json.RawMessage, error) {
	m := w.model
	defer m.lock()()
	var batch []entity
	switch {
	case w.err != nil:
		return nil, w.err
	case w.seen == 0:
		batch = m.allEntities()
	case len(w.pending)+len(w.extras) > 0:
		batch = slices.DeleteFunc(slices.Collect(maps.Keys(w.pending)), m.replaced)
		w.pending = map[entity]struct{}{} // A cleared map would keep the cost of its largest batch.
	default:
		return nil, nil
	}
	slices.SortFunc(batch, func(a, b entity) int { return cmp.Compare(a.base().changed, b.base().changed) })
	e := &encoder{buf: make([]byte, 0, 900*len(batch)), version: m.version()}
	e.begin('{').list("deltas")
	for _, extra := range w.extras {
		e.raw(extra)
	}
	for _, changed := range batch {
		encodeDelta(e, m, changed)
	}
	w.seen, w.extras = m.revision, nil
	if m.removed {
		w.stopLocked(failure("", "shared state watcher was stopped"))
	}
	return e.endList().end().buf, nil
}

// replaced reports whether an entity was removed and another has its id. Juju sends only the change.
func (m *modelState) replaced(e entity) bool {
	if !e.base().removed {
		return false
	}
	switch e := e.(type) {
	case *machine:
		return m.machines[e.id] != nil
	case *unit:
		return m.units[e.name] != nil
	case *application:
		return m.applications[e.name] != nil
	case *charm:
		return m.applications[e.Name] != nil
	case *relation:
		return m.relations[e.key] != nil
	case *remoteApplication:
		return m.remotes[e.name] != nil
	}
	return false
}

// StopWatchers stops every watcher of the model: its current or coming call of Next fails.
func (m *Model) StopWatchers() {
	defer m.lock()()
	for w := range m.watchers {
		w.stopLocked(failure("", "shared state watcher was stopped"))
	}
}

// Watchers counts the model's running watchers.
func (m *Model) Watchers() int {
	defer m.lock()()
	return len(m.watchers)
}

// InjectDeltas puts JSON, verbatim, at the head of each running watcher's next batch.
func (m *Model) InjectDeltas(deltas ...string) {
	const mostWaiting = 1000
	defer m.lock()()
	for w := range m.watchers {
		for _, delta := range deltas {
			w.extras = keepLast(w.extras, delta, mostWaiting)
		}
		w.signal()
	}
}

// InjectNovelties sends what a later Juju might: an unknown kind, and a known one with unknown keys.
// A client should pass over them without complaint. The action carries ConfigSecret.
func (m *Model) InjectNovelties() {
	const (
		unknownKind = `["hologram","change",{"model-uuid":%q,"name":{"nested":[1]},"status":7}]`
		actionKeys  = `"id":"1","receiver":"db/0","name":"set-password","status":"completed","message":""`
		unknownKeys = `"parameters":{"password":"` + ConfigSecret + `"},"priority":{"class":2}`
		action      = `["action","change",{"model-uuid":%q,` + actionKeys + `,` + unknownKeys + `}]`
	)
	m.InjectDeltas(fmt.Sprintf(unknownKind, m.UUID()), fmt.Sprintf(action, m.UUID()))
}

// Garble makes a machine or unit malformed, in deltas and FullStatus, or mends it: its agent's status
// is sent as a number.
func (m *Model) Garble(id string, garbled bool) {
	defer m.lock()()
	e := m.entity(id)
	e.base().garbled = garbled
	m.publish(e)
}
