package cluster

import (
	"cmp"
	"time"
)

func resources() map[string]resource {
	byKind := map[string]resource{}
	for _, r := range []resource{
		{"v1", "namespaces", "Namespace"},
		{"v1", "pods", "Pod"},
		{"v1", "services", "Service"},
		{"v1", "persistentvolumeclaims", "PersistentVolumeClaim"},
		{"v1", "events", "Event"},
		{"apps/v1", "statefulsets", "StatefulSet"},
		{"apps/v1", "replicasets", "ReplicaSet"},
		{"storage.k8s.io/v1", "storageclasses", "StorageClass"},
	} {
		byKind[r.kind] = r
	}
	return byKind
}

// Meta is what every object has. Its maps must not be changed after Apply.
type Meta struct {
	Namespace, Name     string
	Labels, Annotations map[string]string
	Created             time.Time
	Owner               Object
}

func (m Meta) keyOf(kind string) key { return key{resources()[kind], m.Namespace, m.Name} }

// Namespace is an active namespace.
type Namespace struct{ Meta }

func (n Namespace) key() key { return n.keyOf("Namespace") }

func (n Namespace) render() (Meta, fields) {
	return n.Meta, fields{"spec": fields{"finalizers": []string{"kubernetes"}}, "status": fields{"phase": "Active"}}
}

// Service is a ClusterIP service or a load balancer, which is pending until it has an Address.
type Service struct {
	Meta
	LoadBalancer bool
	Address      string
	Port         int
	Selector     map[string]string
}

func (s Service) key() key { return s.keyOf("Service") }

func (s Service) render() (Meta, fields) {
	spec := fields{
		"type": "ClusterIP", "clusterIP": "10.152.183.20", "selector": s.Selector,
		"ports": []fields{{"protocol": "TCP", "port": s.Port, "targetPort": s.Port}},
	}
	balancer := fields{}
	if s.LoadBalancer {
		spec["type"] = "LoadBalancer"
	}
	if s.Address != "" {
		balancer["ingress"] = []fields{{"ip": s.Address}}
	}
	return s.Meta, fields{"spec": spec, "status": fields{"loadBalancer": balancer}}
}

// Claim is a persistent volume claim.
type Claim struct {
	Meta
	Class string
	Bound bool
}

func (c Claim) key() key { return c.keyOf("PersistentVolumeClaim") }

func (c Claim) render() (Meta, fields) {
	spec := fields{"accessModes": []string{"ReadWriteOnce"}, "resources": fields{"requests": fields{"storage": "20Gi"}}}
	put(spec, "storageClassName", c.Class)
	phase := "Pending"
	if c.Bound {
		phase, spec["volumeName"] = "Bound", "pvc-"+c.key().uid()
	}
	return c.Meta, fields{"spec": spec, "status": fields{"phase": phase}}
}

// StatefulSet only reports its counts: it makes no pods.
type StatefulSet struct {
	Meta
	Replicas, Ready int
}

func (s StatefulSet) key() key { return s.keyOf("StatefulSet") }

func (s StatefulSet) render() (Meta, fields) {
	return s.Meta, fields{
		"spec":   fields{"replicas": s.Replicas, "serviceName": s.Name + "-endpoints"},
		"status": fields{"replicas": s.Replicas, "readyReplicas": s.Ready, "availableReplicas": s.Ready},
	}
}

// ReplicaSet only reports its counts: it makes no pods.
type ReplicaSet struct {
	Meta
	Replicas, Existing int
	// Failure is why a pod cannot be created, and FailedAt since when.
	Failure  string
	FailedAt time.Time
}

func (s ReplicaSet) key() key { return s.keyOf("ReplicaSet") }

func (s ReplicaSet) render() (Meta, fields) {
	status := fields{"replicas": s.Existing}
	if s.Failure != "" {
		status["conditions"] = []fields{{
			"type": "ReplicaFailure", "status": "True", "reason": "FailedCreate",
			"message": s.Failure, "lastTransitionTime": timestamp(s.FailedAt),
		}}
	}
	return s.Meta, fields{"spec": fields{"replicas": s.Replicas}, "status": status}
}

// StorageClass binds its claims at once.
type StorageClass struct {
	Meta
	Provisioner string
}

func (s StorageClass) key() key { return s.keyOf("StorageClass") }

func (s StorageClass) render() (Meta, fields) {
	return s.Meta, fields{"provisioner": s.Provisioner, "reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"}
}

// Event is about an object. Applying one with the same object, reason and message again updates it.
type Event struct {
	About           Object
	Container       string // of a pod
	Warning         bool
	Source          string // such as "kubelet" or "default-scheduler"
	Reason, Message string
	First, Last     time.Time // Last defaults to First
	Count           int
}

func (e Event) key() key {
	about := e.About.key()
	digest := key{name: about.kind + e.Container + e.Reason + e.Message}.uid()
	return key{resources()["Event"], about.namespace, about.name + "." + digest[:8]}
}

func (e Event) render() (Meta, fields) {
	about := e.About.key()
	involved := fields{
		"apiVersion": about.apiVersion,
		"kind":       about.kind,
		"namespace":  about.namespace,
		"name":       about.name,
		"uid":        about.uid(),
	}
	if e.Container != "" {
		involved["fieldPath"] = "spec.containers{" + e.Container + "}"
	}
	body := fields{
		"involvedObject":     involved,
		"type":               "Normal",
		"reason":             e.Reason,
		"message":            e.Message,
		"reportingComponent": e.Source,
	}
	if e.Warning {
		body["type"] = "Warning"
	}
	// The scheduler alone uses the newer events API, and so the other set of times.
	if e.Source == "default-scheduler" {
		body["eventTime"] = e.First.UTC().Format("2006-01-02T15:04:05.000000Z")
	} else {
		body["source"], body["count"] = fields{"component": e.Source}, max(e.Count, 1)
		body["firstTimestamp"], body["lastTimestamp"] = timestamp(e.First), timestamp(cmp.Or(e.Last, e.First))
	}
	return Meta{Created: e.First}, body
}
