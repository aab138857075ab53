package kube_test

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

func (v *view) wantEnded() {
	v.t.Helper()
	v.awaitLink(model.Gone)
	if <-v.done; v.err != nil {
		v.t.Errorf("Watch returned %v", v.err)
	}
}

func TestEvidenceOutlivesItsNamespace(t *testing.T) {
	t.Parallel()
	ns, v := watched(t, "doomed")
	deployOnOwnNode(t, ns, controlplane.App{Name: "db", Image: "db:9"})
	ns.SetWaiting("db-0", "ImagePullBackOff", `Back-off pulling image "db:9"`)
	ns.Event("Pod", "db-0", "Warning", "Failed", `Failed to pull image "db:9": manifest unknown`)
	v.awaitEntity("pod/db-0", "error", "manifest unknown")

	ns.Delete("Namespace", ns.Name)
	v.wantEnded()
	wantText(t, v.last().Link.Reason, `namespace "doomed" has been deleted`)
	v.wantProblem(0, "image-pull-tag-missing", "manifest unknown")
}

func TestEvidenceOutlivesAFailedBootstrap(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	admin := open(t, plane.Kubeconfig)

	t.Run("service, with the namespace kept", func(t *testing.T) {
		ns := plane.ControllerNamespace(t, "kept-service", otherUUID)
		v := watch(t, admin, ns.Name, kube.WatchOptions{Bootstrap: true})
		ns.ControllerService("LoadBalancer")
		v.awaitEntity("service/controller-service", "pending")
		ns.Delete("Service", "controller-service")
		v.wantEnded()
		v.awaitEntity("service/controller-service", "pending")
		v.wantAtStep("service address", "has no address")
	})
	t.Run("pod, with the namespace kept", func(t *testing.T) {
		ns := plane.ControllerNamespace(t, "kept-pod", otherUUID)
		v := watch(t, admin, ns.Name, kube.WatchOptions{Bootstrap: true})
		ns.ControllerService("ClusterIP")
		deployOnOwnNode(t, ns, controlplane.App{Name: "controller"})
		ns.SetWaiting("controller-0", "ErrImagePull", "first try")
		v.awaitEntity("pod/controller-0", "error", "first try")

		ns.Delete("Pod", "controller-0") // by hand, which ends nothing
		v.awaitEntity("pod/controller-0", "starting")
		ns.SetWaiting("controller-0", "ErrImagePull", "second try")
		v.awaitEntity("pod/controller-0", "error", "second try")

		ns.Delete("StatefulSet", "controller")
		v.wantEnded()
		v.awaitEntity("pod/controller-0", "error", "second try")
		v.wantAtStep("images", "second try")
	})
}

func TestControllerServiceIsHeldBackOnlyIfItsNamespaceFollows(t *testing.T) {
	t.Parallel()
	for _, namespaceFollows := range []bool{true, false} {
		namespace := cluster.Meta{Name: "controller-c"}
		sim, cloud := simulated(t, namespace)
		service := cluster.Service{
			Meta:         cluster.Meta{Namespace: namespace.Name, Name: "controller-service"},
			LoadBalancer: true,
		}
		sim.Apply(service)
		v := watch(t, clusterOf(t, cloud), namespace.Name, kube.WatchOptions{})
		sim.Delete(service)
		if !namespaceFollows {
			v.awaitRemoved("service/controller-service")
			continue
		}
		sim.Delete(cluster.Namespace{Meta: namespace})
		v.wantEnded()
		v.awaitEntity("service/controller-service", "pending")
	}
}

// wantAtStep waits until a step is the first that is unfinished, and checks that the times before it are in order.
func (v *view) wantAtStep(name, detail string) {
	v.t.Helper()
	unfinished := func(s model.Step) bool { return s.Finished.IsZero() }
	steps := v.await(fmt.Sprintf("step %s with %q", name, detail), func(u kube.Update) bool {
		step := u.Steps[slices.IndexFunc(u.Steps, unfinished)]
		return step.Name == name && strings.Contains(step.Detail, detail)
	}).Steps
	for _, step := range steps[:slices.IndexFunc(steps, unfinished)+1] {
		endsBeforeStart := !unfinished(step) && step.Finished.Before(step.Started)
		if step.Started.IsZero() || step.Started.After(time.Now()) || endsBeforeStart {
			v.t.Errorf("impossible times in %+v", step)
		}
	}
}

