package diagnose

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"time"

	"github.com/tidwall/btree"

	"jtop/model"
)

type problemID struct{ signature, group string }

func (id problemID) compare(o problemID) int {
	return cmp.Or(cmp.Compare(id.signature, o.signature), cmp.Compare(id.group, o.group))
}

// Problem is one root cause: a signature and a grouping key. The same pointer stands for it for as long as it lasts,
// and its Len is 0 afterwards.
type Problem struct {
	id  problemID
	set *problemSet
	// roots and byAge both hold the entities that show the cause, and affected those that follow it.
	roots, byAge, affected *btree.BTreeG[*node]
	// read holds the roots whose exception is known.
	read *btree.BTreeG[*node]
	// apps counts all of them by application. kinds and bySeverity count the roots, and heldUp the affected.
	apps          map[string]int
	kinds, heldUp map[model.Kind]int
	bySeverity    [Error + 1]int
	// rank is the problem's place in the order as of the last ranking; zero while it is out of the order.
	rank Rank
}

// ID is short, and the same for the same problem from one report to the next, whichever entities show it.
func (p *Problem) ID() string {
	sum := sha256.Sum256([]byte(p.id.signature + "\n" + p.id.group))
	return hex.EncodeToString(sum[:5])
}

// Signature is the id of the problem's signature.
func (p *Problem) Signature() string { return p.id.signature }

// Severity is that of the problem's worst entity.
func (p *Problem) Severity() Severity { return p.rank.severity }

// Len is the number of entities that show the root cause.
func (p *Problem) Len() int { return p.roots.Len() }

// First is the first of Entities.
func (p *Problem) First() model.Key { return p.rank.first }

// Entities yields those that show the root cause, in key order.
func (p *Problem) Entities() iter.Seq[model.Key] { return keysOf(p.roots) }

// Roots is Entities, for a caller that would look each one up.
func (p *Problem) Roots() iter.Seq[*model.Entity] {
	return func(yield func(*model.Entity) bool) {
		p.roots.Scan(func(n *node) bool { return yield(n.entity) })
	}
}

// Affected yields the entities that merely follow it, in key order, less the applications above them.
func (p *Problem) Affected() iter.Seq[model.Key] { return keysOf(p.affected) }

func keysOf(nodes *btree.BTreeG[*node]) iter.Seq[model.Key] {
	return func(yield func(model.Key) bool) {
		nodes.Scan(func(n *node) bool { return yield(n.entity.Key) })
	}
}

// problemSet keeps the problems in order of Rank.
type problemSet struct {
	byID       map[problemID]*Problem
	order      *btree.BTreeG[*Problem]
	influences map[problemID]influence
	touched    map[*Problem]struct{}
	bySeverity [Error + 1]int
}

func newProblemSet() problemSet {
	return problemSet{
		byID:    map[problemID]*Problem{},
		touched: map[*Problem]struct{}{},
		order:   newTree(func(a, b *Problem) int { return a.rank.Compare(b.rank) }),
	}
}

func newProblem(id problemID, set *problemSet) *Problem {
	return &Problem{
		id: id, set: set, read: newTree(compareNodes),
		roots: newTree(compareNodes), affected: newTree(compareNodes), byAge: newTree(oldestFirst),
		apps: map[string]int{}, kinds: map[model.Kind]int{}, heldUp: map[model.Kind]int{},
	}
}

func oldestFirst(a, b *node) int {
	return cmp.Or(compareStarts(a.finding.start, b.finding.start), compareNodes(a, b))
}

// add puts a node into the problem that its finding names, if any.
func (s *problemSet) add(n *node) {
	if !n.finding.inProblem() {
		return
	}
	p := s.byID[n.finding.problem]
	if p == nil {
		p = newProblem(n.finding.problem, s)
		s.byID[p.id] = p
	}
	if n.finding.follows.IsZero() {
		p.roots.Set(n)
		p.byAge.Set(n)
	} else {
		p.affected.Set(n)
	}
	if n.readAs != (readAs{}) {
		p.read.Set(n)
	}
	s.count(p, n, +1)
	n.problem = p
}

// compareStarts puts unknown times last.
func compareStarts(a, b time.Time) int {
	if a.IsZero() || b.IsZero() {
		return b.Compare(a)
	}
	return a.Compare(b)
}

func (s *problemSet) remove(n *node) {
	if p := n.problem; p != nil {
		p.roots.Delete(n)
		p.byAge.Delete(n)
		p.affected.Delete(n)
		p.read.Delete(n)
		s.count(p, n, -1)
		n.problem = nil
	}
}

// lasting returns a problem, or nil if there is none by that id.
func (s *problemSet) lasting(id problemID) *Problem {
	if p := s.byID[id]; p != nil && p.Len() > 0 {
		return p
	}
	return nil
}

// touch takes a problem out of the order until the next rank.
func (s *problemSet) touch(p *Problem) {
	if p.rank.size > 0 {
		s.order.Delete(p)
		s.bySeverity[p.rank.severity]--
		p.rank = Rank{}
	}
	s.touched[p] = struct{}{}
}

// count adds a node to a problem's totals, or takes it off.
func (s *problemSet) count(p *Problem, n *node, delta int) {
	e := n.indexed
	s.touch(p)
	if n.finding.follows.IsZero() {
		p.bySeverity[n.finding.health.severity()] += delta
		addCount(p.kinds, e.Kind, delta)
	} else {
		addCount(p.heldUp, e.Kind, delta)
	}
	if e.App != "" && e.Kind != model.Application {
		addCount(p.apps, e.App, delta)
	}
}

// rank puts the problems that changed back into the order, and forgets those that have ended.
func (s *problemSet) rank() {
	if len(s.touched) == 0 {
		return
	}
	for p := range s.touched {
		first, lasts := p.roots.Min()
		if !lasts {
			if p.affected.Len() == 0 {
				delete(s.byID, p.id)
			}
			continue
		}
		p.rank = p.currentRank(first)
		s.order.Set(p)
		s.bySeverity[p.rank.severity]++
	}
	s.touched = map[*Problem]struct{}{} // not clear, whose cost follows the largest size the map ever had
}

// worstOf returns the first in order of some problems, or nil.
func (s *problemSet) worstOf(problems map[*Problem]int) *Problem {
	var worst *Problem
	for p := range problems {
		if p.Len() == 0 {
			continue
		}
		if worst == nil || s.order.Less(p, worst) {
			worst = p
		}
	}
	return worst
}

// ProblemCount is the number of problems of every severity.
func (en *Engine) ProblemCount() int { return en.problems.order.Len() }

// ProblemAt returns the i-th problem in order of Rank.
func (en *Engine) ProblemAt(i int) *Problem {
	p, _ := en.problems.order.GetAt(i)
	return p
}

// CountOf is the number of problems of one severity.
func (en *Engine) CountOf(severity Severity) int { return en.problems.bySeverity[severity] }
