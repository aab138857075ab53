// Package sim is a simulated Juju controller that speaks the real protocol over TLS on loopback.
//
// It shares no code with jtop's client, so that one mistake cannot pass on both sides. Everything is
// safe for concurrent use. Naming an entity that does not exist is a bug in the caller, and panics.
package sim

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Options describe a controller. The zero value is a Juju 3.6 named "sim" with a password login.
type Options struct {
	Name    string
	Version Version
	Model   ModelOptions     // the current model; naming it "controller" adds no second one
	Nodes   int              // controller nodes, each on its own port
	Now     func() time.Time // the controller's clock; must be safe for concurrent use

	Login    LoginMethod
	Access   Access      // of the user, on every model; Admin by default
	Identity *Controller // accept the same user and credentials as this controller
	// IdleLimit is how long JIMM keeps /api open without a Ping; 90 s by default.
	IdleLimit time.Duration

	PathPrefix string // such as "/jimm"; nothing is served outside it
	// PublicHostname makes the controller present only a certificate for that name, signed by
	// PublicCA, so that the stored ca-cert fails and the client has to fall back.
	PublicHostname string
	// PubliclyTrusted leaves ca-cert empty in the store. The certificate is signed by PublicCA.
	PubliclyTrusted bool

	// OwnUnitsInRelations makes 4.0 list a unit's own side in UnitsInfo, as its releases did until June 2026.
	OwnUnitsInRelations bool

	Cluster ClusterAccess // if set, the store records it as the controller's cloud
}

// Controller is a running simulated controller.
type Controller struct {
	options  Options
	uuid     string
	identity *identity
	certs    certificates
	network  network
	callLog  callLog
	faults   faults
	hooks    callHooks
	meter    meter
	tasks    *tasks
	release  atomic.Value // Version
	skew     atomic.Int64

	main, controllerModel *Model

	mu              sync.Mutex
	models          []*Model
	current         string
	access          Access
	maintenance     Maintenance
	blocked         bool
	removalsBlocked bool
	otherAddresses  []string
}

// Start serves a controller with two models: "controller", and an empty one that Model returns.
func Start(options Options) (*Controller, error) {
	options.Name = cmp.Or(options.Name, "sim")
	options.Version = cmp.Or(options.Version, Juju36)
	options.IdleLimit = cmp.Or(options.IdleLimit, 90*time.Second)
	if !slices.Contains(Versions(), options.Version) {
		return nil, fmt.Errorf("cannot simulate Juju %s: choose one of %v", options.Version, Versions())
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	c := &Controller{options: options, uuid: newUUID(), access: cmp.Or(options.Access, Admin), tasks: newTasks()}
	c.release.Store(options.Version)
	c.meter.since = time.Now()
	c.identity = newIdentity(options.Login)
	if options.Identity != nil {
		c.identity = options.Identity.identity
	}
	var err error
	c.certs, err = newCertificates(options)
	if err != nil {
		return nil, err
	}
	if err := c.listen(max(options.Nodes, 1)); err != nil {
		c.Close()
		return nil, err
	}
	c.controllerModel = c.addControllerModel()
	c.main = c.controllerModel
	if options.Model.Name != "controller" {
		c.main = c.AddModel(options.Model)
	}
	c.current = c.main.Name()
	return c, nil
}

func (c *Controller) addControllerModel() *Model {
	options := c.options.Model
	m := c.AddModel(ModelOptions{
		Name:       "controller",
		Kubernetes: options.Kubernetes,
		Cloud:      options.Cloud,
		Region:     options.Region,
	})
	host := ""
	if !options.Kubernetes {
		host = "0"
		m.AddMachine(host)
		m.StartMachine(host)
	}
	if c.Version() != Juju29 {
		m.AddUnit("controller/0", host)
		m.StartUnit("controller/0", "")
	}
	return m
}

// Close stops the controller and waits for all its goroutines.
func (c *Controller) Close() {
	c.tasks.cancel()
	c.Stop()
	c.tasks.wait()
}

// Name returns the controller's name in the client store.
func (c *Controller) Name() string { return c.options.Name }

// UUID returns the controller's UUID.
func (c *Controller) UUID() string { return c.uuid }

// Version returns the release that the controller acts as.
func (c *Controller) Version() Version { return c.release.Load().(Version) }

// Upgrade changes the release and, as the restart would, drops every connection.
func (c *Controller) Upgrade(to Version) {
	c.release.Store(to)
	c.DropConnections()
}

// Now reads the controller's clock.
func (c *Controller) Now() time.Time {
	return c.options.Now().Add(time.Duration(c.skew.Load())).UTC()
}

// SetSkew puts the controller's clock ahead of Options.Now, or behind it.
func (c *Controller) SetSkew(d time.Duration) { c.skew.Store(int64(d)) }

// Model returns the model of Options.Model.
func (c *Controller) Model() *Model { return c.main }

// Models returns the models that exist, "controller" first.
func (c *Controller) Models() []*Model {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.models), (*Model).isGone)
}

// AddModel adds an empty model.
func (c *Controller) AddModel(options ModelOptions) *Model {
	m := newModel(c, options)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.models = append(c.models, m)
	return m
}

// modelByUUID also finds models that have been destroyed or have moved.
func (c *Controller) modelByUUID(uuid string) *Model {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.models {
		if m.UUID() == uuid {
			return m
		}
	}
	return nil
}

func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:])  // It never fails.
	b[6] = b[6]&0x0f | 0x40 // version 4
	b[8] = b[8]&0x3f | 0x80 // the variant of RFC 4122
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
