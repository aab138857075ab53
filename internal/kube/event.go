package kube

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

// maxNotes bounds what is remembered of one object's events.
const maxNotes = 6

// failedCreate is the reason that a StatefulSet or ReplicaSet gives when its pod is refused.
const failedCreate = "FailedCreate"

// uselessReasons are the most frequent events, which the server is asked to leave out. They are routine, but for
// FailedScheduling: a pod's condition says the same, and stays current while the event does not.
const uselessReasons = "FailedScheduling Scheduled Pulled Created Started Killing SuccessfulCreate SuccessfulDelete"

func eventSelector() string {
	return "reason!=" + strings.ReplaceAll(uselessReasons, " ", ",reason!=")
}

type event struct {
	bare
	Object struct {
		Kind      string `json:"kind"`
		Name      string `json:"name"`
		UID       string `json:"uid"`
		FieldPath string `json:"fieldPath"`
	} `json:"involvedObject"`
	Type    string   `json:"type"`
	Reason  string   `json:"reason"`
	Message interned `json:"message"`
	// The older event API sets First and Last, and the newer one Time and Series.
	First  time.Time `json:"firstTimestamp"`
	Last   time.Time `json:"lastTimestamp"`
	Time   time.Time `json:"eventTime"`
	Series struct {
		Last time.Time `json:"lastObservedTime"`
	} `json:"series"`
}

// note is the latest of an object's events on one topic. It outlives them, as they expire after an hour.
type note struct {
	topic
	message     string
	warning     bool
	first, last time.Time
}

type topic struct {
	uid, reason, container string
	// subject is the image that a pod's event names, or the pod that a StatefulSet's names.
	subject string
}

func (n *note) line() string { return reasoned(n.reason, n.message) }

func (n *note) isPull() bool {
	namesPull := strings.Contains(n.message, `pull image "`) || strings.Contains(n.message, `pulling image "`)
	return n.reason == "Pulling" || namesPull
}

var uncreatedPod = regexp.MustCompile(`Pod (\S+) in StatefulSet`)

// note returns what is worth keeping of the event, and the kind of object that it belongs to.
func (e *event) note() (n note, about resource, ok bool) {
	message := strings.TrimPrefix(string(e.Message), "(combined from similar events): ")
	n = note{
		topic:   topic{uid: e.Object.UID, reason: e.Reason, container: e.Object.FieldPath},
		message: message,
		warning: e.Type == "Warning",
		first:   cmp.Or(e.First, e.Time, e.Metadata.Created),
	}
	n.last = clock.Later(clock.Later(n.first, e.Last), e.Series.Last)
	if slices.Contains(strings.Fields(uselessReasons), e.Reason) {
		return n, 0, false
	}
	switch e.Object.Kind {
	case "Pod":
		n.subject = quotedImage(message)
		echoesStatus := message == "Error: ErrImagePull" || message == "Error: ImagePullBackOff"
		return n, pods, (n.warning || n.isPull()) && !echoesStatus
	case "Service":
		return n, services, n.warning
	case "PersistentVolumeClaim":
		return n, claims, true
	case "StatefulSet":
		n.subject = e.Object.Name + "-0"
		if match := uncreatedPod.FindStringSubmatch(message); match != nil {
			n.subject = match[1]
		}
		return n, statefulSets, e.Reason == failedCreate
	case "ReplicaSet":
		return n, replicaSets, e.Reason == failedCreate
	}
	return n, 0, false
}

// withNote adds a note to an object's, which are kept in order of first appearance, and reports whether they now read
// differently. A repeat that differs only in its numbers does not.
func withNote(notes []note, n note) (_ []note, changed bool) {
	if i := slices.IndexFunc(notes, func(old note) bool { return old.topic == n.topic }); i >= 0 {
		old := &notes[i]
		if n.first.Before(old.first) {
			old.first = n.first
		}
		if n.last.Before(old.last) {
			return notes, false
		}
		// After a long silence the note may belong to a new episode.
		changed = n.last.Sub(old.last) > time.Minute
		old.last = n.last
		if model.Mask(old.message) != model.Mask(n.message) {
			old.message, changed = n.message, true
		}
		return notes, changed
	}
	notes = append(notes, n)
	slices.SortStableFunc(notes, func(a, b note) int { return a.first.Compare(b.first) })
	if len(notes) > maxNotes {
		least := slices.MinFunc(notes, func(a, b note) int {
			return cmp.Or(a.priority()-b.priority(), a.last.Compare(b.last))
		})
		notes = slices.DeleteFunc(notes, func(n note) bool { return n.topic == least.topic })
	}
	return notes, true
}

// priority keeps a pull's error from being pushed out by the back-offs that follow it.
func (n *note) priority() int {
	if n.warning && n.reason != "BackOff" && n.isPull() {
		return 1
	}
	return 0
}
