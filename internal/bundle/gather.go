package bundle

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"jtop/internal/kube"
	"jtop/model"
)

// group is the files of one model.
type group struct {
	controller, owner, name string
	// label tells it from the bundle's other models.
	label string
	// copies are its statuses, the best first, and failures the files that should have been.
	copies, failures []*file
	entities         map[model.Key]bool

	logs []*file
	// namespace is set if any of its files are from Kubernetes.
	namespace string
	objects   []savedObjects
	// dates are the bundle's capture times.
	dates []*file
}

// savedObjects are those of one file that are in a group's namespace, or in none.
type savedObjects struct {
	from *file
	list []kube.SavedObject
}

// groups are a bundle's models, while its files are being shared out.
type groups struct{ all []*group }

// gather shares out files, which are in order of path, and returns the models in order of label.
func gather(files []*file) []*group {
	dates := only(files, func(f *file) bool { return f.role == dateFile })
	var gs groups
	gs.addStatuses(only(files, func(f *file) bool { return f.status != nil }), dates)
	for _, f := range only(files, func(f *file) bool { return f.role == statusFile && f.status == nil }) {
		gs.addFailure(f)
	}
	for _, f := range missingStatuses(files) {
		gs.addFailure(f)
	}
	gs.addObjects(files)
	gs.addLogs(only(files, func(f *file) bool { return f.log != nil }))
	if len(gs.all) == 0 {
		gs.unnamed()
	}
	for _, g := range gs.all {
		g.dates = dates
	}
	gs.label()
	return gs.all
}

