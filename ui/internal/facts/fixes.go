package facts

import (
	"time"

	"jtop/internal/action/fix"
	"jtop/internal/diagnose"
)

// fixCache holds the fixes of the subject that was last asked about, since its hint is wanted for every frame.
type fixCache struct {
	subject Subject
	fixes   []fix.Fix
	at      time.Time
	changed bool
}

// holds lets the fixes of a large problem be up to a second old. Listing them visits each of its entities, which
// must not be the cost of every change.
func (c fixCache) holds(subject Subject, now time.Time) bool {
	const large = 100
	if c.subject != subject {
		return false
	}
	isLarge := subject.isProblem() && subject.Problem.Len() > large
	return !c.changed || (isLarge && now.Sub(c.at) < time.Second)
}

// Fixes lists what can be done about a subject, the likeliest first. The list must not be changed.
func (m *Model) Fixes(subject Subject) []fix.Fix {
	if subject.Key.IsZero() {
		return nil
	}
	if now := m.Clock(); !m.fixCache.holds(subject, now) {
		var problem *diagnose.Problem
		if subject.isProblem() {
			problem = subject.Problem
		}
		m.fixCache = fixCache{subject: subject, fixes: fix.For(m.Engine, subject.Key, problem), at: now}
	}
	return m.fixCache.fixes
}
