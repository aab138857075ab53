package facts

import (
	"cmp"

	"jtop/internal/diagnose"
)

// Cause is one step from a subject towards its root cause: what holds its row up or, for a failed hook, the likely
// root. It is zero if there is no step to take.
func (m *Model) Cause(subject Subject) Subject {
	p := m.ProblemOf(subject)
	if !subject.isProblem() {
		own, shown := m.Engine.Verdict(subject.Key), m.Engine.Verdict(m.Engine.State(subject.Key).Representative)
		if next := cmp.Or(own.HeldUpBy, shown.HeldUpBy); !next.IsZero() {
			return Subject{Key: next, Problem: p}
		}
	}
	if p == nil || p.CausedBy() == nil {
		return Subject{}
	}
	return Subject{Key: p.CausedBy().First(), Problem: p.CausedBy()}
}

// LikelyRoot names the likely root of a problem that is a failed hook, or is "". p may be nil.
func LikelyRoot(p *diagnose.Problem) string {
	if p == nil || p.CausedBy() == nil {
		return ""
	}
	return "likely caused by " + diagnose.Name(p.CausedBy().First())
}

// Exception says in one line why a subject's hook failed, or is "" if that has not been read.
func (m *Model) Exception(subject Subject) string {
	p := m.ProblemOf(subject)
	if p == nil {
		return ""
	}
	if exception, _ := p.Exception(); exception == nil {
		return ""
	}
	return m.Advice(subject).Summary
}
