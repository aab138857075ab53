package cluster

import (
	"fmt"
	"slices"
	"time"
)

// Pod is a pod whose phase and conditions follow from its node and its containers.
type Pod struct {
	Meta
	Node             string // empty until scheduled
	Unschedulable    string // the scheduler's complaint, while there is no node
	Claim            string
	Init, Containers []Container
	Changed          time.Time // when its conditions last changed
}

// Container is waiting for the given reason or, with none, running and ready. An init container
// that is not waiting has completed.
type Container struct {
	Name, Image      string
	Waiting, Message string
}

func (p Pod) key() key { return p.keyOf("Pod") }

func (p Pod) allContainers() []Container { return slices.Concat(p.Init, p.Containers) }

func (p Pod) render() (Meta, fields) {
	spec := fields{"containers": containerSpecs(p.Containers), "initContainers": containerSpecs(p.Init)}
	put(spec, "nodeName", p.Node)
	if p.Claim != "" {
		spec["volumes"] = []fields{{"name": "storage", "persistentVolumeClaim": fields{"claimName": p.Claim}}}
	}
	return p.Meta, fields{"spec": spec, "status": p.status()}
}

func containerSpecs(containers []Container) []fields {
	var specs []fields
	for _, c := range containers {
		specs = append(specs, fields{"name": c.Name, "image": c.Image})
	}
	return specs
}

func (p Pod) status() fields {
	status := fields{"phase": "Pending"}
	if p.Node == "" {
		if p.Unschedulable != "" {
			status["conditions"] = []fields{p.condition("PodScheduled", false, "Unschedulable", p.Unschedulable)}
		}
		return status
	}
	incomplete, unready := waitingNames(p.Init), waitingNames(p.Containers)
	if len(incomplete)+len(unready) == 0 {
		status["phase"] = "Running"
	}
	notReady := fmt.Sprint("containers with unready status: ", unready)
	status["conditions"] = []fields{
		p.condition("Initialized", len(incomplete) == 0, "ContainersNotInitialized",
			fmt.Sprint("containers with incomplete status: ", incomplete)),
		p.condition("Ready", len(unready) == 0, "ContainersNotReady", notReady),
		p.condition("ContainersReady", len(unready) == 0, "ContainersNotReady", notReady),
		p.condition("PodScheduled", true, "", ""),
	}
	completed := fields{"terminated": fields{"exitCode": 0, "reason": "Completed"}}
	running := fields{"running": fields{"startedAt": timestamp(p.Changed)}}
	status["initContainerStatuses"] = containerStatuses(p.Init, completed)
	status["containerStatuses"] = containerStatuses(p.Containers, running)
	return status
}

func waitingNames(containers []Container) []string {
	var names []string
	for _, c := range containers {
		if c.Waiting != "" {
			names = append(names, c.Name)
		}
	}
	return names
}

func (p Pod) condition(name string, holds bool, reason, message string) fields {
	condition := fields{"type": name, "status": "True", "lastTransitionTime": timestamp(p.Changed)}
	if !holds {
		condition["status"], condition["reason"], condition["message"] = "False", reason, message
	}
	return condition
}

func containerStatuses(containers []Container, good fields) []fields {
	var statuses []fields
	for _, c := range containers {
		state := good
		if c.Waiting != "" {
			waiting := fields{"reason": c.Waiting}
			put(waiting, "message", c.Message)
			state = fields{"waiting": waiting}
		}
		statuses = append(statuses, fields{
			"name": c.Name, "image": c.Image, "imageID": "", "ready": c.Waiting == "", "restartCount": 0, "state": state,
		})
	}
	return statuses
}
