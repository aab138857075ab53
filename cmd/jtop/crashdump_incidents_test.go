package main

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
	"jtop/internal/sim/simtest"
)

const (
	hookRunner       = "juju.worker.uniter.operation"
	refused          = "ConnectionRefusedError: [Errno 111] Connection refused"
	missingKey       = "KeyError: 'endpoints'"
	quotaExceeded    = "cannot run instance: Quota exceeded for cores: Requested 16, but already used 64 of 64 cores"
	wrongImageType   = "Requested image's type 'virtual-machine' doesn't match instance type 'container'"
	timesBeforeItRan = 3
)

func passHook(m *sim.Model, unit, hook string) {
	m.RunHook(unit, hook)
	m.Log(unit, "INFO", hookRunner, fmt.Sprintf("ran %q hook (via hook dispatching script: dispatch)", hook))
	m.FinishHook(unit)
}

func traceback(unit, hook, exception string) string {
	charm := "/var/lib/juju/agents/unit-" + strings.ReplaceAll(unit, "/", "-") + "/charm"
	return fmt.Sprintf(`Traceback (most recent call last):
  File "%[1]s/venv/ops/framework.py", line 954, in _reemit
    custom_handler(event)
  File "%[1]s/./src/charm.py", line 73, in _on_%[2]s
    self._reconcile()
%[3]s`, charm, strings.ReplaceAll(hook, "-", "_"), exception)
}

// crashOnStderr fails a hook as a reactive charm does, with a record for each line of the traceback.
func crashOnStderr(m *sim.Model, unit, hook, exception string) {
	m.RunHook(unit, hook)
	for line := range strings.SplitSeq(traceback(unit, hook, exception), "\n") {
		m.Log(unit, "WARNING", "unit."+unit+"."+hook, line)
	}
	endHookInError(m, unit, hook)
}

// crashInJujuLog fails a hook as ops does, with the whole traceback in one record.
func crashInJujuLog(m *sim.Model, unit, hook, exception string) {
	m.RunHook(unit, hook)
	m.Log(unit, "ERROR", "unit."+unit+".juju-log",
		"Uncaught exception while in charm code:\n"+traceback(unit, hook, exception))
	endHookInError(m, unit, hook)
}

func endHookInError(m *sim.Model, unit, hook string) {
	m.Log(unit, "ERROR", hookRunner,
		fmt.Sprintf("hook %q (via hook dispatching script: dispatch) failed: exit status 1", hook))
	m.Log(unit, "INFO", "juju.worker.uniter", fmt.Sprintf("awaiting error resolution for %q hook", hook))
	m.FailHook(unit, hook)
}

func failAndRecover(m *sim.Model, unit string) {
	for i := range timesBeforeItRan {
		crashOnStderr(m.Ago(time.Duration(100-i)*time.Minute), unit, "update-status", refused)
	}
	passHook(m.Ago(95*time.Minute), unit, "update-status")
}

func deploy(m *sim.Model, unit, machine string) {
	m.AddUnit(unit, machine)
	m.StartUnit(unit, "Unit is ready")
	passHook(m, unit, "install")
}

