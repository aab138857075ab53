package diagnose

import (
	"time"

	"jtop/internal/clock"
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
	status := e.State()
	after := func(d time.Duration) (stall, bool) { return stall{status, e.Timer.Progress.Add(d)}, true }
	switch {
	case status.Value == model.NoStatus:
		return stall{}, false
	case e.Dying || status.Value == "destroying":
		if e.Kind != model.Model {
			status.Value = "dying"
		}
		return after(t.Dying)
	case e.Kind == model.Machine:
		return after(t.Machine)
	case e.Kind == model.Container:
		return stallOnHost(e, host, t.Container)
	case e.Agent.Value == "allocating":
		return stallOnHost(e, host, t.Allocating)
	case e.Agent.Value == "executing":
		return t.stallInHook(e), true
	case e.Kind == model.Pod:
		return after(t.Allocating)
	case e.Kind == model.PVC && status.Value == "waiting":
		return stall{}, false
	case e.Kind.InCluster():
		return after(t.Cluster)
	}
	return after(t.Waiting)
}

// stallOnHost counts from when the host started, since nothing can happen on it before that.
func stallOnHost(e, host *model.Entity, threshold time.Duration) (stall, bool) {
	progress := e.Timer.Progress
	if host != nil {
		if host.Agent.Value != "started" {
			return stall{}, false
		}
		progress = clock.Later(progress, host.Timer.OnClock(host.Agent.Since))
	}
	return stall{e.State(), progress.Add(threshold)}, true
}

func (t Thresholds) stallInHook(unit *model.Entity) stall {
	progress, hookStarted := unit.Timer.Progress, unit.Timer.OnClock(unit.Agent.Since)
	// A waiting unit that is already stuck stays so while it reruns a hook, since a rerun is no progress.
	if isWaiting(unit.Workload) && !progress.IsZero() {
		if due := progress.Add(t.Waiting); hookStarted.After(due) {
			return stall{unit.State(), due}
		}
	}
	return stall{unit.Agent, clock.Later(progress, hookStarted).Add(t.Hook)}
}

func isWaiting(workload model.Status) bool {
	return workload.Value == "waiting" || workload.Value == "maintenance"
}
