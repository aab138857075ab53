package diagnose

import (
	"fmt"
	"slices"

	"github.com/tidwall/btree"

	"jtop/model"
)

// Goal adjusts the settled rule.
type Goal struct {
	// Apps must be present, with units, at their scale.
	Apps []string
	// AllowBlocked names applications whose blocked units are accepted.
	AllowBlocked []string
	// Ignore names applications with their relations, and machines with all that is on them, to leave out.
	Ignore []string
}

// settledRule keeps track of what stands between a model and its Goal.
type settledRule struct {
	*moment
	goal Goal
	apps appIndex

	unsettled          *btree.BTreeG[model.Key]
	units, wantedUnits int
	pods               int
	podsOf             map[string]int // by application
}

func newSettledRule(m *moment, goal Goal, apps appIndex) *settledRule {
	return &settledRule{
		moment: m, goal: goal, apps: apps,
		unsettled: newTree(model.Key.Compare), podsOf: map[string]int{},
	}
}

func (r *settledRule) add(n *node) {
	n.ignored = r.ignores(n.entity)
	r.count(n, +1)
	if r.blocksSettling(n) || len(r.wantedRelations(n)) > 0 {
		r.unsettled.Set(n.entity.Key)
	}
}

func (r *settledRule) remove(n *node) {
	r.count(n, -1)
	r.unsettled.Delete(n.indexed.Key)
}

func (r *settledRule) count(n *node, delta int) {
	switch n.indexed.Kind {
	case model.Unit:
		r.units += delta
		if !n.ignored {
			r.wantedUnits += delta
		}
	case model.Pod:
		r.pods += delta
		addCount(r.podsOf, n.indexed.App, delta)
	}
}

func (r *settledRule) ignores(e *model.Entity) bool {
	if len(r.goal.Ignore) == 0 {
		return false
	}
	named := func(name string) bool { return slices.Contains(r.goal.Ignore, name) }
	if named(e.App) || e.Kind == model.SAAS && named(e.ID) {
		return true
	}
	if unit := r.snap.Get(e.Parent); unit != nil && e.Kind == model.Storage {
		e = unit
		if named(e.App) {
			return true
		}
	}
	for machine := MachineOf(r.snap, e); !machine.IsZero(); machine = machine.Host() {
		if named(machine.ID) {
			return true
		}
	}
	return false
}

// wantedRelations lists an entity's relations that are down, less those of which either end is ignored.
func (r *settledRule) wantedRelations(n *node) []downRelation {
	var wanted []downRelation
	for _, relation := range n.relations {
		if !n.ignored && !slices.Contains(r.goal.Ignore, relation.other) {
			wanted = append(wanted, relation)
		}
	}
	return wanted
}

// blocksSettling reports whether an entity, apart from its relations, keeps the model from being settled.
// Stale Kubernetes data counts too: what was last seen unsettled stays so until it is seen settled.
func (r *settledRule) blocksSettling(n *node) bool {
	e, f := n.entity, n.finding
	switch {
	case n.ignored:
		return false
	case r.outdated(e.Kind) && r.snap.Meta.Cluster.State == model.Gone:
		return false // it will never be seen again
	case e.Dying:
		return true
	case r.mayBeBlocked(e):
		atRest := e.Agent.Value == "idle" || e.Agent.Value == "running"
		onlyBlocked := atRest && f.health == Blocked
		return e.Kind == model.Unit && !onlyBlocked
	case e.Kind == model.Application:
		return n.unfolded.inProblem() || r.apps.scaleHealth(e) != OK
	case e.Kind == model.SAAS, e.Kind == model.Storage:
		return f.health > Progress
	case e.Kind == model.Pod && !r.snap.Meta.NamespaceOnly():
		// A unit's pod counts through its unit, since a charm that is blocked on purpose may never let it be ready.
		lastSeenFailing := r.outdated(e.Kind) && n.own.inProblem()
		return (f.inProblem() || lastSeenFailing) && f.follows.Kind != model.Unit
	}
	return f.health != OK
}

