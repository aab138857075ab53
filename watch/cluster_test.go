package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/kube"
	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

const (
	backOff     = `Back-off pulling image "registry.invalid/db:9"`
	pullFailure = `Failed to pull image "registry.invalid/db:9": rpc error: code = NotFound desc = failed to resolve reference "registry.invalid/db:9": registry.invalid/db:9: not found`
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
			Labels: map[string]string{"app.kubernetes.io/name": app}, Annotations: map[string]string{"unit.juju.is/id": app + "/0"},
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
	k.Apply(p, cluster.Event{About: p, Container: "charm", Warning: true, Source: "kubelet", Reason: "Failed", Message: pullFailure, First: time.Now()})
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

func TestAPodsEvidenceJoinsItsUnitsProblem(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w := kubernetesWorld(t, "shop", accessTo(k))
	k.Apply(namespaceOf("shop", w.m.UUID()))
	failPull(k, "shop", "db")
	k.Log(podOf("shop", "db", true), "sidecar", time.Now(), "from the pod")

	snap, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
	must(t, err)
	wantEqual(t, "one report has the evidence", explainsThePull(snap), true)
	wantOneProblem(t, snap, "image-pull-tag-missing", "db/0")

	s := w.live()
	await(t, s, "the evidence", explainsThePull)
	startTail(t, s, pod("db-0")).upTo("from the pod")
	w.DropConnections()
	wantEqual(t, "the evidence after a reconnect", explainsThePull(polled(t, s)), true)
}

func wantRefusedCluster(t *testing.T, w *world) {
	t.Helper()
	s := w.live()
	await(t, s, "a notice", hasNotice("cannot see pods"))
	w.DropConnections()
	snap := polled(t, s)
	if notices := snap.Meta.Notices; len(notices) != 1 || !strings.Contains(notices[0], "has Juju UUID "+otherUUID) || snap.Get(pod("db-0")) != nil {
		t.Fatalf("got the pod %v and the notices %q", snap.Get(pod("db-0")), notices)
	}
}

func TestANamespaceWithTheWrongUUIDIsRefused(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	k.Apply(namespaceOf("shop", otherUUID))
	failPull(k, "shop", "db")
	wantRefusedCluster(t, kubernetesWorld(t, "shop", accessTo(k)))
}

func TestADeadClusterIsStaleAndHoldsUpOnlyWhatWasFailing(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w := kubernetesWorld(t, "shop", accessTo(k))
	k.Apply(namespaceOf("shop", w.m.UUID()), podOf("shop", "web", false))
	failPull(k, "shop", "db")
	s := w.live(inMode(ModeWait))
	await(t, s, "the evidence", explainsThePull)
	k.Close()
	snap := await(t, s, "a stale cluster", clusterIs(model.Stale))
	wantEqual(t, "Juju is live, and the pod kept", isLive(snap) && snap.Get(pod("db-0")) != nil, true)
	w.m.StartUnit("db/0", "ready")
	w.m.AddUnit("web/0", "")
	w.m.StartUnit("web/0", "ready")
	w.converge(s)
	options := WaitOptions{Settle: settle, ErrorGrace: never}
	startWait(t, s, diagnose.Goal{}, options).goesOn()
	must(t, startWait(t, s, diagnose.Goal{Ignore: []string{"db"}}, options).result())
}

func TestASilentClusterHoldsNothingUp(t *testing.T) {
	t.Parallel()
	mute := newWorld(t, sim.Options{}) // a port that accepts connections and never answers
	mute.SetSilent(true)
	w := kubernetesWorld(t, "shop", sim.ClusterAccess{Endpoint: "https://" + mute.Addresses()[0], CACert: mute.CACert(), Token: "token"})
	s := w.live()
	w.m.AddUnit("db/1", "")
	w.converge(s)
	snap, err := w.open(inMode(ModeOnce), func(o *Options) { o.timing.Gather = settle }).Whole(testContext(t))
	must(t, err)
	wantEqual(t, "a live report with a notice", isLive(snap) && len(snap.Meta.Notices) == 1, true)
}

// bootstrapWorld is a controller that its store has no address for yet.
func bootstrapWorld(t *testing.T, name string, access sim.ClusterAccess) *world {
	w := newWorld(t, sim.Options{Name: name, Model: sim.ModelOptions{Name: "controller", Kubernetes: access != sim.ClusterAccess{}}, Cluster: access})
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
		return snap.Meta.Link.State == model.Bootstrapping && i >= 0 && strings.Contains(strings.ToLower(snap.Meta.Steps[i].Name), name)
	}
}

