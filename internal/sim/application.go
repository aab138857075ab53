package sim

import (
	"fmt"
	"slices"
)

type application struct {
	record
	name        string
	charm       *charm
	settings    map[string]any // the options that a user has set
	trusted     bool
	subordinate bool
	status      statusRecord // empty until the charm sets it
	added       statusEntry
	units       map[string]*unit
	leader      *unit
	relations   map[string]*relation
	scale       int // 0 follows the number of units
	address     string
	offers      []Offer
}

// AddApplication adds an application with no units, from the charm of the same name.
func (m *Model) AddApplication(name string) {
	defer m.lock()()
	m.addApplication(name, false)
}

func (m *Model) addApplication(name string, subordinate bool) *application {
	app := &application{
		name: name, subordinate: subordinate, added: m.newStatus("unknown", ""),
		charm:    &charm{Charm: Charm{Name: name, Revision: defaultRevision(name)}},
		settings: map[string]any{plantedOption: ConfigSecret},
		units:    map[string]*unit{}, relations: map[string]*relation{},
	}
	if m.options.Kubernetes {
		app.address = m.nextAddress()
	}
	insert(m.applications, name, app)
	m.publish(app.charm)
	m.publish(app)
	return app
}

// SetScale sets how many units a Kubernetes application wants. By default that is as many as it has.
func (m *Model) SetScale(name string, scale int) {
	defer m.lock()()
	find(m.applications, name).scale = scale
}

// shownStatus is the application's status in FullStatus: its own, or else its worst unit's.
func (app *application) shownStatus(m *modelState, v Version) statusEntry {
	if app.status.Value != "" && app.status.Value != "unset" {
		return app.status.statusEntry
	}
	ranks := []string{"unknown", "terminated", "active", "running", "waiting", "maintenance", "blocked", "error"}
	if v == Juju29 {
		ranks[4], ranks[5] = ranks[5], ranks[4]
	}
	worst, worstRank, worstUnit := app.added, -2, ""
	for name, u := range app.units {
		_, workload := u.connectedStatus(m, v)
		rank := slices.Index(ranks, workload.Value)
		// A tie goes to the first name, so that the result does not depend on the map's order.
		if rank > worstRank || rank == worstRank && name < worstUnit {
			worst, worstRank, worstUnit = workload, rank, name
		}
	}
	return worst
}

// Fill adds n healthy units, 50 to an application and 4 to a machine, and returns their names.
func (m *Model) Fill(n int) []string {
	const perApplication, perMachine = 50, 4
	m = m.At(m.now())
	names := make([]string, 0, n)
	host, nextApp, nextMachine := "", 0, 0
	unused := func(format string, next *int) string {
		for ; ; *next++ {
			if id := fmt.Sprintf(format, *next); !m.Has(id) {
				return id
			}
		}
	}
	for len(names) < n {
		app := unused("app%d", &nextApp)
		for i := range min(perApplication, n-len(names)) {
			if len(names)%perMachine == 0 && !m.options.Kubernetes {
				host = unused("%d", &nextMachine)
				m.AddMachine(host)
				m.StartMachine(host)
			}
			name := fmt.Sprintf("%s/%d", app, i)
			m.AddUnit(name, host)
			m.StartUnit(name, "Unit is ready")
			names = append(names, name)
		}
	}
	return names
}
