package watch

import (
	"testing"
	"time"

	"jtop/internal/sim"
)

// failedInPod has db/0 with a failed hook whose traceback is only in its pod's log.
func failedInPod(t *testing.T) *world {
	k := startCluster(t)
	w, _ := settledOnKubernetes(t, k, accessTo(k))
	p := podOf("shop", "db", false)
	k.Apply(p)
	const stamp = "2026-01-02 10:00:00 "
	lines := []string{stamp + "ERROR juju-log Uncaught exception while in charm code:"}
	lines = append(lines, tracebackOf(missingModule)...)
	lines = append(lines, stamp+"ERROR juju.worker.uniter.operation runhook.go:180 "+failureLine("install"))
	for _, text := range lines {
		k.Log(p, "charm", time.Now(), "2026-01-02T10:00:00.000Z [container-agent] "+text)
		k.Log(p, "sidecar", time.Now(), "ValueError: the workload's")
	}
	w.m.FailHook("db/0", "install")
	return w
}

func TestAPodsLogStandsInForTheControllers(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		prepare func(*world)
		want    string
	}{
		"it has nothing": {func(*world) {}, missingModule},
		"it is refused":  {inject(sim.Fault{Method: "Log", Effect: sim.Refuse, Message: "no"}), missingModule},
		"it comes first": {func(w *world) { logFailure(w.m, "db/0", "KeyError: 1") }, "KeyError: 1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := failedInPod(t)
			c.prepare(w)
			snap := w.status()
			wantEqual(t, "the status's exception", exceptions(snap)["db/0"], c.want)
			wantEqual(t, "notices", snap.Meta.Notices, nil)
			wantEqual(t, "the screen's", exceptions(await(t, w.live(), "evidence", hasEvidence))["db/0"], c.want)
		})
	}
}

func TestAPodSpecCharmsLogIsItsOperators(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w, _ := settledOnKubernetes(t, k, accessTo(k))
	operator := podOf("shop", "db", false)
	operator.Name, operator.Annotations = "db-operator-0", nil
	k.Apply(operator)
	for unit, exception := range map[string]string{"db/0": missingModule, "db/10": "KeyError: 'of another unit'"} {
		for _, text := range tracebackOf(exception) {
			w.m.LogOperator("db", "WARNING", "unit."+unit+".start", text)
		}
		w.m.LogOperator("db", "ERROR", "juju.worker.caasoperator.uniter."+unit+".operation", failureLine("start"))
	}
	w.m.FailHook("db/0", "start")
	wantEqual(t, "the exception", exceptions(w.status())["db/0"], missingModule)

	s := w.live()
	await(t, s, "the operator", shows(pod("db-operator-0"), "ready"))
	w.m.LogOperator("db", "INFO", "juju.worker.caasoperator.uniter.db/0", "last")
	want := append(tracebackOf(missingModule), failureLine("start"), "last")
	wantEqual(t, "the unit's log", startTail(t, s, unit("db/0")).upTo("last"), want)
}
