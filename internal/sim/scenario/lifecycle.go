package scenario

import (
	"fmt"
	"strings"

	"jtop/internal/sim"
)

// These methods schedule a stretch of an entity's life. The cue that they return is at its end.

const uniter = "juju.worker.uniter"

func applicationOf(unit string) string {
	app, _, _ := strings.Cut(unit, "/")
	return app
}

// place adds a unit, and its machine if that is new.
func (c cue) place(unit, machine string) cue {
	return c.do(func(m *sim.Model) {
		if machine != "" && !m.Has(machine) {
			m.AddMachine(machine)
		}
		m.AddUnit(unit, machine)
	})
}

// boot provisions a machine or container in the given time.
func (c cue) boot(id string, seconds float64) cue {
	stages := []string{"starting", "Deploying: Powering on", "Deploying: Installing OS"}
	if strings.Contains(id, "/") {
		stages = []string{"starting", "Retrieving image: rootfs: 64% (21.4MB/s)", "Creating container"}
	}
	for _, stage := range stages {
		c = c.doTo(id, func(m *sim.Model) { m.SetInstance(id, "allocating", stage) }).after(seconds / float64(len(stages)))
	}
	return c.doTo(id, func(m *sim.Model) {
		m.StartMachine(id)
		m.Log(id, "INFO", "juju.worker.machiner", fmt.Sprintf("%q started", "machine-"+strings.ReplaceAll(id, "/", "-")))
		c.agents().started(c, id)
	})
}

func (c cue) workload(unit, value, message string) cue {
	return c.doTo(unit, func(m *sim.Model) {
		m.SetWorkload(unit, value, message)
		m.Log(unit, "INFO", "unit."+unit+".juju-log", message)
	})
}

func (c cue) startAgent(unit string) cue {
	c = c.doTo(unit, func(m *sim.Model) { m.SetWorkload(unit, "waiting", "installing agent") })
	c = c.after(1).doTo(unit, func(m *sim.Model) {
		m.SetWorkload(unit, "waiting", "agent initialising")
		m.Log(unit, "INFO", uniter, fmt.Sprintf("unit %q started", unit))
	})
	return c.after(1).doTo(unit, func(m *sim.Model) { m.SetWorkload(unit, "maintenance", "installing charm software") })
}

func (c cue) hook(unit, hook string, seconds float64) cue {
	return c.doTo(unit, func(m *sim.Model) { m.RunHook(unit, hook) }).after(seconds).doTo(unit, func(m *sim.Model) {
		m.Log(unit, "INFO", uniter+".operation", fmt.Sprintf("ran %q hook (via hook dispatching script: dispatch)", hook))
	})
}

func (c cue) idle(unit string) cue { return c.doTo(unit, func(m *sim.Model) { m.FinishHook(unit) }) }

// deploy takes a unit whose machine has started to active. It takes 6 s more than the install hook.
func (c cue) deploy(unit string, install float64) cue {
	c = c.startAgent(unit)
	c.after(install/4).workload(unit, "maintenance", "Installing packages")
	return c.hook(unit, "install", install).configure(unit)
}

func (c cue) configure(unit string) cue {
	c = c.workload(unit, "maintenance", "Writing configuration").hook(unit, "config-changed", 2).hook(unit, "start", 2)
	return c.workload(unit, "active", unitReady).idle(unit).shareData(applicationOf(unit))
}

func (c cue) subordinate(unit, principal string) {
	c.doTo(principal, func(m *sim.Model) {
		if !m.Has(unit) { // A client's new relation may have taken the name.
			m.AddSubordinate(unit, principal)
			c.deploy(unit, 3)
		}
	})
}

func (c cue) relate(iface, requirer, provider string) {
	c.do(func(m *sim.Model) { m.Relate(iface, requirer, provider) })
}

// addNeighbour gives the controller a small, settled second model to switch to.
func addNeighbour(run *Run, start cue) {
	c := start.on(run.Controller.AddModel(sim.ModelOptions{Name: "tools"})).minutesBefore(3 * 24 * 60)
	c.place("jenkins/0", "0").boot("0", 200).deploy("jenkins/0", 60)
	c.place("squid/0", "1").boot("1", 200).deploy("squid/0", 30)
}
