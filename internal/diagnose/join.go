package diagnose

import "jtop/model"

// supportsUnit is true of the kinds that exist for a unit's sake. Their trouble is evidence in the unit's problem.
func supportsUnit(kind model.Kind) bool { return kind.InCluster() || kind == model.Storage }

// judgeSupport judges a pod, claim, service or storage apart from its unit.
func (j *judge) judgeSupport(e *model.Entity) finding {
	f := j.judgeAlone(e, nil)
	if e.Kind == model.Pod && mayWaitForClaim(e, f) {
		return j.followClaims(e, f)
	}
	return f
}

// joinUnit puts a support that is in trouble into its unit's problem, or else its claim's.
func (j *judge) joinUnit(support *model.Entity, own finding) finding {
	if own.health == OK {
		return own
	}
	if unit := j.graph.nodes[support.Parent]; unit != nil && support.Parent.Kind == model.Unit {
		if unit.finding.inProblem() {
			return own.following(unit, *unit.finding)
		}
		return finding{health: Progress, start: own.start, due: own.due}
	}
	if j.outdated(support.Kind) {
		return finding{health: Progress}
	}
	if claim := j.graph.nodes[own.follows]; claim != nil { // which may itself have joined a unit's problem
		if !claim.finding.inProblem() {
			return finding{health: Progress, start: own.start}
		}
		return own.following(claim, *claim.finding)
	}
	return own
}

func mayWaitForClaim(pod *model.Entity, f finding) bool {
	unscheduled := pod.Workload.Value == "pending" || pod.Workload.Value == "unschedulable"
	return f.problem.signature == pvcUnbound || unscheduled && f.isSymptom()
}

// followClaims makes a pod that waits for a claim follow the claim, which knows why and for how long.
func (j *judge) followClaims(pod *model.Entity, f finding) finding {
	seen := 0
	for _, key := range pod.Claims {
		claim := j.graph.nodes[key]
		if claim == nil {
			continue
		}
		if claim.own.inProblem() {
			return f.following(claim, *claim.own)
		}
		seen++
	}
	allClaimsAreFine := seen > 0 && seen == len(pod.Claims)
	if f.problem.signature != pvcUnbound || !allClaimsAreFine {
		return f
	}
	// Every new claim is unbound for a moment, and the scheduler takes a while to notice a bound one.
	due, until := pod.Timer.Progress.Add(j.thresholds.Allocating), j.knownUntil(pod.Kind)
	if !due.After(until) {
		return f
	}
	waiting := finding{health: Progress, start: f.start}
	if until.Equal(j.now) {
		waiting.due = due
	}
	return waiting
}

// joinSupports replaces a unit's finding with that of its pod, claim, storage or service where that is more specific.
func (j *judge) joinSupports(unit *model.Entity, f finding) finding {
	best := j.bestSupport(unit.Key)
	if best == nil && f.inProblem() && f.isUnexplained() {
		// A load balancer does not hold up every unit, so it only explains one that is in trouble for no known reason.
		best = j.bestSupport(appKey(unit.App))
	}
	if best == nil || !j.isMoreSpecific(best, unit, f) {
		return f
	}
	joined := *best.own
	joined.evidenceSource, joined.due = best.entity.Key, f.due
	joined.health = max(joined.health, f.health)
	if !f.start.IsZero() && unit.Timer.Lost.IsZero() {
		joined.start, joined.atLeast = f.start, f.atLeast
	}
	return joined
}

// bestSupport returns the support of a unit or application that best explains its trouble, or nil.
func (j *judge) bestSupport(parent model.Key) *node {
	var best *node
	for _, n := range j.graph.children[parent] {
		if claim := j.graph.nodes[n.own.follows]; claim != nil {
			n = claim
		}
		if !n.own.isRootCause() {
			continue
		}
		if best == nil || outranks(n, best) {
			best = n
		}
	}
	return best
}

// outranks prefers a support that names a cause to one that shows a symptom, and then the worse one.
func outranks(a, b *node) bool {
	if a.own.isSymptom() != b.own.isSymptom() {
		return b.own.isSymptom()
	}
	if a.own.health != b.own.health {
		return a.own.health > b.own.health
	}
	return compareNodes(a, b) < 0
}

// isMoreSpecific reports whether a support explains a unit's trouble better than the unit's own finding f.
func (j *judge) isMoreSpecific(support *node, unit *model.Entity, f finding) bool {
	switch {
	case !f.inProblem():
		return !j.outdated(support.entity.Kind)
	case support.own.isSymptom():
		return support.own.health > f.health
	case f.isSymptom(), support.own.health > f.health, support.own.problem.signature == f.problem.signature:
		return true
	}
	// Both know a cause: the catalogue's precedence decides, as between a back-off and the pull error behind it.
	both := subject(unit, unit.State())
	both.Evidence = append(both.Evidence, support.own.match.Line)
	match, found := j.matches.catalog.Match(both)
	return found && match.Signature == support.own.match.Signature
}
