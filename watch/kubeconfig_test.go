package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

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

func TestKubectlIsToldWhichClusterWasRead(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w, _ := settledOnKubernetes(t, k, accessTo(k))
	failPull(k, "shop", "db")
	path, recording := writeKubeconfig(t, k, w.store), filepath.Join(t.TempDir(), "recording")
	s := w.open(recordTo(recording), func(o *Options) { o.Kubeconfig, o.Simulated = path, false })
	snap := await(t, s, "the pod", shows(pod("db-0"), "error"))
	commands := fmt.Sprint(problemsOf(snap)[0].Commands)
	flags := " --kubeconfig " + model.Quote(path) + " --context " + snap.Meta.Access.Context + " -n shop "
	wantEqual(t, flags+"in "+commands, strings.Contains(commands, flags), true)
	must(t, s.Close())
	text, err := os.ReadFile(recording)
	must(t, err)
	wantEqual(t, "the recording has the server", strings.Contains(string(text), snap.Meta.Access.Server), true)
	wantEqual(t, "the recording has the token", strings.Contains(string(text), k.Token()), false)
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
