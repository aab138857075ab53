package kube

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

var (
	describedPort     = regexp.MustCompile(`(\d+)/(TCP|UDP|SCTP)`)
	describedReplicas = regexp.MustCompile(`(\d+) (desired|current)`)
)

// resource tells the kind, which a description does not name, by its fields.
func (d *described) resource() (_ resource, known bool) {
	has := func(field string) bool {
		_, found := d.fields[field]
		return found
	}
	switch {
	case has("Node") && has("Containers"):
		return pods, true
	case has("StorageClass") && has("Volume"):
		return claims, true
	case has("Selector") && has("Type"):
		return services, true
	case has("Pods Status") && has("Update Strategy"):
		return statefulSets, true
	case has("Pods Status") && has("Replicas"):
		return replicaSets, true
	}
	return 0, false
}

// object is the object as the API would have given it at now, as far as a description tells.
func (d *described) object(kind resource, now time.Time) object {
	meta := d.metadata(now)
	switch kind {
	case pods:
		return d.pod(meta)
	case claims:
		c := &claim{Metadata: timedMetadata{metadata: meta}}
		c.Spec.Class, c.Spec.Volume, c.Status.Phase = d.fields["StorageClass"], d.fields["Volume"], d.fields["Status"]
		c.Spec.Resources.Requests.Storage = d.fields["Capacity"]
		if meta.Deleted != nil && c.Spec.Volume != "" { // "Terminating" hides the phase
			c.Status.Phase = "Bound"
		}
		return c
	case services:
		return d.service(meta)
	case statefulSets:
		set := &statefulSet{bare: bare{meta}}
		set.Spec.Replicas = new(d.replicas("desired"))
		return set
	}
	set := &replicaSet{bare: bare{meta}}
	set.Spec.Replicas, set.Status.Replicas = new(d.replicas("desired")), d.replicas("current")
	return set
}

func (d *described) metadata(now time.Time) metadata {
	m := metadata{Name: d.fields["Name"]}
	decodeKeys(d.labels, &m.Labels)
	decodeKeys(d.annotations, &m.Annotations)
	m.Created = parseDescribedTime(cmp.Or(d.fields["CreationTimestamp"], d.fields["Start Time"]))
	if m.Created.IsZero() && len(d.events) > 0 { // it is at least as old as its events
		oldest := slices.MaxFunc(d.events, func(a, b describedEvent) int { return cmp.Compare(a.span, b.span) })
		m.Created = now.Add(-oldest.span)
	}
	if lasts, isDeleted := strings.CutPrefix(d.fields["Status"], "Terminating"); isDeleted {
		m.Deleted = new(now.Add(-parseAge(lasts)))
		m.GracePeriod = int(parseAge(d.fields["Termination Grace Period"]).Seconds())
	}
	if kind, _, isOwned := strings.Cut(d.fields["Controlled By"], "/"); isOwned {
		m.Owners = append(m.Owners, owner{kind})
	}
	return m
}

// decodeKeys fills a struct by its JSON tags, so that the names of labels are written once.
func decodeKeys(keys map[string]string, into any) {
	if text, err := json.Marshal(keys, lenient()); err == nil {
		_ = json.Unmarshal(text, into, lenient()) // every field is a string
	}
}

func (d *described) replicas(which string) int {
	for _, match := range describedReplicas.FindAllStringSubmatch(d.fields["Replicas"], -1) {
		if count, err := strconv.Atoi(match[1]); err == nil && match[2] == which {
			return count
		}
	}
	return 0
}

func (d *described) pod(meta metadata) *pod {
	p := &pod{bare: bare{meta}}
	p.Spec.Node, _, _ = strings.Cut(d.fields["Node"], "/")
	p.Status.Phase, p.Status.Address = d.fields["Status"], d.fields["IP"]
	p.Status.Reason, p.Status.Message = d.fields["Reason"], d.fields["Message"]
	for _, name := range d.claims {
		var v volume
		v.Claim.Name = name
		p.Spec.Volumes = append(p.Spec.Volumes, v)
	}
	for _, c := range d.containers {
		specs, statuses := &p.Spec.Containers, &p.Status.Containers
		if c.isInit {
			specs, statuses = &p.Spec.InitContainers, &p.Status.InitContainers
		}
		spec := container{Name: c.Name, Image: c.Image}
		for _, port := range describedPorts(c.ports) {
			spec.Ports = append(spec.Ports, containerPort(port))
		}
		*specs = append(*specs, spec)
		if c.State != (containerState{}) {
			*statuses = append(*statuses, d.withPullMessage(c.containerStatus))
		}
	}
	for _, c := range d.conditions {
		// A description has no reason for a condition, but the scheduler's event says the same.
		if message := d.lastMessage(failedScheduling, ""); c.Type == "PodScheduled" && !c.holds() && message != "" {
			c.Reason, c.Message = "Unschedulable", interned(message)
		}
		p.Status.Conditions = append(p.Status.Conditions, c)
	}
	return p
}

// withPullMessage restores the message of a container that waits for its image, which a description leaves out.
func (d *described) withPullMessage(status containerStatus) containerStatus {
	if waiting := status.State.Waiting; waiting != nil && waiting.Reason == "ImagePullBackOff" {
		message := d.lastMessage("BackOff", `image "`+status.Image+`"`)
		status.State.Waiting = &stateDetail{Reason: waiting.Reason, Message: message}
	}
	return status
}

// lastMessage is that of the newest event with a reason and a text in it.
func (d *described) lastMessage(reason, text string) string {
	var newest *describedEvent
	for i, e := range d.events {
		matches := e.reason == reason && strings.Contains(e.message, text)
		if matches && (newest == nil || e.age <= newest.age) {
			newest = &d.events[i]
		}
	}
	if newest == nil {
		return ""
	}
	return newest.message
}

func describedPorts(text string) (ports []servicePort) {
	for _, match := range describedPort.FindAllStringSubmatch(text, -1) {
		if number, err := strconv.Atoi(match[1]); err == nil {
			ports = append(ports, servicePort{number, match[2]})
		}
	}
	return ports
}

func (d *described) service(meta metadata) *service {
	s := &service{Metadata: timedMetadata{metadata: meta}}
	s.Spec.Type, s.Spec.ClusterIP, s.Spec.ExternalName = d.fields["Type"], d.fields["IP"], d.fields["External Name"]
	s.Spec.LoadBalancerIP, s.Spec.Ports = d.fields["Desired LoadBalancer IP"], describedPorts(d.fields["Port"])
	isSeparator := func(r rune) bool { return r == ',' || r == ' ' }
	s.Spec.ExternalIPs = strings.FieldsFunc(d.fields["External IPs"], isSeparator)
	if addresses := strings.FieldsFunc(d.fields["LoadBalancer Ingress"], isSeparator); len(addresses) > 0 {
		s.Status.LoadBalancer.Ingress = []ingress{{IP: addresses[0]}}
	}
	return s
}

// savedEvents are the events of the description of an object.
func (d *described) savedEvents(of SavedObject, now time.Time) []SavedObject {
	var saved []SavedObject
	for _, row := range d.events {
		e := &event{Type: row.kind, Reason: row.reason, Message: interned(row.message)}
		e.First, e.Last = now.Add(-row.span), now.Add(-row.age)
		e.Object.Kind, e.Object.Name = kinds[of.resource], d.fields["Name"]
		saved = append(saved, SavedObject{File: of.File, Line: row.line, resource: events, object: e})
	}
	return saved
}
