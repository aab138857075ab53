package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
)

const (
	nodeName     = "worker-1"
	storageClass = "local-path"
	provisioner  = "rancher.io/local-path"
	agentImage   = "docker.io/jujusolutions/jujud-operator:" + string(sim.Juju36)
	charmImage   = "docker.io/jujusolutions/charm-base:ubuntu-22.04"
)

// namespace makes a model's Kubernetes objects, named and labelled as Juju does.
type namespace struct {
	cluster *cluster.Cluster
	name    string
	ids     map[string]string // the UUID annotations
}

func (r *Run) addNamespace(c cue) namespace {
	_, model, _ := strings.Cut(c.model.Name(), "/")
	ids := map[string]string{"model.juju.is/id": c.model.UUID(), "controller.juju.is/id": r.Controller.UUID()}
	ns := namespace{cluster: r.cluster, name: model, ids: ids}
	annotations := maps.Clone(ns.ids)
	if model == "controller" {
		ns.name = "controller-" + r.Controller.Name()
		annotations["controller.juju.is/is-controller"] = "true"
	}
	ns.apply(c,
		cluster.StorageClass{Meta: cluster.Meta{Name: storageClass}, Provisioner: provisioner},
		cluster.Namespace{Meta: cluster.Meta{
			Name: ns.name, Created: c.time(), Annotations: annotations,
			Labels: map[string]string{"app.kubernetes.io/managed-by": "juju", "model.juju.is/name": model},
		}})
	return ns
}

func (ns namespace) apply(c cue, objects ...cluster.Object) cue {
	return c.do(func(*sim.Model) { ns.cluster.Apply(objects...) })
}

func selector(app string) map[string]string { return map[string]string{"app.kubernetes.io/name": app} }

func (ns namespace) meta(c cue, app, name string) cluster.Meta {
	labels := selector(app)
	labels["app.kubernetes.io/managed-by"] = "juju"
	return cluster.Meta{Namespace: ns.name, Name: name, Created: c.time(), Labels: labels, Annotations: ns.ids}
}

// sidecar is the one-unit StatefulSet of an application.
type sidecar struct {
	namespace
	set cluster.StatefulSet
	pod cluster.Pod
}

// create makes the StatefulSet and its pod, not yet scheduled.
func (ns namespace) create(c cue, app, claim string, workloads ...cluster.Container) sidecar {
	s := sidecar{namespace: ns, set: cluster.StatefulSet{Meta: ns.meta(c, app, app), Replicas: 1}}
	s.pod = cluster.Pod{
		Meta: cluster.Meta{
			Namespace: ns.name, Name: app + "-0", Created: c.time(), Owner: s.set, Labels: selector(app),
			Annotations: map[string]string{"unit.juju.is/id": app + "/0", "juju.is/version": string(sim.Juju36)},
		},
		Claim:      claim,
		Init:       []cluster.Container{{Name: "charm-init", Image: agentImage}},
		Containers: append([]cluster.Container{{Name: "charm", Image: charmImage}}, workloads...),
	}
	ns.apply(c, s.set, s.pod)
	return s
}

// placed returns the pod on its node, with its containers all running or all waiting for a reason.
func (s sidecar) placed(c cue, waiting string) cluster.Pod {
	pod := s.pod
	pod.Node, pod.Changed = nodeName, c.time()
	pod.Init, pod.Containers = slices.Clone(pod.Init), slices.Clone(pod.Containers)
	for _, containers := range [][]cluster.Container{pod.Init, pod.Containers} {
		for i := range containers {
			containers[i].Waiting = waiting
		}
	}
	return pod
}

func (s sidecar) kubelet(c cue, container, reason, message string) cluster.Event {
	return cluster.Event{
		About:     s.pod,
		Container: container,
		Source:    "kubelet",
		Reason:    reason,
		Message:   message,
		First:     c.time(),
	}
}

// schedule puts the pod on its node and has the kubelet pull its images, taking the given time for each.
func (s sidecar) schedule(c cue, pullSeconds float64) cue {
	s.apply(c, s.placed(c, "PodInitializing"), cluster.Event{
		About: s.pod, Source: "default-scheduler", Reason: "Scheduled", First: c.time(),
		Message: fmt.Sprintf("Successfully assigned %s/%s to %s", s.name, s.pod.Name, nodeName),
	})
	for _, container := range s.pod.Containers {
		pulling := s.kubelet(c, container.Name, "Pulling", fmt.Sprintf("Pulling image %q", container.Image))
		c = s.apply(c, pulling).after(pullSeconds)
	}
	return c
}

// ready starts every container.
func (s sidecar) ready(c cue) cue {
	s.set.Ready = 1
	for _, container := range s.pod.Containers {
		s.apply(c, s.kubelet(c, container.Name, "Started", "Started container "+container.Name))
		s.logStart(c, container.Name)
	}
	return s.apply(c, s.placed(c, ""), s.set)
}

func (s sidecar) logStart(c cue, container string) {
	c.do(func(*sim.Model) {
		s.cluster.Log(s.pod, container, c.time(), "[pebble] Started daemon.")
		s.cluster.Log(s.pod, container, c.time(), "[pebble] Started default services with change 1.")
	})
}
