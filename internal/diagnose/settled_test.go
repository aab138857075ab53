package diagnose

import (
	"strings"
	"testing"
	"time"

	"jtop/model"
)

func settledWorld(goal Goal) *world {
	w := newWorld(Options{Goal: goal})
	w.Put(model.Entity{Key: model.Key{Kind: model.Model, ID: "web"}, Workload: model.Status{Value: "available"}}, w.now)
	w.machine("0", "started", "running")
	w.unit("db/0", "0", "idle", "active")
	w.unit("ntp/0", "db/0", "idle", "unknown")
	w.after(0)
	return w
}

func TestSettledRule(t *testing.T) {
	sealed := func(w *world) { w.unit("vault/0", "0", "idle", "blocked: Please unseal vault") }
	broken := func(w *world) {
		w.machine("1", down, overQuota)
		w.machine("1/lxd/0", "pending", "pending")
		w.unit("api/0", "1/lxd/0", "allocating", noMachine)
	}
	for name, c := range map[string]struct {
		goal   Goal
		change func(*world)
		want   string // part of the first obstacle; "" for settled
	}{
		"all well": {Goal{Apps: []string{"db"}}, func(*world) {}, ""},
		"no units": {Goal{}, func(w *world) {
			w.Remove(unitKey("db/0"), w.now)
			w.Remove(unitKey("ntp/0"), w.now)
		}, "no units"},
		"an absent app":     {Goal{Apps: []string{"api"}}, func(*world) {}, "api is not in the model"},
		"a named empty app": {Goal{Apps: []string{"api"}}, func(w *world) { w.app("api", "unknown") }, "api has no units"},
		"an unnamed one":    {Goal{}, func(w *world) { w.app("api", "unknown") }, ""},
		"below its scale": {Goal{}, func(w *world) {
			w.change(appKey("db"), func(e *model.Entity) { e.Scale = 3 })
		}, "has 1 unit and wants 3"},
		"a running hook": {Goal{}, func(w *world) {
			w.unit("db/0", "0", "executing: running start hook", "active")
		}, "start hook"},
		"an unknown status": {Goal{}, func(w *world) { w.unit("db/0", "0", "idle", "hibernating") }, "hibernating"},
		"a pending machine": {Goal{}, func(w *world) { w.machine("1", "pending", "allocating") }, "pending"},
		"something dying": {Goal{}, func(w *world) {
			w.change(appKey("db"), func(e *model.Entity) { e.Dying = true })
		}, "dying"},
		"a blocked app":       {Goal{}, func(w *world) { w.app("db", "blocked: novel") }, "novel"},
		"a stale app status":  {Goal{}, func(w *world) { w.app("db", "waiting: installing agent") }, ""},
		"a new load balancer": {Goal{}, func(w *world) { w.object("service/lb", "db", "pending") }, "pending"},
		"an unreadable part":  {Goal{}, func(w *world) { w.Meta.Unreadable = 1 }, "could not be read"},
		"blocked":             {Goal{}, sealed, "unseal"},
		"allowed blocked":     {Goal{AllowBlocked: []string{"vault"}}, sealed, ""},
		"allowed but busy": {Goal{AllowBlocked: []string{"vault"}},
			func(w *world) { w.unit("vault/0", "0", "executing: running start hook", "blocked: sealed") }, "sealed"},
		"allowed but failed": {Goal{AllowBlocked: []string{"vault"}}, func(w *world) {
			w.unit("vault/0", "0", "idle", installFailed)
		}, "install"},
		"an ignored app":     {Goal{Ignore: []string{"vault"}}, sealed, ""},
		"an ignored machine": {Goal{Ignore: []string{"1"}}, broken, ""},
		"everything ignored": {Goal{Ignore: []string{"0"}}, func(*world) {}, "every unit is ignored"},
	} {
		w := settledWorld(c.goal)
		c.change(w)
		obstacles := w.after(time.Second).Obstacles(1)
		if w.engine.Settled() != (c.want == "") || c.want != "" && !strings.Contains(obstacles[0].Reason, c.want) {
			t.Errorf("%s: obstacles %v, want %q", name, obstacles, c.want)
		}
	}
}

