package diagnose

import (
	"slices"

	"jtop/model"
)

// node is an entity and what was last concluded about it.
type node struct {
	entity *model.Entity
	// own is what a pod, claim, service or storage shows by itself, before it is joined to its unit.
	own *finding
	// unfolded is the finding before cascades are folded.
	unfolded *finding
	finding  *finding
	problem  *Problem
	// relations are those of an application or SAAS that are down, worst first.
	relations []downRelation

	// A unit, application or SAAS has a stance in its vertex, and a wait if that stance has a need.
	stance stance
	vertex *vertex
	wait   *wait
	readAs readAs

	// indexed is the entity as the indexes hold it, and nil while it is not in them.
	indexed *model.Entity
	ignored bool
	queued  bool
}

// noFinding is shared by the many nodes that are well. It must not be modified.
var noFinding = &finding{}

func newNode(e *model.Entity) *node {
	return &node{entity: e, own: noFinding, unfolded: noFinding, finding: noFinding}
}

// kept returns a finding for a node to hold.
func kept(f finding) *finding {
	if f.same(finding{}) && f.due.IsZero() && f.match.Signature == nil {
		return noFinding
	}
	return new(f)
}

// entityOrNil also takes a nil node, for an entity that is not there.
func (n *node) entityOrNil() *model.Entity {
	if n == nil {
		return nil
	}
	return n.entity
}

// health is the worse of the entity's own and that of its relations.
func (n *node) health() Health {
	if len(n.relations) == 0 {
		return n.finding.health
	}
	return max(n.finding.health, n.relations[0].finding.health)
}

func compareNodes(a, b *node) int { return a.entity.Compare(b.entity.Key) }

// maxDepth bounds every walk along Parent, so that a file in which entities hold each other cannot hang jtop.
const maxDepth = 6

// graph holds the nodes and the links between them. A link may name an entity that is not there.
type graph struct {
	nodes    map[model.Key]*node
	children nodeLists
	mounters nodeLists // the pods that mount each claim
}

func newGraph() *graph {
	return &graph{nodes: map[model.Key]*node{}, children: nodeLists{}, mounters: nodeLists{}}
}

func sameLinks(a, b *model.Entity) bool {
	return a.Parent == b.Parent && a.App == b.App && slices.Equal(a.Claims, b.Claims)
}

func (g *graph) add(n *node) {
	g.nodes[n.entity.Key] = n
	if parent := n.entity.Parent; !parent.IsZero() {
		g.children[parent] = append(g.children[parent], n)
	}
	for _, claim := range n.entity.Claims {
		g.mounters[claim] = append(g.mounters[claim], n)
	}
}

func (g *graph) remove(n *node) {
	delete(g.nodes, n.entity.Key)
	g.children.remove(n.entity.Parent, n)
	for _, claim := range n.entity.Claims {
		g.mounters.remove(claim, n)
	}
}

func (g *graph) childKeys(key model.Key) []model.Key {
	keys := make([]model.Key, len(g.children[key]))
	for i, child := range g.children[key] {
		keys[i] = child.entity.Key
	}
	slices.SortFunc(keys, model.Key.Compare)
	return keys
}

func (g *graph) visitBelow(key model.Key, depth int, visit func(*node)) {
	if depth == 0 {
		return
	}
	for _, child := range g.children[key] {
		visit(child)
		g.visitBelow(child.entity.Key, depth-1, visit)
	}
}

// hostOf returns the nearest machine or container above an entity, or nil.
func (g *graph) hostOf(e *model.Entity) *node {
	for range maxDepth {
		parent := g.nodes[e.Parent]
		if parent == nil || parent.entity.Kind.IsMachine() {
			return parent
		}
		e = parent.entity
	}
	return nil
}

type nodeLists map[model.Key][]*node

func (lists nodeLists) remove(key model.Key, n *node) {
	lists[key] = slices.DeleteFunc(lists[key], func(other *node) bool { return other == n })
	if len(lists[key]) == 0 {
		delete(lists, key)
	}
}

// MachineOf is the key of the machine or container that an entity is or runs on, even if the snapshot does not hold it.
// A subordinate runs on its principal's. The key is zero if there is none.
func MachineOf(snap *model.Snapshot, e *model.Entity) model.Key {
	if e.Kind.IsMachine() {
		return e.Key
	}
	return snap.MachineOf(e)
}
