package watch

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/sim"
	"jtop/model"
)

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
	// The drop may also have cut a read of evidence, which has a notice of its own until it is tried again.
	isOfEvidence := func(notice string) bool { return strings.HasPrefix(notice, "cannot read ") }
	notices := slices.DeleteFunc(slices.Clone(snap.Meta.Notices), isOfEvidence)
	namesTheUUID := len(notices) == 1 && strings.Contains(notices[0], "has Juju UUID "+otherUUID)
	if !namesTheUUID || snap.Get(pod("db-0")) != nil {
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
	access := sim.ClusterAccess{Endpoint: "https://" + mute.Addresses()[0], CACert: mute.CACert(), Token: "token"}
	w := kubernetesWorld(t, "shop", access)
	once := w.open(inMode(ModeOnce), func(o *Options) { o.timing.Gather = settle })
	// The search clears the cluster's notice as it begins, which a stall could put after so short a time.
	eventually(t, "the search", func() bool { return mute.Connections()[0] > 0 })
	snap := gathered(t, once)
	wantEqual(t, "a live report with a notice", isLive(snap) && hasNotice("Kubernetes did not answer")(snap), true)

	s := w.live()
	w.m.AddUnit("db/1", "")
	w.converge(s)
}
