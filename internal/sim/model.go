package sim

import (
	"cmp"
	"fmt"
	"maps"
	"sync"
	"time"
)

// ConfigSecret is planted in the config of every model, application and charm.
const ConfigSecret = "planted-config-secret-7c1e"

// ModelOptions describe a model. The zero value is a machine model named "default" on "maas/default".
type ModelOptions struct {
	Name, Owner, UUID string
	Cloud, Region     string
	Kubernetes        bool
	// AgentVersion, if set, is the version that FullStatus gives for the model, which can lag behind its controller.
	// With "4.0.0" or "4.0.1", a running pod hides a charm's "waiting", as in those releases.
	AgentVersion string
}

// Model changes and reads one model. Entities are named by their Juju ids: "0", "0/lxd/1", "db",
// "db/0". A change costs the same whatever the size of the model.
type Model struct {
	*modelState
	at time.Time // when changes are said to happen; zero is now
}

type modelState struct {
	controller *Controller
	options    ModelOptions
	logs       logBuffer

	mu sync.Mutex
	record
	status       statusRecord
	config       map[string]any
	machines     map[string]*machine // containers too
	applications map[string]*application
	units        map[string]*unit
	relations    map[string]*relation
	remotes      map[string]*remoteApplication
	storage      map[string]*storage
	serial       int // numbers addresses and relations
	revision     uint64
	watchers     map[*watcher]struct{}
	statusSize   int // of the last FullStatus
	agents       agents
	numbers      numbering
	operations   operations
	removals     removals
	movedTo      *Controller
	migrated     bool
}

func newModel(c *Controller, options ModelOptions) *Model {
	cloud := "maas"
	if options.Kubernetes {
		cloud = "k8s"
	}
	options.Name = cmp.Or(options.Name, "default")
	options.Owner = cmp.Or(options.Owner, c.Credentials().User)
	options.Cloud = cmp.Or(options.Cloud, cloud)
	options.Region = cmp.Or(options.Region, "default")
	options.UUID = cmp.Or(options.UUID, newUUID())
	m := &Model{modelState: &modelState{
		controller: c, options: options,
		config: map[string]any{
			"name": options.Name, "uuid": options.UUID, "agent-stream": "released",
			"automatically-retry-hooks": true, "image-stream": "released", "container-image-stream": "released",
			"logging-config": "<root>=INFO", "update-status-hook-interval": "5m", "firewall-mode": "instance",
			"apt-http-proxy": "http://apt:" + ConfigSecret + "@proxy.example.com:3128",
		},
		machines: map[string]*machine{}, applications: map[string]*application{}, units: map[string]*unit{},
		relations: map[string]*relation{}, remotes: map[string]*remoteApplication{}, storage: map[string]*storage{},
		watchers: map[*watcher]struct{}{}, numbers: numbering{},
	}}
	m.SetStatus("available", "")
	return m
}

// At returns a handle whose changes are stamped with the given time, in statuses, history and logs.
func (m *Model) At(t time.Time) *Model { return &Model{m.modelState, t.UTC()} }

// Ago is At, counted back from the controller's clock.
func (m *Model) Ago(d time.Duration) *Model { return m.At(m.controller.Now().Add(-d)) }

func (m *Model) now() time.Time {
	if m.at.IsZero() {
		return m.controller.Now()
	}
	return m.at
}

// Name returns "owner/model".
func (m *Model) Name() string { return m.options.Owner + "/" + m.options.Name }

// UUID returns the model's UUID.
func (m *Model) UUID() string { return m.options.UUID }

func (m *modelState) version() Version { return m.controller.Version() }

func (m *modelState) modelType() string {
	if m.options.Kubernetes {
		return "caas"
	}
	return "iaas"
}

func (m *modelState) provider() string {
	if m.options.Kubernetes {
		return "kubernetes"
	}
	return m.options.Cloud
}

// lock is used as "defer m.lock()()".
func (m *modelState) lock() (unlock func()) {
	m.mu.Lock()
	return m.mu.Unlock
}

func (m *Model) newStatus(value, message string) statusEntry {
	return statusEntry{Status: Status{value, message, m.now()}}
}

// set writes one of an entity's statuses and tells the watchers if it changed.
func (m *Model) set(e entity, r *statusRecord, value, message string) {
	if r.write(m.newStatus(value, message)) {
		m.publish(e)
	}
}

func find[T any](entities map[string]*T, id string) *T {
	e := entities[id]
	if e == nil {
		panic(fmt.Sprintf("sim: the model has no %T %q", e, id))
	}
	return e
}

func insert[T any](entities map[string]*T, id string, e *T) {
	if entities[id] != nil {
		panic(fmt.Sprintf("sim: the model already has %q", id))
	}
	entities[id] = e
}

func (m *modelState) nextAddress() string {
	m.serial++
	return fmt.Sprintf("10.%d.%d.%d", 20+m.serial/51200%200, m.serial/200%256, 10+m.serial%200)
}

// SetStatus sets the status of the model itself.
func (m *Model) SetStatus(value, message string) {
	defer m.lock()()
	m.set(m.modelState, &m.status, value, message)
}

// SetConfig sets a key of the model's config.
func (m *Model) SetConfig(key string, value any) {
	defer m.lock()()
	m.config[key] = value
	m.publish(m.modelState)
}

func (m *modelState) fullConfig() map[string]any {
	config := maps.Clone(m.config)
	config["agent-version"], config["type"] = m.version(), m.provider()
	return config
}

func (m *Model) modelGet() object {
	defer m.lock()()
	config := object{}
	for key, value := range m.fullConfig() {
		config[key] = object{"value": value, "source": "model"}
	}
	return object{"config": config}
}