func TestANamespaceSettles(t *testing.T) {
	w := newWorld(Options{})
	w.Meta.Origin = model.FromCluster
	for _, step := range []struct {
		id, status string
		want       bool
	}{
		{"service/a", "ready", false}, {"pod/a", "starting", false}, {"pod/a", "ready", true},
		{"pod/job", "completed", true}, {"pvc/a", "waiting", false}, {"pvc/a", "bound", true},
	} {
		w.object(step.id, "", step.status)
		if w.after(0).Settled() != step.want {
			t.Errorf("after %v: %v", step, w.engine.Obstacles(9))
		}
	}
}

func TestSettlingNeedsTimeAndAFullStatus(t *testing.T) {
	w, settling := settledWorld(Goal{}), Settling{Period: 15 * time.Second}
	expect := func(after time.Duration, want SettleState) {
		t.Helper()
		if got := settling.Observe(w.after(after)); got != want {
			t.Fatalf("at %v: %+v, want %+v", w.now.Sub(epoch), got, want)
		}
	}
	expect(0, SettleState{Holding: true, Left: 15 * time.Second})

	// A hook that ran between two polls shows only in the idle agent's time.
	w.change(unitKey("db/0"), func(e *model.Entity) { e.Agent.Since = w.now.Add(9 * time.Second) })
	expect(10*time.Second, SettleState{Holding: true, Left: 15 * time.Second})

	w.Meta.Link.Polled = w.now.Add(14 * time.Second)
	expect(15*time.Second, SettleState{Holding: true, Poll: true})
	expect(time.Hour, SettleState{Holding: true})
	w.Meta.Link.Polled = w.now
	expect(0, SettleState{Holding: true, Confirmed: true})

	w.Meta.Link.State = model.Stale
	expect(0, SettleState{})
	w.Meta.Link.State = model.Live
	expect(0, SettleState{Holding: true, Left: 15 * time.Second})
}

func TestWhatAClusterLastShowedUnsettledStaysSo(t *testing.T) {
	for _, c := range []struct{ id, owner, unsettled, settled string }{
		{"service/lb", "db", "pending", "ready"},
		{"pvc/data", "db/0", "pending", "bound"},
		{"pod/db-0", "db/0", crashLoop, "ready"},
		{"pod/modeloperator", "", crashLoop, "ready"},
	} {
		w := settledWorld(Goal{})
		w.object(c.id, c.owner, c.unsettled)
		if w.after(time.Second).Settled() {
			t.Fatalf("%s: settled on live data", c.id)
		}

		w.Meta.Cluster = model.Link{State: model.Stale, Since: w.now}
		obstacles := w.after(time.Minute).Obstacles(9)
		if len(obstacles) != 1 || obstacles[0].Key.ID != c.id || !strings.Contains(obstacles[0].Reason, "last seen") {
			t.Errorf("%s: obstacles on stale data: %v", c.id, obstacles)
		}
		if w.engine.Fails(objectKey(c.id)) {
			t.Errorf("%s: stale data counts as a failure", c.id)
		}

		w.Meta.Cluster = model.Link{State: model.Live}
		w.object(c.id, c.owner, c.settled)
		w.after(time.Second)
		w.Meta.Cluster = model.Link{State: model.Stale, Since: w.now}
		if !w.after(time.Second).Settled() {
			t.Errorf("%s: last seen settled, but: %v", c.id, w.engine.Obstacles(9))
		}
	}
}

func TestAClusterThatWasFoundMustHaveBeenRead(t *testing.T) {
	w := settledWorld(Goal{})
	w.Meta.Cluster = model.Link{State: model.Connecting}
	obstacles := w.after(time.Second).Obstacles(9)
	if len(obstacles) != 1 || !strings.Contains(obstacles[0].Reason, "cluster has not been read") {
		t.Errorf("obstacles: %v", obstacles)
	}
	w.Meta.Cluster = model.Link{State: model.Live}
	if !w.after(time.Second).Settled() {
		t.Errorf("once it is read: %v", w.engine.Obstacles(9))
	}
}
