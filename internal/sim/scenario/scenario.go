// Package scenario plays scripted deploys on the simulated controller and cluster.
package scenario

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
)

// Default names the scenario to play when none is chosen.
const Default = "openstack"

// Fleet names the scenario that has several controllers.
const Fleet = "fleet"

// Scenario is a scripted deploy.
type Scenario struct {
	Name, Description string

	options sim.Options
	// compose lays out the script, from a cue at the moment the scenario starts.
	compose      func(run *Run, start cue)
	bootstrapped bool // the store has endpoints from the start
}

// List returns every scenario, the default first.
func List() []Scenario {
	return []Scenario{
		{
			Default, "An OpenStack deploy with failed containers, a quota error, a failed hook and a lost agent",
			sim.Options{Name: "prod", Model: sim.ModelOptions{Name: "openstack"}}, openstack, true,
		},
		{
			"kubernetes", "A Kubernetes model with a missing image, a load balancer with no address and a charm needing trust",
			sim.Options{Name: "lab", Model: sim.ModelOptions{Name: "cos", Kubernetes: true}}, kubernetes, true,
		},
		{
			"cascade", "A sealed vault that holds up 14 applications, a missing relation, an unset option and a failed hook",
			sim.Options{Name: "prod", Model: sim.ModelOptions{Name: "cloud"}}, cascade, true,
		},
		{
			Fleet, "Four controllers, one of them down, with a credential that three models share and a broken offer",
			sim.Options{Name: "prod", Model: sim.ModelOptions{Name: "openstack"}}, fleet, true,
		},
		{
			"juju4", "Juju 4.0, which can only be polled, with a failed machine, a failed hook and a host that is down",
			sim.Options{Name: "next", Version: sim.Juju40, Model: sim.ModelOptions{Name: "data"}}, juju4, true,
		},
		{
			"healthy", "A deploy where nothing goes wrong; it finishes in about 40 seconds",
			sim.Options{Name: "staging", Model: sim.ModelOptions{Name: "web"}}, healthy, true,
		},
		{
			"incident", "A settled model in which a hook fails after 10 seconds and a machine goes down after 25",
			sim.Options{Name: "prod", Model: sim.ModelOptions{Name: "shop"}}, incident, true,
		},
		{
			"bootstrap", "A bootstrap on Kubernetes, held up by a load balancer with no address",
			sim.Options{Name: "lab", Model: sim.ModelOptions{Name: "controller", Kubernetes: true}}, bootstrap, false,
		},
	}
}

// Run is a scenario being played.
type Run struct {
	Controller *sim.Controller
	Others     []*sim.Controller // the rest of the store
	Kubeconfig string            // the path of the cluster's kubeconfig; empty if the scenario has no cluster

	cluster *cluster.Cluster
	store   string
	script  *script
	err     error // set by the script
}

// Start plays a scenario and writes a client store for it into dir, replacing any that is there.
// Speed divides the script's delays; timestamps are always real. The scenario's past is in place when
// Start returns.
func Start(name string, speed float64, dir string) (*Run, error) {
	all := List()
	i := slices.IndexFunc(all, func(s Scenario) bool { return s.Name == name })
	if i < 0 {
		var names []string
		for _, s := range all {
			names = append(names, s.Name)
		}
		return nil, fmt.Errorf("there is no scenario %q: choose one of %s", name, strings.Join(names, ", "))
	}
	if math.IsNaN(speed) || speed < minSpeed || speed > maxSpeed {
		return nil, fmt.Errorf("the speed %v is out of range: choose one from %v to %v", speed, minSpeed, maxSpeed)
	}
	run := &Run{store: dir, script: newScript(speed)}
	if err := run.start(all[i]); err != nil {
		_ = run.Close() // The script has not begun, so there is no second error.
		return nil, err
	}
	return run, nil
}

func (r *Run) start(s Scenario) (err error) {
	if err := os.MkdirAll(r.store, 0o700); err != nil {
		return fmt.Errorf("writing the simulated client store: %w", err)
	}
	if s.options.Model.Kubernetes {
		r.cluster, err = cluster.Start()
		if err != nil {
			return err
		}
		s.options.Cluster = sim.ClusterAccess{Endpoint: r.cluster.URL(), CACert: r.cluster.CACert(), Token: r.cluster.Token()}
		r.Kubeconfig = filepath.Join(r.store, "kubeconfig")
		if err := r.cluster.WriteKubeconfig(r.Kubeconfig); err != nil {
			return err
		}
	}
	r.Controller, err = sim.Start(s.options)
	if err != nil {
		return err
	}
	if s.Name == Fleet {
		if err := r.startOthers(fleetNeighbours()); err != nil {
			return err
		}
	}
	s.compose(r, cue{script: r.script, model: r.Controller.Model()})
	for _, c := range r.controllers() {
		for _, m := range c.Models() {
			cue{script: r.script, model: m}.open()
		}
	}
	r.script.play()
	if s.bootstrapped {
		return r.Controller.WriteStore(r.store, r.Others...)
	}
	return r.Controller.WriteBootstrapStore(r.store)
}

func (r *Run) controllers() []*sim.Controller {
	return append([]*sim.Controller{r.Controller}, r.Others...)
}

// RestartAgents stands in for restarting a machine's agent over SSH. The model is named "controller:owner/model".
func (r *Run) RestartAgents(model, machine string) error {
	for _, c := range r.controllers() {
		for _, m := range c.Models() {
			if c.Name()+":"+m.Name() != model {
				continue
			}
			if m.Entity(machine).Instance.Value != "running" {
				return fmt.Errorf("%s has no running machine %q", model, machine)
			}
			cue{script: r.script, model: m}.present().restartAgents(machine)
			return nil
		}
	}
	return fmt.Errorf("the demo has no model %q", model)
}

func (r *Run) startOthers(all []sim.Options) error {
	for _, options := range all {
		c, err := sim.Start(options)
		if err != nil {
			return err
		}
		r.Others = append(r.Others, c)
	}
	return nil
}

// Close stops the scenario and its servers, and leaves the store where it is. It returns any error
// that the script met in rewriting the store.
func (r *Run) Close() error {
	r.script.stop()
	if r.Controller != nil {
		r.Controller.Close()
	}
	for _, c := range r.Others {
		c.Close()
	}
	if r.cluster != nil {
		r.cluster.Close()
	}
	return r.err
}
