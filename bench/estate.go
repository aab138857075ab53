//go:build linux

package main

import (
	"context"
	"fmt"
	"time"

	"jtop/internal/juju"
	"jtop/internal/sim"
)

const (
	estateControllers = 4
	unitsPerModel     = 100
	statusDelay       = 100 * time.Millisecond
	// illEvery is how many of a controller's models there are for each one with a failed hook.
	illEvery = 10
)

// estate is several simulated controllers with their models, and a home whose client store leads to them.
type estate struct {
	*lab
	controllers []*sim.Controller
	// names are the models' full names, and ill counts those with a failed hook.
	names []string
	ill   int
	home  home
}

func (l *lab) newEstate(models int) (*estate, error) {
	h, err := l.newHome()
	if err != nil {
		return nil, err
	}
	e := &estate{lab: l, home: h}
	for i := range estateControllers {
		c, err := sim.Start(sim.Options{Name: fmt.Sprint("c", i), Model: sim.ModelOptions{Name: "controller"}})
		if err != nil {
			e.close()
			return nil, err
		}
		e.controllers = append(e.controllers, c)
		e.populate(c, models/estateControllers)
	}
	if err := e.controllers[0].WriteStore(h.path("juju"), e.controllers[1:]...); err != nil {
		e.close()
		return nil, err
	}
	return e, nil
}

func (e *estate) populate(c *sim.Controller, models int) {
	c.SetStatusDelay(statusDelay)
	for i := 1; i < models; i++ {
		c.AddModel(sim.ModelOptions{Name: fmt.Sprint("m", i)})
	}
	for i, m := range c.Models() {
		e.names = append(e.names, c.Name()+":"+m.Name())
		units := m.Ago(time.Hour).Fill(unitsPerModel)
		if i%illEvery == 0 {
			failOnFullDisk(m.Ago(10*time.Minute), units[0])
			e.ill++
		}
	}
}

// failOnFullDisk fails a hook whose cause is only in the unit's log, so that a verdict has to fetch that too.
func failOnFullDisk(m *sim.Model, unit string) {
	const hook = "config-changed"
	m.RunHook(unit, hook)
	m.Log(unit, "ERROR", "unit."+unit+".juju-log", `Uncaught exception while in charm code:
Traceback (most recent call last):
  File "./src/charm.py", line 73, in _on_config_changed
    CONFIG_PATH.write_text(self._render())
OSError: [Errno 28] No space left on device`)
	m.Log(unit, "ERROR", "juju.worker.uniter.operation",
		`hook "`+hook+`" (via hook dispatching script: dispatch) failed: exit status 1`)
	m.FailHook(unit, hook)
}

func (e *estate) close() {
	for _, c := range e.controllers {
		c.Close()
	}
}

func (e *estate) well() int { return len(e.names) - e.ill }

// readOneAtATime is the baseline, in seconds: a login and a FullStatus for each model in turn. It is charged nothing
// for starting a process, diagnosing or printing.
func (e *estate) readOneAtATime(ctx context.Context) (float64, error) {
	store, err := e.home.store()
	if err != nil {
		return 0, err
	}
	started := time.Now()
	for _, name := range e.names {
		target, err := store.Select(name, "")
		if err != nil {
			return 0, err
		}
		conn, err := juju.Connect(ctx, target, juju.Options{})
		if err != nil {
			return 0, err
		}
		_, err = conn.FullStatus(ctx)
		conn.Close()
		if err != nil {
			return 0, err
		}
	}
	return time.Since(started).Seconds(), nil
}
