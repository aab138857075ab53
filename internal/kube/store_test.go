package kube

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"jtop/model"
)

// rig is a store on a clock that the test moves. Times in its objects are written as @MINUTES.
type rig struct {
	*store
	t        testing.TB
	minute   int
	entities map[string]model.Entity
}

func at(minute int) time.Time { return time.Date(2026, 1, 1, 0, minute, 0, 0, time.UTC) }

func newRig(t testing.TB) *rig {
	b := &rig{t: t, entities: map[string]model.Entity{}}
	b.store = newStore(func() time.Time { return at(b.minute) })
	return b
}

func (b *rig) decode(r resource, text string) object {
	b.t.Helper()
	for minute := 59; minute >= 0; minute-- {
		text = strings.ReplaceAll(text, fmt.Sprintf("@%d", minute), `"`+at(minute).Format(time.RFC3339)+`"`)
	}
	o := r.describe().new()
	var value any
	parseErr := yaml.Unmarshal([]byte("{"+text+"}"), &value)
	data, err := json.Marshal(value)
	if err := errors.Join(parseErr, err, json.Unmarshal(data, o)); err != nil {
		b.t.Fatal(err)
	}
	return o
}

func (b *rig) write(r resource, text string) {
	b.t.Helper()
	b.put(r, b.decode(r, text))
}

func (b *rig) get(id string) model.Entity {
	changed, removed := b.flush()
	for _, e := range changed {
		b.entities[e.ID] = e
	}
	for _, key := range removed {
		delete(b.entities, key.ID)
	}
	return b.entities[id]
}

// want checks an entity's value, message and evidence.
func (b *rig) want(id string, want ...string) model.Entity {
	b.t.Helper()
	e := b.get(id)
	if got := append([]string{e.Workload.Value, e.Workload.Message}, e.Evidence...); !slices.Equal(got, want) {
		b.t.Fatalf("%s:\n got %q\nwant %q", id, got, want)
	}
	return e
}

// container writes pod db-0, which stopped being ready at a minute, with one container in the given state.
func (b *rig) container(image string, unreadyAt int, status string) {
	b.t.Helper()
	b.write(pods, fmt.Sprintf(`metadata: {name: db-0, uid: u, creationTimestamp: @0},
		spec: {nodeName: a, containers: [{name: db, image: %q}]},
  status: {conditions: [{type: Ready, status: "False", message: unready, lastTransitionTime: @%d}],
		containerStatuses: [{name: db, %s}]}`,
		image, unreadyAt, status))
}

func (b *rig) event(kind, name, uid, eventType, reason, message string) {
	b.t.Helper()
	b.write(events, fmt.Sprintf(`involvedObject: {kind: %s, name: %s, uid: %s},
		type: %s, reason: %s, message: %q, firstTimestamp: @%d`,
		kind, name, uid, eventType, reason, message, b.minute))
}

func TestCrashLoopIsHeldUntilTheContainerStaysUp(t *testing.T) {
	b := newRig(t)
	const message = "CrashLoopBackOff: back-off 10s (container db)"
	b.container("i", 0, "state: {terminated: {reason: Error, exitCode: 2}}")
	b.want("pod/db-0", "error", "Error: exit code 2 (container db)")
	for _, status := range []string{
		"state: {waiting: {reason: CrashLoopBackOff, message: back-off 10s}}",
		"state: {running: {startedAt: @1}}",
		"state: {terminated: {reason: Completed}}",
		"state: {running: {startedAt: @2}}",
	} {
		b.container("i", 0, "restartCount: 1, "+status)
		if e := b.want("pod/db-0", "error", message); !e.Workload.Since.Equal(at(0)) {
			t.Errorf("since %v", e.Workload.Since)
		}
	}
	b.minute = 11
	b.expireFaults()
	b.want("pod/db-0", "error", message)
	b.minute = 12
	b.expireFaults()
	b.want("pod/db-0", "starting", "unready")
}

func TestRestartsAtFirstSight(t *testing.T) {
	const running = "restartCount: 3, state: {running: {startedAt: @30}}, " +
		"lastState: {terminated: {reason: OOMKilled, exitCode: 137, finishedAt: @29, startedAt: "
	for name, c := range map[string]struct {
		unreadyAt, lastStarted int
		want                   []string
	}{
		"between two crashes": {20, 28, []string{
			"error", "CrashLoopBackOff: restarting after exit code 137 (container db)",
			"container db was last killed: OOMKilled",
		}},
		"after a long run": {29, 1, []string{"starting", "unready"}},
		"ready since":      {32, 28, []string{"starting", "unready"}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newRig(t)
			b.minute = 33
			b.container("i", c.unreadyAt, fmt.Sprintf("%s@%d}}", running, c.lastStarted))
			if e := b.want("pod/db-0", c.want...); !e.Workload.Since.Equal(at(c.unreadyAt)) {
				t.Errorf("since %v", e.Workload.Since)
			}
		})
	}
}

