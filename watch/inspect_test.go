package watch

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture/schema"
	"jtop/internal/inspect"
	"jtop/internal/sim"
	"jtop/model"
)

// withFixableCharms gives web options, an action and an endpoint that db can serve.
func (w *world) withFixableCharms() {
	w.m.SetCharm("db", sim.Charm{Endpoints: []sim.CharmEndpoint{sim.Provides("server", "mysql")}})
	w.m.SetCharm("web", sim.Charm{
		Endpoints: []sim.CharmEndpoint{sim.Requires("db", "mysql")},
		Options: []sim.CharmOption{
			{Name: "hostname", Description: "Its name."},
			{Name: "size", Type: "int", Default: 10_000_000_000},
			{Name: "debug", Type: "boolean", Default: false},
		},
		Actions: []sim.CharmAction{{Name: "backup", Description: "Back up.", Strict: true, Params: []sim.ActionParam{
			{Name: "level", Type: "integer", Default: 3},
			{Name: "mode", Enum: []string{"fast", "full"}},
			{Name: "target", Description: "Where to.", Required: true},
		}}},
	})
}

// wantValidRequests checks every call of each "Facade.Method" against the release's schema. There must be one.
func (w *world) wantValidRequests(methods ...string) {
	w.t.Helper()
	release := schema.Load(w.t, string(w.Version()))
	for _, method := range methods {
		calls := w.Calls(method)
		wantEqual(w.t, method+" was called", len(calls) > 0, true)
		for _, call := range calls {
			wantEqual(w.t, "the version of "+method, call.Version, release.FacadeVersion(call.Facade))
			must(w.t, release.CheckParams(call.Facade, call.Method, call.Params))
		}
	}
}

func readOnly(o *Options) { o.ReadOnly = func(string) string { return "--read-only" } }

func optionLines(options []inspect.Option) (lines []string) {
	for _, o := range options {
		if o.Name != "admin-password" {
			line := fmt.Sprintf("%s %s %s %q", o.Name, o.Type, o.Source, o.Value.Reveal())
			if o.HasDefault {
				line += " default " + o.Default.Reveal()
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func actionLines(actions []inspect.Action) (lines []string) {
	for _, a := range actions {
		lines = append(lines, a.Name+": "+a.Description)
		for _, p := range a.Parameters {
			lines = append(lines, fmt.Sprintf("%s %s %t %q %v", p.Name, p.Type, p.Required, p.Default.Reveal(), p.Choices))
		}
	}
	return lines
}

// pairs leaves out the addresses that Juju writes.
func pairs(entries []inspect.Entry) (text string) {
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Key, "-address") && entry.Key != "egress-subnets" {
			text += " " + entry.Key + "=" + entry.Value.Reveal()
		}
	}
	return text
}

func end(text string) inspect.End {
	app, endpoint, _ := strings.Cut(text, ":")
	return inspect.End{App: app, Endpoint: endpoint}
}

func relationLines(t *testing.T, s *Session, local, remote string) (lines []string) {
	t.Helper()
	sides, err := s.Inspector().RelationData(t.Context(), inspect.Relation{Local: end(local), Remote: end(remote)})
	must(t, err)
	unread := func(why string) string {
		if why == "" {
			return ""
		}
		return " unread: " + strings.Split(why, ",")[0]
	}
	for _, side := range sides {
		lines = append(lines, side.String()+pairs(side.Application)+unread(side.ApplicationUnread))
		if side.UnitsUnread != "" {
			lines = append(lines, "units"+unread(side.UnitsUnread))
		}
		for _, u := range side.Units {
			lines = append(lines, fmt.Sprintf("%s %t%s", u.Unit, u.InScope, pairs(u.Data)))
		}
	}
	return lines
}

func TestAReaderInspectsOptionsAndActions(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		w.withFixableCharms()
		w.m.SetOption("web", "debug", true)
		w.SetAccess(sim.Read)
		reader := w.live(readOnly).Inspector()

		options, err := reader.Options(t.Context(), "web")
		must(t, err)
		wantEqual(t, "options", optionLines(options), []string{
			`debug boolean user "true" default false`,
			`hostname string unset ""`,
			`size int default "10000000000" default 10000000000`,
		})
		actions, err := reader.Actions(t.Context(), "web")
		must(t, err)
		wantEqual(t, "actions", actionLines(actions), []string{
			"backup: Back up.", `target string true "" []`, `level integer false "3" []`, `mode string false "" [fast full]`,
		})
		w.wantValidRequests("Application.Get", "Charms.CharmInfo")

		_, err = reader.Options(t.Context(), "gone")
		wantError(t, err, "not found")
		_, err = reader.Actions(t.Context(), "gone")
		wantError(t, err, "no such application")
		_, err = reader.Task(t.Context(), "99")
		wantError(t, err, "not found")
	})
}

// forRelationVariants runs a test for each way in which a controller shows relation data.
func forRelationVariants(t *testing.T, test func(t *testing.T, w *world, listsOwnUnits bool)) {
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) { test(t, w, false) })
	t.Run("early 4.0", func(t *testing.T) {
		t.Parallel()
		test(t, settledWorld(t, sim.Options{Version: sim.Juju40, OwnUnitsInRelations: true}), true)
	})
}

// relate has each owner send "by=OWNER@N", where N is the relation's label.
func (w *world) relate(label string, ends []string, owners ...string) sim.Relation {
	relation := w.m.Relation(w.m.Relate("mysql", ends...))
	for _, owner := range owners {
		relation.SetData(owner, map[string]string{"by": owner + "@" + label})
	}
	return relation
}

