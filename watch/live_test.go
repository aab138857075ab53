package watch

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"jtop/internal/juju"
	"jtop/internal/sim"
	"jtop/model"
)

func TestFollowsTheModel(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.live()
		meta := s.Current().Meta
		wantEqual(t, "the model", []string{meta.FullName(), meta.Type, meta.Version}, []string{"sim:admin/default", "iaas", string(w.Version())})
		wantEqual(t, "a subordinate's parent", s.Current().Get(unit("ntp/0")).Parent, unit("db/0"))
		for _, change := range []func(){
			func() { w.m.AddMachine("1/lxd/1"); w.m.AddUnit("web/1", "1/lxd/1") },
			func() { w.m.FailProvisioning("1/lxd/1", "no matching image") },
			func() { w.m.RunHook("db/0", "config-changed"); w.m.FailHook("db/0", "config-changed") },
			func() { w.m.AddSubordinate("ntp/1", "web/0"); w.m.AddSAAS("grafana", "admin/cos.grafana") },
			func() { w.m.SetWorkload("web", "blocked", "needs a database"); w.m.SetDying("web/0") },
			func() { w.m.Remove("1"); w.m.InjectNovelties() },
		} {
			change()
			w.converge(s)
		}
		wantEqual(t, "notices", s.Current().Meta.Notices, nil)
		wantEqual(t, "logins", w.Count("Login"), 1)
		wantEqual(t, "use of the all-watcher", w.Count("WatchAll") > 0, w.Version() != sim.Juju40)
	})
}

func TestFollowsAKubernetesModel(t *testing.T) {
	t.Parallel()
	for _, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, sim.Options{Version: version, Model: sim.ModelOptions{Kubernetes: true}})
			w.m.AddUnit("db/0", "")
			w.m.StartUnit("db/0", "ready")
			s := w.live(onDemand)
			await(t, s, "word that the cluster is out of sight", hasNotice("cannot see pods"))

			w.m.SetPod("db/0", "blocked", "0/1 nodes are available: 1 Insufficient memory.")
			polled(t, s)
			w.m.AddUnit("db/1", "") // its batch also has db/0, without the pod's cause
			if version == sim.Juju40 {
				s.Poll()
			}
			snap := await(t, s, "the new unit", shows(unit("db/1"), "waiting"))
			wantEqual(t, "the pod's cause", snap.Get(unit("db/0")).Workload.Value, "blocked")
			wantEqual(t, "the type", snap.Meta.Type, "caas")
		})
	}
}

func TestDeltasNeedNoPollAndNeverEraseALostAgent(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions()[:3], func(t *testing.T, w *world) {
		s := w.live(onDemand)
		w.m.Disconnect("0")
		polled(t, s)
		hang := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
		w.m.SetDying("0")
		w.m.SetWorkload("db/0", "active", "written by another hand")
		w.m.RunHook("web/0", "start")
		snap := await(t, s, "the last delta", shows(unit("web/0"), "executing"))
		wantEqual(t, "the machine's agent", snap.Get(model.MachineKey("0")).Agent.Value, "down")
		wantEqual(t, "the unit's agent", snap.Get(unit("db/0")).Agent.Value, "lost")

		eventually(t, "the poll that those deltas bring forward", func() bool { return hang.Hits() > 0 })
		w.m.Reconnect("0")
		hang.Lift()
		await(t, s, "the agent's return", shows(unit("db/0"), "active"))
	})
}

func TestNothingIsLiveBeforeTheFirstFullStatus(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.SetSkew(time.Hour)
	hang := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	s := w.open()
	eventually(t, "the request", func() bool { return hang.Hits() > 0 })
	w.m.AddMachine("2")
	pings := w.Count("Ping")
	eventually(t, "two pings", func() bool { return w.Count("Ping") > pings+1 })
	wantEqual(t, "the link", s.Current().Meta.Link.State, model.Connecting)
	wantEqual(t, "entities", s.Current().Len(), 0)
	hang.Lift()
	wantAge(t, w.converge(s), model.MachineKey("2"), 0, false)
}