func TestPullErrorLastsOnlyWhileItHolds(t *testing.T) {
	const (
		backOff = `ImagePullBackOff: Back-off pulling image "db:1" (container db)`
		cause   = `Failed to pull image "db:1": read tcp 10.0.0.1:4001: reset`
	)
	failing := func() *rig {
		b := newRig(t)
		b.event("Pod", "db-0", "earlier", "Warning", "Failed", `Failed to pull image "db:1": an earlier pod's`)
		b.event("Pod", "db-0", "u", "Warning", "Failed", cause)
		b.container("db:1", 0, `state: {waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image "db:1"'}}`)
		b.minute++
		b.event("Pod", "db-0", "u", "Warning", "Failed", strings.Replace(cause, "4001", "4002", 1))
		b.event("Pod", "db-0", "u", "Warning", "Failed", "Error: ImagePullBackOff")
		b.want("pod/db-0", "error", backOff, "Failed: "+cause)
		return b
	}
	b := failing()
	b.container("db:1", 0, "state: {waiting: {reason: ContainerCreating}}")
	b.want("pod/db-0", "error", backOff, "Failed: "+cause)
	b.container("db:1", 0, "state: {running: {startedAt: @1}}")
	b.want("pod/db-0", "starting", "unready")

	b = failing()
	b.container("db:1", 0, "state: {waiting: {reason: CreateContainerConfigError, message: no secret}}")
	b.want("pod/db-0", "error", "CreateContainerConfigError: no secret (container db)")

	b = failing()
	b.container("db:2", 0, "state: {waiting: {reason: ContainerCreating}}")
	b.want("pod/db-0", "starting", "ContainerCreating")
}

func TestPodStates(t *testing.T) {
	for text, want := range map[string][]string{
		`}, status: {phase: Succeeded}`: {"completed", ""},
		`}, status: {phase: Failed, reason: Evicted, message: "low on memory. ",
			containerStatuses: [{state: {terminated: {exitCode: 137}}}]}`: {
			"error", "Evicted: low on memory.",
		},
		`, deletionTimestamp: @1}, status: {conditions: [{type: Ready, status: "True"}]}`: {
			"terminating", "",
		},
		`}, status: {conditions: [{type: PodScheduled, status: "False", reason: SchedulingGated, message: gated}]}`: {
			"pending", "gated",
		},
		`}, spec: {nodeName: a}, status: {initContainerStatuses: [{name: init, state: {running: {}}}]}`: {
			"starting", "running init container init",
		},
		`}, spec: {initContainers: [{name: init, image: "j:1"}]},
			status: {initContainerStatuses: [{name: init, state: {waiting: {reason: ErrImagePull}}}]}`: {
			"error", `ErrImagePull: (container init, image "j:1")`,
		},
	} {
		b := newRig(t)
		b.write(pods, "metadata: {name: p"+text)
		b.want("pod/p", want...)
	}
}

func TestWhosePod(t *testing.T) {
	for _, c := range []struct{ metadata, want string }{
		{"name: db-10, labels: {app.kubernetes.io/name: db}, ownerReferences: [{kind: StatefulSet}]", "unit db/10"},
		{"name: db-x7, labels: {juju-app: db}, annotations: {juju.io/unit: db/3}", "unit db/3"},
		{"name: db-1, labels: {app.kubernetes.io/name: db}, annotations: {unit.juju.is/id: db/4}", "unit db/4"},
		{"name: db-24567, labels: {app.kubernetes.io/name: db}, ownerReferences: [{kind: DaemonSet}]", "application db"},
		{"name: db-operator-0, labels: {operator.juju.is/name: db, operator.juju.is/target: application}", "application db"},
		{"name: db-operator-0, labels: {juju-operator: db}", "application db"},
		{"name: modeloperator-1, labels: {operator.juju.is/name: modeloperator, operator.juju.is/target: model}", " "},
		{"name: db-0, labels: {app.kubernetes.io/name: db, app.kubernetes.io/managed-by: Helm}", " "},
		{"name: db-0", " "},
	} {
		parent := newRig(t).decode(pods, "metadata: {"+c.metadata+"}").(*pod).identity().Parent
		if got := string(parent.Kind) + " " + parent.ID; got != c.want {
			t.Errorf("%s: got %q, want %q", c.metadata, got, c.want)
		}
	}
}

