package diagnose

import (
	"time"

	"jtop/model"
)

// Thresholds say how long each kind of waiting may go without progress before it is stuck.
type Thresholds struct {
	Machine, Container, Allocating, Hook, Waiting, Dying time.Duration
	// Cluster is for a Kubernetes load balancer or claim.
	Cluster time.Duration
}

// DefaultThresholds let a slow but healthy deploy pass without an alarm.
func DefaultThresholds() Thresholds {
	return Thresholds{
		Machine: 20 * time.Minute, Container: 10 * time.Minute, Allocating: 10 * time.Minute, Hook: 30 * time.Minute,
		Waiting: 20 * time.Minute, Dying: 10 * time.Minute, Cluster: 2 * time.Minute,
	}
}

// UniformThresholds replaces every threshold with one.
func UniformThresholds(d time.Duration) Thresholds { return Thresholds{d, d, d, d, d, d, d} }

// stall is the way in which a working entity would be stuck, and when.
type stall struct {
	status model.Status
	due    time.Time
}

// stallOf returns false while the entity waits for something that has a clock of its own.
func (t Thresholds) stallOf(e, host *model.Entity) (stall, bool) {
	progress, status := e.Timer.Progress, e.State()
	after := func(d time.Duration) (stall, bool) { return stall{status, progress.Add(d)}, true }
	switch {
	case e.Dying || status.Value == "destroying":
		if e.Kind != model.Model {
			status.Value = "dying"
		}
		return after(t.Dying)
	case e.Kind == model.Machine:
		return after(t.Machine)
	case e.Kind == model.Container || e.Agent.Value == "allocating":
		if host != nil {
			if host.Agent.Value != "started" {
				return stall{}, false
			}
			progress = later(progress, host.Agent.Since)
		}
		if e.Kind == model.Container {
			return after(t.Container)
		}
		return after(t.Allocating)
	case e.Agent.Value == "executing":
		// A hook that it has run before does not end the stall of a unit that is waiting.
		if due := progress.Add(t.Waiting); isWaiting(e.Workload) && !progress.IsZero() && e.Agent.Since.After(due) {
			return stall{status, due}, true
		}
		progress, status = later(progress, e.Agent.Since), e.Agent
		return after(t.Hook)
	case e.Kind == model.Pod:
		return after(t.Allocating)
	case e.Kind == model.PVC && status.Value == "waiting":
		return stall{}, false
	case e.Kind.InCluster():
		return after(t.Cluster)
	}
	return after(t.Waiting)
}

func isWaiting(workload model.Status) bool {
	return workload.Value == "waiting" || workload.Value == "maintenance"
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
