package sim

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// TaskState is one run of a charm's action on one unit.
type TaskState struct {
	ID, Operation string // numbers, such as "2" and "1"
	Unit, Action  string
	Parameters    map[string]any // with the defaults; not to be changed
	Status        string
}

type task struct {
	TaskState
	unit                         *unit
	enqueued, started, completed time.Time
	message                      string
	log                          []object
	output                       object
}

// Task scripts the course of a task, which stays pending until it is told otherwise. Once it has ended, nothing
// changes it.
type Task struct {
	model *Model
	task  *task
}

// Tasks returns every task that was enqueued, oldest first.
func (m *Model) Tasks() (all []TaskState) {
	defer m.lock()()
	for _, t := range m.operations.tasks {
		all = append(all, t.TaskState)
	}
	return all
}

// Task returns a handle on a task, by the id that Tasks gives or that a RunTask has as its target.
func (m *Model) Task(id string) Task {
	defer m.lock()()
	i := slices.IndexFunc(m.operations.tasks, func(t *task) bool { return t.ID == id })
	if i < 0 {
		panic(fmt.Sprintf("sim: the model has no task %q", id))
	}
	return Task{m, m.operations.tasks[i]}
}

// State returns the task as it is now.
func (t Task) State() TaskState {
	defer t.model.lock()()
	return t.task.TaskState
}

// Log adds a line of progress, and starts the task if need be.
func (t Task) Log(message string) {
	defer t.model.lock()()
	t.task.start(t.model)
	if t.task.isOpen() {
		t.task.log = append(t.task.log, object{"timestamp": t.model.now(), "message": message})
	}
}

// Complete ends the task well. The results may be nested, and Juju adds the return code to them.
func (t Task) Complete(results map[string]any) { t.End("completed", "", results) }

// End ends the task as completed, failed, cancelled, aborted or error.
func (t Task) End(status, message string, results map[string]any) {
	m, ending := t.model, t.task
	defer m.lock()()
	if !ending.isOpen() {
		return
	}
	if status == "completed" || status == "failed" {
		ending.start(m)
		ending.output = object{"return-code": 0}
		if m.version() == Juju29 {
			ending.output = object{"Code": "0"}
		}
		maps.Copy(ending.output, results)
	}
	ending.Status, ending.message, ending.completed = status, message, m.now()
	if u := ending.unit; !u.removed && u.agent.Message == ending.agentMessage() {
		m.setUnitAgent(u, m.newStatus("idle", ""))
	}
}

func (t *task) isOpen() bool { return t.completed.IsZero() }

func (t *task) agentMessage() string { return "running action " + t.Action }

// start makes the task run, which its unit's agent shows unless a hook has failed there.
func (t *task) start(m *Model) {
	if t.Status != "pending" {
		return
	}
	t.Status, t.started = "running", m.now()
	if !t.unit.removed && t.unit.agent.Value != "error" {
		m.setUnitAgent(t.unit, m.newStatus("executing", t.agentMessage()))
	}
}

// describe gives a time that has not come as Go's zero time, as Juju does.
func (t *task) describe() object {
	action := object{"tag": "action-" + t.ID, "receiver": tag("unit", t.Unit), "name": t.Action}
	if len(t.Parameters) > 0 {
		action["parameters"] = t.Parameters
	}
	described := object{
		"action": action, "status": t.Status, "enqueued": t.enqueued, "started": t.started, "completed": t.completed,
	}
	if t.message != "" {
		described["message"] = t.message
	}
	if t.output != nil {
		described["output"] = t.output
	}
	putList(described, "log", t.log)
	return described
}
