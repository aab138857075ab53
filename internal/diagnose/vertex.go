package diagnose

import (
	"cmp"
	"time"

	"github.com/tidwall/btree"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// vertex sums up the stances of an application and its units, or of a SAAS.
type vertex struct {
	name       string
	members    int
	roots      *btree.BTreeG[*node] // worst first
	serving    *btree.BTreeG[*node] // latest last
	inProgress int
	waits      map[waitKey]*wait

	// class is all that tracing reads of the above, as of the last review. due is when time alone will change it.
	class class
	due   time.Time

	// These are made on demand, and dropped when the relations or the charm change.
	vocabulary *vocabulary
	needs      map[model.Status]*need
	names      map[string]catalog.Names
}

type class struct {
	root trouble
	// saidByApp is true if the application's own status shows that, and not a unit's.
	saidByApp  bool
	inProgress bool
	// justUp is true for one threshold after a workload came up, which its dependents have to catch up.
	justUp bool
}

// wait holds those members of a vertex that have the same need.
type wait struct {
	waitKey
	vertex  *vertex
	need    *need
	members *btree.BTreeG[*node] // worst first
	// worst is the trouble of its first member, as of the last review.
	worst   trouble
	outcome outcome
}

// onlyWaits is true if its members name no relation, and none is blocked.
func (w *wait) onlyWaits() bool { return !w.need.named && w.worst.health < Blocked }

type waitKey struct {
	needKey string
	// hook is the problem of members whose hook has failed. They are traced, but never folded.
	hook problemID
}

func (k waitKey) isHook() bool { return k.hook != problemID{} }

func (s stance) waitKey() waitKey {
	if s.isRoot {
		return waitKey{s.need.key, s.trouble.problem}
	}
	return waitKey{needKey: s.need.key}
}

func compareWaits(a, b *wait) int {
	return cmp.Or(cmp.Compare(a.vertex.name, b.vertex.name), cmp.Compare(a.needKey, b.needKey), a.hook.compare(b.hook))
}

func newVertex(name string) *vertex {
	return &vertex{
		name: name, roots: newTree(worstTroubleFirst), waits: map[waitKey]*wait{},
		serving: newTree(func(a, b *node) int {
			return cmp.Or(a.stance.servingSince.Compare(b.stance.servingSince), compareNodes(a, b))
		}),
	}
}

func (v *vertex) add(n *node) {
	s := n.stance
	v.members++
	switch {
	case s.isRoot:
		v.roots.Set(n)
	case s.inProgress:
		v.inProgress++
	case !s.servingSince.IsZero():
		v.serving.Set(n)
	}
	if s.need == nil {
		return
	}
	key := s.waitKey()
	if v.waits[key] == nil {
		v.waits[key] = &wait{waitKey: key, vertex: v, members: newTree(worstTroubleFirst)}
	}
	n.wait = v.waits[key]
	n.wait.need = s.need
	n.wait.members.Set(n)
}

func (v *vertex) remove(n *node) {
	v.members--
	switch s := n.stance; {
	case s.isRoot:
		v.roots.Delete(n)
	case s.inProgress:
		v.inProgress--
	case !s.servingSince.IsZero():
		v.serving.Delete(n)
	}
	if n.wait != nil {
		n.wait.members.Delete(n)
		n.wait = nil
	}
}

// isDependent reports whether any member waits for another application.
func (v *vertex) isDependent() bool {
	for key := range v.waits {
		if !key.isHook() {
			return true
		}
	}
	return false
}

func (v *vertex) isUnwell() bool {
	return v.class.root.exists() || v.class.inProgress || v.isDependent()
}

// words returns nil for an application that is related to no other.
func (v *vertex) words(snap *model.Snapshot) *vocabulary {
	app := snap.Get(appKey(v.name))
	if app == nil || len(app.Relations)+len(app.Endpoints) == 0 {
		return nil
	}
	return v.vocabularyOf(snap, app)
}

func (v *vertex) vocabularyOf(snap *model.Snapshot, app *model.Entity) *vocabulary {
	if v.vocabulary == nil {
		v.vocabulary, v.needs, v.names = newVocabulary(snap, app), map[model.Status]*need{}, map[string]catalog.Names{}
	}
	return v.vocabulary
}

// namesIn says what kinds of thing a message of the application names.
func (v *vertex) namesIn(snap *model.Snapshot, message string) catalog.Names {
	app := applicationNamed(snap, v.name)
	words := v.vocabularyOf(snap, app)
	names, cached := v.names[message]
	if !cached {
		if len(v.names) == maxCachedMatches {
			clear(v.names)
		}
		names = namesIn(words, app.CharmFacts, message)
		v.names[message] = names
	}
	return names
}

// needOf remembers its answers, since the units of an application mostly say the same.
func (v *vertex) needOf(snap *model.Snapshot, status model.Status, signature func() string) *need {
	words := v.words(snap)
	if words == nil {
		return nil
	}
	status.Since = time.Time{}
	n, cached := v.needs[status]
	if !cached {
		if len(v.needs) == maxCachedMatches {
			clear(v.needs)
		}
		n = words.needOf(complaint{status, signature()}, snap.Get(appKey(v.name)).Subordinate)
		v.needs[status] = n
	}
	return n
}

func (v *vertex) needOfHook(snap *model.Snapshot, unit *model.Entity) *need {
	if words := v.words(snap); words != nil {
		return words.needOfHook(unit)
	}
	return nil
}