func TestSharedClaimIsNoOneUnits(t *testing.T) {
	b := newRig(t)
	mounting := func(name string) object {
		return b.decode(pods, "metadata: {name: "+name+", labels: {juju-app: db}}, "+
			"spec: {volumes: [{persistentVolumeClaim: {claimName: c}}]}")
	}
	b.write(claims, "metadata: {name: c, labels: {juju-app: db}}, status: {phase: Bound}")
	b.replace(pods, []object{mounting("db-0"), mounting("db-1")})
	if parent := b.get("pvc/c").Parent; parent.ID != "db" {
		t.Errorf("got %v", parent)
	}
	b.replace(pods, []object{mounting("db-1")})
	if parent := b.get("pvc/c").Parent; parent.ID != "db/1" {
		t.Errorf("got %v", parent)
	}
}

func TestOldObjectsThatBecomePendingAreNotOverdue(t *testing.T) {
	b := newRig(t)
	b.replace(
		storageClasses,
		[]object{b.decode(storageClasses, "metadata: {name: lazy}, volumeBindingMode: WaitForFirstConsumer")},
	)
	b.write(services, "metadata: {name: s, creationTimestamp: @0}, spec: {type: ClusterIP}")
	b.write(claims, "metadata: {name: c, creationTimestamp: @0}, spec: {storageClassName: lazy}")
	b.want("pvc/c", "waiting", "waiting for its first consumer")
	for _, b.minute = range []int{30, 31} {
		b.write(services, "metadata: {name: s, creationTimestamp: @0}, spec: {type: LoadBalancer, loadBalancerIP: 192.0.2.1}")
		b.write(claims, "metadata: {name: c, creationTimestamp: @0, annotations: {volume.kubernetes.io/selected-node: a}}, "+
			"spec: {storageClassName: lazy}")
		for _, id := range []string{"service/s", "pvc/c"} {
			if got := b.get(id).Workload; got.Value != "pending" || !got.Since.Equal(at(30)) {
				t.Errorf("%s: got %+v", id, got)
			}
		}
	}
}

func TestProvisionersComplaintLeads(t *testing.T) {
	b := newRig(t)
	b.write(claims, "metadata: {name: c, uid: u}, spec: {storageClassName: x}")
	b.event("PersistentVolumeClaim", "c", "u", "Warning", "ProvisioningFailed", "quota exceeded")
	b.minute++
	b.event("PersistentVolumeClaim", "c", "u", "Normal", "ExternalProvisioning", "waiting")
	b.want("pvc/c", "pending", "ProvisioningFailed: quota exceeded",
		"ProvisioningFailed: quota exceeded", "ExternalProvisioning: waiting")
}

func TestFailedCreateEndsWithThePodsCreation(t *testing.T) {
	b := newRig(t)
	const message = "create Pod db-1 in StatefulSet db failed error: exceeded quota"
	b.event("StatefulSet", "db", "u", "Warning", "FailedCreate", message)
	b.write(statefulSets, "metadata: {name: db, uid: u}, spec: {replicas: 2}")
	b.want("pod/db-1", "missing", "FailedCreate: "+message)
	created := b.decode(pods, "metadata: {name: db-1, uid: p}")
	b.put(pods, created)
	b.want("pod/db-1", "pending", "waiting to be scheduled")
	b.remove(pods, created)
	b.want("pod/db-1", "", "")
	if len(b.notes)+len(b.shown) > 0 {
		t.Errorf("left behind: %v, %v", b.notes, b.shown)
	}
}

// BenchmarkOneChange shows that the cost does not grow with the namespace.
func BenchmarkOneChange(t *testing.B) {
	for _, size := range []int{200, 20000} {
		t.Run(fmt.Sprint(size, "pods"), func(t *testing.B) {
			b := newRig(t)
			const spec = "spec: {containers: [{name: c}], volumes: [{persistentVolumeClaim: {claimName: shared}}]}"
			template := b.decode(pods, spec).(*pod)
			b.write(claims, "metadata: {name: shared}")
			for i := range size {
				p := *template
				p.Metadata.Name = fmt.Sprint("db-", i)
				b.put(pods, &p)
			}
			b.flush()
			for t.Loop() {
				b.put(pods, b.objects[pods]["db-7"])
				b.flush()
			}
		})
	}
}
