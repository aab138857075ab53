package diagnose

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tidwall/btree"

	"jtop/model"
)

// cascade folds dependents into the problems of their roots. A change to a unit touches only its own vertex.
// The relations are traced again only if that changes the vertex's class or waits.
type cascade struct {
	*moment
	graph *graph
	// grace is how long a dependent has to catch up after its root came up.
	grace time.Duration

	vertices  map[string]*vertex
	waits     map[*wait]struct{}
	deadlines *btree.BTreeG[*vertex]
	touched   map[*vertex]struct{}
	outOfDate bool // the last trace no longer holds
}

func newCascade(m *moment, g *graph, grace time.Duration) *cascade {
	return &cascade{
		moment: m, graph: g, grace: grace,
		vertices: map[string]*vertex{}, waits: map[*wait]struct{}{}, touched: map[*vertex]struct{}{},
		deadlines: newTree(func(a, b *vertex) int { return cmp.Or(a.due.Compare(b.due), cmp.Compare(a.name, b.name)) }),
	}
}

// vertexOf returns nil for the kinds that take no part in relations.
func (c *cascade) vertexOf(e *model.Entity) *vertex {
	name := e.ID
	switch e.Kind {
	case model.Unit:
		name = e.App
	case model.Application, model.SAAS:
	default:
		return nil
	}
	if c.vertices[name] == nil {
		c.vertices[name] = newVertex(name)
	}
	return c.vertices[name]
}

func (c *cascade) add(n *node, v *vertex) {
	v.add(n)
	n.vertex = v
	c.touched[v] = struct{}{}
}

func (c *cascade) remove(n *node) {
	if v := n.vertex; v != nil {
		v.remove(n)
		n.vertex = nil
		c.touched[v] = struct{}{}
	}
}

// forget drops what was read from an application's relations, which have changed.
func (c *cascade) forget(name string) {
	c.outOfDate = true
	if v := c.vertices[name]; v != nil {
		v.vocabulary, v.needs, v.names = nil, nil, nil
	}
}

// nextDeadline is when a hold on stuck clocks may end, or zero.
func (c *cascade) nextDeadline() time.Time {
	if v, found := c.deadlines.Min(); found && len(c.waits) > 0 {
		return v.due
	}
	return time.Time{}
}

// review brings the classes up to date, and reports whether the relations must be traced again.
func (c *cascade) review() bool {
	c.deadlines.Scan(func(v *vertex) bool {
		if v.due.After(c.now) {
			return false
		}
		c.touched[v] = struct{}{}
		return true
	})
	for v := range c.touched {
		c.reviewWaits(v)
		c.reviewClass(v)
		if v.members == 0 {
			delete(c.vertices, v.name)
			c.outOfDate = true
		}
	}
	if len(c.touched) > 0 {
		c.touched = map[*vertex]struct{}{} // not clear, whose cost follows the largest size the map ever had
	}
	return c.outOfDate
}

// reviewClass keeps only what decides, so that one unit of a root can recover without a new trace.
func (c *cascade) reviewClass(v *vertex) {
	c.deadlines.Delete(v)
	var next class
	worst, isRoot := v.roots.Min()
	switch {
	case isRoot:
		next.root, next.saidByApp = worst.stance.trouble, worst.entity.Kind == model.Application
	case v.inProgress > 0:
		next.inProgress = true
	case !v.isDependent():
		next.justUp = c.awaitGrace(v)
	}
	if next != v.class {
		v.class, c.outOfDate = next, true
	}
}

// awaitGrace reports whether a vertex came up less than grace ago, and if so sets its deadline.
func (c *cascade) awaitGrace(v *vertex) bool {
	latest, found := v.serving.Max()
	if !found {
		return false
	}
	v.due = latest.stance.servingSince.Add(c.grace)
	until := c.knownUntil(model.Unit)
	if !v.due.After(until) {
		return false
	}
	if until.Equal(c.now) { // no hold ends on stale data
		c.deadlines.Set(v)
	}
	return true
}

func (c *cascade) reviewWaits(v *vertex) {
	for key, w := range v.waits {
		first, lasts := w.members.Min()
		_, known := c.waits[w]
		switch {
		case !lasts:
			delete(v.waits, key)
			delete(c.waits, w)
			c.outOfDate = true
		case !known || first.stance.trouble != w.worst:
			c.waits[w] = struct{}{}
			w.worst, c.outOfDate = first.stance.trouble, true
		}
	}
}

// trace finds the outcome of every wait, queues the members of those that now fold otherwise, and returns the part
// that each problem plays.
func (c *cascade) trace(q *queue) map[problemID]influence {
	c.outOfDate = false
	if len(c.waits) == 0 {
		return nil
	}
	t := newTracer(c, slices.SortedFunc(maps.Keys(c.waits), compareWaits))
	outcomes, influences := t.run()
	for _, w := range t.waits {
		next := outcomes[w]
		if next.fold != w.outcome.fold || next.isHeld() != w.outcome.isHeld() {
			for _, n := range w.members.Items() {
				q.add(n)
			}
		}
		w.outcome = next
	}
	return influences
}

// folded returns a node's finding once its wait's outcome is applied.
func (n *node) folded() finding {
	f := *n.unfolded
	if n.wait == nil || n.wait.isHook() {
		return f
	}
	switch o := n.wait.outcome; {
	case o.isFolded():
		return finding{
			health: f.health, problem: o.fold.problem, follows: o.fold.next, link: o.fold.link, folded: true,
			start: f.start, atLeast: f.atLeast, due: f.due,
		}
	case o.isHeld() && f.health == Stuck:
		return finding{health: Progress, start: f.start, atLeast: f.atLeast}
	}
	return f
}
