package watch

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/action"
	"jtop/internal/clock"
	"jtop/internal/fixture/schema"
	"jtop/internal/monitor"
	"jtop/internal/sim"
	"jtop/model"
)

const destroyCall = "DestroyMachineWithParams"

// neverStarted adds a machine or container whose provisioning has failed, with units that wait for it.
func (w *world) neverStarted(id string, units ...string) model.Key {
	w.m.AddMachine(id)
	w.m.FailProvisioning(id, "no matching image")
	for _, name := range units {
		w.m.AddUnit(name, id)
	}
	return model.MachineKey(id)
}

func (w *world) startAfterAll(id string, units ...string) {
	w.m.StartMachine(id)
	for _, name := range units {
		w.m.StartUnit(name, "ready")
	}
}

func (w *world) destroyedIDs() (ids []string) {
	for _, each := range w.m.Destroyed() {
		ids = append(ids, each.ID)
	}
	return ids
}

func isDryRun(call sim.Call) bool { return strings.Contains(string(call.Params), "dry-run") }

func isRemoval(call sim.Call) bool { return call.Method == destroyCall && !isDryRun(call) }

// replacing is the screen's part: it sends one batch through a monitor.
type replacing struct {
	t      *testing.T
	reader *monitor.Reader
	batch  *monitor.Batch
}

func replaceAll(t *testing.T, s *Session, machines ...model.Key) replacing {
	t.Helper()
	proposal := action.ProposeVerb(diagnosed(s.Current()), action.Replace, machines, nil)
	wantEqual(t, "plans", len(proposal.Plans), len(machines))
	m := monitor.Start(t.Context(), s, monitor.Options{})
	t.Cleanup(m.Stop)
	r := replacing{t: t, reader: m.NewReader()}
	eventually(t, "the monitor's first snapshot", func() bool {
		r.reader.Read(func(v *monitor.View) {
			if isLive(v.Engine.Snapshot()) {
				r.batch = v.Send(proposal.Plans)
			}
		})
		return r.batch != nil
	})
	return r
}

// await waits until each outcome begins with the stage and words given.
func (r replacing) await(want ...string) {
	r.t.Helper()
	var got []string
	for ctx := testContext(r.t); !slices.EqualFunc(got, want, strings.HasPrefix); {
		if !clock.Sleep(ctx, 2*time.Millisecond) {
			r.t.Fatalf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		got = nil
		r.reader.Read(func(*monitor.View) {
			for _, o := range r.batch.Outcomes {
				got = append(got, o.Stage.String()+": "+o.Describe())
			}
		})
	}
}

func TestAReplacementOnTheWire(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		container, machine := w.neverStarted("1/lxd/1", "api/0", "cache/0"), w.neverStarted("2", "db/1")
		w.m.OnAction(w.m.Recover)
		replaceAll(t, w.live(), container, machine).await(
			"recovered: replacement requested; 1/lxd/1 has gone, and 1/lxd/2 has started. "+
				"Done: added api/1, cache/1 on 1/lxd/2.",
			"recovered: replacement requested; machine 2 has gone, and machine 3 has started. "+
				"Done: added db/2 on machine 3.")

		want := []string{
			`{"machine-tags":["machine-1-lxd-1"],"dry-run":true}`,
			`{"application":"api","num-units":1,"placement":[{"scope":"lxd","directive":"1"}]}`,
			`{"application":"cache","num-units":1,"placement":[{"scope":"#","directive":"1/lxd/2"}]}`,
			`{"machine-tags":["machine-1-lxd-1"],"force":true}`,
			`{"machine-tags":["machine-2"],"dry-run":true}`,
			`{"application":"db","num-units":1,"placement":[]}`,
			`{"machine-tags":["machine-2"],"force":true}`,
		}
		if w.Version() == sim.Juju29 {
			want = slices.DeleteFunc(want, func(params string) bool { return strings.Contains(params, "dry-run") })
		}
		calls := slices.Concat(w.Calls("AddUnits"), w.Calls(destroyCall))
		slices.SortFunc(calls, func(a, b sim.Call) int { return a.Time.Compare(b.Time) })
		var got []string
		for _, call := range calls {
			got = append(got, string(call.Params))
		}
		wantEqual(t, "the requests", got, want)
		wantEqual(t, "what was destroyed", w.destroyedIDs(), []string{"1/lxd/1", "api/0", "cache/0", "2", "db/1"})
		published := schema.Load(t, string(w.Version()))
		for _, call := range calls {
			must(t, published.CheckParams(call.Facade, call.Method, call.Params))
		}
	})
}