// mayBeBlocked is true of a blocked unit or application that the Goal accepts.
func (r *settledRule) mayBeBlocked(e *model.Entity) bool {
	return !e.Kind.InCluster() && e.Condition() == model.Blocked && slices.Contains(r.goal.AllowBlocked, e.App)
}

func (r *settledRule) fails(n *node) bool {
	if relations := r.wantedRelations(n); len(relations) > 0 && relations[0].finding.health == Failed {
		return true
	}
	return n.finding.health == Failed && n.finding.inProblem() && r.blocksSettling(n)
}

// restartsPeriod catches work that began and ended between two snapshots, such as a short hook between two polls.
// was is nil for a new entity.
func (r *settledRule) restartsPeriod(was, is *model.Entity) bool {
	hasAgent := is.Kind == model.Unit || is.Kind.IsMachine()
	if !hasAgent || r.ignores(is) {
		return false
	}
	if was == nil || !was.Timer.Ended.Equal(is.Timer.Ended) {
		return true
	}
	return is.Kind == model.Unit && !was.Agent.Since.Equal(is.Agent.Since)
}

// lacks says what the rule wants and the model does not have.
func (r *settledRule) lacks(g *graph) []string {
	meta := &r.snap.Meta
	var reasons []string
	unread := meta.Cluster.State == model.Connecting
	if unread {
		reasons = append(reasons, withMessage("the Kubernetes cluster has not been read yet", meta.Cluster.Reason))
	}
	switch {
	case !meta.NamespaceOnly():
		return slices.Concat(reasons, r.modelLacks(), r.appsLack())
	case unread:
		return reasons
	}
	return r.namespaceLacks(g)
}

func (r *settledRule) namespaceLacks(g *graph) []string {
	var reasons []string
	if r.pods == 0 {
		reasons = append(reasons, "the namespace has no pods")
	}
	for _, name := range r.goal.Apps {
		if len(g.children[appKey(name)]) == 0 && r.podsOf[name] == 0 {
			reasons = append(reasons, fmt.Sprintf("application %s has nothing in the namespace", name))
		}
	}
	return reasons
}

func (r *settledRule) modelLacks() []string {
	meta := &r.snap.Meta
	var reasons []string
	switch {
	case meta.Link.State == model.Bootstrapping:
		reasons = append(reasons, "the controller has no API yet")
	case meta.NoStatus:
		reasons = append(reasons, "there is no status")
	case meta.Link.State == model.Connecting:
		reasons = append(reasons, "no status has been received")
	case meta.Unreadable > 0: // its units may be in that part
	case r.units == 0:
		reasons = append(reasons, "the model has no units")
	case r.wantedUnits == 0:
		reasons = append(reasons, "every unit is ignored")
	}
	if meta.Unreadable > 0 {
		reasons = append(reasons, Count(meta.Unreadable, "part")+" of the status could not be read")
	}
	return reasons
}

func (r *settledRule) appsLack() []string {
	var reasons []string
	for _, name := range r.goal.Apps {
		e, units := r.snap.Get(appKey(name)), r.apps.tally(name).Total
		switch {
		case e == nil:
			reasons = append(reasons, fmt.Sprintf("application %s is not in the model", name))
		case units == 0:
			reasons = append(reasons, fmt.Sprintf("application %s has no units", name))
		case r.hasScale(e) && units > e.Scale:
			reasons = append(reasons, fmt.Sprintf("application %s %s", name, describeScale(units, e.Scale)))
		}
	}
	return reasons
}

// hasScale tells a scale of 0 from none. Juju omits both, but only Kubernetes applications have a scale.
func (r *settledRule) hasScale(application *model.Entity) bool {
	return application.Scale > 0 || r.snap.Meta.Type == "caas"
}

func describeScale(units, scale int) string {
	return fmt.Sprintf("has %s and wants %d", Count(units, "unit"), scale)
}
