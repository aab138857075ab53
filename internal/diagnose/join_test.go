package diagnose

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/model"
)

const pullDenied = `Failed: Failed to pull image "registry.example.com/db:1": pull access denied`

func TestAMachinesEvidenceHasItsStateAndWhatItsUnitSays(t *testing.T) {
	for _, c := range []struct {
		agent, instance, unitAgent, workload string
		want                                 []string
	}{
		{"pending", "pending", "allocating", noMachine, []string{"machine 0 is pending", "db/0: waiting for machine"}},
		{"down", "running", "lost: agent lost", "unknown", []string{"machine 0 is down", "db/0: agent lost"}},
	} {
		w := newWorld(Options{})
		w.machine("0", c.agent, c.instance)
		w.unit("db/0", "0", c.unitAgent, c.workload)
		w.after(0)
		if got := w.after(time.Hour).Evidence(w.engine.ProblemAt(0)); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAPodsEvidenceJoinsItsUnitsProblem(t *testing.T) {
	w := newWorld(Options{})
	w.unit("db/0", "", "idle", backOff)
	w.expect(t, 0, "error image-pull-backoff db/0 < db")
	w.object("pod/db-0", "db/0", `error: ImagePullBackOff: Back-off pulling image "registry.example.com/db:1"`, pullDenied)
	w.expect(t, 0, "error image-pull-auth db/0 < pod/db-0,db")
	if evidence := w.engine.Evidence(w.engine.ProblemAt(0)); !slices.Contains(evidence, "pod/db-0: "+pullDenied) {
		t.Errorf("evidence: %q", evidence)
	}

	if line := w.engine.SupportingEvidence(unitKey("db/0")); line != "pod/db-0: "+pullDenied {
		t.Errorf("supporting evidence: %q", line)
	}

	w.Meta.Cluster = model.Link{State: model.Stale, Since: w.now}
	if evidence := w.after(0).Evidence(w.engine.ProblemAt(0)); !strings.Contains(evidence[0], "(stale)") {
		t.Errorf("evidence from a dead cluster: %q", evidence)
	}
	w.unit("db/0", "", "idle", "active")
	w.expect(t, 0)
	if w.engine.Settled() {
		t.Error("a pod that was last seen failing no longer blocks settling")
	}
}

func TestAClaimIsTheCauseBehindItsPodAndUnit(t *testing.T) {
	for _, c := range []struct{ unit, want string }{
		{"db/0", "k8s-pvc-unbound db/0 < pod/db-0,pvc/data,db"},
		{"", "k8s-pvc-unbound pvc/data < pod/db-0"},
	} {
		w := newWorld(Options{})
		if c.unit != "" {
			w.unit(c.unit, "", "allocating", "waiting: installing agent")
		}
		w.object("pvc/data", c.unit, "pending: ExternalProvisioning: Waiting for a volume to be created")
		w.object("pod/db-0", c.unit, unboundClaims)
		w.change(objectKey("pod/db-0"), func(e *model.Entity) { e.Claims = []model.Key{objectKey("pvc/data")} })
		w.expect(t, time.Minute)
		w.expect(t, time.Minute, "warning "+c.want)
	}
}

func TestAClaimWaitingForItsConsumerRaisesNothing(t *testing.T) {
	w := newWorld(Options{})
	w.object("pvc/data", "", "waiting: WaitForFirstConsumer: waiting for first consumer to be created before binding")
	w.expect(t, time.Hour)
}

func TestALoadBalancerAndItsUnitAreOneProblem(t *testing.T) {
	for _, workload := range []string{"waiting: gateway address unavailable", "blocked: something novel"} {
		w := newWorld(Options{})
		w.Meta.Type = "caas"
		w.unit("edge/0", "", "idle", workload)
		w.object("service/edge-lb", "edge", "pending: load balancer edge-lb has no address")
		w.expect(t, 3*time.Minute, "warning k8s-loadbalancer-pending edge/0,service/edge-lb < edge")
	}
}

func TestAFailedHookIsNotHiddenByItsPod(t *testing.T) {
	w := newWorld(Options{})
	w.unit("db/0", "", "idle", installFailed)
	w.object("pod/db-0", "db/0", "starting: containers with unready status")
	w.expect(t, time.Hour, "error hook-failed-install db/0 < pod/db-0,db")
}

func TestASchedulerThatLagsBehindABoundClaimRaisesNothing(t *testing.T) {
	w := newWorld(Options{})
	w.object("pvc/data", "", "bound")
	w.object("pod/db-0", "", unboundClaims)
	w.change(objectKey("pod/db-0"), func(e *model.Entity) { e.Claims = []model.Key{objectKey("pvc/data")} })
	w.expect(t, time.Minute)
	w.expect(t, time.Hour, "warning k8s-pvc-unbound pod/db-0")
}
