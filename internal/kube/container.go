package kube

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

type container struct {
	Name  string          `json:"name"`
	Image string          `json:"image"`
	Ports []containerPort `json:"ports"`
}

type containerPort struct {
	Number   int    `json:"containerPort"`
	Protocol string `json:"protocol"`
}

type containerStatus struct {
	Name     string         `json:"name"`
	Image    string         `json:"image"`
	ImageID  string         `json:"imageID"`
	Ready    bool           `json:"ready"`
	Restarts int            `json:"restartCount"`
	State    containerState `json:"state"`
	Last     containerState `json:"lastState"`
}

type containerState struct {
	Waiting    *stateDetail `json:"waiting"`
	Running    *stateDetail `json:"running"`
	Terminated *stateDetail `json:"terminated"`
}

type stateDetail struct {
	Reason   string    `json:"reason"`
	Message  string    `json:"message"`
	ExitCode int       `json:"exitCode"`
	Started  time.Time `json:"startedAt"`
	Finished time.Time `json:"finishedAt"`
}

// lastEnd is how the container's latest finished run ended.
func (s *containerStatus) lastEnd() *stateDetail {
	return cmp.Or(s.State.Terminated, s.Last.Terminated, &stateDetail{})
}

func (s *containerStatus) succeeded() bool {
	return s.State.Terminated != nil && s.State.Terminated.ExitCode == 0
}

func (s *containerStatus) firstKnownStart() time.Time {
	return cmp.Or(s.Last.Terminated, s.State.Terminated, s.State.Running, &stateDetail{}).Started
}

func (s *containerStatus) hasImage() bool {
	if waiting := s.State.Waiting; waiting != nil {
		return !isPullReason(waiting.Reason) && (s.ImageID != "" || !isRoutine(waiting.Reason))
	}
	return s.ImageID != "" || s.State.Running != nil || s.State.Terminated != nil
}

// fault is what keeps one of a pod's containers from running. The zero value is none.
type fault struct {
	container, image string
	reason, message  string
	// pullError is the last ErrImagePull, which the kubelet soon replaces with a bare back-off.
	pullError string
	// lapses is when a crash loop is over, if the container's present run lasts until then.
	lapses time.Time
}

const (
	crashLoop = "CrashLoopBackOff"
	// steadyRun is how long a container must stay up for the kubelet to forget its crashes.
	steadyRun = 10 * time.Minute
)

func (f *fault) isPull() bool { return isPullReason(f.reason) }

func isPullReason(reason string) bool {
	return strings.Contains(reason, "Image") || reason == "RegistryUnavailable" || reason == "SignatureValidationFailed"
}

func isRoutine(reason string) bool {
	return reason == "" || reason == "ContainerCreating" || reason == "PodInitializing"
}

// updateFault finds the pod's fault. before is that of its previous version, which lasts through the kubelet's retries.
func (p *pod) updateFault(before fault, now time.Time) {
	p.fault = fault{}
	for i, status := range p.statuses() {
		image := p.imageOf(&status)
		var previous fault
		if before.container == status.Name && before.image == image {
			previous = before
		}
		isInit := i < len(p.Status.InitContainers)
		f := status.fault(image, previous, isInit)
		f.lapses = time.Time{}
		if running := status.State.Running; running != nil && !running.Started.IsZero() {
			f.lapses = running.Started.Add(steadyRun)
			// If the pod has been ready during this run, earlier crashes do not explain why it no longer is.
			wasReady := previous.reason == "" && p.condition("Ready").Since.After(running.Started)
			if wasReady || !now.Before(f.lapses) {
				continue
			}
		}
		if f.reason != "" {
			p.fault = f
			return
		}
	}
}

// imageOf prefers the spec's name for a container's image to the one that the runtime has resolved.
func (p *pod) imageOf(status *containerStatus) string {
	for _, c := range p.containers() {
		if c.Name == status.Name {
			return c.Image
		}
	}
	return status.Image
}

func (s *containerStatus) fault(image string, previous fault, isInit bool) fault {
	waiting, ended := s.State.Waiting, s.State.Terminated
	switch {
	case waiting != nil && !isRoutine(waiting.Reason):
		f := s.newFault(image, waiting.Reason, waiting.Message)
		if waiting.Reason == "ErrImagePull" {
			f.pullError = f.message
		} else if f.isPull() {
			f.pullError = previous.pullError
		}
		return f
	case s.Ready, isInit && s.succeeded():
		return fault{}
	case previous.reason == crashLoop, waiting != nil && previous.reason != "":
		return previous
	case s.keepsCrashing():
		return s.newFault(image, crashLoop, fmt.Sprintf("restarting after exit code %d", s.lastEnd().ExitCode))
	case ended != nil && ended.ExitCode != 0:
		message := joinFacts(fmt.Sprintf("exit code %d", ended.ExitCode), ended.Message)
		return s.newFault(image, cmp.Or(ended.Reason, "Error"), message)
	}
	return fault{}
}

// keepsCrashing is true from the second restart on, as that is when the kubelet starts to back off.
func (s *containerStatus) keepsCrashing() bool {
	last := s.lastEnd()
	return s.Restarts > 1 && last.ExitCode != 0 && last.Finished.Sub(last.Started) < steadyRun
}

func (s *containerStatus) newFault(image, reason, message string) fault {
	where := "container " + s.Name
	if isPullReason(reason) && quotedImage(message) == "" {
		where += fmt.Sprintf(", image %q", image)
	}
	message = reason + ": " + strings.TrimSpace(message+" ("+where+")")
	return fault{container: s.Name, image: image, reason: reason, message: message}
}

// quotedImage returns the image that one of the kubelet's messages is about.
func quotedImage(message string) string {
	_, rest, _ := strings.Cut(message, `image "`)
	image, _, _ := strings.Cut(rest, `"`)
	return image
}
