package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/internal/monitor"
	"jtop/internal/monitor/fleet"
	"jtop/internal/sim"
	"jtop/internal/sim/scenario"
	"jtop/model"
)

func TestTheFleetDemoHasOneCauseAcrossModels(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run, err := scenario.Start(scenario.Fleet, 1, dir)
	must(t, err)
	t.Cleanup(func() { must(t, run.Close()) })
	// On a loaded machine the many charms use up their budget, and the rest lasts minutes. Nothing here needs them.
	gatherLess := func(o *Options) { o.timing.Gather = patience / 3 }
	f := fleetOf(t, NewModels(optionsFor(dir, inMode(ModeOnce), gatherLess)), "")
	v, err := f.Whole(testContext(t))
	must(t, err)

	wantEqual(t, "the controllers", v.Controllers, []string{"aws", "edge", "legacy", "prod"})
	wantEqual(t, "the outages", len(v.Outages), 1)
	outage := v.Outages[0]
	wantEqual(t, "the outage", outage.Title, "cannot reach controller edge")
	wantEqual(t, "its models", outage.Models, []string{"edge:admin/controller", "edge:admin/cos", "edge:admin/sensors"})

	wantEqual(t, "the most widespread problem", *v.Shared[0], fleet.Shared{
		Signature: "cloud-credential-invalid", Title: "The cloud rejects the credential",
		Models: []string{"aws:admin/analytics", "aws:admin/kafka", "aws:admin/search"},
	})

	database, offer := v.Model("prod:data/postgres"), v.Model("prod:admin/shop").Problems[0].Offer
	wantEqual(t, "the offering model", offer.Model, database.Name)
	wantEqual(t, "the problem there", offer.Problem.ID, database.Problems[0].ID)
	wantEqual(t, "its exception", offer.Problem.Exception.Type, "OSError")
	wantEqual(t, "its units", database.Units, diagnose.Tally{OK: 2, Total: 3})
	wantEqual(t, "how long it has been ill", database.Ill.Duration.Round(3*time.Minute), 9*time.Minute)

	wantEqual(t, "the worst model", v.Models[0].Name, "prod:admin/openstack")
	wantEqual(t, "the last is well", v.Models[len(v.Models)-1].Well(), true)
	wantEqual(t, "a well model on 2.9", v.Model("legacy:admin/mail").Well(), true)
}

func TestAPatternNarrowsTheFleet(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 2, sim.Options{}, sim.Options{})
	read := func(pattern, controller string) (names []string, err error) {
		f, err := NewModels(optionsFor(e.store, inMode(ModeOnce))).Fleet(t.Context(), pattern, controller, monitor.Options{})
		if err != nil {
			return nil, err
		}
		defer f.Close()
		v, err := f.Whole(testContext(t))
		for _, m := range v.Models {
			names = append(names, m.Name)
		}
		return names, err
	}
	for _, c := range []struct{ pattern, controller, want string }{
		{"c1:*", "", "c1:admin/controller c1:admin/default c1:admin/m0 c1:admin/m1"},
		{"m?", "c0", "c0:admin/m0 c0:admin/m1"},
		{"*:admin/m1", "", "c0:admin/m1 c1:admin/m1"},
	} {
		names, err := read(c.pattern, c.controller)
		must(t, err)
		wantEqual(t, c.pattern, strings.Join(names, " "), c.want)
	}
	for _, c := range []struct{ pattern, controller, want string }{
		{"c0:defalt*", "", `no model matches "c0:defalt*"; did you mean c0:admin/default?`},
		{"cc1:*", "", "did you mean c1 or c0?"},
		{"m[", "", "cannot read the pattern"},
		{"c0:*", "c1", "drop one of them"},
	} {
		_, err := read(c.pattern, c.controller)
		wantError(t, err, c.want)
	}
}

func TestTheFirstReadingTakesFourStatusesAtATime(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 12, sim.Options{})
	c := e.controllers[0]
	held := c.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	f := e.watch("", inMode(ModeOnce))
	eventually(t, "every login", func() bool { return c.Count("Login") == 15 && held.Hits() >= 4 })
	held.Lift()
	v, err := f.Whole(testContext(t))
	must(t, err)
	wantEqual(t, "all is well", allWell(v), true)
	usage := c.TakeUsage()
	wantEqual(t, "statuses, and the most at once", [2]int{usage.Statuses, usage.MostAtOnce}, [2]int{14, 4})
}