func only[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func (gs *groups) add(g *group) *group {
	gs.all = append(gs.all, g)
	return g
}

func (gs *groups) addStatuses(statuses, dates []*file) {
	for _, f := range statuses {
		f.isUsed = true
		f.status.CapturedAt(captureTime(dates, f.home))
	}
	slices.SortStableFunc(statuses, betterCopy)
	for _, f := range statuses {
		meta := &f.status.Meta
		same := slices.IndexFunc(gs.all, func(g *group) bool { return g.isAlsoIn(f) })
		if same < 0 {
			same = len(gs.all)
			g := gs.add(&group{controller: meta.Controller, name: meta.Name, entities: map[model.Key]bool{}})
			for i := range f.status.Entities {
				g.entities[f.status.Entities[i].Key] = true
			}
		}
		g := gs.all[same]
		g.copies, g.owner = append(g.copies, f), cmp.Or(g.owner, meta.Owner, f.owner)
	}
}

// betterCopy prefers a status that is whole, then one with times, then the newest, then the one with most in it.
func betterCopy(a, b *file) int {
	x, y := a.status, b.status
	return cmp.Or(
		trueFirst(len(x.Unreadable) == 0, len(y.Unreadable) == 0),
		trueFirst(!x.Meta.Untimed, !y.Meta.Untimed),
		y.Meta.AsOf.Compare(x.Meta.AsOf),
		len(y.Entities)-len(x.Entities),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// isAlsoIn reports whether a status is of the group's model. CI gives many models one name, so a copy from another
// directory must also have an application in common.
func (g *group) isAlsoIn(f *file) bool {
	meta, best := &f.status.Meta, g.copies[0]
	if !agree(g.name, meta.Name) || !agree(g.controller, meta.Controller) || !agree(g.owner, cmp.Or(meta.Owner, f.owner)) {
		return false
	}
	if f.home == best.home && g.name == meta.Name && g.name != "" {
		return true
	}
	isApp := func(e model.Entity) bool { return e.Kind == model.Application || e.Kind == model.Unit }
	if !slices.ContainsFunc(f.status.Entities, isApp) || !slices.ContainsFunc(best.status.Entities, isApp) {
		return g.name == meta.Name
	}
	return slices.ContainsFunc(f.status.Entities, func(e model.Entity) bool { return isApp(e) && g.entities[e.Key] })
}

// addFailure notes a status that the collector could not get. If no other copy was good, its model is unread.
func (gs *groups) addFailure(f *file) {
	var g *group
	switch {
	case f.model != "":
		g = nearest(only(gs.all, func(g *group) bool {
			return g.name == f.model && agree(g.controller, f.controller) && agree(g.owner, f.owner)
		}), f.home)
		if g == nil {
			g = gs.add(&group{controller: f.controller, owner: f.owner, name: f.model})
		}
	case f.ownsHome:
		if g = gs.owning(f.home); g == nil {
			g = gs.add(&group{})
		}
	default:
		return
	}
	g.failures, f.isUsed = append(g.failures, f), len(g.copies) == 0
}

// owning returns the model whose directory a collector has made home, or nil.
func (gs *groups) owning(home string) *group {
	owners := only(gs.all, func(g *group) bool {
		owns := func(f *file) bool { return f.ownsHome && f.home == home }
		return slices.ContainsFunc(g.copies, owns) || slices.ContainsFunc(g.failures, owns)
	})
	if len(owners) != 1 {
		return nil
	}
	return owners[0]
}

// nearest returns the one candidate that has a status closest to a directory, or nil.
func nearest(candidates []*group, home string) *group {
	closest := highest(candidates, func(g *group) int {
		most := 0
		for _, f := range slices.Concat(g.copies, g.failures) {
			most = max(most, closeness(f.home, home))
		}
		return most
	})
	if len(closest) != 1 {
		return nil
	}
	return closest[0]
}

func closeness(a, b string) int { return len(sharedDirectory(a+"/", b+"/")) }

// highest returns the items that share the best score.
func highest[T any](items []T, score func(T) int) (best []T) {
	most := 0
	for _, item := range items {
		switch s := score(item); {
		case len(best) == 0 || s > most:
			best, most = []T{item}, s
		case s == most:
			best = append(best, item)
		}
	}
	return best
}

// named returns the model that a path or a namespace names, or nil.
func (gs *groups) named(name string, f *file, inCluster bool) *group {
	if owner := gs.owning(f.home); owner != nil && path.Base(f.home) == f.model {
		owner.name = cmp.Or(owner.name, name)
		return owner
	}
	candidates := only(gs.all, func(g *group) bool {
		if inCluster {
			return g.runsIn(name)
		}
		hasName := g.name != "" && (g.name == name || g.isInModelLog(name, f))
		return hasName && agree(g.controller, f.controller)
	})
	return nearest(highest(candidates, func(g *group) int { return len(g.name) }), f.home)
}

func (g *group) runsIn(namespace string) bool {
	if len(g.copies) > 0 && g.copies[0].status.Meta.Type == "iaas" {
		return false
	}
	return g.name == namespace || g.name == "controller" && namespace == "controller-"+g.controller
}

// isInModelLog reports whether a controller's log of one model, which is named "owner-model", is of the group's.
func (g *group) isInModelLog(name string, f *file) bool {
	return f.onMachine && strings.HasSuffix(name, "-"+g.name)
}

// withNoStatus returns the model of a name that no status has, or that several have.
func (gs *groups) withNoStatus(name string) *group {
	for _, g := range gs.all {
		if g.name == name && len(g.copies)+len(g.failures) == 0 {
			return g
		}
	}
	return gs.add(&group{name: name})
}

func (gs *groups) unnamed() *group { return gs.withNoStatus("") }

// addObjects gives each namespace to its model. One that has no model, and nothing of Juju's, is left out.
func (gs *groups) addObjects(files []*file) {
	isJujus := map[string]bool{}
	var classes []savedObjects
	for _, f := range files {
		for i := range f.objects {
			o := &f.objects[i]
			isJujus[o.Namespace] = isJujus[o.Namespace] || f.isNamed || f.isJujus && o.IsJujus()
		}
	}
	for _, f := range files {
		byNamespace := map[string][]kube.SavedObject{}
		for _, o := range f.objects {
			byNamespace[o.Namespace] = append(byNamespace[o.Namespace], o)
		}
		for _, namespace := range slices.Sorted(maps.Keys(byNamespace)) {
			objects := savedObjects{f, byNamespace[namespace]}
			if namespace == "" {
				classes = append(classes, objects)
			} else if g := gs.ofNamespace(namespace, f, isJujus[namespace]); g != nil {
				g.objects, f.isUsed = append(g.objects, objects), true
			}
		}
	}
	for _, g := range only(gs.all, func(g *group) bool { return len(g.objects) > 0 }) {
		g.objects = append(g.objects, classes...)
		for _, c := range classes {
			c.from.isUsed = true
		}
	}
}

func (gs *groups) ofNamespace(namespace string, f *file, isJujus bool) *group {
	g := gs.named(namespace, f, true)
	if g == nil && isJujus {
		g = gs.withNoStatus(namespace)
	}
	if g != nil {
		g.namespace = namespace
	}
	return g
}

// label names each model in full, and numbers those that share a name.
func (gs *groups) label() {
	for _, g := range gs.all {
		meta := model.Meta{Controller: g.controller, Owner: g.owner, Name: g.name}
		g.label = model.Clean(meta.FullName())
	}
	slices.SortStableFunc(gs.all, func(a, b *group) int { return strings.Compare(a.label, b.label) })
	seen := map[string]int{}
	for _, g := range gs.all {
		seen[g.label]++
		if n := seen[g.label]; n > 1 {
			g.label = fmt.Sprintf("%s#%d", cmp.Or(g.label, "unknown"), n)
		}
	}
}
