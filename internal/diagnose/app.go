package diagnose

import (
	"cmp"

	"github.com/tidwall/btree"

	"jtop/model"
)

// appIndex sums up each application's units, so that judging it does not have to visit them.
// It holds only applications that have units.
type appIndex map[string]*appUnits

type appUnits struct {
	worstFirst *btree.BTreeG[*node]
	ok         int
	problems   map[*Problem]int
	signatures map[string]int // of their findings before folding
}

func appKey(name string) model.Key { return model.Key{Kind: model.Application, ID: name} }

// applicationNamed stands in for an application of which a pasted status has only the units.
func applicationNamed(snap *model.Snapshot, name string) *model.Entity {
	if app := snap.Get(appKey(name)); app != nil {
		return app
	}
	return &model.Entity{Key: appKey(name)}
}

func worstUnitFirst(a, b *node) int {
	switch {
	case a.finding.health != b.finding.health:
		return cmp.Compare(b.finding.health, a.finding.health)
	case a.finding.inProblem() == b.finding.inProblem():
		return compareNodes(a, b)
	case a.finding.inProblem():
		return -1
	}
	return 1
}

func (apps appIndex) add(unit *node) {
	units := apps[unit.indexed.App]
	if units == nil {
		units = &appUnits{worstFirst: newTree(worstUnitFirst), problems: map[*Problem]int{}, signatures: map[string]int{}}
		apps[unit.indexed.App] = units
	}
	units.worstFirst.Set(unit)
	units.count(unit, +1)
}

func (apps appIndex) remove(unit *node) {
	units := apps[unit.indexed.App]
	units.worstFirst.Delete(unit)
	units.count(unit, -1)
	if units.worstFirst.Len() == 0 {
		delete(apps, unit.indexed.App)
	}
}

func (units *appUnits) count(unit *node, delta int) {
	if unit.finding.health == OK {
		units.ok += delta
	}
	if unit.unfolded.inProblem() {
		addCount(units.signatures, unit.unfolded.problem.signature, delta)
	}
	if unit.problem != nil {
		addCount(units.problems, unit.problem, delta)
	}
}

func addCount[K comparable](counts map[K]int, key K, delta int) {
	counts[key] += delta
	if counts[key] == 0 {
		delete(counts, key)
	}
}

func (apps appIndex) tally(name string) Tally {
	units := apps[name]
	if units == nil {
		return Tally{}
	}
	return Tally{OK: units.ok, Total: units.worstFirst.Len()}
}

// worstUnit returns nil for an application with no units.
func (apps appIndex) worstUnit(name string) *node {
	units := apps[name]
	if units == nil {
		return nil
	}
	unit, _ := units.worstFirst.Min()
	return unit
}

// problems counts an application's units by the problem that they are in.
func (apps appIndex) problems(name string) map[*Problem]int {
	if units := apps[name]; units != nil {
		return units.problems
	}
	return nil
}

// shows reports whether any unit of an application has a signature, folded or not.
func (apps appIndex) shows(name, signature string) bool {
	units := apps[name]
	return units != nil && units.signatures[signature] > 0
}

func (apps appIndex) visitUnits(name string, visit func(*node)) {
	if units := apps[name]; units != nil {
		for _, unit := range units.worstFirst.Items() {
			visit(unit)
		}
	}
}

// scaleHealth is Progress while an application is short of units, or dying.
func (apps appIndex) scaleHealth(application *model.Entity) Health {
	if application.Dying || apps.tally(application.ID).Total < application.Scale {
		return Progress
	}
	return OK
}
