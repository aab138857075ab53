package rows

import (
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/query"
)

// Views decides where each entity appears.
type Views struct {
	// Machines holds machines with all that runs on them, and everything that comes from Kubernetes.
	// Apps holds applications with their units, storage and unready Kubernetes objects. Between them they hold every
	// entity but a healthy model.
	Machines, Apps *Tree
	// Problems holds each problem, with the chain of applications that it holds up, the entities that show it, and
	// then the others that follow it.
	Problems *Tree

	engine        *diagnose.Engine
	namespaceOnly bool
	problems      *problemRows
	census        query.Census
}

// NewViews returns the views of an engine that holds nothing yet.
func NewViews(engine *diagnose.Engine) *Views {
	v := &Views{engine: engine, problems: newProblemRows(engine)}
	v.Machines = newTree(func(id ID) (ID, summary) { return ID{Key: id.Key.Host()}, named(id.Key.ID) })
	v.Apps = newTree(func(id ID) (ID, summary) {
		if app, _, _ := strings.Cut(id.Key.ID, "/"); id.Key.Kind == model.Unit {
			return appID(app), named(id.Key.ID)
		}
		return ID{}, named(id.Key.ID)
	})
	v.Machines.census, v.Apps.census = &v.census, &v.census
	v.Problems = v.problems.tree
	return v
}

// Has reports whether any tree has a row.
func (v *Views) Has(id ID) bool {
	return v.Machines.Get(id) != nil || v.Apps.Get(id) != nil || v.Problems.Get(id) != nil
}

// Units lists the first units of an application, in the order of the Apps view, up to a limit.
func (v *Views) Units(application string, limit int) []model.Key {
	row := v.Apps.Get(appID(application))
	if row == nil {
		return nil
	}
	var units []model.Key
	for _, child := range row.children {
		if len(units) == limit {
			break
		}
		if child.Key.Kind == model.Unit {
			units = append(units, child.Key)
		}
	}
	return units
}

// ProblemAfter returns the problem that is step places from one, going round at the ends, whatever the filter.
// It returns the first if from is nil, and nil if there is none.
func (v *Views) ProblemAfter(from *diagnose.Problem, step int) *diagnose.Problem {
	all, row := v.Problems.root.children, v.Problems.Get(ID{Problem: from})
	switch {
	case len(all) == 0:
		return nil
	case row == nil:
		return all[0].Problem
	}
	at, _ := slices.BinarySearchFunc(all, row, compare)
	return all[(at+step+len(all))%len(all)].Problem
}

func appID(name string) ID {
	if name == "" {
		return ID{}
	}
	return ID{Key: model.Key{Kind: model.Application, ID: name}}
}

// Update takes what the engine's Update returned. It returns the worst of the problems that have begun or grown more
// severe, or nil.
func (v *Views) Update(changed []model.Key) (news *diagnose.Problem) {
	snap := v.engine.Snapshot()
	if v.namespaceOnly != snap.Meta.NamespaceOnly() {
		v.namespaceOnly = snap.Meta.NamespaceOnly()
		changed = slices.Concat(snap.ChangedSince(nil), changed)
	}
	done := make(map[model.Key]bool, len(changed))
	for _, key := range changed {
		if !done[key] {
			done[key] = true
			v.placeEntity(key)
		}
	}
	return v.problems.finish()
}

// placeEntity also places the rows that take facts from an entity, when those change: a new charm or address.
func (v *Views) placeEntity(key model.Key) {
	was := v.Item(key)
	is := v.placeRows(key, was)
	if was.Shared == is.Shared && was.Host == is.Host {
		return
	}
	heirs := v.Machines
	if key.Kind == model.Application {
		heirs = v.Apps
	}
	if r := heirs.Get(ID{Key: key}); r != nil {
		for _, child := range slices.Clone(r.children) {
			v.placeEntity(child.Key)
		}
	}
}

func (v *Views) placeRows(key model.Key, was query.Item) query.Item {
	id, e, verdict := ID{Key: key}, v.engine.Entity(key), v.engine.Verdict(key)
	if e == nil {
		v.Machines.remove(id)
		v.Apps.remove(id)
		v.problems.place(key, verdict, summary{})
		return query.Item{}
	}
	if key.Kind == model.Application && !verdict.Follows.IsZero() {
		verdict.Problem = nil // its units are listed instead
	}
	s := summariseEntity(v.engine, e, verdict)
	v.addFacts(&s.item, e, was)
	parent, listed := placeInMachines(e, verdict)
	v.Machines.set(id, parent, s, listed)
	parent, listed = v.placeInApps(e, verdict)
	v.Apps.set(id, parent, s, listed)
	v.problems.place(key, verdict, s)
	return s.item
}

func placeInMachines(e *model.Entity, verdict diagnose.Verdict) (parent ID, listed bool) {
	switch {
	case e.Kind.IsMachine():
		return ID{Key: e.Host()}, true
	case e.Kind == model.Unit:
		return ID{Key: e.Parent}, e.Parent.Kind.IsMachine() || e.Parent.Kind == model.Unit
	case e.Kind == model.Model:
		return ID{}, verdict.Health != diagnose.OK
	}
	return ID{}, e.Kind.InCluster()
}

func (v *Views) placeInApps(e *model.Entity, verdict diagnose.Verdict) (parent ID, listed bool) {
	switch {
	case e.Kind.IsMachine():
		return ID{}, false
	case e.Kind == model.Model:
		return ID{}, verdict.Health != diagnose.OK
	case e.Kind == model.Unit:
		return appID(e.App), true
	case e.Kind.InCluster() && v.namespaceOnly:
		return appID(e.App), e.App != ""
	case e.Kind.InCluster() || e.Kind == model.Storage:
		if e.Parent.Kind == model.Unit || e.Parent.Kind == model.Application {
			parent = ID{Key: e.Parent}
		}
		return parent, e.Kind == model.Storage || verdict.Health != diagnose.OK
	}
	return ID{}, true
}
