package sim

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// operations are the runs of charm actions. They are guarded by their model's lock.
type operations struct {
	lastID int // operations and tasks share one sequence
	byID   map[string]*operation
	tasks  []*task
	held   []*task // their agents have yet to hear of them
}

type operation struct {
	id, summary string
	fail        string // why some tasks were not enqueued
	enqueued    time.Time
	tasks       []*task
}

func (o *operations) nextID() string {
	o.lastID++
	return strconv.Itoa(o.lastID)
}

// release tells the agents that are there of their tasks.
func (o *operations) release(to *agents) {
	o.held = slices.DeleteFunc(o.held, func(t *task) bool {
		if t.unit.lost || !t.unit.hasRun() {
			return false
		}
		to.tell(RunTask, t.ID)
		return true
	})
}

type taskRequest struct {
	Receiver   string `json:"receiver"`
	Name       string `json:"name"`
	Parameters object `json:"parameters"`
}

func enqueueOperation(m *Model, req request) (any, error) {
	var params struct {
		Actions []taskRequest `json:"actions"`
	}
	return m.change(req, &params, func() (any, error) {
		isJuju4 := m.version() == Juju40
		if isJuju4 && !allAlike(params.Actions) {
			return nil, failure("", "all actions of an operation must have the same name and parameters")
		}
		op := &operation{id: m.operations.nextID(), enqueued: m.now()}
		var results []object
		for _, asked := range params.Actions {
			results = append(results, op.enqueue(m, asked))
		}
		if isJuju4 && op.tasks == nil {
			return object{"operation": "", "actions": results}, nil
		}
		if m.operations.byID == nil {
			m.operations.byID = map[string]*operation{}
		}
		m.operations.byID[op.id] = op
		m.operations.release(&m.agents)
		return object{"operation": "operation-" + op.id, "actions": results}, nil
	})
}

func allAlike(all []taskRequest) bool {
	return !slices.ContainsFunc(all, func(r taskRequest) bool {
		return r.Name != all[0].Name || !reflect.DeepEqual(r.Parameters, all[0].Parameters)
	})
}

func (op *operation) enqueue(m *Model, asked taskRequest) object {
	op.summary = fmt.Sprintf("%s run on %s", asked.Name, asked.Receiver)
	u, parameters, err := asked.resolve(m)
	if err != nil {
		op.fail = "error(s) enqueueing action(s): " + err.Message
		return object{"error": err}
	}
	t := &task{unit: u, enqueued: op.enqueued, TaskState: TaskState{
		ID: m.operations.nextID(), Operation: op.id, Unit: u.name, Action: asked.Name, Parameters: parameters,
		Status: "pending",
	}}
	op.tasks = append(op.tasks, t)
	m.operations.tasks = append(m.operations.tasks, t)
	m.operations.held = append(m.operations.held, t)
	return t.describe()
}

func (r taskRequest) resolve(m *Model) (*unit, object, *rpcError) {
	u, err := receiver(m, r.Receiver)
	if err != nil {
		return nil, nil, err
	}
	for _, declared := range u.application.charm.Actions {
		if declared.Name == r.Name {
			parameters, err := declared.validate(r.Parameters)
			return u, parameters, err
		}
	}
	return nil, nil, failure("", "action %q not defined on unit %q", r.Name, u.name)
}

// receiver takes a unit's tag, or "db/leader", which is no tag.
func receiver(m *Model, named string) (*unit, *rpcError) {
	if appName, wantsLeader := strings.CutSuffix(named, "/leader"); wantsLeader {
		app := m.applications[appName]
		if app == nil || app.leader == nil || !app.leader.hasRun() {
			return nil, failure("", "could not determine leader for %q", appName)
		}
		return app.leader, nil
	}
	return unitTagged(m, named)
}

func describeOperations(m *Model, req request) (any, error) {
	var params entities
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	defer m.lock()()
	var results []object
	for _, operationTag := range params.tags() {
		id, err := untag("operation", operationTag)
		if op := m.operations.byID[id]; op != nil {
			results = append(results, op.describe())
			continue
		}
		if err == nil {
			err = failure("not found", "operation %q not found", id)
		}
		results = append(results, object{"operation": "", "summary": "", "error": err})
	}
	return object{"results": results}, nil
}

func (op *operation) describe() object {
	described := object{
		"operation": "operation-" + op.id, "summary": op.summary, "status": op.status(), "enqueued": op.enqueued,
	}
	if op.fail != "" {
		described["fail"] = op.fail
	}
	var tasks []object
	var started, completed time.Time
	for _, t := range op.tasks {
		tasks = append(tasks, t.describe())
		if started.IsZero() {
			started = t.started
		}
		if t.completed.After(completed) {
			completed = t.completed
		}
	}
	if slices.ContainsFunc(op.tasks, (*task).isOpen) {
		completed = time.Time{}
	}
	described["started"], described["completed"] = started, completed
	putList(described, "actions", tasks)
	return described
}

// status is that of the task that is furthest from having completed.
func (op *operation) status() string {
	for _, status := range []string{"running", "aborting", "pending", "error", "failed", "cancelled", "aborted"} {
		if slices.ContainsFunc(op.tasks, func(t *task) bool { return t.Status == status }) {
			return status
		}
	}
	if op.fail != "" {
		return "error"
	}
	return "completed"
}
