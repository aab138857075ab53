package watch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"go.yaml.in/yaml/v3"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/model"
)

func realAccess(plane *controlplane.Plane) sim.ClusterAccess {
	return sim.ClusterAccess{Endpoint: plane.Server, CACert: plane.CACert, Token: plane.Token}
}

// deploy puts an application's pod on a node of its own.
func deploy(t *testing.T, ns *controlplane.Namespace, app string) *controlplane.Node {
	t.Helper()
	node := controlplane.Start(t).Node(t, ns.Name)
	ns.Deploy(controlplane.App{Name: app, Image: "registry.invalid/db:9", Node: node.Name})
	ns.Await("Pod", app+"-0")
	return node
}

func failRealPull(ns *controlplane.Namespace, pod string) {
	ns.SetWaiting(pod, "ImagePullBackOff", backOff)
	ns.Event("Pod", pod, "Warning", "Failed", pullFailure)
}

func TestRealClusterJoinsEvidence(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	w := kubernetesWorld(t, "joined", realAccess(plane))
	ns := plane.ModelNamespace(t, "joined", w.m.UUID())
	deploy(t, ns, "db")
	s := w.live()
	failRealPull(ns, "db-0")
	wantOneProblem(t, await(t, s, "the evidence", explainsThePull), "image-pull-tag-missing", "db/0")
}

func TestRealClusterWithTheWrongUUIDIsRefused(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	deploy(t, plane.ModelNamespace(t, "foreign", otherUUID), "db")
	wantRefusedCluster(t, kubernetesWorld(t, "foreign", realAccess(plane)))
}

// useTunnel leaves the store no way to the controller but the port-forward.
func (w *world) useTunnel(proxy controlplane.ProxyConfig) {
	path := filepath.Join(w.store, "controllers.yaml")
	config := map[string]string{
		"api-host": proxy.APIHost, "ca-cert": proxy.CACert, "namespace": proxy.Namespace, "service": proxy.Service,
		"remote-port": proxy.RemotePort, "service-account-token": proxy.Token,
	}
	controller := map[string]any{
		"uuid": w.UUID(), "ca-cert": w.CACert(), "api-endpoints": []string{"127.0.0.1:0"},
		"type": "kubernetes", "cloud": w.storedCloud(),
		"proxy-config": map[string]any{"type": "kubernetes-port-forward", "config": config},
	}
	store := map[string]any{"current-controller": w.Name(), "controllers": map[string]any{w.Name(): controller}}
	text, err := yaml.Marshal(store)
	must(w.t, errors.Join(err, os.WriteFile(path+".new", text, 0o600), os.Rename(path+".new", path)))
}

func (w *world) storedCloud() string {
	var store struct {
		Controllers map[string]struct{ Cloud string }
	}
	text, err := os.ReadFile(filepath.Join(w.store, "controllers.yaml"))
	must(w.t, errors.Join(err, yaml.Unmarshal(text, &store)))
	return store.Controllers[w.Name()].Cloud
}

func TestRealBootstrapIsFollowedToTheLiveModel(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	w := bootstrapWorld(t, "born", realAccess(plane))
	s := w.open()
	await(t, s, "the first step", atStep("namespace"))
	ns := plane.ControllerNamespace(t, "born", w.UUID())
	await(t, s, "the second step", atStep("service"))
	ns.ControllerService("ClusterIP")
	deploy(t, ns, "controller").ForwardTo(w.Addresses()[0])
	failRealPull(ns, "controller-0")
	wantOneProblem(t, await(t, s, "the evidence", explainsThePull), "image-pull-tag-missing", "pod/controller-0")

	w.useTunnel(ns.ProxyConfig())
	ns.SetReady("controller-0")
	wantEqual(t, "problems", len(problemsOf(await(t, s, "the live model", isNormalWithPod))), 0)
}

func TestRealPortForward(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	w := settledWorld(t, sim.Options{Name: "tunnelled"})
	w.m.FailHook("db/0", "install")
	ns := plane.ControllerNamespace(t, "tunnelled", w.UUID())
	ns.ControllerService("ClusterIP")
	node := deploy(t, ns, "controller")
	node.ForwardTo(w.Addresses()[0])
	w.useTunnel(ns.ProxyConfig())

	ns.SetWaiting("controller-0", "ImagePullBackOff", backOff)
	snap, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
	if _, isPod := errors.AsType[*kube.PodError](err); !isPod || snap == nil {
		t.Fatalf("an unready pod gave %v", err)
	}
	wantOneProblem(t, snap, "image-pull-backoff", "pod/controller-0")
	s := w.open()
	must(t, s.Started(testContext(t)))
	await(t, s, "the pod's trouble", shows(pod("controller-0"), "error"))

	ns.SetReady("controller-0")
	liveWithoutPod := func(snap *model.Snapshot) bool { return isLive(snap) && snap.Get(pod("controller-0")) == nil }
	await(t, s, "the model in place of the pod", liveWithoutPod)
	snap, err = w.open(inMode(ModeOnce)).Whole(testContext(t))
	must(t, err)
	document := report.FromStatus(diagnosed(snap))
	wantEqual(t, "the report's controller", document.Model.Controller, "tunnelled")
	wantEqual(t, "a stale report", document.Stale, false)
	wantEqual(t, "what has the problem", document.Problems[0].Entities, []string{"db/0"})

	log := startTail(t, s, unit("db/0"))
	w.m.Log("db/0", "INFO", "juju", "through the tunnel")
	log.upTo("through the tunnel")
	logins := w.Count("Login")
	node.Drop()
	w.m.Remove("1")
	w.m.Log("db/0", "INFO", "juju", "through a new one")
	wantEqual(t, "the log", log.upTo("through a new one"), []string{"through the tunnel", "through a new one"})
	polled(t, s)
	w.converge(s)
	wantEqual(t, "a new login", w.Count("Login") > logins, true)
}
