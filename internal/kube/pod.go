package kube

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unique"

	"jtop/internal/clock"
	"jtop/model"
)

type pod struct {
	bare
	Spec struct {
		Node           string      `json:"nodeName"`
		InitContainers []container `json:"initContainers"`
		Containers     []container `json:"containers"`
		Volumes        []volume    `json:"volumes"`
	} `json:"spec"`
	Status struct {
		Phase          string            `json:"phase"`
		Reason         string            `json:"reason"`
		Message        string            `json:"message"`
		Address        string            `json:"podIP"`
		Conditions     []condition       `json:"conditions"`
		InitContainers []containerStatus `json:"initContainerStatuses"`
		Containers     []containerStatus `json:"containerStatuses"`
	} `json:"status"`

	fault fault
}

type volume struct {
	Claim struct {
		Name string `json:"claimName"`
	} `json:"persistentVolumeClaim"`
}

type condition struct {
	Type    string    `json:"type"`
	Status  string    `json:"status"`
	Reason  string    `json:"reason"`
	Message interned  `json:"message"`
	Since   time.Time `json:"lastTransitionTime"`
}

func (c condition) holds() bool { return c.Status == "True" }

// interned is a text that thousands of objects may have in common, and is kept once.
type interned string

func (s *interned) UnmarshalText(text []byte) error {
	*s = interned(unique.Make(string(text)).Value())
	return nil
}

func (p *pod) condition(name string) condition {
	for _, c := range p.Status.Conditions {
		if c.Type == name {
			return c
		}
	}
	return condition{}
}

func (p *pod) containers() []container {
	return slices.Concat(p.Spec.InitContainers, p.Spec.Containers)
}

func (p *pod) statuses() []containerStatus {
	return slices.Concat(p.Status.InitContainers, p.Status.Containers)
}

// statusOf returns a container's status, which is empty until the kubelet has written one.
func (p *pod) statusOf(name string) containerStatus {
	for _, status := range p.statuses() {
		if status.Name == name {
			return status
		}
	}
	return containerStatus{}
}

func (p *pod) claims() []string {
	var names []string
	for _, volume := range p.Spec.Volumes {
		if volume.Claim.Name != "" {
			names = append(names, volume.Claim.Name)
		}
	}
	return names
}

// identity is the part of the pod's entity that says whose it is.
func (p *pod) identity() model.Entity {
	m := &p.Metadata
	e := m.entity(model.Pod)
	unit := cmp.Or(m.Annotations.Unit, m.Annotations.LegacyUnit)
	if app, _, ok := strings.Cut(unit, "/"); ok {
		e.App, e.Parent = app, model.Key{Kind: model.Unit, ID: unit}
	} else if len(m.Owners) == 0 || m.Owners[0].Kind == "StatefulSet" {
		adoptByOrdinal(&e, m.Name)
	}
	return e
}

func (p *pod) entity(notes []note) model.Entity {
	e := p.identity()
	e.Workload = p.workload(notes)
	e.Address, e.ProviderID = p.Status.Address, p.Metadata.Name
	if p.Spec.Node != "" {
		e.Spec = "node " + p.Spec.Node
	}
	for _, c := range p.Spec.Containers {
		for _, port := range c.Ports {
			e.Ports = joinFacts(e.Ports, formatPort(port.Number, port.Protocol))
		}
	}
	for _, name := range p.claims() {
		e.Claims = append(e.Claims, keyOf(model.PVC, name))
	}
	if e.Condition() != model.Ready && !e.Dying {
		e.Evidence = p.evidence(notes)
	}
	return e
}

func formatPort(number int, protocol string) string {
	return fmt.Sprintf("%d/%s", number, strings.ToLower(cmp.Or(protocol, "TCP")))
}

