package diagnose

import (
	"cmp"

	"jtop/model"
)

// Rank is a problem's place in the order. Ranks can be compared with ==, and keep their value as the engine moves on.
type Rank struct {
	// level is the severity of the problem, or of the worst that it causes.
	level, severity Severity
	// weight counts the applications that it holds up and the failed hooks that it causes, with all that those hold up.
	weight, size int
	first        model.Key
	id           problemID
}

// Compare puts the worst first, then what holds up most, then the most entities, then by signature and first entity.
// A root ranks with the worst that it causes, and ahead of it.
func (r Rank) Compare(o Rank) int {
	return cmp.Or(
		cmp.Compare(o.level, r.level), cmp.Compare(o.weight, r.weight),
		cmp.Compare(o.severity, r.severity), cmp.Compare(o.size, r.size),
		cmp.Compare(r.id.signature, o.id.signature), r.first.Compare(o.first),
		cmp.Compare(r.id.group, o.id.group)) // one application can be first in several relations' problems
}

// Rank is the problem's place as of the last Update. When it changes, Update returns one of the problem's entities.
func (p *Problem) Rank() Rank { return p.rank }

func (p *Problem) currentRank(first *node) Rank {
	severity := Error
	for p.bySeverity[severity] == 0 {
		severity--
	}
	influence := p.set.influences[p.id]
	r := Rank{
		level: severity, severity: severity, weight: len(influence.links) + influence.behindHooks,
		size: p.roots.Len(), first: first.entity.Key, id: p.id,
	}
	if influence.behindHooks > 0 {
		r.level = Error
	}
	return r
}