func TestADeadlineKeepsWhatWasRead(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 1, sim.Options{}, sim.Options{}, sim.Options{})
	e.controllers[1].Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	e.controllers[2].SetSilent(true)
	f := e.watch("m0", inMode(ModeOnce))
	awaitVerdict(t, f, "the controller that answers", modelIs("c0:admin/m0", (*fleet.Model).Well))
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	v, err := f.Whole(ctx)
	must(t, err)
	const late = " unread ok timed out before it was read; allow more time with --timeout"
	wantEqual(t, "the verdict", rowsOf(v), []string{"c1:admin/m0" + late, "c2:admin/m0" + late, "c0:admin/m0 current ok "})
}

// Package pace tests the periods themselves, on a clock that a loaded machine cannot bend.
func TestIllModelsAreReadMoreOftenAndOneAtATime(t *testing.T) {
	t.Parallel()
	const wellName = "c0:admin/m0"
	e := newEstate(t, 4, sim.Options{})
	c, well := e.controllers[0], e.model(wellName)
	ill := []*sim.Model{e.model("c0:admin/m1"), e.model("c0:admin/m2"), e.model("c0:admin/m3")}
	for _, m := range ill {
		m.SetWorkload("db/0", "blocked", "no good")
	}
	c.SetStatusDelay(5 * time.Millisecond)
	f := e.watch("m*", func(o *Options) { o.timing.PollQuiet = never })
	awaitVerdict(t, f, "the first reading", func(v *fleet.Verdict) bool { return v.Complete && v.Model(wellName).Well() })
	c.TakeUsage()
	before := statusesOf(c, well)
	for _, m := range ill {
		want := statusesOf(c, m) + 3
		eventually(t, "an ill model to be read again and again", func() bool { return statusesOf(c, m) >= want })
	}
	// One status may have been under way when the model was found to be well, and one more follows if it changed.
	if reads := statusesOf(c, well) - before; reads > 2 {
		t.Errorf("the well model was read %d more times", reads)
	}
	wantEqual(t, "the most statuses at once", c.TakeUsage().MostAtOnce, 1)
	wantEqual(t, "all-watchers", c.Count("WatchAll"), 0)
}

func TestOnlyTheModelOnScreenIsWatchedAndLeavingLosesNothing(t *testing.T) {
	t.Parallel()
	const name = "c0:admin/m0"
	e := newEstate(t, 2, sim.Options{})
	m := e.model(name)
	f := e.watch("m*")
	awaitVerdict(t, f, "the first reading", allWell)
	m.FailHook("db/0", "install")
	awaitVerdict(t, f, "the failure", modelIs(name, hasFailed))
	before := snapshotOf(f, name)

	for range 3 {
		entry, err := f.Enter(name)
		must(t, err)
		eventually(t, "the all-watcher", func() bool { return m.Watchers() == 1 })
		entry.Leave()
		eventually(t, "the all-watcher to stop", func() bool { return m.Watchers() == 0 })
	}
	after := snapshotOf(f, name)
	wantEqual(t, "the timer", after.Get(unit("db/0")).Timer.Start, before.Get(unit("db/0")).Timer.Start)
	wantEqual(t, "the events", after.EventAt(before.EventCount()-1), before.EventAt(before.EventCount()-1))
	wantEqual(t, "logins, with the controller's own", e.controllers[0].Count("Login"), 3)
	wantEqual(t, "all-watchers", e.controllers[0].Count("WatchAll"), 3)
}

func TestAFleetTakesOverTheFirstSession(t *testing.T) {
	t.Parallel()
	const name = "c0:admin/m0"
	e := newEstate(t, 2, sim.Options{})
	m := e.model(name)
	models := NewModels(optionsFor(e.store, func(o *Options) { o.Model = "m0" }))
	first, err := models.First()
	must(t, err)
	await(t, first, "the first status", isLive)
	first.Note(unit("db/0"), "noted before the fleet")

	f := fleetOf(t, models, "")
	awaitVerdict(t, f, "the first reading", allWell)
	eventually(t, "the all-watcher to stop", func() bool { return m.Watchers() == 0 })
	wantEqual(t, "the note", snapshotOf(f, name).ActionsAfter(0)[0].Message, "noted before the fleet")
	m.FailHook("db/0", "install")
	awaitVerdict(t, f, "the failure", modelIs(name, hasFailed))
}

