package kube_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
)

// BenchmarkPendingPods times a new connection to 2,000 unschedulable pods on the real control plane, up to the first
// update and up to the complete one, and weighs what the watch then holds.
func BenchmarkPendingPods(b *testing.B) {
	const count = 2000
	plane := controlplane.Start(b)
	ns := plane.Namespace(b, "pending", "")
	ns.Apply(fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: db}, spec: {replicas: %d,
  selector: {matchLabels: {juju-app: db}},
  template: {metadata: {labels: {juju-app: db}}, spec: {containers: [{name: db, image: i}]}}}}`, count))
	c := open(b, plane.Kubeconfig)
	watchUntil := func(done func(kube.Update) bool) {
		ctx, cancel := context.WithTimeout(b.Context(), 5*controlplane.Patience)
		defer cancel()
		err := c.Watch(ctx, ns.Name, kube.WatchOptions{}, func(u kube.Update) {
			if ctx.Err() == nil && done(u) {
				cancel()
			}
		})
		if err != context.Canceled { //nolint:errorlint // it must be the context's own
			b.Fatal(err)
		}
	}
	unschedulable := map[string]bool{}
	watchUntil(func(u kube.Update) bool {
		for _, e := range u.Changed {
			if e.Workload.Value == "unschedulable" {
				unschedulable[e.ID] = true
			}
		}
		return len(unschedulable) == count
	})

	var toFirst time.Duration
	for b.Loop() {
		start := time.Now()
		watchUntil(func(u kube.Update) bool {
			if len(u.Changed) == count {
				toFirst += time.Since(start)
			}
			return u.Complete
		})
	}
	b.ReportMetric(toFirst.Seconds()*1000/float64(b.N), "ms-to-first/op")

	before := liveHeap()
	watchUntil(func(u kube.Update) bool {
		b.ReportMetric((liveHeap()-before)/(1<<20), "MiB-held")
		return u.Complete
	})
}

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
