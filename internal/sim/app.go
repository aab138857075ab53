package sim

import (
	"maps"
	"slices"
)

// App reads back what clients can change in one application.
type App struct {
	model *Model
	name  string
}

// App returns a handle on an application.
func (m *Model) App(name string) App { return App{m, name} }

// Option returns the string, int, float64 or bool that a user has set, or nil.
func (a App) Option(name string) any {
	defer a.model.lock()()
	return find(a.model.applications, a.name).settings[name]
}

// Trusted reports whether the application has been trusted.
func (a App) Trusted() bool {
	defer a.model.lock()()
	return find(a.model.applications, a.name).trusted
}

// Units returns the names of the units, sorted. A SAAS or an application that is gone has none.
func (a App) Units() []string {
	defer a.model.lock()()
	if app := a.model.applications[a.name]; app != nil {
		return sortedKeys(app.units)
	}
	return nil
}

// Relations returns the keys of the application's relations, sorted.
func (a App) Relations() []string {
	defer a.model.lock()()
	return sortedKeys(a.model.relationsOf(a.name))
}

// SetLeader makes a unit the leader. With "" there is none, until a unit is added.
func (a App) SetLeader(name string) {
	defer a.model.lock()()
	app := find(a.model.applications, a.name)
	app.leader = nil
	if name != "" {
		app.leader = find(app.units, name)
	}
}

func sortedKeys[T any](entities map[string]T) []string { return slices.Sorted(maps.Keys(entities)) }
