package fix

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// world is a live model that a test changes.
type world struct {
	*model.Builder
	now    time.Time
	engine *diagnose.Engine
}

func newWorld() *world {
	meta := model.Meta{
		Controller: "prod", Owner: "admin", Name: "web", Type: "iaas", Version: "3.6.14",
		Origin: model.FromController, Link: model.Link{State: model.Live},
	}
	w := &world{
		Builder: model.NewBuilder(meta), now: time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC),
		engine: diagnose.NewEngine(diagnose.Options{}),
	}
	w.machine("0", "started", "running")
	return w
}

func unitKey(id string) model.Key { return model.Key{Kind: model.Unit, ID: id} }

// status reads "value" or "value: message".
func (w *world) status(text string) model.Status {
	value, message, _ := strings.Cut(text, ": ")
	return model.Status{Value: value, Message: message, Since: w.now}
}

func (w *world) change(key model.Key, change func(*model.Entity)) {
	e := model.Entity{Key: key}
	if held := w.Get(key); held != nil {
		e = *held
	}
	change(&e)
	w.Put(e, w.now)
}

func (w *world) machine(id, agent, instance string) {
	w.change(model.MachineKey(id), func(e *model.Entity) {
		e.Parent, e.Agent, e.Instance, e.ProviderID = e.Host(), w.status(agent), w.status(instance), ""
		if instance == "running" {
			e.ProviderID = "i-" + id
		}
	})
}

// unitOn adds the unit's application too.
func (w *world) unitOn(machine, id, agent, workload string) {
	app, _, _ := strings.Cut(id, "/")
	w.change(appKey(app), func(e *model.Entity) { e.App, e.CharmURL, e.Derived = app, "ch:"+app, true })
	w.change(unitKey(id), func(e *model.Entity) {
		e.App, e.Parent, e.Agent, e.Workload = app, model.MachineKey(machine), w.status(agent), w.status(workload)
	})
}

func (w *world) unit(id, workload string) { w.unitOn("0", id, "idle", workload) }

func (w *world) charm(app string, facts model.CharmFacts) {
	facts.URL = "ch:" + app
	w.SetCharmFacts(appKey(app), &facts)
}

func (w *world) relate(requirer, provider string) {
	add := func(end, otherEnd string, role model.Role) {
		app, endpoint, _ := strings.Cut(end, ":")
		other, otherEndpoint, _ := strings.Cut(otherEnd, ":")
		w.change(appKey(app), func(e *model.Entity) {
			relation := model.Relation{Endpoint: endpoint, App: other, Status: "joined"}
			known := model.Endpoint{Name: endpoint, Role: role, Remotes: []model.Remote{{App: other, Endpoint: otherEndpoint}}}
			e.Relations, e.Endpoints = append(slices.Clip(e.Relations), relation), append(slices.Clip(e.Endpoints), known)
		})
	}
	add(requirer, provider, model.Requirer)
	add(provider, requirer, model.Provider)
}

// later returns the engine once whatever waits is stuck.
func (w *world) later() *diagnose.Engine {
	w.engine.Update(w.Snapshot(), w.now)
	w.now = w.now.Add(2 * time.Hour)
	w.engine.Update(w.Snapshot(), w.now)
	return w.engine
}

func (w *world) forRow(key model.Key) []Fix { return For(w.later(), key, nil) }

func (w *world) forProblemOf(key model.Key) []Fix {
	en := w.later()
	return For(en, model.Key{}, en.Verdict(key).Problem)
}

func expectLabels(t *testing.T, fixes []Fix, want ...string) {
	t.Helper()
	var got []string
	for _, f := range fixes {
		got = append(got, f.Label)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}
