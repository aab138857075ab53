package watch

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jtop/internal/sim"
	"jtop/model"
)

func application(name string) model.Key { return model.Key{Kind: model.Application, ID: name} }

func webCharm() sim.Charm {
	return sim.Charm{
		Endpoints: []sim.CharmEndpoint{sim.Requires("db", "pgsql")},
		Options:   []sim.CharmOption{{Name: "hostname", Description: "The public name."}},
		Actions:   []sim.CharmAction{{Name: "reindex"}},
	}
}

func withCharms(w *world) {
	w.m.SetCharm("web", webCharm())
	w.m.SetCharm("db", sim.Charm{Name: "pg", Endpoints: []sim.CharmEndpoint{sim.Provides("database", "pgsql")}})
}

// withFacts lists the applications whose charm has been read.
func withFacts(snap *model.Snapshot) (names []string) {
	for e := range snap.All() {
		if e.CharmFacts != nil {
			names = append(names, e.ID)
		}
	}
	return names
}

func webFacts(met func(*model.CharmFacts) bool) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool {
		facts := snap.Get(application("web")).CharmFacts
		return facts != nil && met(facts)
	}
}

func hostnameIs(source string) func(*model.Snapshot) bool {
	want := model.CharmOption{Name: "hostname", Type: "string", Description: "The public name.", Source: source}
	return webFacts(func(facts *model.CharmFacts) bool { return slices.Contains(facts.Options, want) })
}

func hasAction(name string) func(*model.Snapshot) bool {
	return webFacts(func(facts *model.CharmFacts) bool {
		return slices.Contains(facts.Actions, model.CharmAction{Name: name})
	})
}

func TestACharmIsReadOnceAndItsOptionsWithEachMessage(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		withCharms(w)
		w.m.Relate("pgsql", "web:db", "db:database")
		w.SetAccess(sim.Read)
		s := w.live()
		gathered(t, s)
		wantEqual(t, "calls for a healthy model", w.Count("CharmInfo")+w.Count("Application.Get")+w.Count("Log"), 0)

		w.m.SetWorkload("web/0", "blocked", "set hostname")
		await(t, s, "an unset option", hostnameIs("unset"))
		w.m.SetOption("web", "hostname", sim.ConfigSecret)
		w.m.SetWorkload("web/0", "waiting", "resolving the name")
		await(t, s, "a set option", hostnameIs("user"))
		snap := gathered(t, s)
		wantEqual(t, "the charms read", withFacts(snap), []string{"web"})
		wantEqual(t, "calls for them", w.Count("CharmInfo"), 1)
		facts := fmt.Sprint(snap.Get(application("web")).CharmFacts)
		wantEqual(t, "a value is in the facts", strings.Contains(facts, sim.ConfigSecret), false)

		w.m.SetCharm("web", sim.Charm{Revision: 9000, Actions: []sim.CharmAction{{Name: "migrate"}}})
		await(t, s, "the refreshed charm", hasAction("migrate"))
	})
}

func TestAnEndpointWithNoRelationBringsEveryCharmOnce(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		withCharms(w)
		w.m.SetCharm("db2", sim.Charm{Name: "pg"})
		w.m.SetWorkload("web/0", "blocked", "needs a database")
		snap := w.status()
		wantEqual(t, "the charms read", withFacts(snap), []string{"db", "db2", "ntp", "web"})
		wantEqual(t, "the option", hostnameIs("unset")(snap), true)
		wantEqual(t, "calls for charms", w.Count("CharmInfo"), 3)
		wantEqual(t, "calls for options", w.Count("Application.Get"), 1)
		wantEqual(t, "notices", snap.Meta.Notices, nil)

		s := w.live()
		gathered(t, s)
		w.m.AddApplication("late")
		await(t, s, "a later application's", func(snap *model.Snapshot) bool { return len(withFacts(snap)) == 5 })
	})
}

func TestACharmThatIsStillDownloadingIsReadAgain(t *testing.T) {
	t.Parallel()
	for name, early := range map[string]sim.Fault{
		"no actions yet": {Method: "None"},
		"not found yet":  {Method: "CharmInfo", Effect: sim.Refuse, Message: "charm not found", Code: "not found"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, sim.Options{})
			w.m.AddMachine("0")
			w.m.AddUnit("web/0", "0")
			w.m.SetWorkload("web", "blocked", "run reindex")
			downloading := w.Inject(early)
			s := w.live(func(o *Options) { o.timing.LastRetry = never })
			wantEqual(t, "notices", gathered(t, s).Meta.Notices, nil)
			wantEqual(t, "early calls", w.Count("CharmInfo"), 1)
			downloading.Lift()
			w.m.SetCharm("web", webCharm())
			w.m.StartMachine("0")
			w.m.RunHook("web/0", "install")
			await(t, s, "the action", hasAction("reindex"))
		})
	}
}

func TestAnUpgradeDoesNotUseUpTheRequestsForOptions(t *testing.T) {
	t.Parallel()
	const upgrading = "upgrade in progress"
	w := settledWorld(t, sim.Options{})
	withCharms(w)
	refusal := w.Inject(sim.Fault{Method: "Application.Get", Effect: sim.Refuse, Message: upgrading, Code: upgrading})
	w.m.SetWorkload("web/0", "blocked", "set hostname")
	s := w.live()
	await(t, s, "the notice", hasNotice(upgrading))
	eventually(t, "more calls than a failure gets", func() bool { return refusal.Hits() > 3 })
	refusal.Lift()
	await(t, s, "the option", hostnameIs("unset"))
	await(t, s, "no notice", func(snap *model.Snapshot) bool { return len(snap.Meta.Notices) == 0 })
}

func TestBadMetadataCostsOnlyItselfAndOneNotice(t *testing.T) {
	t.Parallel()
	refuse := func(method, code string) func(*world) {
		return inject(sim.Fault{Method: method, Effect: sim.Refuse, Message: "no", Code: code})
	}
	const charm, options = "cannot read the charm of web", "cannot read which options of web are set"
	for name, c := range map[string]struct {
		spoil        func(*world)
		method, says string
		calls        int
	}{
		"refused":         {refuse("CharmInfo", "unauthorized access"), "CharmInfo", charm, 1},
		"busy":            {refuse("CharmInfo", "try again"), "CharmInfo", charm, 3},
		"misshapen":       {inject(sim.Fault{Method: "CharmInfo", Effect: sim.Misshapen}), "CharmInfo", charm, 1},
		"options refused": {refuse("Application.Get", "unauthorized access"), "Application.Get", options, 1},
		"huge": {func(w *world) {
			w.m.SetCharm("web", sim.Charm{Actions: []sim.CharmAction{{Name: "a", Description: strings.Repeat("x", 5<<20)}}})
		}, "CharmInfo", charm, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{})
			withCharms(w)
			c.spoil(w)
			failInstall(w.m, "web/0", missingModule)
			s := w.live()
			await(t, s, "the notice", hasNotice(c.says))
			await(t, s, "the exception", explains(1))
			eventually(t, "the calls", func() bool { return w.Count(c.method) >= c.calls })
			for _, message := range []string{"one", "two", "three"} {
				w.m.SetWorkload("web", "blocked", message)
				w.converge(s)
			}
			snap := gathered(t, s)
			wantEqual(t, "calls", w.Count(c.method), c.calls)
			wantEqual(t, "notices", len(snap.Meta.Notices), 1)
			wantEqual(t, "the option, with no source", hostnameIs("")(snap), c.says == options)
		})
	}
}
