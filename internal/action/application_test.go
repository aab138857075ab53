package action

import (
	"testing"
	"time"

	"jtop/model"
)

// step is a change, and the effect that it should have by some time after the action.
type step struct {
	change  func(*world)
	elapsed time.Duration
	want    Effect
}

func dbIs(agent, workload string) func(*world) {
	return func(w *world) {
		w.unit("db/0", machine("0"), agent, workload)
		w.unit("db/1", machine("0"), agent, workload)
	}
}

func portIs(source string) func(*world) {
	return func(w *world) {
		facts := *w.Get(application("db")).CharmFacts
		facts.Options = []model.CharmOption{{Name: "port", Source: source}}
		w.SetCharmFacts(application("db"), &facts)
	}
}

func TestTheEffectOnAnApplication(t *testing.T) {
	const blocked = "blocked: no port"
	related := func(w *world) { w.relate("db", "database", model.Remote{App: "web", Endpoint: "db"}) }
	relate, set := relating("db", "database", "web:db"), setting("port", "80")
	ended := func(text string) Effect { return Effect{Text: text, Done: true} }
	succeeded := func(text string) Effect { return Effect{Text: text, Done: true, Succeeded: true} }
	for name, c := range map[string]struct {
		request request
		was     string
		steps   []step
	}{
		"a relation mends it": {relate, blocked, []step{
			{},
			{change: related, want: Effect{Text: "the two are related"}},
			{change: dbIs("idle", "waiting: no data"),
				want: Effect{Text: "the two are related, and db is now waiting: no data"}},
			{change: dbIs("idle", "active"), want: succeeded("the two are related, and db is now active")},
		}},
		"a relation never shows": {relate, blocked, []step{
			{change: dbIs("idle", "active")},
			{elapsed: patience, want: ended("the model does not show it")},
		}},
		"an option does not help": {set, blocked, []step{
			{change: portIs("user"), want: Effect{Text: "port is set"}},
			{change: dbIs("executing: running config-changed hook", blocked),
				want: Effect{Text: "port is set, and db is still blocked: no port"}},
			{change: dbIs("idle", blocked), elapsed: patience, want: ended("port is set, and db is still blocked: no port")},
		}},
		"one unit of two is mended": {set, blocked, []step{
			{change: func(w *world) { w.unit("db/0", machine("0"), "idle", "active") }},
		}},
		"it has another complaint": {trusting(), blocked, []step{
			{change: dbIs("idle", "blocked: no disk"), want: ended("db is now blocked: no disk")},
		}},
		"it was well, and nothing shows": {trusting(), "active", []step{
			{},
			{change: dbIs("executing: running config-changed hook", "active"), want: Effect{Text: "db is running a hook"}},
			{change: dbIs("idle", "active"), want: Effect{Text: "db is still active"}},
			{elapsed: reactionTime, want: Effect{Text: "db is still active", Done: true, Inconclusive: true}},
		}},
		"it was well, and the option shows": {set, "active", []step{
			{change: portIs("user"), want: Effect{Text: "port is set"}},
			{elapsed: reactionTime, want: succeeded("port is set, and db is still active")},
		}},
		"it was well, and breaks": {resetting("port"), "active", []step{
			{change: dbIs("idle", installFailed), want: ended("db is now " + installFailed)},
		}},
		"it is removed": {set, blocked, []step{
			{change: func(w *world) { w.Remove(application("db"), w.now) }, want: ended("db has left the model")},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld()
			dbIs("idle", "active")(w)
			dbIs("idle", c.was)(w)
			portIs("unset")(w)
			plan, before := w.plan(t, c.request), BaselineOf(w.engine(), application("db"))
			reported := false
			for i, s := range c.steps {
				if s.change != nil {
					s.change(w)
				}
				got := plan.Observe(Observation{Engine: w.engine(), Before: before, Elapsed: s.elapsed, HasReported: reported})
				reported = reported || got.Text != ""
				if got != s.want {
					t.Errorf("step %d: got %+v, want %+v", i, got, s.want)
				}
			}
		})
	}
}

func TestTheEndOfAHookThatWasRunningAnywayIsNoSuccess(t *testing.T) {
	w := newWorld()
	dbIs("idle", "active")(w)
	dbIs("executing: running update-status hook", "active")(w)
	plan, before := w.plan(t, trusting()), BaselineOf(w.engine(), application("db"))
	dbIs("idle", "active")(w)
	if got := plan.Observe(Observation{Engine: w.engine(), Before: before}); got != (Effect{}) {
		t.Errorf("got %+v", got)
	}
}
