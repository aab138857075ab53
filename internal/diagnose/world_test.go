package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/model"
)

var epoch = time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)

// world is a live model that a test changes, and an engine that follows it.
type world struct {
	*model.Builder
	engine *Engine
	now    time.Time
}

func newWorld(options Options) *world {
	meta := model.Meta{
		Controller: "prod", Owner: "admin", Name: "web", Type: "iaas", Version: "3.6.14", Origin: model.FromController,
	}
	meta.Link.State, meta.Cluster.State = model.Live, model.Live
	return &world{model.NewBuilder(meta), NewEngine(options), epoch}
}

// status reads "value" or "value: message", and keeps the time of an unchanged status as Juju does.
func (w *world) status(text string, was model.Status) model.Status {
	value, message, _ := strings.Cut(text, ": ")
	if was.Value == value && was.Message == message {
		return was
	}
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
		e.Parent, e.Agent, e.Instance = e.Host(), w.status(agent, e.Agent), w.status(instance, e.Instance)
	})
}

func unitKey(id string) model.Key { return model.Key{Kind: model.Unit, ID: id} }

// unit puts a unit on a machine or, if on has a letter first, beside a principal unit.
func (w *world) unit(id, on, agent, workload string) {
	app, _, _ := strings.Cut(id, "/")
	if w.Get(appKey(app)) == nil {
		w.Put(model.Entity{Key: appKey(app), App: app, Derived: true}, w.now)
	}
	w.change(unitKey(id), func(e *model.Entity) {
		e.App, e.Parent = app, model.MachineKey(on)
		e.Agent, e.Workload = w.status(agent, e.Agent), w.status(workload, e.Workload)
		if on >= "a" {
			e.Parent = unitKey(on)
		}
	})
}

func (w *world) app(name, status string) {
	w.change(appKey(name), func(e *model.Entity) {
		e.App, e.Derived, e.Workload = name, false, w.status(status, e.Workload)
	})
}

// relate sets the status of the relation between two applications, on both its sides.
func (w *world) relate(a, b, status string) {
	for own, other := range map[string]string{a: b, b: a} {
		w.change(appKey(own), func(e *model.Entity) {
			rest := slices.DeleteFunc(slices.Clone(e.Relations), func(r model.Relation) bool { return r.App == other })
			e.App, e.Relations = own, append(rest, model.Relation{Endpoint: "to-" + other, App: other, Status: status})
		})
	}
}

func objectKey(id string) model.Key {
	kind, _, _ := strings.Cut(id, "/")
	return model.Key{Kind: model.Kind(kind), ID: id}
}

// object puts a pod, service or claim that belongs to a unit, an application or nothing.
func (w *world) object(id, owner, status string, evidence ...string) {
	w.change(objectKey(id), func(e *model.Entity) {
		app, _, isUnit := strings.Cut(owner, "/")
		e.App, e.Workload, e.Evidence = app, w.status(status, e.Workload), evidence
		if isUnit {
			e.Parent = unitKey(owner)
		} else if owner != "" {
			e.Parent = appKey(owner)
		}
	})
}

func (w *world) after(d time.Duration) *Engine {
	w.now = w.now.Add(d)
	w.engine.Update(w.Snapshot(), w.now)
	return w.engine
}

// summary writes each problem as "severity signature entities < affected".
func summary(en *Engine) string {
	var lines []string
	for i := range en.ProblemCount() {
		d := en.Describe(en.ProblemAt(i))
		line := fmt.Sprint(d.Severity, " ", d.Signature, " ", strings.Join(d.Entities, ","))
		if len(d.Affected) > 0 {
			line += " < " + strings.Join(d.Affected, ",")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (w *world) expect(t *testing.T, after time.Duration, want ...string) {
	t.Helper()
	if got := summary(w.after(after)); got != strings.Join(want, "\n") {
		t.Errorf("at %v the problems are\n%s\nwant\n%s", w.now.Sub(epoch), got, strings.Join(want, "\n"))
	}
}

const (
	imageMismatch = "provisioning error: Requested image's type 'virtual-machine' doesn't match instance type 'container'"
	overQuota     = "provisioning error: Quota exceeded for cores: Requested 16, but already used 64 of 64 cores"
	down          = "down: agent is not communicating with the server"
	lost          = "lost: agent is not communicating with the server"
	noMachine     = "waiting: waiting for machine"
	installFailed = `error: hook failed: "install"`
	backOff       = `error: unknown container reason "ImagePullBackOff": ` +
		`Back-off pulling image "registry.example.com/db:1"`
	crashLoop     = "error: CrashLoopBackOff: back-off restarting failed container"
	unboundClaims = "unschedulable: 0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims."
)