func TestBootstrapSteps(t *testing.T) {
	plane := controlplane.Start(t)
	ns := plane.ControllerNamespace(t, "steps", otherUUID)
	admin := open(t, plane.Kubeconfig)
	v := watch(t, admin, ns.Name, kube.WatchOptions{Bootstrap: true})
	v.wantAtStep("service address", "")
	ns.ControllerService("LoadBalancer")
	v.wantAtStep("service address", "has no address")
	ns.Patch("Service", "controller-service", "{spec: {loadBalancerIP: 192.0.2.9, externalIPs: [192.0.2.9]}}")
	v.wantAtStep("claim", "")

	ns.Apply(storageClass("by-hand", "by-hand.example.com/disk", "Immediate"))
	ns.Deploy(controlplane.App{Name: "controller", StorageClass: "by-hand", Image: "jujud-operator:3.6.14"})
	v.wantAtStep("claim", "Waiting for a volume")
	ns.Apply(fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: steps-%d},
  spec: {storageClassName: by-hand, capacity: {storage: 20Gi}, accessModes: [ReadWriteOnce],
  hostPath: {path: /unused}}}`, time.Now().Unix()))
	// A write has it bound sooner than the 15 s resync would.
	ns.Patch("PersistentVolumeClaim", "storage-controller-0", "{metadata: {labels: {look: again}}}")
	v.wantAtStep("scheduling", "no nodes available")

	plane.Node(t, "steps")
	v.wantAtStep("images", "")
	ns.Event("Pod", "controller-0", "Normal", "Pulling", `Pulling image "jujud-operator:3.6.14"`)
	v.wantAtStep("images", `Pulling image "jujud-operator:3.6.14"`)
	ns.SetContainers("controller-0", "Running", false, "state: {running: {}}")
	v.wantAtStep("pod", "")
	ns.SetReady("controller-0")
	v.wantAtStep("API", "")
	v.wantNoProblem(overdue)

	watch(t, admin, ns.Name, kube.WatchOptions{Bootstrap: true}).wantAtStep("API", "")
}

func TestRestartedAPIServer(t *testing.T) {
	plane := controlplane.Start(t)
	ns, v := watched(t, "restart")
	ns.ControllerService("LoadBalancer")
	v.awaitEntity("service/controller-service", "pending")

	plane.StopAPI(t)
	link := v.awaitLink(model.Stale)
	timed := !link.Since.IsZero() && link.NextAttempt.After(link.Since)
	if !timed || !strings.Contains(link.Reason, "cannot reach Kubernetes") {
		t.Errorf("got %+v", link)
	}
	plane.StartAPI(t)
	ns.PatchStatus("Service", "controller-service", "{loadBalancer: {ingress: [{hostname: lb.example.com}]}}")
	v.awaitEntity("service/controller-service", "ready")
	if u := v.last(); u.Link.State != model.Live || len(u.Notices) > 0 {
		t.Errorf("got %+v", u)
	}
}

func TestSilentServerGoesStaleAndCatchesUp(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("waits for a heartbeat to time out")
	}
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	kept, lost := podNamed("kept"), podNamed("lost")
	sim.Apply(kept, lost)
	relay := startRelay(t, sim.URL())
	cloud.Endpoint = relay.url
	v := watch(t, clusterOf(t, cloud), "m", kube.WatchOptions{})

	relay.silent.Store(true)
	sim.Delete(lost)
	link := v.awaitLink(model.Stale)
	relay.silent.Store(false)
	wantText(t, link.Reason, "no answer")
	v.awaitLink(model.Live)
	if v.entity("pod/lost") != nil || v.entity("pod/kept") == nil {
		t.Error("live again, but not with what the namespace now holds")
	}
}

func TestExpiredWatchIsListedAgain(t *testing.T) {
	t.Parallel()
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	old := cluster.Pod{Meta: cluster.Meta{Namespace: "m", Name: "old"}}
	sim.Apply(old)
	v := watch(t, clusterOf(t, cloud), "m", kube.WatchOptions{})
	sim.ExpireWatches()
	sim.Delete(old)
	sim.Apply(cluster.Pod{Meta: cluster.Meta{Namespace: "m", Name: "new"}})
	sim.ExpireWatches()
	v.awaitRemoved("pod/old")
	v.awaitEntity("pod/new", "pending")

	v.mu.Lock()
	defer v.mu.Unlock()
	if first := v.updates[0]; !first.Listed || first.Complete || len(first.Changed) != 1 {
		t.Errorf("the first update should have the pods and not wait for events: %+v", first)
	}
	if slices.ContainsFunc(v.updates, func(u kube.Update) bool { return u.Link.State != model.Live }) {
		t.Error("an expired watch is routine, but the link was not always live")
	}
}

func TestWatchThatCannotStart(t *testing.T) {
	t.Parallel()
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	start := func(namespace string) error {
		return clusterOf(t, cloud).Watch(t.Context(), namespace, kube.WatchOptions{}, func(kube.Update) {})
	}
	wantError(t, start("absent"), kube.ErrNoNamespace, `no namespace "absent"`)
	cloud.Token = "wrong"
	wantError(t, start("m"), kube.ErrRejected, "rejects the credentials")

	cloud.Endpoint = "https://" + serve(t, func(net.Conn) {})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	attempts := 0
	err := clusterOf(t, cloud).Watch(ctx, "m", kube.WatchOptions{}, func(u kube.Update) {
		if u.Listed || u.Link.State != model.Connecting || !strings.Contains(u.Link.Reason, "cannot reach") {
			t.Errorf("got %+v", u)
		}
		attempts++
		if attempts == 2 {
			cancel()
		}
	})
	if attempts != 2 || err != ctx.Err() { //nolint:errorlint // it must be the context's own
		t.Errorf("got %v after %d attempts", err, attempts)
	}
}
