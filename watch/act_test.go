package watch

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"jtop/internal/action"
	"jtop/internal/sim"
	"jtop/model"
)

// breakThings fails machine 2, container 1/lxd/1 and a hook of db/0, and loses the agent of web/0.
func (w *world) breakThings() <-chan sim.Action {
	for _, id := range []string{"2", "1/lxd/1"} {
		w.m.AddMachine(id)
		w.m.FailProvisioning(id, "Quota exceeded for cores")
	}
	w.m.FailHook("db/0", "install")
	w.m.Disconnect("web/0")
	actions := make(chan sim.Action, 10)
	w.m.OnAction(func(a sim.Action) { actions <- a })
	return actions
}

func (w *world) actionsSent() int { return w.Count("RetryProvisioning") + w.Count("ResolveUnitErrors") }

func plan(t *testing.T, s *Session, verb model.Verb, key model.Key) model.Action {
	t.Helper()
	planned, err := action.New(s.Current(), verb, key, nil)
	must(t, err)
	return planned.Action
}

func lastNote(s *Session) string {
	notes := s.Current().ActionsAfter(0)
	if len(notes) == 0 {
		return ""
	}
	return notes[len(notes)-1].Message
}

func TestActionsOnTheWire(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		received := w.breakThings()
		s := w.live(onDemand)
		for _, c := range []struct {
			verb model.Verb
			key  model.Key
			kind sim.ActionKind
			note string
		}{
			{model.Retry, model.MachineKey("2"), sim.RetryProvisioning, "juju retry-provisioning -m sim:admin/default 2"},
			{model.Resolve, unit("db/0"), sim.RetryHook, "juju resolved -m sim:admin/default db/0"},
			{model.Skip, unit("db/0"), sim.SkipHook, "juju resolved -m sim:admin/default --no-retry db/0"},
		} {
			polls := w.Count("FullStatus")
			must(t, s.Act(t.Context(), plan(t, s, c.verb, c.key)))
			wantEqual(t, "what the controller took it for", <-received, sim.Action{Kind: c.kind, Target: c.key.ID})
			wantEqual(t, "the timeline", lastNote(s), "requested: "+c.note)
			eventually(t, "the poll after an action", func() bool { return w.Count("FullStatus") > polls })
			w.m.RunHook("db/0", "install")
			w.m.FailHook("db/0", "install")
			s.Poll()
			w.converge(s)
		}
		facade := "MachineManager"
		if w.Version() == sim.Juju29 {
			facade = "Client"
		}
		wantEqual(t, "retries through "+facade, w.Count(facade+".RetryProvisioning"), 1)
		wantEqual(t, "calls", w.actionsSent(), 3)
	})
}

func TestAnActionThatCannotWorkIsNotSent(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		w.breakThings()
		s := w.live()
		retryContainer := model.Action{Verb: model.Retry, Target: model.MachineKey("1/lxd/1")}
		wantError(t, s.Act(t.Context(), retryContainer), "remove-machine")
		wantError(t, s.Act(t.Context(), plan(t, s, model.Shell, unit("db/0"))), "needs a terminal")
		wantError(t, s.Act(t.Context(), model.Action{Verb: "remove", Target: unit("db/0")}), "unknown action")

		skip := plan(t, s, model.Skip, unit("db/0"))
		for refusal, change := range map[string]func(){
			"different error": func() { w.m.FailHook("db/0", "start") },
			"no failed hook":  func() { w.m.StartUnit("db/0", "ready") },
		} {
			change()
			w.converge(s)
			wantError(t, s.Act(t.Context(), skip), refusal)
		}
		retry := plan(t, s, model.Retry, model.MachineKey("2"))
		w.Inject(sim.Fault{Method: "Login", Effect: sim.Hang})
		w.DropConnections()
		await(t, s, "a stale link", linkIs(model.Stale))
		wantError(t, s.Act(t.Context(), retry), "until the link is live")
		wantEqual(t, "calls", w.actionsSent(), 0)
	})
}

func TestReadOnlySendsAndRunsNothing(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		w.breakThings()
		byChoice := w.live(func(o *Options) {
			o.ReadOnly = func(controller string) string { return controller + " is read-only" }
		})
		w.SetAccess(sim.Read)
		for reason, s := range map[string]*Session{"sim is read-only": byChoice, "only read access": w.live()} {
			wantError(t, s.Act(t.Context(), plan(t, s, model.Retry, model.MachineKey("2"))), reason)
			wantError(t, s.Act(t.Context(), plan(t, s, model.Resolve, unit("db/0"))), reason)
			wantError(t, s.Act(t.Context(), plan(t, s, model.Skip, unit("db/0"))), reason)
			for _, verb := range []model.Verb{model.Shell, model.Restart} {
				_, err := s.Command(plan(t, s, verb, unit("web/0")))
				wantError(t, err, reason)
			}
		}
		wantEqual(t, "calls", w.actionsSent(), 0)
	})
}

func TestARefusedActionIsNotDone(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.breakThings()
	s := w.live()
	w.BlockChanges(true)
	err := s.Act(t.Context(), plan(t, s, model.Resolve, unit("db/0")))
	if err == nil || errors.Is(err, model.ErrOutcomeUnknown) || !strings.HasPrefix(lastNote(s), "not done: ") {
		t.Fatalf("got %v, and %q in the timeline", err, lastNote(s))
	}
}

func TestAnUnansweredActionIsUnknownAndNeverSentAgain(t *testing.T) {
	t.Parallel()
	effects := map[string]sim.Effect{
		"drop before": sim.DropBefore, "drop after": sim.DropAfter,
		"hang": sim.Hang, "late": sim.Late, "garbage": sim.Garbage, "misshapen": sim.Misshapen,
	}
	targets := map[string]model.Key{"RetryProvisioning": model.MachineKey("2"), "ResolveUnitErrors": unit("db/0")}
	for name, effect := range effects {
		for method, target := range targets {
			t.Run(method+" "+name, func(t *testing.T) {
				t.Parallel()
				w := settledWorld(t, sim.Options{})
				w.breakThings()
				s := w.live()
				fault := w.Inject(sim.Fault{Method: method, Effect: effect})
				verb := model.Resolve
				if target.Kind.IsMachine() {
					verb = model.Retry
				}
				retry := plan(t, s, verb, target)
				result, giveUp := background(t, func(ctx context.Context) error { return s.Act(ctx, retry) })
				eventually(t, "the call", func() bool { return fault.Hits() > 0 })
				if slices.Contains([]sim.Effect{sim.Hang, sim.Late}, effect) {
					giveUp()
				}
				wantIs(t, result(), model.ErrOutcomeUnknown)
				wantEqual(t, "the timeline", lastNote(s), "outcome unknown: "+retry.Command())

				w.DropConnections()
				w.Heal()
				polled(t, s)
				w.converge(s)
				wantEqual(t, "calls", w.actionsSent(), 1)
			})
		}
	}
}
