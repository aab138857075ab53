package kube_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/model"
)

// watched creates a namespace on the real control plane and watches it as an administrator.
func watched(t *testing.T, name string) (*controlplane.Namespace, *view) {
	t.Helper()
	plane := controlplane.Start(t)
	ns := plane.Namespace(t, name, "")
	return ns, watch(t, open(t, plane.Kubeconfig), name, kube.WatchOptions{})
}

func storageClass(name, provisioner, mode string) string {
	return fmt.Sprintf(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s},
  provisioner: %s, volumeBindingMode: %s}`, name, provisioner, mode)
}

func claimOf(class string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
  spec: {storageClassName: %q, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`, class)
}

func podWith(name, spec string) string {
	return fmt.Sprintf(
		"{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {containers: [{name: main, image: i}], %s}}",
		name,
		spec,
	)
}

func TestLoadBalancerIsJudgedByAge(t *testing.T) {
	t.Parallel()
	ns, v := watched(t, "balancer")
	ns.ControllerService("LoadBalancer")
	v.awaitEntity("service/controller-service", "pending", "load balancer controller-service has no address")
	v.wantNoProblem(0)
	v.wantProblem(overdue, "k8s-loadbalancer-pending", "DNS is not at fault", "controller-service-type")

	ns.PatchStatus("Service", "controller-service", "{loadBalancer: {ingress: [{ip: 192.0.2.7}]}}")
	if e := v.awaitEntity("service/controller-service", "ready"); e.Address != "192.0.2.7" || e.Ports != "17070/tcp" {
		t.Errorf("got details %+v", e.Details)
	}
	v.wantNoProblem(overdue)
}

func TestClaimNamesAProvisionerForItsClass(t *testing.T) {
	t.Parallel()
	ns, v := watched(t, "mistaken-class")
	ns.Apply(storageClass("csi-cinder-default", "cinder.csi.openstack.org", "Immediate"))
	ns.Deploy(controlplane.App{Name: "controller", StorageClass: "cinder.csi.openstack.org"})
	claim := v.awaitEntity("pvc/storage-controller-0", "error",
		`ProvisioningFailed: storageclass.storage.k8s.io "cinder.csi.openstack.org" not found`,
		`storage class "cinder.csi.openstack.org" does not exist; it is the provisioner of class "csi-cinder-default"`)
	pod := v.awaitEntity("pod/controller-0", "unschedulable")
	unit := model.Key{Kind: model.Unit, ID: "controller/0"}
	claim = v.entity(claim.ID)
	mounted := len(pod.Claims) == 1 && pod.Claims[0] == claim.Key
	if pod.Parent != unit || claim.Parent != unit || !mounted {
		t.Errorf("pod and claim are not joined under their unit: %+v, %+v", pod, claim)
	}
}

func TestMissingClassIsForgottenOnceCreated(t *testing.T) {
	t.Parallel()
	ns, v := watched(t, "missing-class")
	ns.Apply(claimOf("late"))
	v.awaitEntity("pvc/data", "error", `ProvisioningFailed: storageclass.storage.k8s.io "late" not found`)
	v.wantProblem(0, "k8s-pvc-unbound", "late does not exist")

	ns.Apply(storageClass("late", "late.example.com/disk", "Immediate"))
	if e := v.awaitEntity("pvc/data", "pending"); strings.Contains(fmt.Sprint(e.Workload, e.Evidence), "not found") {
		t.Errorf("the class exists, but %+v, %q", e.Workload, e.Evidence)
	}
}

func TestAbsentProvisioner(t *testing.T) {
	t.Parallel()
	ns, v := watched(t, "absent-provisioner")
	ns.Apply(storageClass("dead", "dead.example.com/disk", "Immediate") + "\n---\n" + claimOf("dead"))
	v.awaitEntity("pvc/data", "pending", "ExternalProvisioning: Waiting for a volume to be created")
	v.wantNoProblem(0)
	v.wantProblem(overdue, "k8s-pvc-unbound", "provisioner, dead.example.com/disk,")
}

func TestClaimWithNoClass(t *testing.T) {
	t.Parallel()
	ns, v := watched(t, "no-class")
	ns.Apply(claimOf(""))
	v.awaitEntity("pvc/data", "error",
		"FailedBinding: no persistent volumes available for this claim and no storage class is set")
	v.wantProblem(0, "k8s-pvc-unbound", "no storage class to use")
}

func TestPodThatCannotBeCreated(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	// Admission reads namespaces from a cache, so it could miss a label that is added later.
	ns := plane.Namespace(t, "refused-pod", "labels: {pod-security.kubernetes.io/enforce: restricted}")
	v := watch(t, open(t, plane.Kubeconfig), ns.Name, kube.WatchOptions{})
	ns.Deploy(controlplane.App{Name: "db"})
	if e := v.awaitEntity("pod/db-0", "missing", "FailedCreate: ", "violates PodSecurity"); e.Parent.ID != "db/0" {
		t.Errorf("got parent %v", e.Parent)
	}
	v.wantProblem(0, "k8s-api-error", "violates PodSecurity")

	ns.Patch("StatefulSet", "db", "{spec: {replicas: 0}}")
	v.awaitRemoved("pod/db-0")
}

