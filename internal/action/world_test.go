package action

import (
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

const (
	overQuota     = "provisioning error: Quota exceeded for cores: Requested 16, but already used 64 of 64 cores"
	down          = "down: agent is not communicating with the server"
	lost          = "lost: agent is not communicating with the server"
	installFailed = `error: hook failed: "install"`
	backOff       = `error: unknown container reason "ImagePullBackOff": Back-off pulling image "example.com/db:1"`
)

// world is a live model that a test changes.
type world struct {
	*model.Builder
	now time.Time
}

// newWorld has something for each verb to work on, and something for it to refuse.
func newWorld() *world {
	meta := model.Meta{
		Controller: "prod", Owner: "admin", Name: "web", Type: "iaas", Version: "3.6.14",
		Origin: model.FromController, Link: model.Link{State: model.Live},
	}
	w := &world{model.NewBuilder(meta), time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)}
	w.machine("0", "started", "running")
	w.machine("0/lxd/0", down, overQuota)
	w.machine("0/lxd/1", down, overQuota)
	w.machine("1", down, overQuota)
	w.machine("2", "pending", "allocating")
	w.machine("3", down, "provisioning error: cloud-init failed")
	w.change(machine("3"), func(e *model.Entity) { e.ProviderID = "i-123" })
	w.machine("4", down, overQuota)
	w.machine("5", "started", "running")
	w.unit("db/0", machine("0"), "idle", installFailed)
	w.unit("db/1", machine("0"), "idle", installFailed)
	w.unit("web/0", machine("1"), "allocating", "waiting: waiting for machine")
	w.unit("ntp/0", unit("db/0"), lost, "unknown")
	w.unit("pod/0", model.Key{}, lost, backOff)
	w.unit("$(x)/0", machine("0"), "idle", installFailed)
	w.application("web", model.CharmEndpoint{Name: "db", Interface: "mysql", Role: model.Requirer, Limit: 1})
	w.application("db", model.CharmEndpoint{Name: "database", Interface: "mysql", Role: model.Provider})
	w.application("ntp",
		model.CharmEndpoint{Name: "host", Interface: "juju-info", Role: model.Requirer, ContainerScope: true})
	w.change(application("ntp"), func(e *model.Entity) { e.Subordinate = true })
	return w
}

func application(id string) model.Key { return model.Key{Kind: model.Application, ID: id} }

func (w *world) application(id string, endpoints ...model.CharmEndpoint) {
	url := "ch:" + id + "-1"
	w.change(application(id), func(e *model.Entity) { e.App, e.CharmURL, e.Derived = id, url, true })
	w.SetCharmFacts(application(id), &model.CharmFacts{URL: url, Endpoints: endpoints})
}

func (w *world) engine() *diagnose.Engine {
	engine := diagnose.NewEngine(diagnose.Options{})
	engine.Update(w.Snapshot(), w.now)
	return engine
}

func machine(id string) model.Key { return model.MachineKey(id) }

func unit(id string) model.Key { return model.Key{Kind: model.Unit, ID: id} }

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
	w.change(machine(id), func(e *model.Entity) {
		e.Parent, e.Agent, e.Instance = e.Host(), w.status(agent), w.status(instance)
	})
}

func (w *world) unit(id string, parent model.Key, agent, workload string) {
	w.change(unit(id), func(e *model.Entity) {
		e.App, _, _ = strings.Cut(id, "/")
		e.Parent, e.Agent, e.Workload = parent, w.status(agent), w.status(workload)
	})
}

func (w *world) propose(name string, subjects ...model.Key) Proposal {
	return Propose(w.engine(), keyNamed(name), subjects, nil)
}

func keyNamed(name string) Key {
	for _, key := range Keys() {
		if key.Name == name {
			return key
		}
	}
	return Key{Name: name}
}
