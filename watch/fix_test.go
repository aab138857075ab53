package watch

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"jtop/internal/action"
	"jtop/internal/inspect"
	"jtop/internal/juju"
	"jtop/internal/sim"
	"jtop/model"
)

// fixCase is one use of a verb on the charms of withFixableCharms.
type fixCase struct {
	verb   model.Verb
	target model.Key
	params map[string]string
	// method is its call, and note what the timeline calls it. A note that is a juju command is "".
	method, note string
	// done reports whether the controller has carried it out.
	done func(m *sim.Model) bool
}

func fixCases() map[string]fixCase {
	web := application("web")
	backup := map[string]string{"action": "backup", "parameters": `{"target":"/srv","level":9}`}
	backedUp := func(m *sim.Model) bool {
		tasks := m.Tasks()
		return len(tasks) == 1 && fmt.Sprint(tasks[0].Unit, tasks[0].Parameters) == "web/0map[level:9 target:/srv]"
	}
	return map[string]fixCase{
		"relate": {
			action.Relate, web, map[string]string{"endpoint": "db", "remote": "db:server"}, "Application.AddRelation", "",
			func(m *sim.Model) bool { return fmt.Sprint(m.App("web").Relations()) == "[web:db db:server]" },
		},
		"trust": {
			action.Trust, web, nil, "Application.SetConfigs", "", func(m *sim.Model) bool { return m.App("web").Trusted() },
		},
		"set": {
			action.SetOption, web, map[string]string{"option": "size", "value": "7"},
			"Application.SetConfigs", "set the option size of web",
			func(m *sim.Model) bool { return m.App("web").Option("size") == 7 },
		},
		"reset": {
			action.ResetOption, web, map[string]string{"option": "debug"}, "Application.UnsetApplicationsConfig", "",
			func(m *sim.Model) bool { return m.App("web").Option("debug") == nil },
		},
		"run on the leader": {
			action.RunAction, web, backup, "Action.EnqueueOperation", "run the action backup on web/leader", backedUp,
		},
		"run on a unit": {
			action.RunAction, unit("web/0"), backup, "Action.EnqueueOperation", "run the action backup on web/0", backedUp,
		},
	}
}

func planWith(t *testing.T, s *Session, verb model.Verb, key model.Key, params map[string]string) model.Action {
	t.Helper()
	planned, err := action.New(s.Current(), verb, key, params)
	must(t, err)
	return planned.Action
}

func (c fixCase) plan(t *testing.T, s *Session) model.Action {
	t.Helper()
	return planWith(t, s, c.verb, c.target, c.params)
}

func (c fixCase) noted(planned model.Action) string {
	if c.note == "" {
		return planned.Command()
	}
	return c.note
}

// fixable opens a session once it knows both charms, as it does when a fix is offered.
func (w *world) fixable(changes ...func(*Options)) *Session {
	w.withFixableCharms()
	w.m.SetOption("web", "debug", true)
	w.m.SetWorkload("web/0", "blocked", "missing relation: db")
	s := w.live(changes...)
	await(w.t, s, "the charms", func(snap *model.Snapshot) bool {
		return snap.Get(application("db")).CharmFacts != nil && sourceIs("debug", "user")(snap)
	})
	return s
}

func sourceIs(option, source string) func(*model.Snapshot) bool {
	return webFacts(func(facts *model.CharmFacts) bool {
		for _, o := range facts.Options {
			if o.Name == option {
				return o.Source == source
			}
		}
		return false
	})
}

func forFixes(t *testing.T, versions []sim.Version, test func(*testing.T, *world, fixCase)) {
	for name, c := range fixCases() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			forVersions(t, versions, func(t *testing.T, w *world) { test(t, w, c) })
		})
	}
}

func TestFixesOnTheWire(t *testing.T) {
	t.Parallel()
	forFixes(t, sim.Versions(), func(t *testing.T, w *world, c fixCase) {
		s := w.fixable(onDemand)
		wantEqual(t, "done beforehand", c.done(w.m), false)
		planned, polls := c.plan(t, s), w.Count("FullStatus")
		must(t, s.Act(t.Context(), planned))
		wantEqual(t, "done", c.done(w.m), true)
		wantEqual(t, "the timeline", lastNote(s), "requested: "+c.noted(planned))
		wantEqual(t, "calls", w.Count(c.method), 1)
		w.wantValidRequests(c.method)
		eventually(t, "the poll after an action", func() bool { return w.Count("FullStatus") > polls })
	})
}

func TestAChangedOptionShowsThoughNoStatusChanges(t *testing.T) {
	t.Parallel()
	for _, workload := range []string{"active", "blocked"} {
		t.Run(workload, func(t *testing.T) {
			t.Parallel()
			forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
				w.withFixableCharms()
				w.m.SetWorkload("web/0", workload, "as ever")
				s := w.live(onDemand, func(o *Options) { o.timing.OptionsGap = never })
				web := application("web")
				must(t, s.Act(t.Context(), fixCases()["set"].plan(t, s)))
				await(t, s, "the option to be set", sourceIs("size", "user"))
				must(t, s.Act(t.Context(), planWith(t, s, action.ResetOption, web, map[string]string{"option": "size"})))
				await(t, s, "its default", sourceIs("size", "default"))
			})
		})
	}
}

