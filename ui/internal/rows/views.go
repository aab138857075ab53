package rows

import (
	"slices"
	"strings"
	"unique"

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
	// Problems holds each problem, with the entities that show it and then those that follow it.
	Problems *Tree

	engine        *diagnose.Engine
	namespaceOnly bool
	serial        int
}

// NewViews returns the views of an engine that holds nothing yet.
func NewViews(engine *diagnose.Engine) *Views {
	v := &Views{engine: engine}
	v.Machines = newTree(func(id ID) (ID, summary) { return ID{Key: id.Key.Host()}, summary{name: id.Key.ID} })
	v.Apps = newTree(func(id ID) (ID, summary) {
		if app, _, _ := strings.Cut(id.Key.ID, "/"); id.Key.Kind == model.Unit {
			return appID(app), summary{name: id.Key.ID}
		}
		return ID{}, summary{name: id.Key.ID}
	})
	v.Problems = newTree(func(id ID) (ID, summary) { return ID{}, v.summariseProblem(id.Problem) })
	v.Problems.folds.all = true
	return v
}

// Has reports whether any tree has a row.
func (v *Views) Has(id ID) bool {
	return v.Machines.Get(id) != nil || v.Apps.Get(id) != nil || v.Problems.Get(id) != nil
}

// Units lists the first units of an application, in order, up to a limit.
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
	done := make(map[model.Key]bool, len(changed)/2)
	touched := map[*diagnose.Problem]diagnose.Severity{}
	refresh := func(key model.Key) {
		if !done[key] {
			done[key] = true
			v.placeEntity(key, touched)
		}
	}
	if v.namespaceOnly != snap.Meta.NamespaceOnly() {
		v.namespaceOnly = snap.Meta.NamespaceOnly()
		for e := range snap.All() {
			refresh(e.Key)
		}
	}
	for _, key := range changed {
		refresh(key)
	}
	for p, was := range touched {
		if p.Len() == 0 {
			v.Problems.remove(ID{Problem: p})
			continue
		}
		v.Problems.put(ID{Problem: p}, ID{}, v.summariseProblem(p))
		if p.Severity() > was && v.outranks(p, news) {
			news = p
		}
	}
	return news
}

// outranks reports whether p comes before other, which may be nil.
func (v *Views) outranks(p, other *diagnose.Problem) bool {
	return other == nil || compare(v.Problems.Get(ID{Problem: p}), v.Problems.Get(ID{Problem: other})) < 0
}

// placeEntity adds to touched the problems that the entity was and is in, each with the severity that it had.
func (v *Views) placeEntity(key model.Key, touched map[*diagnose.Problem]diagnose.Severity) {
	id, e, verdict := ID{Key: key}, v.engine.Snapshot().Get(key), v.engine.Verdict(key)
	if key.Kind == model.Application && !verdict.Follows.IsZero() {
		verdict.Problem = nil // its units are listed instead
	}
	touch := func(p *diagnose.Problem) {
		if _, seen := touched[p]; !seen && p != nil {
			touched[p] = 0
			if r := v.Problems.Get(ID{Problem: p}); r != nil {
				touched[p] = r.rank.severity
			}
		}
	}
	touch(verdict.Problem)
	if r := v.Problems.Get(id); r != nil {
		touch(r.parent.Problem)
	}
	if e == nil {
		v.Machines.remove(id)
		v.Apps.remove(id)
		v.Problems.remove(id)
		return
	}
	f := summariseEntity(e, verdict)
	set := func(t *Tree, parent ID, listed bool) {
		if listed {
			t.put(id, parent, f)
		} else {
			t.remove(id)
		}
	}
	parent, listed := placeInMachines(e, verdict)
	set(v.Machines, parent, listed)
	parent, listed = v.placeInApps(e, verdict)
	set(v.Apps, parent, listed)
	f.follows = !verdict.Follows.IsZero()
	set(v.Problems, ID{Problem: verdict.Problem}, verdict.Problem != nil)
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

func summariseEntity(e *model.Entity, verdict diagnose.Verdict) summary {
	status, held := e.State(), e.Timer.Held
	var health, signature string
	if verdict.Health >= diagnose.Stuck {
		health = verdict.Health.String()
	}
	if verdict.Problem != nil {
		signature = verdict.Problem.Signature()
	}
	text := query.Fold(status.Value + " " + status.Message + " " + held.Value + " " + held.Message + " " +
		health + " " + signature)
	// A filter's cost is in fetching these from memory: so names are copied side by side, and equal texts are shared.
	f := summary{
		name:     strings.Clone(query.Fold(e.ID)),
		text:     unique.Make(text).Value(),
		troubled: verdict.Problem != nil,
	}
	if e.Kind == model.Unit {
		f.counts.Units = 1
		if verdict.Health == diagnose.OK {
			f.counts.Ready = 1
		}
	}
	if verdict.Health == diagnose.Failed {
		f.counts.Failed = 1
	} else if verdict.Health >= diagnose.Stuck {
		f.counts.Warned = 1
	}
	return f
}

func (v *Views) summariseProblem(p *diagnose.Problem) summary {
	v.serial++
	rank := &problemRank{p.Severity(), p.Len(), p.First(), v.serial}
	if r := v.Problems.Get(ID{Problem: p}); r != nil {
		rank.serial = r.rank.serial
		if *rank == *r.rank {
			rank = r.rank // so that the row is not moved
		}
	}
	f := summary{name: p.Signature(), text: p.Severity().String(), troubled: true, rank: rank}
	if signature := v.engine.Catalog.Get(p.Signature()); signature != nil {
		f.text += " " + query.Fold(signature.Title)
	}
	return f
}
