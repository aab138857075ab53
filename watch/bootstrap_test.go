package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

// bootstrapWorld is a controller that its store has no address for yet.
func bootstrapWorld(t *testing.T, name string, access sim.ClusterAccess) *world {
	controllerModel := sim.ModelOptions{Name: "controller", Kubernetes: access != sim.ClusterAccess{}}
	w := newWorld(t, sim.Options{Name: name, Model: controllerModel, Cluster: access})
	must(t, w.WriteBootstrapStore(w.store))
	return w
}

func (w *world) controllerNamespace() cluster.Namespace {
	return cluster.Namespace{Meta: cluster.Meta{
		Name:        "controller-" + w.Name(),
		Labels:      map[string]string{"app.kubernetes.io/managed-by": "juju", "model.juju.is/name": "controller"},
		Annotations: map[string]string{"controller.juju.is/id": w.UUID(), "controller.juju.is/is-controller": "true"},
	}}
}

// atStep is true of a bootstrap that waits for the named step.
func atStep(name string) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool {
		i := slices.IndexFunc(snap.Meta.Steps, func(s model.Step) bool { return s.Finished.IsZero() })
		isNext := i >= 0 && strings.Contains(strings.ToLower(snap.Meta.Steps[i].Name), name)
		return snap.Meta.Link.State == model.Bootstrapping && isNext
	}
}

func isNormalWithPod(snap *model.Snapshot) bool {
	bothLive := isLive(snap) && snap.Meta.Cluster.State == model.Live
	return bothLive && snap.Meta.Steps == nil && shows(pod("controller-0"), "ready")(snap)
}

func TestABootstrapIsFollowedToTheLiveModel(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w := bootstrapWorld(t, "new", accessTo(k))
	s := w.open()
	waiting := waitForAll(t, w.open(inMode(ModeWait)))
	await(t, s, "the first step", atStep("namespace"))
	name := cluster.Meta{Namespace: "controller-new", Name: "controller-service"}
	service := cluster.Service{Meta: name, LoadBalancer: true, Port: 17070}
	k.Apply(w.controllerNamespace(), service)
	await(t, s, "the second step", atStep("service"))
	service.Address = "192.0.2.80"
	k.Apply(service, podOf("controller-new", "controller", false))
	await(t, s, "the last step", atStep("api"))
	waiting.goesOn()

	refusal := w.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})
	must(t, w.WriteStore(w.store))
	eventually(t, "logins", func() bool { return refusal.Hits() > 3 })
	wantEqual(t, "still at the last step", atStep("api")(s.Current()), true)
	refusal.Lift()
	wantEqual(t, "the model", await(t, s, "the live model", isNormalWithPod).Meta.FullName(), "new:admin/controller")
	must(t, waiting.result())
}

func TestATornDownBootstrapKeepsItsEvidence(t *testing.T) {
	t.Parallel()
	for _, first := range []string{"namespace", "store"} {
		t.Run(first+" goes first", func(t *testing.T) {
			t.Parallel()
			k := startCluster(t)
			w := bootstrapWorld(t, "new", accessTo(k))
			k.Apply(w.controllerNamespace())
			failPull(k, "controller-new", "controller")
			s, waited := w.open(), w.open(inMode(ModeWait))
			await(t, s, "the evidence", explainsThePull)
			await(t, waited, "the evidence", explainsThePull)
			if first == "namespace" {
				k.Delete(w.controllerNamespace())
				await(t, s, "the end", linkIs(model.Gone))
			}
			must(t, os.Remove(filepath.Join(w.store, "controllers.yaml")))
			snap := await(t, s, "word of the failure", reasonHas("bootstrap failed"))
			wantEqual(t, "Juju's link", snap.Meta.Link.State, model.Gone)
			wantEqual(t, "the cluster's link", snap.Meta.Cluster.State, model.Gone)
			wantOneProblem(t, snap, "image-pull-tag-missing", "pod/controller-0")
			wantIs(t, waitForAll(t, waited).result(), ErrRemoved)
		})
	}
}

func TestABootstrapOnAnotherCloudIsOnlyWaitedFor(t *testing.T) {
	t.Parallel()
	w := bootstrapWorld(t, "new", sim.ClusterAccess{})
	_, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
	wantError(t, err, "jtop explain")
	s := w.open()
	must(t, s.Started(testContext(t)))
	snap := s.Current()
	wantEqual(t, "the link", snap.Meta.Link.State, model.Bootstrapping)
	wantEqual(t, "advice in "+snap.Meta.Link.Reason, reasonHas("jtop explain")(snap), true)
	wantEqual(t, "steps", snap.Meta.Steps, nil)
	must(t, w.WriteStore(w.store))
	w.converge(s)
}

func TestClosingDuringABootstrapIsNoFailureOfIt(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "recording")
	s := bootstrapWorld(t, "new", sim.ClusterAccess{}).open(inMode(ModeWait), recordTo(path))
	reason := await(t, s, "the bootstrap", linkIs(model.Bootstrapping)).Meta.Link.Reason
	must(t, s.Close())
	wantEqual(t, "the recorded reason", savedAt(t, path, time.Time{}).Meta.Link.Reason, reason)
	_, err := s.Next(t.Context(), s.Current())
	wantIs(t, err, errClosed)
}