// machineIncident has a sealed vault that holds up two applications, a hook that fails on three units, one that has
// recovered, a machine over quota, a container that could not be made, and a subordinate's failed hook.
func machineIncident(t *testing.T) (*user, *sim.Controller) {
	c, store := simtest.Start(t, sim.Options{Name: "prod", Model: sim.ModelOptions{Name: "openstack"}})
	m := c.Model()
	begun := m.Ago(3 * time.Hour)
	for _, id := range []string{"0", "1", "2", "0/lxd/0", "0/lxd/1", "1/lxd/0", "2/lxd/0"} {
		begun.AddMachine(id)
		begun.StartMachine(id)
		begun.Log(id, "INFO", "juju.worker.machiner", fmt.Sprintf("%q started", "machine-"+id))
	}
	for unit, machine := range map[string]string{
		"vault/0": "0/lxd/0", "keystone/0": "0/lxd/1", "glance/0": "1/lxd/0", "mysql/0": "2/lxd/0",
		"nova-compute/0": "0", "nova-compute/1": "1", "nova-compute/2": "2",
	} {
		deploy(begun, unit, machine)
	}
	begun.AddSubordinate("mysql-exporter/0", "mysql/0")
	begun.StartUnit("mysql-exporter/0", "")
	begun.Relate("juju-info", "mysql-exporter:juju-info", "mysql:juju-info")
	begun.Relate("tls-certificates", "keystone:certificates", "vault:certificates")
	begun.Relate("keystone", "glance:identity-service", "keystone:identity-service")
	begun.Relate("mysql-shared", "keystone:shared-db", "mysql:shared-db")

	for machine, failure := range map[string]struct{ unit, cause string }{
		"3": {"ceph-osd/0", quotaExceeded}, "1/lxd/1": {"cinder/0", wrongImageType},
	} {
		begun.AddMachine(machine)
		begun.AddUnit(failure.unit, machine)
		failed := m.Ago(170 * time.Minute)
		failed.FailProvisioning(machine, failure.cause)
		message := fmt.Sprintf("cannot start instance for machine %q: %s", machine, failure.cause)
		failed.LogProvisioner(machine, "ERROR", message)
	}
	failAndRecover(m, "mysql/0")
	m.Ago(90*time.Minute).SetWorkload("vault/0", "blocked", "Unit is sealed")
	m.Ago(88*time.Minute).SetWorkload("keystone/0", "waiting", "Incomplete relations: certificates")
	m.Ago(86*time.Minute).SetWorkload("glance/0", "waiting", "Incomplete relations: identity")
	for _, minutes := range []time.Duration{40, 35} {
		for n := range 3 {
			crashOnStderr(m.Ago(minutes*time.Minute), fmt.Sprint("nova-compute/", n), "config-changed", noSpace)
		}
	}
	crashInJujuLog(m.Ago(20*time.Minute), "mysql-exporter/0", "upgrade-charm", missingKey)
	return newUser(t, store), c
}

// namespace puts a model's units in a cluster, named and labelled as Juju does.
type namespace struct {
	*cluster.Cluster
	model *sim.Model
	name  string
	ids   map[string]string
	// begun is when everything was deployed, and now the time of the incident's latest events.
	begun, now time.Time
}

func newNamespace(k *cluster.Cluster, c *sim.Controller, m *sim.Model, name string) namespace {
	ids := map[string]string{"model.juju.is/id": m.UUID(), "controller.juju.is/id": c.UUID()}
	begun := c.Now().Add(-3 * time.Hour)
	k.Apply(cluster.Namespace{Meta: cluster.Meta{Name: name, Created: begun, Annotations: ids, Labels: map[string]string{
		"app.kubernetes.io/managed-by": "juju", "model.juju.is/name": path.Base(m.Name()),
	}}})
	return namespace{k, m, name, ids, begun, c.Now().Add(-time.Minute)}
}

func (ns namespace) meta(app, name string) cluster.Meta {
	labels := map[string]string{"app.kubernetes.io/name": app, "app.kubernetes.io/managed-by": "juju"}
	return cluster.Meta{Namespace: ns.name, Name: name, Created: ns.begun, Labels: labels, Annotations: ns.ids}
}

// addPod adds the running pod of an application's one unit, with its StatefulSet and service.
func (ns namespace) addPod(app string) cluster.Pod {
	set := cluster.StatefulSet{Meta: ns.meta(app, app), Replicas: 1, Ready: 1}
	pod := cluster.Pod{
		Meta: ns.meta(app, app+"-0"), Node: "worker-1", Changed: ns.begun,
		Init: []cluster.Container{{Name: "charm-init", Image: "docker.io/jujusolutions/jujud-operator:3.6.14"}},
		Containers: []cluster.Container{
			{Name: "charm", Image: "docker.io/jujusolutions/charm-base:ubuntu-22.04"},
			{Name: app, Image: "registry.example.com/" + app + ":1.0"},
		},
	}
	pod.Owner, pod.Annotations = set, map[string]string{"unit.juju.is/id": app + "/0"}
	selector := map[string]string{"app.kubernetes.io/name": app}
	ns.Apply(set, pod, cluster.Service{Meta: ns.meta(app, app), Port: 65535, Selector: selector})
	return pod
}

// deploy starts a unit whose workload, like many a healthy one, logs an error.
func (ns namespace) deploy(app string) cluster.Pod {
	pod := ns.addPod(app)
	deploy(ns.model.At(ns.begun), app+"/0", "")
	ns.Log(pod, app, ns.begun, "ERROR could not reach 10.1.0.9:4317: connection refused")
	return pod
}

