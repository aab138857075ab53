package kube_test

import (
	"context"
	"os"
	"testing"
	"time"

	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

func rewrite(t *testing.T, path, text string) {
	t.Helper()
	if err := os.Rename(writeFile(t, "next", text), path); err != nil {
		t.Fatal(err)
	}
}

func TestRejectedTokenIsRetriedOnlyOnceItChanges(t *testing.T) {
	t.Parallel()
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	cloud.Token = "wrong"
	path := writeFile(t, "config", kubeconfigOf(cloud))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	loads := 0
	search := kube.Search{Want: kube.Want{Namespace: "m"}, From: func() kube.Candidates {
		loads++
		if loads == 10 {
			cancel()
		}
		return kube.Candidates{Kubeconfig: path, Getenv: environment()}
	}}
	_, err := search.Find(ctx)
	wantError(t, err, kube.ErrRejected)
	rewrite(t, path, "# saved again\n"+kubeconfigOf(cloud))
	if search.AwaitRetry(ctx, err, 0, time.Millisecond) {
		t.Fatal("the same token would be sent again")
	}

	cloud.Token = sim.Token()
	rewrite(t, path, kubeconfigOf(cloud))
	search.AwaitRetry(t.Context(), err, 0, time.Millisecond)
	if _, err := search.Find(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func TestRejectedWatchDoesNotMoveToAnotherServer(t *testing.T) {
	t.Parallel()
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	twin, twinCloud := simulated(t, cluster.Meta{Name: "m"})
	path := writeFile(t, "config", kubeconfigOf(cloud))
	found := wantFound(t, kube.Candidates{Kubeconfig: path, Getenv: environment()}, kube.Want{Namespace: "m"}, "m")
	v := watch(t, found.Cluster, "m", kube.WatchOptions{})

	rewrite(t, path, kubeconfigOf(twinCloud))
	sim.RotateToken()
	sim.CutWatches()
	first := v.awaitLink(model.Stale).NextAttempt
	v.await("a second rejection", func(u kube.Update) bool { return u.Link.NextAttempt.After(first) })
	if sent := twin.Count(cluster.Requests{}); sent > 0 {
		t.Errorf("the other cluster got %d requests", sent)
	}
}

func TestHungPluginOfAnotherContextDoesNotHoldUpABootstrap(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("waits for a search to time out")
	}
	_, cloud := simulated(t)
	_, other := simulated(t)
	other.Name = "other"
	hung, runs := countingPlugin(t, other, "sleep 3600", "")
	from := kube.Candidates{Cloud: cloud, Getenv: environment("KUBECONFIG", hung.Kubeconfig), Cache: &kube.Cache{}}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Second) // less than a plugin's own deadline
	defer cancel()
	for range 2 {
		_, err := kube.Find(ctx, from, kube.Want{Namespace: "controller-c", ControllerUUID: controllerUUID})
		wantError(t, err, kube.ErrNoNamespace)
	}
	if runs() != 1 {
		t.Errorf("the plugin ran %d times", runs())
	}
}
