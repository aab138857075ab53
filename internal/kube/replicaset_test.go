package kube_test

import (
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
)

func TestDeploymentsRefusedPodIsAProblem(t *testing.T) {
	t.Parallel()
	ns, v := watched(t, "refused-operator")
	ns.Apply(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: modeloperator}, spec: {
  selector: {matchLabels: {operator.juju.is/name: modeloperator, operator.juju.is/target: model}},
  template: {metadata: {labels: {operator.juju.is/name: modeloperator, operator.juju.is/target: model}},
    spec: {serviceAccountName: modeloperator, containers: [{name: juju-operator, image: jujud-operator}]}}}}`)
	var sets struct {
		Items []struct{ Metadata struct{ Name string } }
	}
	controlplane.Await(t, "its ReplicaSet", func() bool {
		ns.Get("ReplicaSet", "", &sets)
		return len(sets.Items) > 0
	})
	id := "pod/" + sets.Items[0].Metadata.Name
	if e := v.awaitEntity(id, "missing", "FailedCreate: ", `serviceaccount "modeloperator" not found`); e.App != "" {
		t.Errorf("the model's operator is under application %q", e.App)
	}
	v.wantProblem(0, "k8s-api-error", "is forbidden")

	ns.Apply("{apiVersion: v1, kind: ServiceAccount, metadata: {name: modeloperator}}")
	v.awaitRemoved(id)
}

func TestReplicaSetsFailureFollowsItsEventsAndEnds(t *testing.T) {
	t.Parallel()
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	const id = "pod/web-5d8f"
	began := time.Now().Add(-time.Hour)
	set := cluster.ReplicaSet{Meta: cluster.Meta{Namespace: "m", Name: "web-5d8f"}, Replicas: 1}
	set.Failure, set.FailedAt = "exceeded quota", began
	refusal := func(message string, at time.Time) cluster.Event {
		return cluster.Event{About: set, Warning: true, Reason: "FailedCreate", Message: message, First: at}
	}
	sim.Apply(set, refusal("an earlier trouble", began.Add(-time.Minute)))
	v := watch(t, clusterOf(t, cloud), "m", kube.WatchOptions{})
	if e := v.entity(id); e == nil || !strings.Contains(e.Workload.Message, "exceeded quota") {
		t.Fatalf("got %+v", e)
	}
	sim.Apply(refusal("violates PodSecurity", time.Now()))
	v.awaitEntity(id, "missing", "violates PodSecurity")

	set.Failure, set.Existing = "", 1
	sim.Apply(set)
	v.awaitRemoved(id)

	set.Replicas = 2 // short of a pod for a moment, which the old events do not explain
	marker := cluster.ReplicaSet{Meta: cluster.Meta{Namespace: "m", Name: "marker"}, Replicas: 1, Failure: "no"}
	sim.Apply(set, marker)
	v.awaitEntity("pod/marker", "missing")
	if e := v.entity(id); e != nil {
		t.Errorf("got %+v", e)
	}
}
