package diagnose

import (
	"strings"

	"jtop/model"
)

// exceptionIndex splits the problem of a failed hook by exception. While all units that were read agree, they and the
// unread ones stay one problem. Once they differ, each exception is a problem, and the unread units keep the first.
// So only units that were read ever move.
type exceptionIndex map[problemID]readUnits

// readUnits holds units by their exception's type and masked message.
type readUnits map[string]map[*node]struct{}

// readAs is a unit's place in an exceptionIndex, and zero if it has none.
type readAs struct {
	problem   problemID
	exception string
}

func readAsOf(e *model.Entity, f finding) readAs {
	if e.Exception == nil || !f.isFailedHook() {
		return readAs{}
	}
	return readAs{f.problem, e.Exception.Type + ": " + model.Mask(e.Exception.Message)}
}

// move gives a node a new place, and queues the units whose problem that splits or joins.
func (x exceptionIndex) move(n *node, to readAs, q *queue) {
	from := n.readAs
	if from == to {
		return
	}
	n.readAs = to
	if from != (readAs{}) {
		x.remove(n, from, q)
	}
	if to != (readAs{}) {
		x.add(n, to, q)
	}
}

func (x exceptionIndex) add(n *node, at readAs, q *queue) {
	if x[at.problem] == nil {
		x[at.problem] = readUnits{}
	}
	read := x[at.problem]
	if read[at.exception] == nil {
		read.queueIfAgreed(q)
		read[at.exception] = map[*node]struct{}{}
	}
	read[at.exception][n] = struct{}{}
}

func (x exceptionIndex) remove(n *node, at readAs, q *queue) {
	read := x[at.problem]
	delete(read[at.exception], n)
	if len(read[at.exception]) == 0 {
		delete(read, at.exception)
		read.queueIfAgreed(q)
	}
	if len(read) == 0 {
		delete(x, at.problem)
	}
}

func (read readUnits) queueIfAgreed(q *queue) {
	if len(read) != 1 {
		return
	}
	for _, units := range read {
		for n := range units {
			q.add(n)
		}
	}
}

// split returns a node's finding in the problem of its exception.
func (x exceptionIndex) split(n *node, f finding) finding {
	if len(x[n.readAs.problem]) > 1 {
		f.problem.group += "\n" + n.readAs.exception
	}
	return f
}

// Exception is why a problem's hook failed, and readOn on how many of its units that was read. It is nil if on none.
func (p *Problem) Exception() (e *model.Exception, readOn int) {
	first, found := p.read.Min()
	if !found {
		return nil, 0
	}
	return first.entity.Exception, p.read.Len()
}

// charmIndex holds the applications of each charm.
type charmIndex map[string]map[string]struct{}

// move files an application under its new charm, where "" is none. It returns the other applications that have
// thereby got their first twin or lost their last.
func (x charmIndex) move(app, from, to string) (others []string) {
	delete(x[from], app)
	for _, charm := range []string{from, to} {
		if len(x[charm]) == 1 {
			for other := range x[charm] {
				others = append(others, other)
			}
		}
	}
	if len(x[from]) == 0 {
		delete(x, from)
	}
	if to != "" {
		if x[to] == nil {
			x[to] = map[string]struct{}{}
		}
		x[to][app] = struct{}{}
	}
	return others
}

// groupByCharm makes one problem of one message from several applications of one charm. A failed hook stays with its
// application, whose logs are read apart, and so does what an application shares with its Kubernetes objects.
func (j *judge) groupByCharm(e *model.Entity, f finding) finding {
	ofApplication := f.perApp && f.isRootCause() && f.evidenceSource.IsZero()
	if !ofApplication || f.isFailedHook() || strings.HasPrefix(f.problem.signature, "k8s-") {
		return f
	}
	if app := j.graph.nodes[appKey(e.App)]; app != nil && len(j.charms[app.entity.Charm]) > 1 {
		f.problem.group = "charm " + app.entity.Charm + "\n" + model.Mask(f.match.Line)
	}
	return f
}
