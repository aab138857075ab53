package watch

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/internal/sim"
	"jtop/model"
)

// These tests are about the habits of real controllers.

func storage(id string) model.Key { return model.Key{Kind: model.Storage, ID: id} }

func TestRefusedStorageCostsOnlyTheStorage(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.m.AddStorage("data/0", "db/0")
	w.m.SetStorageUnbacked("data/0", true)
	refused := hasNotice(`filesystem for storage instance "data/0" not found`)

	snap, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
	must(t, err)
	wantEqual(t, "a unit and the notice", []bool{snap.Get(unit("db/0")) != nil, refused(snap)}, []bool{true, true})

	s := w.open(inMode(ModeWait))
	must(t, startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle}).result())
	w.m.SetStorageUnbacked("data/0", false)
	wantEqual(t, "notices", await(t, s, "the storage", shows(storage("data/0"), "attached")).Meta.Notices, nil)
}

func TestRefusedStorageIsNotAskedForAtEachPoll(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.m.AddStorage("data/0", "db/0")
	w.m.SetStorageUnbacked("data/0", true)
	w.open(func(o *Options) { o.timing.StorageRetry = never })
	eventually(t, "five polls", func() bool { return w.Count("FullStatus") > 5 })
	withStorage := slices.DeleteFunc(w.Calls("FullStatus"), func(call sim.Call) bool {
		return !strings.Contains(string(call.Params), "include-storage")
	})
	wantEqual(t, "requests for storage", len(withStorage), 1)
}

func TestStorageThatCanNoLongerBeReadIsNeitherWellNorRemoved(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.m.AddStorage("data/0", "db/0")
	w.m.AddStorage("logs/1", "web/0")
	w.m.SetStorage("logs/1", "error", "no such pool")
	s := w.live()
	w.m.SetStorageUnbacked("data/0", true)
	snap := await(t, s, "a notice", hasNotice("storage"))
	wantEqual(t, "what was attached", snap.Get(storage("data/0")).State().Value, "unknown")
	wantEqual(t, "what had failed", diagnosed(snap).Fails(storage("logs/1")), true)

	w.m.Remove("web/0")
	await(t, s, "the storage to go with its unit", func(snap *model.Snapshot) bool {
		return snap.Get(storage("logs/1")) == nil
	})
}

func TestHistoryThatIsRefusedInPartGivesTheRest(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	s := w.live()
	w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.Refuse, Message: "pruned", Times: 1})
	changes, err := s.History(t.Context(), model.MachineKey("0"))
	must(t, err)
	wantEqual(t, "the last change", changes[len(changes)-1].Value, "started")
}

func TestABrowserLoginOutlastsJIMMsSilence(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Login: sim.SessionToken})
	w.ExpireSession()
	const silence = time.Second
	s := w.open(inMode(ModeWait), func(o *Options) {
		o.timing.Silence = silence
		o.Visit = func(string, string) { time.AfterFunc(2*silence, w.ApproveDevice) }
	})
	w.converge(s)
	wantEqual(t, "codes that the user was given", w.Count("LoginDevice"), 1)
}

func TestJAASLogsGoWithTheStoresLatestToken(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Login: sim.SessionToken})
	w.m.Log("db/0", "INFO", "juju", "a line")
	s := w.live()
	startTail(t, s, unit("db/0")).upTo("a line")

	w.ExpireSession()
	err := startTail(t, s, unit("db/0")).result()
	wantError(t, err, "juju debug-log")
	wantEqual(t, "advice to use --via-cli, which has no logs", strings.Contains(err.Error(), "--via-cli"), false)

	must(t, w.WriteStore(w.store))
	startTail(t, s, unit("db/0")).upTo("a line")
}

func TestAFatalLoginErrorIsARejection(t *testing.T) {
	t.Parallel()
	for name, login := range map[string]sim.LoginMethod{"token": sim.SessionToken, "client": sim.ClientCredentials} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{Login: login})
			old := w.Credentials()
			w.ChangeCredentials()
			s := w.open(inMode(ModeWait), func(o *Options) {
				if login == sim.ClientCredentials {
					o.Environ = append(o.Environ, "JUJU_CLIENT_ID="+old.ClientID, "JUJU_CLIENT_SECRET="+old.ClientSecret)
				}
			})
			wantIs(t, s.Started(testContext(t)), juju.ErrRejected)
			wantEqual(t, "calls", w.Count(""), 1)
		})
	}
}

func TestAFailedMachinesLogHasItsProvisionersLines(t *testing.T) {
	t.Parallel()
	about := []string{
		`cannot start instance for machine "2": quota exceeded`,
		"failed to start machine 2 (quota exceeded), retrying in 10s (9 more attempts)",
		"retrying transient errors for machines: [12 2]",
		`instance juju-847030-2 could not be created`,
		"found machine pending provisioning id:2, details:2",
		"cannot set status of machine-2",
	}
	others := []string{
		`cannot start instance for machine "21": quota exceeded`,
		`cannot start instance for machine "2/lxd/0": no image`,
		"failed to start machine 12, retrying in 10s (2 more attempts)",
		"provisioning in 2 zones",
	}
	for _, name := range []string{"default", "controller"} {
		w := newWorld(t, sim.Options{Model: sim.ModelOptions{Name: name}})
		w.m.AddMachine("2")
		w.m.AddUnit("db/0", "2")
		w.m.FailProvisioning("2", "quota exceeded")
		for _, text := range slices.Concat(others, about) {
			w.m.LogProvisioner("2", "ERROR", text)
		}
		s := w.live()
		for _, key := range []model.Key{model.MachineKey("2"), unit("db/0")} {
			wantEqual(t, name+" "+key.ID, startTail(t, s, key).upTo(about[len(about)-1]), about)
		}
	}
}

