package watch

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/monitor"
	"jtop/internal/monitor/fleet"
	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
	"jtop/model"
)

// estate is several simulated controllers with one client store.
type estate struct {
	t           testing.TB
	controllers []*sim.Controller
	store       string
}

// newEstate has the controllers c0, c1 and so on. Each has "controller", an empty "default", and well models m0, m1...
func newEstate(t testing.TB, models int, options ...sim.Options) *estate {
	t.Helper()
	for i := range options {
		options[i].Name = fmt.Sprint("c", i)
	}
	e := &estate{t: t}
	e.controllers, e.store = simtest.StartAll(t, options...)
	for _, c := range e.controllers {
		for i := range models {
			addWellModel(c, fmt.Sprint("m", i))
		}
	}
	e.writeStore()
	return e
}

func (e *estate) writeStore() { must(e.t, e.controllers[0].WriteStore(e.store, e.controllers[1:]...)) }

func addWellModel(c *sim.Controller, name string) *sim.Model {
	m := c.AddModel(sim.ModelOptions{Name: name})
	past := m.Ago(24 * time.Hour)
	past.AddMachine("0")
	past.StartMachine("0")
	past.AddUnit("db/0", "0")
	past.StartUnit("db/0", "ready")
	return m
}

// model finds one by a name such as "c0:admin/m1".
func (e *estate) model(fullName string) *sim.Model {
	for _, c := range e.controllers {
		for _, m := range c.Models() {
			if c.Name()+":"+m.Name() == fullName {
				return m
			}
		}
	}
	return nil
}

func (e *estate) watch(pattern string, changes ...func(*Options)) *fleet.Fleet {
	e.t.Helper()
	return fleetOf(e.t, NewModels(optionsFor(e.store, changes...)), pattern)
}

func fleetOf(t testing.TB, models *Models, pattern string) *fleet.Fleet {
	t.Helper()
	f, err := models.Fleet(t.Context(), pattern, "", monitor.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

func awaitVerdict(t testing.TB, f *fleet.Fleet, what string, met func(*fleet.Verdict) bool) *fleet.Verdict {
	t.Helper()
	for ctx := testContext(t); ; {
		v := f.Verdict()
		if met(v) {
			return v
		}
		if err := f.Wait(ctx, v); err != nil {
			t.Fatalf("waiting for %s: %v; the verdict is %q", what, err, rowsOf(v))
		}
	}
}

func rowsOf(v *fleet.Verdict) []string {
	var rows []string
	for _, m := range v.Models {
		rows = append(rows, fmt.Sprint(m.Name, " ", m.Reading, " ", m.Health, " ", m.Trouble))
	}
	return rows
}

func allWell(v *fleet.Verdict) bool {
	return v.Complete && !slices.ContainsFunc(v.Models, func(m fleet.Model) bool { return !m.Well() })
}

func modelIs(name string, met func(*fleet.Model) bool) func(*fleet.Verdict) bool {
	return func(v *fleet.Verdict) bool { return v.Model(name) != nil && met(v.Model(name)) }
}

func hasFailed(m *fleet.Model) bool { return m.IsCurrent() && m.Health == diagnose.Failed }

func snapshotOf(f *fleet.Fleet, name string) (snap *model.Snapshot) {
	f.Read(name, func(en *diagnose.Engine) { snap = en.Snapshot() })
	return snap
}

func statusesOf(c *sim.Controller, m *sim.Model) int {
	others := func(call sim.Call) bool { return call.Model != m.UUID() }
	return len(slices.DeleteFunc(c.Calls("FullStatus"), others))
}

func connectionsTo(c *sim.Controller) int { return c.Connections()[0] }