func TestATaskIsFollowedToItsEnd(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.fixable()
		operation, err := s.ActWithResult(t.Context(), fixCases()["run on the leader"].plan(t, s))
		must(t, err)
		read := func() inspect.Task {
			task, err := s.Inspector().Task(t.Context(), operation)
			must(t, err)
			return task
		}
		wantEqual(t, "at first", read().Unit+" "+read().Status, "web/0 pending")

		w.SetAccess(sim.Read)
		running := w.m.Task(w.m.Tasks()[0].ID)
		running.Log("halfway")
		task := read()
		wantEqual(t, "under way", task.Status+" "+task.Log[0].Text.Reveal(), "running halfway")
		wantEqual(t, "the line has no time", task.Log[0].Time.IsZero(), false)

		running.End("failed", "disk full", map[string]any{"backup": map[string]any{"bytes": 12_000_000}})
		task = read()
		wantEqual(t, "the end", task.Status+" "+task.Message.Reveal(), "failed disk full")
		wantEqual(t, "results", pairs(task.Results), " backup.bytes=12000000 return-code=0")
		w.wantValidRequests("Action.Operations")
	})
}

func wantRefused(t *testing.T, s *Session, err error, words string) {
	t.Helper()
	wantError(t, err, words)
	if _, refused := errors.AsType[*juju.APIError](err); !refused || !strings.HasPrefix(lastNote(s), "not done: ") {
		t.Fatalf("got %v, and %q in the timeline", err, lastNote(s))
	}
}

func TestAFixIsRefusedOrOffWithoutTheRightToChange(t *testing.T) {
	t.Parallel()
	forFixes(t, sim.Versions(), func(t *testing.T, w *world, c fixCase) {
		s := w.fixable()
		planned := c.plan(t, s)
		w.BlockChanges(true)
		err := s.Act(t.Context(), planned)
		wantRefused(t, s, err, "")
		advice := action.Plan{Action: planned}.NextStep(&s.Current().Meta, err)
		wantEqual(t, "the next step", advice.Command, "juju disabled-commands -m sim:admin/default")
		w.BlockChanges(false)

		wantError(t, w.live(readOnly).Act(t.Context(), planned), "--read-only")
		w.SetAccess(sim.Read)
		wantRefused(t, s, s.Act(t.Context(), planned), "permission denied")
		wantError(t, w.live().Act(t.Context(), planned), "only read access")
		wantEqual(t, "calls", w.Count(c.method), 2)
		wantEqual(t, "done", c.done(w.m), false)
	})
}

func TestJujusRefusalOfAFixIsInItsWords(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.fixable()
		act := func(verb model.Verb, params map[string]string) error {
			return s.Act(t.Context(), planWith(t, s, verb, application("web"), params))
		}
		wantRefused(t, s, act(action.SetOption, map[string]string{"option": "size", "value": "big"}), `"size"`)
		wantRefused(t, s, act(action.SetOption, map[string]string{"option": "colour", "value": "red"}), `"colour"`)
		wantRefused(t, s, act(action.RunAction, map[string]string{"action": "backup"}), "target")
		wantRefused(t, s, act(action.RunAction, map[string]string{"action": "dance"}), "dance")
		w.m.App("web").SetLeader("")
		wantRefused(t, s, act(action.RunAction, fixCases()["run on the leader"].params), "could not determine leader")

		w.BeforeCall(func(call sim.Call) {
			if call.Method == "AddRelation" { // someone else is quicker
				w.m.Relate("mysql", "web:db", "db:server")
			}
		})
		wantRefused(t, s, act(action.Relate, fixCases()["relate"].params), "already exists")
	})
}

func TestTheTimelineNamesTheStepThatFailed(t *testing.T) {
	t.Parallel()
	err := fmt.Errorf("adding a unit of db failed: %w", &juju.Error{Cause: "no such call", Next: "try --via-cli"})
	wantEqual(t, "the cause", withoutNextStep(err), "adding a unit of db failed: no such call")
}

func TestAnUnansweredFixIsUnknownAndNeverSentAgain(t *testing.T) {
	t.Parallel()
	effects := map[string]sim.Effect{
		"drop before": sim.DropBefore, "drop after": sim.DropAfter, "late": sim.Late, "misshapen": sim.Misshapen,
	}
	for name, effect := range effects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			forFixes(t, withAndWithoutWatcher(), func(t *testing.T, w *world, c fixCase) {
				s := w.fixable()
				planned := c.plan(t, s)
				fault := w.Inject(sim.Fault{Method: c.method, Effect: effect, Times: 1})
				result, giveUp := background(t, func(ctx context.Context) error { return s.Act(ctx, planned) })
				eventually(t, "the call", func() bool { return fault.Hits() > 0 })
				if effect == sim.Late {
					giveUp()
				}
				wantIs(t, result(), model.ErrOutcomeUnknown)
				wantEqual(t, "the timeline", lastNote(s), "outcome unknown: "+c.noted(planned))

				w.DropConnections()
				w.Heal()
				polled(t, s)
				eventually(t, "a new login", func() bool { return w.Count("Login") > 1 })
				w.converge(s)
				wantEqual(t, "calls", w.Count(c.method), 1)
				wantEqual(t, "done", c.done(w.m), effect != sim.DropBefore)
			})
		})
	}
}
