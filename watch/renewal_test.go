package watch

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/sim"
	"jtop/model"
)

func TestAConnectionTo40IsRenewedWithNoGap(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Version: sim.Juju40})
	w.m.FailHook("db/0", "install")
	s := w.live(func(o *Options) { o.timing.Renew = 50 * time.Millisecond })
	var gaps atomic.Int64
	_, stop := background(t, func(ctx context.Context) error {
		for snap, err := s.Next(ctx, nil); err == nil; snap, err = s.Next(ctx, snap) {
			if !isLive(snap) {
				gaps.Add(1)
			}
		}
		return nil
	})
	defer stop()
	log := startTail(t, s, unit("db/0"))
	twoRenewals := func() {
		logins := w.Count("Login")
		eventually(t, "two renewals", func() bool { return w.Count("Login") > logins+2 })
	}

	late := w.Inject(sim.Fault{Method: "ResolveUnitErrors", Effect: sim.Late})
	action := plan(t, s, model.Resolve, unit("db/0"))
	acted, _ := background(t, func(ctx context.Context) error { return s.Act(ctx, action) })
	eventually(t, "the action", func() bool { return late.Hits() > 0 })
	w.m.Log("db/0", "INFO", "juju", "before")
	twoRenewals()
	w.m.Log("db/0", "INFO", "juju", "after")
	late.Lift()
	must(t, acted())

	refusal := w.Inject(sim.Fault{Method: "Login", Effect: sim.Refuse, Message: "try again", Code: "try again"})
	twoRenewals()
	refusal.Lift()
	wantEqual(t, "the log", log.upTo("after"), []string{"before", "after"})
	_, notices := log.seen()
	wantEqual(t, "notices in the log", notices, nil)
	wantEqual(t, "snapshots that were not live", gaps.Load(), 0)
	eventually(t, "the old connections to close", func() bool { return w.Connections()[0] <= 2 })
}

func TestAConnectionBefore40IsNotRenewed(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.live(func(o *Options) { o.timing.Renew = time.Millisecond })
	eventually(t, "five polls", func() bool { return w.Count("FullStatus") > 5 })
	wantEqual(t, "logins", w.Count("Login"), 1)
}