func isNormalWithPod(snap *model.Snapshot) bool {
	return isLive(snap) && snap.Meta.Steps == nil && snap.Meta.Cluster.State == model.Live && shows(pod("controller-0"), "ready")(snap)
}

func TestABootstrapIsFollowedToTheLiveModel(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w := bootstrapWorld(t, "new", accessTo(k))
	s := w.open()
	waiting := startWait(t, w.open(inMode(ModeWait)), diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
	await(t, s, "the first step", atStep("namespace"))
	service := cluster.Service{Meta: cluster.Meta{Namespace: "controller-new", Name: "controller-service"}, LoadBalancer: true, Port: 17070}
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
	wantEqual(t, "the model", await(t, s, "the normal picture", isNormalWithPod).Meta.FullName(), "new:admin/controller")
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
			snap := await(t, s, "word of the failure", func(snap *model.Snapshot) bool { return strings.Contains(snap.Meta.Link.Reason, "bootstrap failed") })
			wantEqual(t, "the links", []model.LinkState{snap.Meta.Link.State, snap.Meta.Cluster.State}, []model.LinkState{model.Gone, model.Gone})
			wantOneProblem(t, snap, "image-pull-tag-missing", "pod/controller-0")
			wantIs(t, startWait(t, waited, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never}).result(), ErrRemoved)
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
	if meta := s.Current().Meta; meta.Link.State != model.Bootstrapping || !strings.Contains(meta.Link.Reason, "jtop explain") || meta.Steps != nil {
		t.Fatalf("got %+v", meta)
	}
	must(t, w.WriteStore(w.store))
	w.converge(s)
}

func TestANamespaceAlone(t *testing.T) {
	t.Parallel()
	k, dir := startCluster(t), t.TempDir()
	must(t, k.WriteKubeconfig(filepath.Join(dir, "kubeconfig")))
	watching := func(mode Mode) *Session {
		return open(t, optionsFor(dir, inMode(mode), func(o *Options) { o.Namespace = "shop" }))
	}
	_, err := watching(ModeOnce).Whole(testContext(t))
	wantIs(t, err, kube.ErrNoNamespace)

	namespace := cluster.Namespace{Meta: cluster.Meta{Name: "shop"}}
	k.Apply(namespace)
	s := watching(ModeWait)
	await(t, s, "a listing", isLive)
	waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
	waiting.goesOn()
	failPull(k, "shop", "db")
	snap, err := watching(ModeOnce).Whole(testContext(t))
	must(t, err)
	wantOneProblem(t, snap, "image-pull-tag-missing", "pod/db-0")
	wantError(t, s.Act(t.Context(), model.Action{Verb: model.Resolve, Target: unit("db/0")}), "no Juju API")
	waiting.goesOn()
	k.Apply(podOf("shop", "db", false))
	must(t, waiting.result())

	doomed := namespaceOf("doomed", otherUUID)
	k.Apply(doomed)
	removed := open(t, optionsFor(dir, inMode(ModeWait), func(o *Options) { o.Namespace = "doomed" }))
	await(t, removed, "a listing", isLive)
	k.Delete(doomed)
	wantIs(t, startWait(t, removed, diagnose.Goal{}, WaitOptions{Settle: settle}).result(), ErrRemoved)

	k.Close()
	startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle}).goesOn()
	await(t, s, "a stale link", linkIs(model.Stale))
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
