package watch

import (
	"testing"

	"jtop/internal/diagnose"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

// wantWaitUntilAddress checks that a wait goes on, and passes once the cluster is back and the balancer has an address.
func wantWaitUntilAddress(t *testing.T, s *Session, k *cluster.Cluster, balancer cluster.Service) {
	t.Helper()
	waiting := waitForAll(t, s)
	waiting.goesOn()
	polled(t, s)
	waiting.goesOn()
	balancer.Address = "192.0.2.80"
	k.Apply(balancer)
	k.SetFault(cluster.Fault{})
	must(t, waiting.result())
	wantEqual(t, "the balancer was seen ready", shows(balancerKey, "ready")(s.Current()), true)
}

func TestWaitKeepsAPendingLoadBalancerWhenTheClusterFails(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w, balancer := settledOnKubernetes(t, k, accessTo(k))
	s := w.live(inMode(ModeWait))
	await(t, s, "the load balancer", shows(balancerKey, "pending"))
	k.SetFault(cluster.Fault{Effect: cluster.Unavailable})
	k.CutWatches()
	snap := await(t, s, "a stale cluster", clusterIs(model.Stale))
	wantEqual(t, "the balancer is kept", shows(balancerKey, "pending")(snap), true)
	wantWaitUntilAddress(t, s, k, balancer)
}

func TestWaitNeedsTheFirstListOfAClusterThatWasFound(t *testing.T) {
	t.Parallel()
	lists := cluster.Requests{Verb: "list", Resource: "services"}
	for name, fault := range map[string]cluster.Fault{
		"slow search":    {Effect: cluster.Hang},
		"slow list":      {Effect: cluster.Hang, On: lists},
		"503 on list":    {Effect: cluster.Unavailable, On: lists},
		"throttled list": {Effect: cluster.Throttle, On: lists, RetryAfter: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := startCluster(t)
			w, balancer := settledOnKubernetes(t, k, accessTo(k))
			k.SetFault(fault)
			s := w.live(inMode(ModeWait))
			eventually(t, "the fault to be met", func() bool { return k.Count(fault.On) > 0 })
			wantEqual(t, "the cluster's link", s.Current().Meta.Cluster.State, model.Connecting)
			wantWaitUntilAddress(t, s, k, balancer)
		})
	}
}

func TestWaitPassesWithANoticeIfTheClusterIsOutOfSight(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]cluster.Fault{
		"never found":       {Effect: cluster.Unavailable},
		"all lists refused": {Effect: cluster.Forbid, On: cluster.Requests{Verb: "list"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := startCluster(t)
			w, _ := settledOnKubernetes(t, k, accessTo(k))
			k.SetFault(fault)
			s := w.live(inMode(ModeWait))
			must(t, startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle}).result())
			wantEqual(t, "a notice", hasNotice("cannot see pods")(s.Current()), true)
		})
	}
}
