package diagnose

import (
	"fmt"
	"slices"

	"jtop/model"
)

// Goal adjusts the settled rule.
type Goal struct {
	// Apps must be present, with units, at their scale.
	Apps []string
	// AllowBlocked names applications whose blocked units are accepted.
	AllowBlocked []string
	// Ignore names applications, and machines with all that is on them, to leave out.
	Ignore []string
}

// Obstacle is one reason why a model is not settled.
type Obstacle struct {
	// Key is zero for a reason that is not one entity's.
	Key    model.Key
	Reason string
	Age    Age
}

// Settled reports whether the settled rule holds at this instant. It does not ask whether the data is live.
func (en *Engine) Settled() bool { return en.ObstacleCount() == 0 }

// Fails reports whether an entity is in error itself, and the Goal does not leave it out.
func (en *Engine) Fails(key model.Key) bool {
	n := en.nodes[key]
	return n != nil && n.finding.health == Failed && n.finding.inProblem() && en.holdsUp(n)
}

// ObstacleCount is the number of reasons why the model is not settled.
func (en *Engine) ObstacleCount() int { return len(en.missing()) + en.unsettled.Len() }

// Obstacles lists the first reasons, up to limit, why the model is not settled.
func (en *Engine) Obstacles(limit int) []Obstacle {
	obstacles := en.missing()
	en.unsettled.Scan(func(key model.Key) bool {
		obstacles = append(obstacles, Obstacle{key, en.reason(en.nodes[key]), en.Age(key)})
		return len(obstacles) < limit
	})
	return obstacles[:min(limit, len(obstacles))]
}

// missing lists what the rule wants and the model lacks.
func (en *Engine) missing() []Obstacle {
	var obstacles []Obstacle
	lacks := func(format string, args ...any) {
		obstacles = append(obstacles, Obstacle{Reason: fmt.Sprintf(format, args...)})
	}
	meta := &en.snap.Meta
	if meta.Cluster.State == model.Connecting {
		reason := "the Kubernetes cluster has not been read yet"
		if meta.Cluster.Reason != "" {
			reason += ": " + meta.Cluster.Reason
		}
		lacks("%s", reason)
		if meta.NamespaceOnly() {
			return obstacles
		}
	}
	switch {
	case meta.NamespaceOnly():
		if en.tally[model.Pod].Total == 0 {
			lacks("the namespace has no pods")
		}
		for _, name := range en.Goal.Apps {
			if len(en.children[appKey(name)]) == 0 && !en.hasPodOf(name) {
				lacks("application %s has nothing in the namespace", name)
			}
		}
		return obstacles
	case meta.Link.State == model.Bootstrapping:
		lacks("the controller has no API yet")
	case meta.Link.State == model.Connecting:
		lacks("no status has been received")
	case meta.Unreadable > 0: // its units may be in that part
	case en.tally[model.Unit].Total == 0:
		lacks("the model has no units")
	case en.wantedUnits == 0:
		lacks("every unit is ignored")
	}
	if meta.Unreadable > 0 {
		lacks("%s of the status could not be read", Count(meta.Unreadable, "part"))
	}
	for _, name := range en.Goal.Apps {
		e, units := en.snap.Get(appKey(name)), en.Units(name).Total
		switch {
		case e == nil:
			lacks("application %s is not in the model", name)
		case units == 0:
			lacks("application %s has no units", name)
		case e.Scale > 0 && units > e.Scale:
			lacks("application %s has %s and wants %d", name, Count(units, "unit"), e.Scale)
		}
	}
	return obstacles
}

func (en *Engine) hasPodOf(application string) bool {
	for e := range en.snap.All() {
		if e.Kind == model.Pod && e.App == application {
			return true
		}
	}
	return false
}

func (en *Engine) ignored(e *model.Entity) bool {
	if len(en.Goal.Ignore) == 0 {
		return false
	}
	if slices.Contains(en.Goal.Ignore, e.App) || e.Kind == model.SAAS && slices.Contains(en.Goal.Ignore, e.ID) {
		return true
	}
	if unit := en.snap.Get(e.Parent); unit != nil && e.Kind == model.Storage {
		e = unit
		if slices.Contains(en.Goal.Ignore, e.App) {
			return true
		}
	}
	machine := e.Key
	if !machine.Kind.IsMachine() {
		machine = machineOf(en.snap, e)
	}
	for ; !machine.IsZero(); machine = machine.Host() {
		if slices.Contains(en.Goal.Ignore, machine.ID) {
			return true
		}
	}
	return false
}

// holdsUp reports whether an entity keeps the model from being settled.
func (en *Engine) holdsUp(n *node) bool {
	e, f := n.entity, n.finding
	switch {
	case !n.wanted:
		return false
	case en.outdated(e.Kind) && en.snap.Meta.Cluster.State == model.Gone:
		return false // it will never be seen again
	case e.Dying:
		return true
	case e.Condition() == model.Blocked && slices.Contains(en.Goal.AllowBlocked, e.App) && !e.Kind.InCluster():
		return e.Kind == model.Unit && (f.health != Blocked || e.Agent.Value != "idle" && e.Agent.Value != "running")
	}
	switch e.Kind {
	case model.Application:
		return f.inProblem() || en.scaleHealth(e) != OK
	case model.SAAS, model.Storage:
		return f.health > Progress
	case model.Pod:
		// Beside Juju a pod speaks through its unit: a charm that is blocked on purpose may never let it be ready.
		if !en.snap.Meta.NamespaceOnly() {
			lastSeenFailing := en.outdated(e.Kind) && n.own.inProblem()
			return (f.inProblem() || lastSeenFailing) && f.follows.Kind != model.Unit
		}
	}
	return f.health != OK
}

func (en *Engine) reason(n *node) string {
	e := n.entity
	if e.Kind == model.Application && !e.Dying && !n.finding.inProblem() {
		return fmt.Sprintf("has %s and wants %d", Count(en.Units(e.ID).Total, "unit"), e.Scale)
	}
	status := e.State()
	reason := status.Value
	if e.Dying && reason != "dying" {
		reason += ", dying"
	}
	if status.Message != "" {
		reason += ": " + status.Message
	}
	if note := en.Note(e.Key); note != "" {
		reason += " (" + note + ")"
	}
	if en.outdated(e.Kind) {
		reason += " (as last seen: the Kubernetes data is stale)"
	}
	return reason
}

// noteActivity catches work that began and ended between two snapshots, such as a short hook between two polls.
func (en *Engine) noteActivity(was, is *model.Entity) {
	if is.Kind != model.Unit && !is.Kind.IsMachine() || en.ignored(is) {
		return
	}
	if was == nil || !was.Timer.Ended.Equal(is.Timer.Ended) || is.Kind == model.Unit && !was.Agent.Since.Equal(is.Agent.Since) {
		en.activity++
	}
}