func TestAReplacementIsRequestedUntilTheModelShowsItsEnd(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		one, two := w.neverStarted("1/lxd/1", "api/0"), w.neverStarted("1/lxd/2", "cache/0")
		w.m.HoldRemovals(true)
		r := replaceAll(t, w.live(), one, two)
		const api, cache = ". Done: added api/1 on 1/lxd/3.", ". Done: added cache/1 on 1/lxd/4."
		r.await("requested: replacement requested; 1/lxd/1 is being removed, and 1/lxd/3 is pending"+api,
			"requested: replacement requested; 1/lxd/2 is being removed, and 1/lxd/4 is pending"+cache)

		w.m.StartMachine("1/lxd/3")
		w.m.FailProvisioning("1/lxd/4", "no matching image")
		failed := "still failing: replacement requested; 1/lxd/2 is being removed, " +
			"and 1/lxd/4 has failed too: no matching image" + cache
		r.await("requested: replacement requested; 1/lxd/1 is being removed, and 1/lxd/3 has started"+api, failed)

		w.m.Remove("1/lxd/1")
		r.await("recovered: replacement requested; 1/lxd/1 has gone, and 1/lxd/3 has started"+api, failed)
	})
}

func TestABatchOfReplacementsStopsAtOneThatHasStarted(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		one, two := w.neverStarted("1/lxd/1", "api/0"), w.neverStarted("1/lxd/2", "cache/0")
		w.m.OnAction(func(sim.Action) { w.startAfterAll("1/lxd/1", "api/0") })
		replaceAll(t, w.live(), one, two).await(
			"failed: replacement failed: 1/lxd/1 was not removed, because it has started; api/1 is spare. "+
				"Done: added api/1 on 1/lxd/3.",
			"failed: replacement not sent.")
		wantEqual(t, "what was destroyed", w.destroyedIDs(), nil)
		wantEqual(t, "units added", w.Count("AddUnits"), 1)
	})
}

func TestAReplacementGoesByAFreshStatus(t *testing.T) {
	t.Parallel()
	for reason, change := range map[string]func(*world){
		"1/lxd/1 has started":    func(w *world) { w.startAfterAll("1/lxd/1", "api/0") },
		"now holds api/0, db/1":  func(w *world) { w.m.AddUnit("db/1", "1/lxd/1") },
		"has the storage data/0": func(w *world) { w.m.AddStorage("data/0", "api/0") },
		"1/lxd/1 is not up":      func(w *world) { w.m.Disconnect("1") },
		"db/1 in it cannot be":   func(w *world) { w.m.AddUnit("db/1", "1/lxd/1"); w.m.Garble("db/1", true) },
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{Version: sim.Juju40}) // with no watcher, the snapshot stays old
			container := w.neverStarted("1/lxd/1", "api/0")
			s := w.live(onDemand)
			asked := plan(t, s, action.Replace, container)
			change(w)
			wantError(t, s.Act(t.Context(), asked), reason)
			wantEqual(t, "calls", w.Count("AddUnits")+w.Count(destroyCall), 0)
		})
	}
}

func TestStorageThatTheStatusDoesNotShow(t *testing.T) {
	t.Parallel()
	forVersions(t, []sim.Version{sim.Juju29, sim.Juju31}, func(t *testing.T, w *world) {
		container := w.neverStarted("1/lxd/1", "api/0")
		w.m.AddStorage("data/0", "api/0")
		s := open(t, optionsFor(w.store))
		await(t, s, "a live link", isLive)
		err := s.Act(t.Context(), plan(t, s, action.Replace, container))
		if w.Version() == sim.Juju29 { // nothing tells of it until the removal's reply
			must(t, err)
			wantEqual(t, "the timeline", lastNote(s), "requested: replace 1/lxd/1 "+
				"(done: added api/1 on 1/lxd/2; Juju detached or destroyed the storage data/0)")
			return
		}
		wantError(t, err, "nothing was changed, because the dry run lists the storage data/0")
		wantEqual(t, "units added", w.Count("AddUnits"), 0)
	})
}

