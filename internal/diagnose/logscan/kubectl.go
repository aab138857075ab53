package logscan

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/logscan/logline"
)

// maxKubectlRows bounds the pods, and the events, that are kept of one paste.
const maxKubectlRows = 64

// kubectlTables holds what kubectl's tables show to be wrong, though no signature says why.
type kubectlTables struct {
	// unstarted are the rows of pods that are old and have never run.
	unstarted []logline.Line
	// warnings has each object's last event, if that is a warning.
	warnings []logline.Line
}

// podRow is a row of "kubectl get pods".
type podRow struct{ namespace, entity, status, restarts, age string }

var podColumns = regexp.MustCompile(`^(?:([a-z][\w-]*) )?(?:pod/)?([a-z][\w.-]*) \d+/\d+ (\S+) (\d+) (\S+)`)

func parsePodRow(text string) (podRow, bool) {
	c := podColumns.FindStringSubmatch(text)
	if c == nil {
		return podRow{}, false
	}
	return podRow{namespace: c[1], entity: "pod/" + c[2], status: c[3], restarts: c[4], age: c[5]}, true
}

// hasNeverRun is false of a pod that is starting again, since its age then says nothing of the wait.
func (r podRow) hasNeverRun() bool { return isStarting(r.status) && r.restarts == "0" }

// addPod reports whether the pod is kept as one that has not started.
func (k *kubectlTables) addPod(row podRow, l logline.Line) bool {
	k.unstarted = slices.DeleteFunc(k.unstarted, func(old logline.Line) bool { return old.Entity == row.entity })
	if !row.hasNeverRun() || !isOld(row.age) || len(k.unstarted) == maxKubectlRows {
		return false
	}
	l.Entity = row.entity
	k.unstarted = append(k.unstarted, l)
	return true
}

func isStarting(status string) bool {
	switch status {
	case "Pending", "ContainerCreating", "PodInitializing":
		return true
	}
	return strings.HasPrefix(status, "Init:") && strings.Contains(status, "/")
}

// isOld reads an age as kubectl writes it, such as "7m31s" or "4d18h".
func isOld(age string) bool {
	if strings.ContainsAny(age, "dy") {
		return age[0] >= '1' && age[0] <= '9'
	}
	d, err := time.ParseDuration(age)
	return err == nil && d >= longWait
}

// addEvent reads a row of "kubectl get events" or "kubectl describe".
func (k *kubectlTables) addEvent(l *logline.Line) {
	switch reason := l.EventReason(); reason {
	case "", "Unhealthy": // a probe fails at each start of a Juju pod
	case "SandboxChanged", "Pulling", "BackOff", "Killing": // these are of another try, not of its success
	default:
		k.warnings = slices.DeleteFunc(k.warnings, func(w logline.Line) bool { return w.Entity == l.Entity })
		if l.Level == logline.Warning && isFailure(reason) && len(k.warnings) < maxKubectlRows {
			k.warnings = append(k.warnings, *l)
		}
	}
}

// isFailure leaves out warnings that healthy clusters repeat, such as DNSConfigForming.
func isFailure(reason string) bool { return strings.Contains(reason, "Failed") }
