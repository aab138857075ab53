package watch

import (
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

var balancerKey = model.Key{Kind: model.Service, ID: "service/ingress"}

// settledOnKubernetes is a model that Juju calls settled. It returns the model's pending load balancer too.
func settledOnKubernetes(t *testing.T, k *cluster.Cluster, access sim.ClusterAccess) (*world, cluster.Service) {
	w := newWorld(t, sim.Options{Name: "shop", Model: sim.ModelOptions{Name: "shop", Kubernetes: true}, Cluster: access})
	w.m.AddUnit("db/0", "")
	w.m.StartUnit("db/0", "ready")
	balancer := cluster.Service{Meta: cluster.Meta{Namespace: "shop", Name: "ingress"}, LoadBalancer: true}
	k.Apply(namespaceOf("shop", w.m.UUID()), balancer)
	return w, balancer
}

func clusterIs(state model.LinkState) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { return snap.Meta.Cluster.State == state }
}

const (
	backOff     = `Back-off pulling image "registry.invalid/db:9"`
	unresolved  = `failed to resolve reference "registry.invalid/db:9": registry.invalid/db:9: not found`
	pullFailure = `Failed to pull image "registry.invalid/db:9": rpc error: code = NotFound desc = ` + unresolved
	otherUUID   = "0b5f7a52-3c1d-4e8f-9a6b-7d2e4c8f1a03"
)

func pod(name string) model.Key { return model.Key{Kind: model.Pod, ID: "pod/" + name} }

func startCluster(t *testing.T) *cluster.Cluster {
	t.Helper()
	k, err := cluster.Start()
	must(t, err)
	t.Cleanup(k.Close)
	return k
}

// kubernetesWorld has the unit db/0, whose image cannot be pulled, and a store that says how to reach the cluster.
func kubernetesWorld(t *testing.T, name string, access sim.ClusterAccess) *world {
	w := newWorld(t, sim.Options{Name: name, Model: sim.ModelOptions{Name: name, Kubernetes: true}, Cluster: access})
	w.m.AddUnit("db/0", "")
	w.m.SetPod("db/0", "error", `unknown container reason "ImagePullBackOff": `+backOff)
	return w
}

func accessTo(k *cluster.Cluster) sim.ClusterAccess {
	return sim.ClusterAccess{Endpoint: k.URL(), CACert: k.CACert(), Token: k.Token()}
}

func namespaceOf(name, modelUUID string) cluster.Namespace {
	return cluster.Namespace{Meta: cluster.Meta{Name: name, Annotations: map[string]string{"model.juju.is/id": modelUUID}}}
}

func podOf(namespace, app string, failing bool) cluster.Pod {
	p := cluster.Pod{
		Meta: cluster.Meta{
			Namespace: namespace, Name: app + "-0",
			Labels:      map[string]string{"app.kubernetes.io/name": app},
			Annotations: map[string]string{"unit.juju.is/id": app + "/0"},
		},
		Node: "worker", Containers: []cluster.Container{{Name: "charm", Image: "registry.invalid/db:9"}, {Name: "sidecar"}},
	}
	if failing {
		p.Containers[0].Waiting, p.Containers[0].Message = "ImagePullBackOff", backOff
	}
	return p
}

func failPull(k *cluster.Cluster, namespace, app string) {
	p := podOf(namespace, app, true)
	event := cluster.Event{
		About: p, Container: "charm", Source: "kubelet", First: time.Now(),
		Warning: true, Reason: "Failed", Message: pullFailure,
	}
	k.Apply(p, event)
}

func explainsThePull(snap *model.Snapshot) bool {
	problems := problemsOf(snap)
	return len(problems) > 0 && strings.Contains(strings.Join(problems[0].Evidence, "\n"), "db:9: not found")
}

func wantOneProblem(t *testing.T, snap *model.Snapshot, signature, entity string) {
	t.Helper()
	var got []string
	for _, p := range problemsOf(snap) {
		got = append(append(got, p.Signature), p.Entities...)
	}
	wantEqual(t, "the problems", got, []string{signature, entity})
}
