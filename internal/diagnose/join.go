package diagnose

import "jtop/model"

// supportsUnit is true of the kinds that exist for a unit's sake. Their trouble is evidence in the unit's problem.
func supportsUnit(kind model.Kind) bool { return kind.InCluster() || kind == model.Storage }

// outdated is true of Kubernetes data that has gone stale beside a live Juju model, which knows better.
func (en *Engine) outdated(kind model.Kind) bool {
	meta := &en.snap.Meta
	return kind.InCluster() && !meta.NamespaceOnly() && meta.Link.State == model.Live && meta.Cluster.State != model.Live
}

func (en *Engine) judgeSupport(n *node) finding {
	e := n.entity
	n.own = en.judgeAlone(e, nil)
	if e.Kind == model.Pod {
		n.own = en.blameClaims(e, n.own)
	}
	if n.own.health == OK {
		return n.own
	}
	if unit := en.nodes[e.Parent]; unit != nil && e.Parent.Kind == model.Unit {
		if unit.finding.inProblem() {
			return n.own.following(unit, unit.finding)
		}
		return finding{health: Progress, start: n.own.start, due: n.own.due}
	}
	if en.outdated(e.Kind) {
		return finding{health: Progress}
	}
	if claim := en.nodes[n.own.follows]; claim != nil { // which may itself have joined a unit's problem
		if !claim.finding.inProblem() {
			return finding{health: Progress, start: n.own.start}
		}
		return n.own.following(claim, claim.finding)
	}
	return n.own
}

const pvcUnbound = "k8s-pvc-unbound"

// blameClaims makes a pod that waits for a claim follow the claim, which knows why and for how long.
func (en *Engine) blameClaims(pod *model.Entity, f finding) finding {
	waitsForStorage := f.problem.signature == pvcUnbound
	if !waitsForStorage && (pod.Workload.Value != "pending" && pod.Workload.Value != "unschedulable" || f.known && !f.symptom()) {
		return f
	}
	seen := 0
	for _, key := range pod.Claims {
		claim := en.nodes[key]
		if claim == nil {
			continue
		}
		if claim.own.inProblem() {
			return f.following(claim, claim.own)
		}
		seen++
	}
	if !waitsForStorage || seen == 0 || seen < len(pod.Claims) {
		return f
	}
	// Every new claim is unbound for a moment, and the scheduler takes a while to notice a bound one.
	due, until := pod.Timer.Progress.Add(en.Thresholds.Allocating), en.snap.Meta.KnownUntil(pod.Kind, en.now)
	if !due.After(until) {
		return f
	}
	waiting := finding{health: Progress, start: f.start}
	if until.Equal(en.now) {
		waiting.due = due
	}
	return waiting
}

// joinSupports replaces a unit's finding with that of its pod, claim, storage or service where that says more.
func (en *Engine) joinSupports(unit *model.Entity, f finding) finding {
	var best *node
	consider := func(candidates []*node) {
		for _, n := range candidates {
			if claim := en.nodes[n.own.follows]; claim != nil {
				n = claim
			}
			if !n.own.inProblem() || !n.own.follows.IsZero() {
				continue
			}
			if best == nil || outranks(n, best) {
				best = n
			}
		}
	}
	consider(en.children[unit.Key])
	if best == nil && f.inProblem() && !f.known {
		// A load balancer does not hold up every unit, so it only explains one that is in trouble for no known reason.
		consider(en.children[appKey(unit.App)])
	}
	if best == nil || !en.saysMore(best, unit, f) {
		return f
	}
	joined := best.own
	joined.witness, joined.due = best.entity.Key, f.due
	joined.health = max(joined.health, f.health)
	if !f.start.IsZero() && unit.Timer.Lost.IsZero() {
		joined.start, joined.atLeast = f.start, f.atLeast
	}
	return joined
}

func outranks(a, b *node) bool {
	if a.own.symptom() != b.own.symptom() {
		return b.own.symptom()
	}
	if a.own.health != b.own.health {
		return a.own.health > b.own.health
	}
	return a.entity.Compare(b.entity.Key) < 0
}

func (en *Engine) saysMore(support *node, unit *model.Entity, f finding) bool {
	switch {
	case !f.inProblem():
		return !en.outdated(support.entity.Kind)
	case support.own.symptom():
		return support.own.health > f.health
	case f.symptom() || support.own.health > f.health || support.own.problem.signature == f.problem.signature:
		return true
	}
	// Both know a cause: the catalogue's precedence decides, as between a back-off and the pull error behind it.
	both := subject(unit, unit.State(), false)
	both.Evidence = append(both.Evidence, support.own.match.Line)
	match, found := en.Catalog.Match(both)
	return found && match.Signature == support.own.match.Signature
}
