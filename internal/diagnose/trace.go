package diagnose

import (
	"cmp"
	"maps"
	"slices"

	"jtop/model"
)

// mostCandidates bounds the roots that are kept for one wait, and with that the cost of a trace.
const mostCandidates = 8

// outcome is where a wait's relations lead.
type outcome struct {
	// fold is set if they lead to one root, and candidates if to several.
	fold       fold
	candidates []problemID
	// heldBy is set if they lead to none, but to an application that is in progress. It is the next hop.
	heldBy string
}

func (o outcome) isFolded() bool { return o.fold != fold{} }

func (o outcome) isHeld() bool { return o.heldBy != "" }

// fold puts a wait into a root's problem.
type fold struct {
	problem problemID
	link    Link
	next    model.Key
}

// path is the shortest way from a wait to a root.
type path struct {
	fold
	length int
}

// step is an edge on the way back from a root, which began at origin.
type step struct {
	edge
	root   trouble
	origin *vertex
	length int
}

// tracer walks back from the roots to the waits that reach them. Each walk visits a wait once, so cycles end.
type tracer struct {
	router
	waits []*wait
	// into holds the edges that lead to each vertex, the certain ones first.
	into  map[*vertex][]edge
	edges []edge

	paths  map[*wait][]path
	heldBy map[*wait]string
}

func newTracer(c *cascade, waits []*wait) *tracer {
	t := &tracer{
		router: newRouter(c, waits), waits: waits,
		into: map[*vertex][]edge{}, paths: map[*wait][]path{}, heldBy: map[*wait]string{},
	}
	var likely []edge
	for _, w := range waits {
		for _, e := range t.edgesOf(w) {
			if e.end.Certain {
				t.edges = append(t.edges, e)
			} else {
				likely = append(likely, e)
			}
		}
	}
	t.edges = append(t.edges, likely...)
	for _, e := range t.edges {
		t.into[e.to] = append(t.into[e.to], e)
	}
	return t
}

func (t *tracer) run() (map[*wait]outcome, map[problemID]influence) {
	var toRoots, toBusy []step
	for _, e := range t.edges {
		first := step{e, cmp.Or(e.to.class.root, t.downRelation(e)), e.to, 1}
		switch {
		case first.root.exists():
			toRoots = append(toRoots, first)
		case e.to.class.inProgress, e.to.class.justUp:
			toBusy = append(toBusy, first)
		}
	}
	t.spreadRoots(toRoots, anyEdge)
	t.spreadHold(toBusy, anyEdge)
	t.spreadFromDeadEnds()

	causes := t.causesOfHooks()
	outcomes := map[*wait]outcome{}
	for _, w := range t.waits {
		// A failed hook and its own likely root are not two causes.
		t.paths[w] = filter(t.paths[w], func(p path) bool { return !t.reaches(w, causes[p.problem]) })
		outcomes[w] = t.outcomeOf(w)
	}
	return outcomes, t.influences(causes)
}

func anyEdge(edge) bool { return true }

// walk goes breadth first from some steps, through dependents. visit returns false to stop at a step.
func (t *tracer) walk(steps []step, follows func(edge) bool, visit func(step) bool) {
	passed := map[*vertex]bool{}
	for i := 0; i < len(steps); i++ {
		s, from := steps[i], steps[i].wait.vertex
		if from == s.origin || !follows(s.edge) || !visit(s) {
			continue
		}
		if passed[from] || from.class.root.exists() {
			continue
		}
		passed[from] = true
		for _, e := range t.into[from] {
			steps = append(steps, step{e, s.root, s.origin, s.length + 1})
		}
	}
}

func (t *tracer) spreadRoots(first []step, follows func(edge) bool) {
	byProblem := map[problemID][]step{}
	for _, s := range first {
		byProblem[s.root.problem] = append(byProblem[s.root.problem], s)
	}
	for _, id := range slices.SortedFunc(maps.Keys(byProblem), problemID.compare) {
		t.walk(byProblem[id], follows, t.addPath)
	}
}

func (t *tracer) addPath(s step) bool {
	w := s.wait
	hidesWarning := s.root.isHint() && w.worst.health > Progress
	if hidesWarning || len(t.paths[w]) == mostCandidates || t.reaches(w, s.root.problem) {
		return false
	}
	link := Link{From: w.vertex.name, To: s.to.name, Endpoint: s.end.Endpoint, Certain: s.end.Certain}
	t.paths[w] = append(t.paths[w], path{fold{s.root.problem, link, t.keyOf(s.to)}, s.length})
	return true
}

func (t *tracer) reaches(w *wait, root problemID) bool {
	return slices.ContainsFunc(t.paths[w], func(p path) bool { return p.problem == root })
}

func (t *tracer) spreadHold(first []step, follows func(edge) bool) {
	t.walk(first, follows, func(s step) bool {
		if t.heldBy[s.wait] != "" {
			return false
		}
		t.heldBy[s.wait] = s.to.name
		return true
	})
}

// spreadFromDeadEnds makes a root of a dependent whose relations all lead to applications that are well. That is the
// weakest kind of root, so it takes only those that name it and have reached no other.
func (t *tracer) spreadFromDeadEnds() {
	hasRoot, goesOn := map[*wait]bool{}, map[*wait]bool{}
	for _, e := range t.edges {
		hasRoot[e.wait] = len(t.paths[e.wait]) > 0
		goesOn[e.wait] = goesOn[e.wait] || hasRoot[e.wait] || e.leadsToUnwell()
	}
	var toRoots, toBusy []step
	for _, w := range t.waits {
		if goesOn[w] || w.vertex.class.root.exists() {
			continue
		}
		isHeld := t.heldBy[w] != "" && w.worst.health == Stuck
		for _, e := range t.into[w.vertex] {
			if first := (step{e, w.worst, w.vertex, 1}); w.worst.exists() && !isHeld {
				toRoots = append(toRoots, first)
			} else {
				toBusy = append(toBusy, first)
			}
		}
	}
	follows := func(e edge) bool { return e.wait.need.named && !hasRoot[e.wait] }
	t.spreadRoots(toRoots, follows)
	t.spreadHold(toBusy, follows)
}

func (t *tracer) outcomeOf(w *wait) outcome {
	if class := w.vertex.class; class.saidByApp && w.onlyWaits() {
		// MySQL Router's units only say "waiting", and leave the reason to the application's status.
		return outcome{fold: fold{problem: class.root.problem, next: appKey(w.vertex.name)}}
	}
	paths := t.paths[w]
	switch len(paths) {
	case 0:
		return outcome{heldBy: t.heldBy[w]}
	case 1:
		return outcome{fold: paths[0].fold}
	}
	var several outcome
	for _, p := range paths {
		several.candidates = append(several.candidates, p.problem)
	}
	return several
}