func TestRelationDataIsPutOnTheSideThatSentIt(t *testing.T) {
	t.Parallel()
	forRelationVariants(t, func(t *testing.T, w *world, _ bool) {
		for _, name := range []string{"db/2", "db/10", "db-admin/4"} {
			w.m.AddUnit(name, "0")
			w.m.StartUnit(name, "ready")
		}
		w.relate("1", []string{"db-admin:db", "db:server"}, "db-admin/4", "db")
		w.relate("2", []string{"web:db", "db:server"}, "web", "web/0", "db", "db/0").SetInScope("db/10", false)
		w.relate("3", []string{"web:logs", "db:server"}, "web")
		w.relate("4", []string{"db:cluster"}, "db", "db/2")
		w.SetAccess(sim.Read)
		s := w.live()

		wantEqual(t, "both sides", relationLines(t, s, "web:db", "db:server"), []string{
			"web:db by=web@2", "web/0 true by=web/0@2",
			"db:server by=db@2", "db/0 true by=db/0@2", "db/2 true", "db/10 false",
		})
		wantEqual(t, "a silent side", relationLines(t, s, "db:server", "web:logs"), []string{
			"db:server", "db/0 true", "db/2 true", "db/10 true", "web:logs by=web@3", "web/0 true",
		})
		wantEqual(t, "an unnamed endpoint", relationLines(t, s, "db:server", "db-admin"), []string{
			"db:server by=db@1", "db/0 true", "db/2 true", "db/10 true", "db-admin:db", "db-admin/4 true by=db-admin/4@1",
		})
		wantEqual(t, "peers", relationLines(t, s, "db:cluster", "db:cluster"), []string{
			"db:cluster by=db@4", "db/0 true", "db/2 true by=db/2@4", "db/10 true",
		})
		unrelated := inspect.Relation{Local: end("db:server"), Remote: end("ntp:logs-to")}
		_, err := s.Inspector().RelationData(t.Context(), unrelated)
		wantError(t, err, "does not list this relation")
		w.wantValidRequests("Application.UnitsInfo")
		for _, call := range w.Calls("UnitsInfo") {
			wantEqual(t, "an application is asked about", strings.Contains(string(call.Params), "application-"), false)
		}
	})
}

func TestRelationDataThatCannotBeReadSaysWhy(t *testing.T) {
	t.Parallel()
	forRelationVariants(t, func(t *testing.T, w *world, listsOwnUnits bool) {
		w.m.AddSAAS("far", "admin/other.far")
		w.m.AddApplication("empty")
		w.relate("1", []string{"web:db", "far:server"}, "web", "web/0", "far", "far/0")
		w.relate("2", []string{"web:db", "empty:server"}, "web", "web/0", "empty")
		s := w.live()

		const far, empty = " unread: far is in another model", " unread: empty has no units"
		wantFar := []string{"web:db" + far, "units" + far, "far:server by=far@1", "far/0 true by=far/0@1"}
		wantEmpty := []string{"web:db" + empty, "units" + empty, "empty:server by=empty@2", "units" + empty}
		if w.Version() == sim.Juju40 {
			wantFar[0], wantFar[2] = "web:db by=web@1", "far:server"+far
			wantEmpty[0], wantEmpty[2] = "web:db by=web@2", "empty:server"+empty
		}
		if listsOwnUnits {
			wantFar[1], wantFar[3] = "web/0 true by=web/0@1", "units"+far
			wantEmpty[1] = "web/0 true by=web/0@2"
		}
		wantEqual(t, "across models", relationLines(t, s, "web:db", "far:server"), wantFar)
		wantEqual(t, "with no units", relationLines(t, s, "web:db", "empty:server"), wantEmpty)
	})
}

func inspectAll(t *testing.T, reader inspect.Reader) []error {
	_, optionsErr := reader.Options(t.Context(), "web")
	_, actionsErr := reader.Actions(t.Context(), "web")
	_, relationErr := reader.RelationData(t.Context(), inspect.Relation{Local: end("web:db"), Remote: end("db:server")})
	_, taskErr := reader.Task(t.Context(), "1")
	return []error{optionsErr, actionsErr, relationErr, taskErr}
}

func TestInspectingNeedsALiveModel(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	s := w.live()
	w.Inject(sim.Fault{Method: "Login", Effect: sim.Hang})
	w.DropConnections()
	await(t, s, "a stale link", linkIs(model.Stale))
	for _, err := range inspectAll(t, s.Inspector()) {
		wantError(t, err, "the link is stale")
	}

	saved, err := OpenSaved(File{Name: "status.json", Reader: strings.NewReader(string(w.m.FullStatus()))}, time.Time{})
	must(t, err)
	defer saved.Close()
	for _, err := range inspectAll(t, saved.Inspector()) {
		wantIs(t, err, errors.ErrUnsupported)
		wantError(t, err, "saved data")
	}
}

func TestInspectingGivesUpOnAControllerThatHangs(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	for _, method := range []string{"Application.Get", "CharmInfo", "UnitsInfo", "Operations"} {
		w.Inject(sim.Fault{Method: method, Effect: sim.Hang})
	}
	s := w.live(func(o *Options) { o.timing.Call = 50 * time.Millisecond })
	for _, err := range inspectAll(t, s.Inspector()) {
		wantError(t, err, "no answer came in time")
	}
}