func TestABlockedRemovalAddsUnitsAtMostOnce(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		container := w.neverStarted("1/lxd/1", "api/0")
		w.BlockRemovals(true)
		s := w.live()
		asked := plan(t, s, action.Replace, container)
		err := s.Act(t.Context(), asked)
		if next := (action.Plan{}).NextStep(&s.Current().Meta, err); !strings.Contains(next.Command, "disabled-commands") {
			t.Errorf("the next step after %q is %+v", err, next)
		}
		if w.Version() != sim.Juju29 {
			wantError(t, err, "nothing was changed, because the dry run of the removal failed")
			wantEqual(t, "units added", w.Count("AddUnits"), 0)
			return
		}
		wantError(t, err, "api/1 is spare")
		w.converge(s)
		wantError(t, s.Act(t.Context(), asked), "already has api/1 in its place")
		wantEqual(t, "units added", w.Count("AddUnits"), 1)

		w.BlockRemovals(false)
		w.m.Remove("1/lxd/2")
		w.converge(s)
		must(t, s.Act(t.Context(), asked))
	})
}

func TestAnUnansweredDryRunLeavesNothingInDoubt(t *testing.T) {
	t.Parallel()
	forVersions(t, []sim.Version{sim.Juju36}, func(t *testing.T, w *world) {
		container := w.neverStarted("1/lxd/1", "api/0")
		w.BeforeCall(func(call sim.Call) {
			if isDryRun(call) {
				w.DropConnections()
			}
		})
		replaceAll(t, w.live(), container).await("failed: replacement failed: nothing was changed")
	})
}

func TestAReplacementIsNotBegunTwice(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	container := w.neverStarted("1/lxd/1", "api/0")
	s := w.live()
	asked := plan(t, s, action.Replace, container)
	late := w.Inject(sim.Fault{Method: "AddUnits", Effect: sim.Late})
	first := make(chan error, 1)
	go func() { first <- s.Act(t.Context(), asked) }()
	eventually(t, "the call", func() bool { return late.Hits() > 0 })
	wantError(t, s.Act(t.Context(), asked), "1/lxd/1 is being replaced")

	w.DropConnections()
	wantIs(t, <-first, model.ErrOutcomeUnknown)
	polled(t, s)
	w.converge(s)
	wantError(t, s.Act(t.Context(), asked), "look again")
	again := action.ProposeVerb(diagnosed(s.Current()), action.Replace, []model.Key{container}, nil)
	if !strings.Contains(again.Warning(), "An earlier replacement of 1/lxd/1 went unanswered") {
		t.Errorf("the prompt says %q", again.Warning())
	}
	wantEqual(t, "units added", w.Count("AddUnits"), 1)
}

func TestNothingIsReplacedInTheControllerModel(t *testing.T) {
	t.Parallel()
	for _, login := range []sim.LoginMethod{sim.Password, sim.SessionToken} {
		for _, version := range sim.Versions() {
			w := newWorld(t, sim.Options{Version: version, Login: login, Model: sim.ModelOptions{Name: "controller"}})
			asked := model.Action{Verb: action.Replace, Target: w.neverStarted("0/lxd/1", "api/0")}
			wantError(t, w.live().Act(t.Context(), asked), "nothing in the controller model")
			wantEqual(t, "calls", w.Count("AddUnits")+w.Count(destroyCall), 0)
		}
	}
}

// Juju has no conditional removal. This shows the one moment at which jtop cannot keep its promise.
func TestAStartAfterTheLastStatusIsNotSeen(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	container := w.neverStarted("1/lxd/1", "api/0")
	s := w.live()
	w.BeforeCall(func(call sim.Call) {
		if isRemoval(call) {
			w.startAfterAll("1/lxd/1", "api/0")
		}
	})
	must(t, s.Act(t.Context(), plan(t, s, action.Replace, container)))
	wantEqual(t, "whether the unit had started", w.m.Destroyed()[1].Started, true)
	wantEqual(t, "the units", w.m.App("api").Units(), []string{"api/1"})
}
