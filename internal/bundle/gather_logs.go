package bundle

import (
	"maps"
	"path"
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// addLogs gives each log to the model that its path names, or else to the one whose status has its units.
// A machine is in one model, so its logs go together.
func (gs *groups) addLogs(logs []*file) {
	// A workload's log is Juju's business only in a namespace that something else shows to be a model's.
	slices.SortStableFunc(logs, func(a, b *file) int { return trueFirst(a.isJujus, b.isJujus) })
	byMachine := map[string][]*file{}
	homeless := map[string][]*file{}
	place := func(logs ...*file) {
		if g := gs.ofLogs(logs...); g != nil {
			give(g, logs...)
		} else {
			homeless[logs[0].home] = append(homeless[logs[0].home], logs...)
		}
	}
	for _, f := range logs {
		switch {
		case f.status != nil:
			give(gs.holding(f), f)
		case f.model != "":
			give(gs.ofNamedLog(f), f)
		case f.onMachine:
			byMachine[f.home] = append(byMachine[f.home], f)
		default:
			place(f)
		}
	}
	for _, home := range slices.Sorted(maps.Keys(byMachine)) {
		place(byMachine[home]...)
	}
	gs.addUnknown(homeless)
}

// addUnknown makes one model of the logs that fit no status, which are given by directory. An agent writes on one
// machine, so a directory with a second log of its name is of another model.
func (gs *groups) addUnknown(byHome map[string][]*file) {
	type unknown struct {
		*group
		agents map[string]bool
	}
	var models []unknown
	for _, home := range slices.Sorted(maps.Keys(byHome)) {
		own := only(byHome[home], func(f *file) bool { return f.kind == logscan.AgentLog && f.entity != "" })
		i := slices.IndexFunc(models, func(m unknown) bool {
			return !slices.ContainsFunc(own, func(f *file) bool { return m.agents[f.entity] })
		})
		switch {
		case len(models) == 0:
			i, models = 0, append(models, unknown{gs.unnamed(), map[string]bool{}})
		case i < 0:
			i, models = len(models), append(models, unknown{gs.add(&group{}), map[string]bool{}})
		}
		give(models[i].group, byHome[home]...)
		for _, f := range own {
			models[i].agents[f.entity] = true
		}
	}
}

func give(g *group, logs ...*file) {
	if g == nil {
		return
	}
	g.logs = append(g.logs, logs...)
	for _, f := range logs {
		f.isUsed = true
	}
}

func (gs *groups) holding(status *file) *group {
	return gs.all[slices.IndexFunc(gs.all, func(g *group) bool { return slices.Contains(g.copies, status) })]
}

func (gs *groups) ofNamedLog(f *file) *group {
	if f.pod != "" {
		return gs.ofNamespace(f.model, f, f.isJujus && f.kind == logscan.AgentLog)
	}
	if g := gs.named(f.model, f, false); g != nil {
		return g
	}
	return gs.withNoStatus(f.model)
}

// ofLogs finds the model of one log, or of all of one machine's. It is nil if none fits.
func (gs *groups) ofLogs(logs ...*file) *group {
	first := logs[0]
	if owner := gs.owning(first.collectionHome()); owner != nil {
		return owner
	}
	candidates := only(gs.all, func(g *group) bool { return len(g.copies) > 0 })
	if first.onMachine {
		candidates = only(candidates, func(g *group) bool { return g.copies[0].status.Meta.Type != "caas" })
	}
	keys := subjectsOf(logs)
	known := func(g *group) int { return len(only(keys, func(key model.Key) bool { return g.entities[key] })) }
	likeliest := highest(candidates, known)
	// Whoever puts one status beside a loose log means them to go together, even if its units have gone since.
	isPaired := len(candidates) == 1 && !first.onMachine
	if len(likeliest) > 0 && known(likeliest[0]) == 0 && len(keys) > 0 && !isPaired {
		return nil
	}
	if g := nearest(likeliest, first.home); g != nil {
		return g
	}
	if first.base == "debug-log.txt" { // a juju-k8s-crashdump names the directory after the model
		return gs.named(path.Base(first.home), first, true)
	}
	return nil
}

// collectionHome is where a collector would have put the status that goes with a log.
func (f *file) collectionHome() string {
	if f.machine == "" {
		return f.home
	}
	return path.Clean(strings.TrimSuffix(strings.TrimSuffix(f.home, "/baremetal"), f.machine))
}

// subjectsOf lists the units that logs are of. Only with none does it go by machines, as every model has a machine 0.
func subjectsOf(logs []*file) []model.Key {
	var units, machines []model.Key
	for _, f := range logs {
		for _, name := range f.units {
			units = append(units, model.Key{Kind: model.Unit, ID: name})
		}
		if id := f.machineID(); id != "" {
			machines = append(machines, model.MachineKey(id))
		}
	}
	if len(units) > 0 {
		return units
	}
	return machines
}

// machineID is the machine that a log is from, if its path says.
func (f *file) machineID() string {
	if f.isMachineAgents() {
		return f.entity
	}
	return f.machine
}

func (f *file) isMachineAgents() bool {
	return f.kind == logscan.AgentLog && strings.HasPrefix(f.base, "machine-")
}