// These depend on which nodes exist, so they run before the parallel tests.
func TestScheduling(t *testing.T) {
	plane := controlplane.Start(t)
	unschedulable := func(name, message string, arrange func(*controlplane.Namespace)) {
		t.Run(name, func(t *testing.T) {
			ns, v := watched(t, name)
			arrange(ns)
			if e := v.awaitEntity("pod/db-0", "unschedulable", message); len(e.Evidence) > 0 {
				t.Errorf("the condition is all the evidence that can be trusted; got %q", e.Evidence)
			}
			v.wantProblem(0, "k8s-unschedulable", message)
		})
	}
	unschedulable("no-nodes", "no nodes available to schedule pods", func(ns *controlplane.Namespace) {
		ns.Deploy(controlplane.App{Name: "db"})
	})
	node := plane.Node(t, "only")
	unschedulable("memory", "1 Insufficient memory", func(ns *controlplane.Namespace) {
		ns.Deploy(controlplane.App{Name: "db", Memory: "64Gi"})
	})
	unschedulable("selector", "didn't match Pod's node affinity/selector", func(ns *controlplane.Namespace) {
		ns.Apply(podWith("db-0", "nodeSelector: {disk: ssd}"))
	})

	t.Run("unbound claim", func(t *testing.T) {
		ns, v := watched(t, "unbound")
		ns.Apply(storageClass("microk8s-hostpath", "microk8s.io", "Immediate"))
		ns.Deploy(controlplane.App{Name: "controller", StorageClass: "microk8s.io"})
		v.awaitEntity("pod/controller-0", "unschedulable", "pod has unbound immediate PersistentVolumeClaims")
		v.awaitEntity("pvc/storage-controller-0", "error", "it is the provisioner of")
		v.wantProblem(0, "k8s-pvc-unbound", "add-k8s --storage microk8s-hostpath", "Affected:[pod/controller-0]")
	})

	t.Run("late binding", func(t *testing.T) {
		ns, v := watched(t, "late-binding")
		ns.Apply(storageClass("lazy", "lazy.example.com/disk", "WaitForFirstConsumer") + "\n---\n" + claimOf("lazy"))
		v.awaitEntity("pvc/data", "waiting", "WaitForFirstConsumer: ")
		v.wantNoProblem(0)
		v.wantNoProblem(24 * time.Hour)

		ns.Apply(podWith("db-0", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"))
		v.awaitEntity("pvc/data", "pending", "ExternalProvisioning: ")
		v.wantNoProblem(0)
		v.wantProblem(overdue, "k8s-pvc-unbound", "lazy.example.com/disk")
	})

	unschedulable("taint", "untolerated taint", func(ns *controlplane.Namespace) {
		ns.Patch("Node", node.Name, "{spec: {taints: [{key: dedicated, effect: NoSchedule}]}}")
		ns.Deploy(controlplane.App{Name: "db"})
	})
}

func deployOnOwnNode(t *testing.T, ns *controlplane.Namespace, app controlplane.App) *controlplane.Node {
	t.Helper()
	node := controlplane.Start(t).Node(t, ns.Name)
	ns.Patch("Node", node.Name, "{spec: {unschedulable: true}}") // keeps other tests' pods away
	app.Node = node.Name
	ns.Deploy(app)
	ns.Await("Pod", app.Name+"-0")
	return node
}

func TestFourPartTagFromTheBackOffAlone(t *testing.T) {
	t.Parallel()
	const image = "docker.io/jujusolutions/jujud-operator:3.1.6.1"
	ns, v := watched(t, "four-part-tag")
	deployOnOwnNode(t, ns, controlplane.App{Name: "controller", Container: "api-server", Image: image})
	ns.SetWaiting("controller-0", "ImagePullBackOff", `Back-off pulling image "`+image+`"`)
	v.awaitEntity("pod/controller-0", "error",
		`ImagePullBackOff: Back-off pulling image "`+image+`" (container api-server)`)
	v.wantProblem(0, "image-pull-tag-missing", "--config agent-stream=proposed")
}

func TestPullErrorOutlastsBackOffsAndItsEvent(t *testing.T) {
	t.Parallel()
	const (
		image = "registry.invalid/private/db:1"
		cause = `Failed to pull image "` + image + `": failed to authorize: 401 Unauthorized`
	)
	ns, v := watched(t, "pull-error")
	deployOnOwnNode(t, ns, controlplane.App{Name: "db", Image: image})
	ns.SetWaiting("db-0", "ImagePullBackOff", `Back-off pulling image "`+image+`"`)
	ns.Delete("Event", ns.Event("Pod", "db-0", "Warning", "Failed", cause))
	for _, reason := range strings.Fields("A B C D E F G") {
		ns.Event("Pod", "db-0", "Warning", "Noise"+reason, "something else")
	}
	ns.Event("Pod", "db-0", "Normal", "BackOff", `Back-off pulling image "`+image+`"`)
	if e := v.awaitEntity("pod/db-0", "error", "BackOff: Back-off", "NoiseG", "Failed: "+cause); len(e.Evidence) > 6 {
		t.Errorf("unbounded evidence: %q", e.Evidence)
	}
	v.wantProblem(0, "image-pull-auth", "401 Unauthorized")

	ns.SetReady("db-0")
	if e := v.awaitEntity("pod/db-0", "ready"); len(e.Evidence) > 0 {
		t.Errorf("a ready pod has evidence: %q", e.Evidence)
	}
	if !v.diagnose(0).Settled() {
		t.Error("not settled with its one pod ready")
	}
}

func TestMemoryKill(t *testing.T) {
	t.Parallel()
	ns, v := watched(t, "memory-kill")
	deployOnOwnNode(t, ns, controlplane.App{Name: "db"})
	ns.SetContainers("db-0", "Running", false, `restartCount: 4,
  lastState: {terminated: {reason: OOMKilled, exitCode: 137}},
  state: {waiting: {reason: CrashLoopBackOff,
    message: back-off 40s restarting failed container=charm pod=db-0_memory-kill(x)}}`)
	v.awaitEntity("pod/db-0", "error", "CrashLoopBackOff: back-off", "container charm was last killed: OOMKilled")
	v.wantProblem(0, "k8s-crash-loop", "out of memory")
}