func (p *pod) workload(notes []note) model.Status {
	m, ready, scheduled := &p.Metadata, p.condition("Ready"), p.condition("PodScheduled")
	status := func(value, message string) model.Status {
		return model.Status{Value: value, Message: message, Since: p.unreadySince()}
	}
	switch {
	case m.Deleted != nil: // the timestamp is the deadline, not the request
		return model.Status{Value: "terminating", Since: m.Deleted.Add(-time.Duration(m.GracePeriod) * time.Second)}
	case p.Status.Phase == "Succeeded":
		return status("completed", "")
	case p.Status.Phase == "Failed" && p.Status.Reason != "":
		return status("error", reasoned(p.Status.Reason, p.Status.Message))
	case p.fault.reason != "":
		return status("error", p.fault.message)
	case p.Status.Phase == "Failed":
		return status("error", reasoned("Failed", p.Status.Message))
	case ready.holds():
		return model.Status{Value: "ready", Since: clock.Later(m.Created, ready.Since)}
	case p.Spec.Node == "" && scheduled.Reason == "Unschedulable":
		return status("unschedulable", string(scheduled.Message))
	case p.Spec.Node == "" && p.Status.Phase != "Running":
		return status("pending", cmp.Or(string(scheduled.Message), "waiting to be scheduled"))
	}
	return status("starting", p.startingMessage(notes))
}

// unreadySince is the pod's creation, unless it shows signs of having been ready.
func (p *pod) unreadySince() time.Time {
	ready := p.condition("Ready")
	// The kubelet first writes Ready=False before any container has run.
	for _, status := range p.Status.Containers {
		started := status.firstKnownStart()
		ranBefore := !started.IsZero() && started.Before(ready.Since)
		if ranBefore || status.Restarts > 1 {
			return clock.Later(p.Metadata.Created, ready.Since)
		}
	}
	return p.Metadata.Created
}

func (p *pod) startingMessage(notes []note) string {
	for _, n := range slices.Backward(notes) {
		if n.reason == "Pulling" && p.awaitsImage(n.subject) {
			return n.line()
		}
	}
	for _, status := range p.Status.InitContainers {
		if status.State.Running != nil && !status.Ready {
			return "running init container " + status.Name
		}
	}
	for _, status := range p.Status.Containers {
		if waiting := status.State.Waiting; waiting != nil {
			return waiting.Reason
		}
	}
	return cmp.Or(string(p.condition("Ready").Message), p.Status.Message, "waiting for the node to start it")
}

// awaitsImage reports whether a container still lacks the image, or any image if none is named.
func (p *pod) awaitsImage(image string) bool {
	if p.fault.isPull() && (image == "" || quotedImage(p.fault.message) == image) {
		return true
	}
	return slices.ContainsFunc(p.containers(), func(c container) bool {
		status := p.statusOf(c.Name)
		matches := image == "" || image == c.Image || image == status.Image
		return matches && !status.hasImage()
	})
}

// evidence leaves out events that the pod's status shows to be over: they would name a cause that no longer holds.
func (p *pod) evidence(notes []note) []string {
	var lines []string
	for _, status := range p.statuses() {
		if p.downForMemory(&status) {
			lines = append(lines, fmt.Sprintf("container %s was last killed: OOMKilled", status.Name))
		}
	}
	pullExplained := false
	for _, n := range notes {
		if !p.stillHolds(&n) {
			continue
		}
		lines = append(lines, n.line())
		if n.isPull() && n.reason != "BackOff" {
			pullExplained = true
		}
	}
	pullError := p.fault.pullError
	if pullError != "" && pullError != p.fault.message && !pullExplained {
		lines = slices.Insert(lines, 0, pullError)
	}
	return lines
}

// downForMemory reports whether a container was last killed for its memory, and has not recovered.
func (p *pod) downForMemory(status *containerStatus) bool {
	if status.Ready || status.lastEnd().Reason != "OOMKilled" {
		return false
	}
	return status.State.Running == nil || p.fault.container == status.Name
}

// stillHolds reports whether an event can explain the pod as it is now.
func (p *pod) stillHolds(n *note) bool {
	if n.isPull() {
		noOtherFault := p.fault.reason == "" || p.fault.isPull()
		return n.reason != "Pulling" && noOtherFault && p.awaitsImage(n.subject)
	}
	// The events that explain why a pod stopped being ready come a little before it does.
	oldest := p.unreadySince().Add(-time.Minute)
	recent := n.last.IsZero() || n.last.After(oldest)
	if !n.warning || !recent {
		return false
	}
	switch n.reason {
	case "FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox": // these precede every container
		return p.fault.reason == "" && !p.anyContainerRan()
	}
	return true
}

func (p *pod) anyContainerRan() bool {
	return slices.ContainsFunc(p.statuses(), func(s containerStatus) bool { return !s.firstKnownStart().IsZero() })
}

func reasoned(reason, message string) string {
	message = strings.TrimSpace(message)
	if message == "" {
		return reason
	}
	return reason + ": " + message
}
