package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"jtop/internal/diagnose"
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

// wantWaitUntilAddress checks that a wait goes on, and passes once the cluster is back and the balancer has an address.
func wantWaitUntilAddress(t *testing.T, s *Session, k *cluster.Cluster, balancer cluster.Service) {
	t.Helper()
	waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
	waiting.goesOn()
	polled(t, s)
	waiting.goesOn()
	balancer.Address = "192.0.2.80"
	k.Apply(balancer)
	k.SetFault(cluster.Fault{})
	must(t, waiting.result())
	wantEqual(t, "the balancer was seen ready", shows(balancerKey, "ready")(s.Current()), true)
}

func TestWaitKeepsAPendingLoadBalancerWhenTheClusterFails(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w, balancer := settledOnKubernetes(t, k, accessTo(k))
	s := w.live(inMode(ModeWait))
	await(t, s, "the load balancer", shows(balancerKey, "pending"))
	k.SetFault(cluster.Fault{Effect: cluster.Unavailable})
	k.CutWatches()
	snap := await(t, s, "a stale cluster", clusterIs(model.Stale))
	wantEqual(t, "the balancer is kept", shows(balancerKey, "pending")(snap), true)
	wantWaitUntilAddress(t, s, k, balancer)
}

func TestWaitNeedsTheFirstListOfAClusterThatWasFound(t *testing.T) {
	t.Parallel()
	lists := cluster.Requests{Verb: "list", Resource: "services"}
	for name, fault := range map[string]cluster.Fault{
		"slow search":    {Effect: cluster.Hang},
		"slow list":      {Effect: cluster.Hang, On: lists},
		"503 on list":    {Effect: cluster.Unavailable, On: lists},
		"throttled list": {Effect: cluster.Throttle, On: lists, RetryAfter: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := startCluster(t)
			w, balancer := settledOnKubernetes(t, k, accessTo(k))
			k.SetFault(fault)
			s := w.live(inMode(ModeWait))
			eventually(t, "the fault to be met", func() bool { return k.Count(fault.On) > 0 })
			wantEqual(t, "the cluster's link", s.Current().Meta.Cluster.State, model.Connecting)
			wantWaitUntilAddress(t, s, k, balancer)
		})
	}
}

func TestWaitPassesWithANoticeIfTheClusterIsOutOfSight(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]cluster.Fault{
		"never found":       {Effect: cluster.Unavailable},
		"all lists refused": {Effect: cluster.Forbid, On: cluster.Requests{Verb: "list"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := startCluster(t)
			w, _ := settledOnKubernetes(t, k, accessTo(k))
			k.SetFault(fault)
			s := w.live(inMode(ModeWait))
			must(t, startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle}).result())
			wantEqual(t, "a notice", hasNotice("cannot see pods")(s.Current()), true)
		})
	}
}

// writeKubeconfig puts the cluster's kubeconfig where optionsFor looks for it.
func writeKubeconfig(t *testing.T, k *cluster.Cluster, dir string) string {
	t.Helper()
	path := filepath.Join(dir, "kubeconfig")
	must(t, k.WriteKubeconfig(path+".new"))
	must(t, os.Rename(path+".new", path))
	return path
}

// withoutLogin describes a cluster to Juju's store so that only a kubeconfig can reach it.
func withoutLogin(k *cluster.Cluster) sim.ClusterAccess {
	return sim.ClusterAccess{Endpoint: k.URL(), CACert: k.CACert()}
}

func TestARejectedKubeconfigIsTriedAgainWhenItChanges(t *testing.T) {
	t.Parallel()
	t.Run("model", func(t *testing.T) {
		t.Parallel()
		k := startCluster(t)
		w, _ := settledOnKubernetes(t, k, withoutLogin(k))
		writeKubeconfig(t, k, w.store)
		k.RotateToken()
		s := w.live()
		await(t, s, "the rejection", hasNotice("rejects the credentials"))
		writeKubeconfig(t, k, w.store)
		snap := await(t, s, "the load balancer", shows(balancerKey, "pending"))
		wantEqual(t, "notices", len(snap.Meta.Notices), 0)
		wantNewTokenIsUsed(t, s, k, w.store)
	})
	t.Run("bootstrap", func(t *testing.T) {
		t.Parallel()
		k := startCluster(t)
		w := bootstrapWorld(t, "new", withoutLogin(k))
		writeKubeconfig(t, k, w.store)
		k.RotateToken()
		s := w.open()
		snap := await(t, s, "the rejection", hasNotice("rejects the credentials"))
		wantEqual(t, "steps", len(snap.Meta.Steps), 0)
		writeKubeconfig(t, k, w.store)
		await(t, s, "the first step", atStep("namespace"))
		k.Apply(w.controllerNamespace())
		await(t, s, "the second step", atStep("service"))
		wantNewTokenIsUsed(t, s, k, w.store)
	})
	t.Run("namespace", func(t *testing.T) {
		t.Parallel()
		k, dir := startCluster(t), t.TempDir()
		k.Apply(namespaceOf("shop", otherUUID), podOf("shop", "db", false))
		writeKubeconfig(t, k, dir)
		s := open(t, optionsFor(dir, func(o *Options) { o.Namespace = "shop" }))
		await(t, s, "a listing", isLive)
		wantNewTokenIsUsed(t, s, k, dir)
		polled(t, s)
		k.Log(podOf("shop", "db", false), "charm", s.Current().Meta.Link.Polled, "with the new token")
		startTail(t, s, pod("db-0")).upTo("with the new token")
	})
}

// wantNewTokenIsUsed takes the token away from a live watch, and then renews the kubeconfig.
func wantNewTokenIsUsed(t *testing.T, s *Session, k *cluster.Cluster, dir string) {
	t.Helper()
	k.RotateToken()
	k.CutWatches()
	await(t, s, "a rejected watch", func(snap *model.Snapshot) bool {
		return clusterIs(model.Stale)(snap) && strings.Contains(snap.Meta.Cluster.Reason, "rejects the credentials")
	})
	writeKubeconfig(t, k, dir)
	await(t, s, "a live cluster", clusterIs(model.Live))
}

func TestACredentialPluginRunsOnceThroughABootstrap(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the plugin is a shell script")
	}
	k := startCluster(t)
	w := bootstrapWorld(t, "new", withoutLogin(k))
	path, runs := writeKubeconfig(t, k, w.store), filepath.Join(t.TempDir(), "runs")
	text, err := os.ReadFile(path)
	must(t, err)
	script := fmt.Sprintf(`echo run >>'%s'; echo '{"status": {"token": "%s"}}'`, runs, k.Token())
	user := fmt.Sprintf("exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: sh, args: [-c, %q]}", script)
	must(t, os.WriteFile(path, []byte(strings.Replace(string(text), "token: "+k.Token(), user, 1)), 0o600))

	s := w.open()
	eventually(t, "several searches", func() bool { return k.Count(cluster.Requests{Verb: "get"}) > 3 })
	k.Apply(w.controllerNamespace(), podOf("controller-new", "controller", false))
	await(t, s, "the last step", atStep("api"))
	must(t, w.WriteStore(w.store))
	await(t, s, "the model", isNormalWithPod)
	log, err := os.ReadFile(runs)
	must(t, err)
	wantEqual(t, "the plugin's runs", string(log), "run\n")
}
