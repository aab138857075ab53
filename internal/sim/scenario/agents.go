package scenario

import (
	"fmt"

	"jtop/internal/sim"
)

// agents says how one model's provisioner and charms respond to a client. Only the script's steps use it.
type agents struct {
	// retries holds, by machine or unit, the response to a retry or a resolve. Each responds once.
	retries map[string]func(now cue, kind sim.ActionKind)
	// needs holds what an application is blocked without. It is checked when its config or relations change.
	needs map[string]need
	// actions holds, by name, the charm actions that do more than run and end.
	actions map[string]func(now cue, task sim.Task)
	// waiting holds, by machine, what is to follow once it has started.
	waiting map[string][]func(now cue)
}

type need struct {
	message string
	isMet   func(m *sim.Model) bool
}

func (c cue) agents() *agents {
	a := c.script.agents[c.model.UUID()]
	if a == nil {
		a = &agents{
			retries: map[string]func(cue, sim.ActionKind){}, needs: map[string]need{},
			actions: map[string]func(cue, sim.Task){}, waiting: map[string][]func(cue){},
		}
		c.script.agents[c.model.UUID()] = a
	}
	return a
}

// open readies a model for clients.
func (c cue) open() {
	a := c.agents()
	c.model.HoldRemovals(true) // Only a step may remove, so that nothing goes in the middle of another.
	c.model.OnAction(func(action sim.Action) {
		now := c.present()
		now.do(func(*sim.Model) { a.react(now, action) })
	})
	c.do(func(m *sim.Model) {
		for _, e := range m.Entities() {
			if e.Kind == "application" || e.Kind == "saas" {
				c.shareData(e.ID)
			}
		}
	})
}

func (a *agents) react(now cue, action sim.Action) {
	m, target := now.model, action.Target
	switch action.Kind {
	case sim.Configure:
		a.review(now.after(0.5).hookOnAll(target, "config-changed"), target)
	case sim.Integrate:
		for _, end := range m.Relation(target).Ends() {
			joined := now.after(0.5).hookOnAll(end.Application, end.Endpoint+"-relation-joined")
			a.review(joined.shareData(end.Application), end.Application)
		}
	case sim.Provision:
		a.onceStarted(now, m.Entity(target).Parent, func(now cue) { now.after(1).boot(target, 6) })
	case sim.Deploy:
		a.onceStarted(now, machineOf(m, target), func(now cue) { now.deploy(target, 4) })
	case sim.Decommission:
		now.after(2).doTo(target, func(m *sim.Model) { m.Remove(target) })
	case sim.RunTask:
		a.run(now.after(0.5), m.Task(target))
	default:
		if retry := a.retries[target]; retry != nil {
			delete(a.retries, target)
			retry(now, action.Kind)
		}
	}
}

// review has a charm look again at what it needs.
func (a *agents) review(now cue, app string) {
	needed, hasNeed := a.needs[app]
	if !hasNeed {
		return
	}
	now.do(func(m *sim.Model) {
		value, message := "blocked", needed.message
		if needed.isMet(m) {
			value, message = "active", unitReady
		}
		for _, unit := range m.App(app).Units() {
			now.workload(unit, value, message)
		}
	})
}

// onceStarted waits for a machine. With "" there is none to wait for.
func (a *agents) onceStarted(now cue, machine string, then func(now cue)) {
	if machine == "" || now.model.Entity(machine).Instance.Value == "running" {
		then(now)
		return
	}
	a.waiting[machine] = append(a.waiting[machine], then)
}

func (a *agents) started(now cue, machine string) {
	for _, then := range a.waiting[machine] {
		then(now)
	}
	delete(a.waiting, machine)
}

func machineOf(m *sim.Model, unit string) string {
	parent := m.Entity(unit).Parent
	if parent == "" {
		return ""
	}
	if principal := m.Entity(parent); principal.Kind == "unit" {
		return principal.Parent
	}
	return parent
}

func (a *agents) run(now cue, task sim.Task) {
	name := task.State().Action
	if script := a.actions[name]; script != nil {
		script(now, task)
		return
	}
	now.progress(task, "Running "+name).after(2).do(func(*sim.Model) {
		task.Complete(map[string]any{"outcome": "Done. In the demo this action changes nothing."})
	})
}

func (c cue) progress(task sim.Task, message string) cue {
	return c.do(func(*sim.Model) { task.Log(message) })
}

// hookOnAll runs a short hook on an application's units.
func (c cue) hookOnAll(app, hook string) cue {
	c.do(func(m *sim.Model) {
		for _, unit := range m.App(app).Units() {
			c.hookIfFree(unit, hook)
		}
	})
	return c.after(shortHook)
}

const shortHook = 2 // seconds

// hookIfFree runs a short hook, unless the unit is busy, lost or failed, which the hook must not hide.
func (c cue) hookIfFree(unit, hook string) {
	c.doTo(unit, func(m *sim.Model) {
		if e := m.Entity(unit); e.Agent.Value != "idle" || e.Workload.Value == "error" {
			return
		}
		c.hook(unit, hook, shortHook).doTo(unit, func(m *sim.Model) {
			if m.Entity(unit).Agent.Message == fmt.Sprintf("running %s hook", hook) {
				m.FinishHook(unit)
			}
		})
	})
}

// restartAgents brings back a machine's agent and those of its units.
func (c cue) restartAgents(machine string) {
	c = c.after(2)
	c.doTo(machine, func(m *sim.Model) {
		m.Reconnect(machine)
		for _, e := range m.Entities() {
			if e.Kind == "unit" && machineOf(m, e.ID) == machine {
				m.Log(e.ID, "INFO", uniter, fmt.Sprintf("unit %q started", e.ID))
				c.hookIfFree(e.ID, "update-status")
			}
		}
	})
}