func (ns namespace) warn(about cluster.Object, source, reason, message string) {
	event := cluster.Event{About: about, Warning: true, Source: source, Reason: reason, Message: message}
	event.First, event.Last, event.Count = ns.begun, ns.now, 40
	if pod, ok := about.(cluster.Pod); ok && source == "kubelet" {
		event.Container = pod.Containers[1].Name
	}
	ns.Apply(event)
}

// failPull leaves the cause only in an event, behind the back-off that Juju and the pod show.
func (ns namespace) failPull(app string) {
	pod := ns.addPod(app)
	workload := &pod.Containers[1]
	workload.Waiting, workload.Message = "ImagePullBackOff", fmt.Sprintf("Back-off pulling image %q", workload.Image)
	ns.Apply(pod)
	ns.warn(pod, "kubelet", "Failed", fmt.Sprintf("Failed to pull image %[1]q: failed to pull and unpack image %[1]q: "+
		"failed to resolve reference %[1]q: tls: failed to verify certificate: x509: certificate signed by unknown authority",
		workload.Image))
	ns.warn(pod, "kubelet", "Failed", "Error: ErrImagePull")
	ns.warn(pod, "kubelet", "Failed", "Error: ImagePullBackOff")
	ns.model.At(ns.begun).AddUnit(app+"/0", "")
	ns.model.At(ns.begun).SetPod(app+"/0", "error", `unknown container reason "ImagePullBackOff": `+workload.Message)
}

func (ns namespace) leaveUnbound(app string) {
	const unbound = "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims."
	claim := cluster.Claim{Meta: ns.meta(app, "data-"+app+"-0"), Class: "fast"}
	pod := ns.addPod(app)
	pod.Node, pod.Unschedulable, pod.Claim = "", unbound, claim.Name
	ns.Apply(claim, pod)
	ns.warn(claim, "persistentvolume-controller", "ProvisioningFailed", `storageclass.storage.k8s.io "fast" not found`)
	ns.warn(pod, "default-scheduler", "FailedScheduling", unbound)
	ns.model.At(ns.begun).AddUnit(app+"/0", "")
	ns.model.At(ns.begun).SetPod(app+"/0", "blocked", unbound)
}

func (ns namespace) crashLoop(app string) {
	pod := ns.deploy(app)
	backOff := fmt.Sprintf("back-off 5m0s restarting failed container=%s pod=%s_%s", app, pod.Name, ns.name)
	pod.Containers[1].Waiting, pod.Containers[1].Message = "CrashLoopBackOff", backOff
	ns.Apply(pod)
	ns.warn(pod, "kubelet", "BackOff", fmt.Sprintf("Back-off restarting failed container %s in pod %s", app, pod.Name))
	ns.model.Ago(time.Hour).SetPod(app+"/0", "error", "crash loop backoff: "+backOff)
}

// kubernetesIncident has two models. "cos" has an image that cannot be pulled, an unbound claim and a hook that has
// recovered; "shop" has a crash loop and a failed hook. Both have a unit db/0, which is well in one of them.
func kubernetesIncident(t *testing.T) (*user, *sim.Controller, *cluster.Cluster) {
	k, err := cluster.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(k.Close)
	c, store := simtest.Start(t, sim.Options{
		Name: "lab", Model: sim.ModelOptions{Name: "cos", Kubernetes: true},
		Cluster: sim.ClusterAccess{Endpoint: k.URL(), CACert: k.CACert(), Token: k.Token()},
	})
	newNamespace(k, c, c.Models()[0], "controller-lab").addPod("controller")

	cos := newNamespace(k, c, c.Model(), "cos")
	cos.deploy("db")
	failAndRecover(cos.model, "db/0")
	cos.failPull("grafana")
	cos.leaveUnbound("loki")

	shop := newNamespace(k, c, c.AddModel(sim.ModelOptions{Name: "shop", Kubernetes: true}), "shop")
	shop.deploy("db")
	crashInJujuLog(shop.model.Ago(20*time.Minute), "db/0", "config-changed", noSpace)
	shop.crashLoop("web")
	if err := c.WriteStore(store); err != nil {
		t.Fatal(err)
	}
	return newUser(t, store), c, k
}