func TestModelsAndControllersComeAndGo(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 1, sim.Options{}, sim.Options{Version: sim.Juju40})
	c := e.controllers[0]
	must(t, c.WriteStore(e.store))
	f := e.watch("m*")
	awaitVerdict(t, f, "the first reading", allWell)
	lacks := func(name string) func(*fleet.Verdict) bool {
		return func(v *fleet.Verdict) bool { return v.Model(name) == nil }
	}

	added := addWellModel(c, "m1")
	awaitVerdict(t, f, "a new model", modelIs("c0:admin/m1", (*fleet.Model).Well))
	entry, err := f.Enter("c0:admin/m1")
	must(t, err)
	added.Destroy()
	isGone := func(m *fleet.Model) bool { return m.Reading == fleet.Gone }
	awaitVerdict(t, f, "it to be gone", modelIs("c0:admin/m1", isGone))
	entry.Leave()
	awaitVerdict(t, f, "it to be dropped", lacks("c0:admin/m1"))

	e.writeStore()
	awaitVerdict(t, f, "a new controller", modelIs("c1:admin/m0", (*fleet.Model).Well))
	must(t, c.WriteStore(e.store))
	awaitVerdict(t, f, "it to be dropped", lacks("c1:admin/m0"))
	eventually(t, "its connections to close", func() bool { return connectionsTo(e.controllers[1]) == 0 })
}

func TestADeadControllerIsOneProblemUntilItIsBack(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 3, sim.Options{}, sim.Options{})
	f := e.watch("m*", impatient)
	awaitVerdict(t, f, "the first reading", allWell)
	e.controllers[1].SetSilent(true)
	v := awaitVerdict(t, f, "the outage", func(v *fleet.Verdict) bool {
		return len(v.Outages) == 1 && v.Outages[0].Controller == "c1" && v.Outages[0].Kind == fleet.Unreachable
	})
	wantEqual(t, "its models", v.Outages[0].Models, []string{"c1:admin/m0", "c1:admin/m1", "c1:admin/m2"})
	wantEqual(t, "the reading", v.Model("c1:admin/m2").Reading, fleet.Stale)
	eventually(t, "the model's own link", func() bool { return linkIs(model.Stale)(snapshotOf(f, "c1:admin/m2")) })

	e.model("c0:admin/m0").FailHook("db/0", "install")
	awaitVerdict(t, f, "news of the other controller", modelIs("c0:admin/m0", hasFailed))
	e.controllers[1].SetSilent(false)
	awaitVerdict(t, f, "the recovery", modelIs("c1:admin/m2", (*fleet.Model).Well))
}

func TestAControllerThatDoesNotListItsModelsSaysSo(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 1, sim.Options{})
	e.controllers[0].Inject(sim.Fault{Method: "ListModels", Effect: sim.Refuse, Message: "not today"})
	v, err := e.watch("m*", inMode(ModeOnce)).Whole(testContext(t))
	must(t, err)
	wantEqual(t, "the verdict", rowsOf(v), []string{"c0:* unread ok not today", "c0:admin/m0 current ok "})
}

func TestAModelThatWaitsPastItsPeriodIsStale(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 5, sim.Options{})
	// The time to turn stale grows with the ratio of the periods, and with how long each model's last status took.
	f := e.watch("m*", func(o *Options) {
		o.timing.Overdue, o.timing.PollQuiet = 50*time.Millisecond, o.timing.PollIll
	})
	awaitVerdict(t, f, "the first reading", allWell)
	for i := range 5 { // one stall slows four statuses of the first reading, but only one of the later ones
		m := e.model(fmt.Sprint("c0:admin/m", i))
		eventually(t, "a second reading to end", func() bool { return statusesOf(e.controllers[0], m) > 2 })
	}
	// Four statuses hang, and the fifth model never gets a turn.
	held := e.controllers[0].Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	awaitVerdict(t, f, "every model to be stale", func(v *fleet.Verdict) bool {
		return !slices.ContainsFunc(v.Models, func(m fleet.Model) bool { return m.Reading != fleet.Stale })
	})
	if held.Hits() > 4 {
		t.Errorf("%d statuses are under way", held.Hits())
	}
	held.Lift()
	awaitVerdict(t, f, "a new reading", func(v *fleet.Verdict) bool { return v.Models[4].Well() })
}

func TestALoginIsAskedForOnlyOnRequest(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 5, sim.Options{Login: sim.LocalMacaroon})
	c := e.controllers[0]
	must(t, os.RemoveAll(filepath.Join(e.store, "cookies")))
	var asked atomic.Int32
	f := e.watch("", func(o *Options) {
		o.Password = func(context.Context, string, string) (string, error) {
			asked.Add(1)
			return c.Credentials().Password, nil
		}
	})
	v := awaitVerdict(t, f, "the refusal", func(v *fleet.Verdict) bool { return v.Complete })
	wantEqual(t, "the trouble", v.Model("c0:admin/m3").Outage.Kind, fleet.NeedsLogin)
	wantEqual(t, "prompts and logins", [2]int{int(asked.Load()), c.Count("Login")}, [2]int{0, 1})
	must(t, f.LogIn(testContext(t), "c0"))
	awaitVerdict(t, f, "every model", allWell)
	wantEqual(t, "prompts", asked.Load(), 1)
}