func TestFullStatusIsNeverDoubledAndTakesATenthOfTheTime(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		const takes = 30 * time.Millisecond
		w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang, Delay: takes})
		s := w.live(func(o *Options) { o.Interval = time.Millisecond })
		eventually(t, "four polls", func() bool { return w.Count("FullStatus") >= 4 })
		wantApart(t, w.Calls("FullStatus"), 10*takes)

		// A caller that keeps asking gets one poll ahead, and no more.
		eventually(t, "eight polls", func() bool { s.Poll(); return w.Count("FullStatus") >= 8 })
		wantEqual(t, "polls at once", w.MostInFlight("FullStatus"), 1)
		wantRate(t, w.Calls("FullStatus"), 10*takes)
	})
}

// wantRate allows one call to be a period early.
func wantRate(t *testing.T, calls []sim.Call, period time.Duration) {
	t.Helper()
	for i, call := range calls {
		if elapsed := call.Time.Sub(calls[0].Time); elapsed < time.Duration(i-1)*period {
			t.Fatalf("call %d came %s after the first, with a period of %s", i, elapsed, period)
		}
	}
}

func TestTheModelsOfOneControllerShareItsTenth(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Version: sim.Juju40})
	const takes = 20 * time.Millisecond
	w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang, Delay: takes})
	models := NewModels(optionsFor(w.store))
	for _, name := range []string{"sim:admin/default", "sim:admin/controller"} {
		s, err := models.Open(testContext(t), name)
		must(t, err)
		t.Cleanup(func() { must(t, s.Close()) })
		await(t, s, "a status", isLive)
	}
	first := w.Count("FullStatus")
	eventually(t, "ten more polls", func() bool { return w.Count("FullStatus") >= first+10 })
	wantRate(t, w.Calls("FullStatus")[first:], 9*takes)
}

func wantApart(t *testing.T, calls []sim.Call, least time.Duration) {
	t.Helper()
	for i := 1; i < len(calls); i++ {
		if gap := calls[i].Time.Sub(calls[i-1].Time); gap < least {
			t.Fatalf("call %d came %s after the one before, want at least %s", i, gap, least)
		}
	}
}

func TestIntervalReplacesThePeriod(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		s := w.live(func(o *Options) {
			o.timing.PollWithWatcher, o.timing.PollWithoutWatcher, o.Interval = never, never, 20*time.Millisecond
		})
		w.m.Disconnect("db/0")
		await(t, s, "what only a poll shows", shows(unit("db/0"), "lost"))
	})
}

// wantAge allows for the time that the test itself takes.
func wantAge(t *testing.T, snap *model.Snapshot, key model.Key, want time.Duration, atLeast bool) {
	t.Helper()
	age := diagnosed(snap).Age(key)
	if !age.Known || age.AtLeast != atLeast || age.Duration < want-2*time.Second || age.Duration > want+2*patience {
		t.Fatalf("the age of %s is %q, want %s (a minimum: %t)", key.ID, age, want, atLeast)
	}
}

// failFor has a hook fail through Juju's own retries, each of which renews the status's time.
func (w *world) failFor(name string, d time.Duration) {
	for ; d > 0; d -= 5 * time.Minute {
		w.m.Ago(d).RunHook(name, "config-changed")
		w.m.Ago(d-time.Second).FailHook(name, "config-changed")
	}
}

func isDated(key model.Key) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { e := snap.Get(key); return e != nil && !e.Timer.AtLeast }
}

func TestAgesComeFromHistoryAndTheControllersClock(t *testing.T) {
	t.Parallel()
	for _, skew := range []time.Duration{0, 3 * time.Hour, -3 * time.Hour} {
		t.Run(fmt.Sprint("skew ", skew), func(t *testing.T) {
			t.Parallel()
			forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
				w.SetSkew(skew)
				w.failFor("db/0", time.Hour)
				w.failFor("ntp/0", 6*time.Hour) // more than a short history holds
				w.m.Disconnect("web/0")
				snap, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
				must(t, err)
				wantAge(t, snap, unit("db/0"), time.Hour, false)
				wantAge(t, snap, unit("ntp/0"), 6*time.Hour, false)
				wantAge(t, snap, unit("web/0"), 0, true)
				wantEqual(t, "calls for one report", []int{w.Count("FullStatus"), w.Count("WatchAll")}, []int{1, 0})
			})
		})
	}
}