func TestOneStrangersCertificateDoesNotMakeAnOutageFinal(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	stranger := newWorld(t, sim.Options{}).Addresses()[0]
	w.AlsoAt(stranger)
	must(t, w.WriteStore(w.store))
	w.Stop()
	s := w.open(inMode(ModeWait))
	await(t, s, "a reason that names the stranger", func(snap *model.Snapshot) bool {
		return strings.Contains(snap.Meta.Link.Reason, stranger)
	})
	must(t, w.Restart())
	must(t, startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle}).result())
}

func TestABusyLinkIsNotPinged(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Version: sim.Juju40})
	const period = 2 * time.Second
	w.live(func(o *Options) { o.timing.Ping = period })
	began := time.Now()
	eventually(t, "a period of polls", func() bool {
		polls := w.Calls("FullStatus")
		return polls[len(polls)-1].Time.Sub(began) > period+period/4
	})
	calls := w.Calls("")
	for i, call := range calls {
		if call.Method == "Ping" && call.Time.Sub(calls[i-1].Time) < period/10 {
			t.Fatalf("a ping came %s after a %s", call.Time.Sub(calls[i-1].Time), calls[i-1].Method)
		}
	}
}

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

func TestHistoryCallsOn40HaveRestsBetween(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Version: sim.Juju40})
	const takes = 20 * time.Millisecond
	w.failFor("db/0", time.Hour)
	w.failFor("ntp/0", 6*time.Hour) // it needs a second, longer call
	w.Inject(sim.Fault{Method: "StatusHistory", Effect: sim.Hang, Delay: takes})
	w.open()
	eventually(t, "three calls", func() bool { return w.Count("StatusHistory") >= 3 })
	wantApart(t, w.Calls("StatusHistory"), 9*takes)
}

func TestARemovalThatCannotBeCheckedIsNotCalledADestruction(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	s := w.live(onDemand)
	w.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})
	w.m.Destroy()
	link := await(t, s, "the end", linkIs(model.Gone)).Meta.Link
	wantError(t, errors.New(link.Reason), "destroyed or migrated")
}

func TestEarly40OnKubernetesComesWithAWarning(t *testing.T) {
	t.Parallel()
	for options, want := range map[sim.ModelOptions]bool{
		{Kubernetes: true, AgentVersion: "4.0.0"}:   true,
		{Kubernetes: true, AgentVersion: "4.0.1.1"}: true,
		{Kubernetes: true, AgentVersion: "4.0.12"}:  false,
		{AgentVersion: "4.0.1"}:                     false,
	} {
		w := newWorld(t, sim.Options{Version: sim.Juju40, Model: options})
		wantEqual(t, "a notice on "+options.AgentVersion, hasNotice("can hide")(w.live(inMode(ModeWait)).Current()), want)
	}
}

func TestAControllerThatAnswersOnlyPingsIsStale(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		s := w.live(inMode(ModeWait), func(o *Options) { o.timing.Overdue = 50 * time.Millisecond })
		hang := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
		eventually(t, "a request", func() bool { return hang.Hits() > 0 })
		await(t, s, "a stale link", staleBecause("has not been answered"))
		waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle, ErrorGrace: never})
		w.m.SetWorkload("db/0", "active", "the watcher still runs")
		waiting.goesOn()
		wantEqual(t, "the link", s.Current().Meta.Link.State, model.Stale)
		hang.Lift()
		must(t, waiting.result())
		wantEqual(t, "logins", w.Count("Login"), 1)
	})
}

func TestTheConfirmingPollDoesNotWaitOutTheRest(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		const takes = time.Second
		w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang, Delay: takes, Times: 1})
		must(t, startWait(t, w.open(inMode(ModeWait)), diagnose.Goal{}, WaitOptions{Settle: settle}).result())
		polls := w.Calls("FullStatus")
		if gap := polls[1].Time.Sub(polls[0].Time); gap >= 9*takes {
			t.Fatalf("the second poll came %s after the first", gap)
		}
	})
}

func TestAStepOfTheControllersClockMakesNothingStuck(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		w.m.AddMachine("2")
		w.m.RunHook("db/0", "install")
		s := w.live()
		for _, skew := range []time.Duration{3 * time.Hour, -3 * time.Hour, 0} {
			w.SetSkew(skew)
			await(t, s, "the new clock", func(snap *model.Snapshot) bool { return (snap.Meta.Skew - skew).Abs() < time.Hour })
			snap := polled(t, s)
			wantEqual(t, "problems", len(problemsOf(snap)), 0)
			wantAge(t, snap, model.MachineKey("2"), 0, false)
		}
	})
}
