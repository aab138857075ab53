package diagnose

import (
	"cmp"

	"github.com/tidwall/btree"

	"jtop/model"
)

// app sums up an application's units, so that judging it does not have to visit them.
type app struct {
	units    *btree.BTreeG[*node] // worst first
	byHealth [Failed + 1]int
	problems map[*Problem]int
}

func appKey(name string) model.Key { return model.Key{Kind: model.Application, ID: name} }

func worstFirst(a, b *node) int {
	if a.finding.health != b.finding.health {
		return cmp.Compare(b.finding.health, a.finding.health)
	}
	if a.finding.inProblem() == b.finding.inProblem() {
		return compareNodes(a, b)
	}
	if a.finding.inProblem() {
		return -1
	}
	return 1
}

func (a *app) worstUnit() *node {
	if a == nil {
		return nil
	}
	unit, _ := a.units.Min()
	return unit
}

func (en *Engine) countUnit(n *node, delta int) {
	name := n.counted.App
	a := en.apps[name]
	if a == nil {
		a = &app{units: newTree(worstFirst), problems: map[*Problem]int{}}
		en.apps[name] = a
	}
	a.byHealth[n.finding.health] += delta
	if n.problem != nil {
		addCount(a.problems, n.problem, delta)
	}
	if n.wanted {
		en.wantedUnits += delta
	}
	if delta > 0 {
		a.units.Set(n)
	} else if a.units.Delete(n); a.units.Len() == 0 {
		delete(en.apps, name)
	}
}

func addCount[K comparable](counts map[K]int, key K, delta int) {
	if counts[key] += delta; counts[key] == 0 {
		delete(counts, key)
	}
}

// Units counts an application's units.
func (en *Engine) Units(application string) Tally {
	a := en.apps[application]
	if a == nil {
		return Tally{}
	}
	return Tally{OK: a.byHealth[OK], Total: a.units.Len()}
}

func (a *app) worstHealth() Health {
	worst := Failed
	for worst > OK && a.byHealth[worst] == 0 {
		worst--
	}
	return worst
}

// judgeApplication gives an application a problem of its own only for what its units do not already say.
func (en *Engine) judgeApplication(e *model.Entity) finding {
	a := en.apps[e.ID]
	if a == nil {
		if e.Derived && !e.Dying {
			return finding{health: en.scaleHealth(e)}
		}
		return en.judgeAlone(e, nil)
	}
	byUnits := finding{health: max(a.worstHealth(), en.scaleHealth(e))}
	if e.Derived || e.Condition() <= model.Working {
		return byUnits
	}
	own := en.judgeAlone(e, nil)
	if !own.known && byUnits.health >= Blocked {
		return byUnits
	}
	for problem := range a.problems {
		if problem.id.signature == own.problem.signature {
			return byUnits
		}
	}
	return own
}

func (en *Engine) scaleHealth(e *model.Entity) Health {
	if e.Dying || en.Units(e.ID).Total < e.Scale {
		return Progress
	}
	return OK
}