func TestAnAgeWithNoHistoryIsAMinimum(t *testing.T) {
	t.Parallel()
	for name, effect := range map[string]sim.Effect{"refused": sim.Refuse, "hung": sim.Hang} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{})
			w.failFor("db/0", time.Hour)
			w.Inject(sim.Fault{Method: "StatusHistory", Effect: effect, Message: "no"})
			snap, err := w.open(inMode(ModeOnce), func(o *Options) { o.timing.Gather = 100 * time.Millisecond }).Whole(testContext(t))
			must(t, err)
			wantAge(t, snap, unit("db/0"), 5*time.Minute, true)
		})
	}
}

func TestHistoryLostInADropIsAskedForAgain(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.failFor("db/0", time.Hour)
	w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.DropBefore, Times: 3})
	wantAge(t, await(t, w.open(), "an exact age", isDated(unit("db/0"))), unit("db/0"), time.Hour, false)
}

func TestTimersSurviveRetriesAndReconnects(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		w.failFor("db/0", time.Hour)
		w.m.Disconnect("web/0")
		s := w.live()
		before := await(t, s, "an exact age", isDated(unit("db/0")))
		w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.Refuse, Message: "pruned"})

		w.m.RunHook("db/0", "config-changed")
		wantEqual(t, "the health during a retry", diagnosed(w.converge(s)).Fails(unit("db/0")), true)
		w.Stop()
		stale := await(t, s, "a stale link", linkIs(model.Stale))
		wantEqual(t, "entities kept", stale.Len(), before.Len())
		w.m.FailHook("db/0", "config-changed")
		w.m.SetWorkload("ntp/0", "blocked", "no peers")
		must(t, w.Restart())

		after := w.converge(s)
		wantEqual(t, "the failure's start", after.Get(unit("db/0")).Timer.Start, before.Get(unit("db/0")).Timer.Start)
		wantEqual(t, "when the agent was lost", after.Get(unit("web/0")).Timer.Lost, before.Get(unit("web/0")).Timer.Lost)
		wantAge(t, after, unit("ntp/0"), 0, true)
	})
}

func TestHistory(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		w.m.Ago(time.Minute).SetWorkload("db/0", "blocked", "\x1b[31mred\nalert")
		s := w.live()
		changes, err := s.History(t.Context(), unit("db/0"))
		must(t, err)
		last := changes[len(changes)-1]
		wantEqual(t, "the last change", []string{string(last.Field), last.Value, last.Message}, []string{"workload", "blocked", "red alert"})

		changes, err = s.History(t.Context(), model.MachineKey("1/lxd/0"))
		must(t, err)
		for field, value := range map[model.Field]string{model.AgentField: "started", model.InstanceField: "running"} {
			if !slices.ContainsFunc(changes, func(c model.Change) bool { return c.Field == field && c.Value == value }) {
				t.Errorf("no %s %s in %v", field, value, changes)
			}
		}
		_, err = s.History(t.Context(), unit("db/9"))
		wantError(t, err, "not found")
		_, err = s.History(t.Context(), model.Key{Kind: model.Pod, ID: "pod/db-0"})
		wantError(t, err, "no status history")
	})
}

func TestAFirstConnectionThatFailsIsAnError(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	_, err := Open(optionsFor(w.store, func(o *Options) { o.Controller = "sin" }))
	wantIs(t, err, juju.ErrUnknownController)
	wantIs(t, w.open(func(o *Options) { o.Model = "absent" }).Started(testContext(t)), juju.ErrUnknownModel)

	hang := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	s := w.open(inMode(ModeOnce))
	must(t, s.Started(testContext(t)))
	_, err = s.Whole(expired(t))
	wantError(t, err, "logged in, but the controller has not sent")
	hang.Lift()

	w.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})
	wantIs(t, w.open().Started(testContext(t)), juju.ErrUnreachable)
	snap, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
	wantIs(t, err, juju.ErrUnreachable)
	wantEqual(t, "a snapshot", snap != nil, false)
}