func TestChangedCredentialsAreTakenFromTheStore(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 3, sim.Options{})
	c := e.controllers[0]
	f := e.watch("", func(o *Options) { o.timing.List = never })
	awaitVerdict(t, f, "the first reading", allWell)
	c.ChangeCredentials()
	c.DropConnections()
	awaitVerdict(t, f, "the rejection", func(v *fleet.Verdict) bool {
		return len(v.Outages) == 1 && v.Outages[0].Kind == fleet.NeedsLogin
	})
	e.writeStore()
	awaitVerdict(t, f, "the recovery", allWell)
}

func TestReadOnlyHoldsForEachController(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 1, sim.Options{}, sim.Options{})
	f := e.watch("m0", func(o *Options) {
		o.ReadOnly = func(controller string) string { return map[string]string{"c1": "read-only"}[controller] }
	})
	for _, name := range []string{"c0:admin/m0", "c1:admin/m0"} {
		e.model(name).FailHook("db/0", "install")
		awaitVerdict(t, f, "the failure", modelIs(name, hasFailed))
	}
	resolve := func(name string) error {
		entry, err := f.Enter(name)
		must(t, err)
		defer entry.Leave()
		plan, err := action.New(snapshotOf(f, name), model.Resolve, unit("db/0"), nil)
		if err != nil {
			return err
		}
		return entry.Source.Act(testContext(t), plan.Action)
	}
	must(t, resolve("c0:admin/m0"))
	wantError(t, resolve("c1:admin/m0"), "read-only")
}

func TestOnlyTheControllersOwnConnectionIsPinged(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 3, sim.Options{})
	c := e.controllers[0]
	f := e.watch("m*", onDemand, func(o *Options) { o.timing.List, o.timing.Ping = never, 20*time.Millisecond })
	awaitVerdict(t, f, "the first reading", allWell)
	pingsOf := func(uuid string) int {
		return len(slices.DeleteFunc(c.Calls("Ping"), func(call sim.Call) bool { return call.Model != uuid }))
	}
	awaitPings := func(uuid string, more int) {
		want := pingsOf(uuid) + more
		eventually(t, "pings", func() bool { return pingsOf(uuid) >= want })
	}
	idle, entered := e.model("c0:admin/m0").UUID(), e.model("c0:admin/m1").UUID()
	awaitPings("", 5) // those sent while the first status was awaited have come by now
	before := pingsOf(idle)
	_, err := f.Enter("c0:admin/m1")
	must(t, err)
	awaitPings(entered, 5)
	wantEqual(t, "the pings of an idle model", pingsOf(idle), before)
}

func TestAFleetRecordsTheModelOnScreen(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 2, sim.Options{})
	path := filepath.Join(t.TempDir(), "recording")
	f := e.watch("m*", recordTo(path))
	awaitVerdict(t, f, "the first reading", allWell)
	for _, name := range []string{"c0:admin/m1", "c0:admin/m0"} {
		entry, err := f.Enter(name)
		must(t, err)
		eventually(t, "the file", func() bool {
			_, err := os.Stat(path)
			return err == nil
		})
		awaitRecorded(t, path, func(snap *model.Snapshot) bool { return snap.Meta.FullName() == name })
		entry.Leave()
	}
}

func TestUnrelatedFailuresAreNotCalledShared(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 4, sim.Options{})
	e.model("c0:admin/m0").FailHook("db/0", "install")
	e.model("c0:admin/m1").FailHook("db/0", "install")
	e.model("c0:admin/m2").SetWorkload("db/0", "blocked", "one thing")
	e.model("c0:admin/m3").SetWorkload("db/0", "blocked", "another thing")
	f := e.watch("m*")
	v := awaitVerdict(t, f, "the first reading", func(v *fleet.Verdict) bool { return v.Complete })
	wantEqual(t, "the problems of the last model", len(v.Models[3].Problems), 1)
	wantEqual(t, "shared problems", len(v.Shared), 0)
}

func TestSlowListsLeaveTurnsForModels(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 1, sim.Options{})
	c := e.controllers[0]
	c.Inject(sim.Fault{Method: "ListModels", Effect: sim.Hang, Delay: 10 * time.Millisecond})
	e.watch("m0", func(o *Options) { o.timing.List = time.Millisecond })
	eventually(t, "statuses between lists", func() bool { return c.Count("ListModels") > 2 && c.Count("FullStatus") > 3 })
}
