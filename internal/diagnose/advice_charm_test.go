package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/model"
)

// integrate relates two ends, written "application:endpoint", as a status with no roles shows them.
func (w *world) integrate(a, b string) {
	for own, other := range map[string]string{a: b, b: a} {
		app, endpoint, _ := strings.Cut(own, ":")
		otherApp, _, _ := strings.Cut(other, ":")
		key := appKey(app)
		if w.Get(key) == nil {
			key.Kind = model.SAAS
		}
		w.change(key, func(e *model.Entity) {
			e.Relations = append(slices.Clip(e.Relations), model.Relation{Endpoint: endpoint, App: otherApp})
		})
	}
}

// deployCharm adds an application with one unit, and the facts of its charm unless they are nil.
func (w *world) deployCharm(app, workload string, facts *model.CharmFacts) {
	w.unit(app+"/0", "", "idle", workload)
	w.change(appKey(app), func(e *model.Entity) { e.CharmURL = "ch:" + app })
	if facts != nil {
		facts.URL = "ch:" + app
		w.SetCharmFacts(appKey(app), facts)
	}
}

func withEndpoint(name string, role model.Role, limit int) *model.CharmFacts {
	return &model.CharmFacts{Endpoints: []model.CharmEndpoint{{Name: name, Interface: "pgsql", Role: role, Limit: limit}}}
}

func (w *world) consume(name, url, status string) {
	w.change(model.Key{Kind: model.SAAS, ID: name}, func(e *model.Entity) {
		e.Spec, e.Workload = url, w.status(status, e.Workload)
		e.Endpoints = []model.Endpoint{{Name: "database", Interface: "pgsql", Role: model.Provider}}
	})
}

func TestAMissingRelationGetsItsWholeCommand(t *testing.T) {
	const toPG = "juju integrate -m prod:admin/web blog:db pg:database\n"
	pg := func(w *world) { w.deployCharm("pg", "active", withEndpoint("database", model.Provider, 1)) }
	for name, c := range map[string]struct {
		build func(*world)
		want  []string
	}{
		"one fits": {pg, []string{toPG, "the only endpoint", "!<other"}},
		"on Juju 2": {
			func(w *world) { pg(w); w.Meta.Version = "2.9.44" },
			[]string{"juju relate -m prod:admin/web blog:db pg:database\n", "!integrate"},
		},
		"a SAAS fits too": {
			func(w *world) { pg(w); w.consume("far", "prod:admin/data.pg", "active") },
			[]string{toPG, "blog:db far:database\n", "far:database or pg:database", "!only"},
		},
		"one fits and one is unread": {
			func(w *world) { pg(w); w.deployCharm("other", "active", nil) },
			[]string{toPG, "not read the endpoints of 1 application", "!only"},
		},
		"the same role does not fit": {
			func(w *world) { w.deployCharm("wiki", "active", withEndpoint("db", model.Requirer, 0)) },
			[]string{"Nothing in the model fits", "provides pgsql", "!blog:db pg"},
		},
		"none is known to fit": {
			func(w *world) { w.deployCharm("other", "active", nil) },
			[]string{"provides pgsql", "!Nothing", "!blog:db pg"},
		},
		"at its limit": {
			func(w *world) {
				pg(w)
				w.deployCharm("wiki", "active", withEndpoint("db", model.Requirer, 0))
				w.integrate("wiki:db", "pg:database")
			},
			[]string{"No further relation can be made to pg:database", "!blog:db pg"},
		},
		"related": {
			func(w *world) { pg(w); w.integrate("blog:db", "pg:database") },
			[]string{"blog:db is related to pg", "!missing", "!not there", "!juju integrate"},
		},
		"a name that needs quoting": {
			func(w *world) { w.deployCharm("pg", "active", withEndpoint("a;b", model.Provider, 0)) },
			[]string{"blog:db 'pg:a;b'\n"},
		},
		"from a saved status": {
			func(w *world) {
				w.SetCharmFacts(appKey("blog"), nil)
				w.change(appKey("blog"), func(e *model.Entity) { e.Endpoints = []model.Endpoint{{Name: "db"}} })
			},
			[]string{"blog:db has no relation", "blog:db <other-application>\n", "!Nothing", "!only"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(Options{})
			w.deployCharm("blog", "blocked: Missing relations: database", withEndpoint("db", model.Requirer, 1))
			c.build(w)
			wantAdvice(t, w.after(0), unitKey("blog/0"), c.want...)
		})
	}
}

func TestOptionsAndActionsAreNamed(t *testing.T) {
	for message, want := range map[string][]string{
		"Missing config: site_url": {
			"\nThe option site-url is not set.\n", "is not set: Where the site is served.",
			"juju config -m prod:admin/web blog site-url=<value>\n", "!option port",
		},
		"Invalid port":         {"The option port is set: The port.", "juju config -m prod:admin/web blog port\n"},
		"Cannot open the port": {"!option port"},
		"Run the create-admin action on the leader": {
			"action create-admin: Makes the first user.", "juju run -m prod:admin/web blog/leader create-admin\n",
			"!blog/0 create-admin",
		},
		"Failed to restart": {"!action restart"},
	} {
		w := newWorld(Options{})
		w.deployCharm("blog", "blocked: "+message, &model.CharmFacts{
			Options: []model.CharmOption{
				{Name: "site-url", Description: "Where the site is served.", Source: "unset"},
				{Name: "port", Description: "The port", Source: "user"},
			},
			Actions: []model.CharmAction{{Name: "create-admin", Description: "Makes the first user."}, {Name: "restart"}},
		})
		wantAdvice(t, w.after(0), unitKey("blog/0"), want...)
	}
}

func TestCascadesInWords(t *testing.T) {
	w := newWorld(Options{})
	w.deployCharm("vault", "blocked: Unit is sealed", nil)
	w.unit("vault/1", "", "idle", "blocked: Unit is sealed")
	w.deployCharm("ovn", "waiting: 'certificates' awaiting server certificate data", nil)
	w.deployCharm("api", "waiting: pondering", nil)
	w.integrate("ovn:certificates", "vault:certificates")
	w.integrate("api:ovsdb", "ovn:ovsdb")
	d := w.after(time.Hour).Describe(w.engine.ProblemAt(0))
	var reasons []string
	for _, link := range d.Links {
		reasons = append(reasons, link.Reason())
	}
	want := []string{"certificates → vault", "likely through ovn"}
	if d.Extent != "2 units · holds up 2 applications" || !slices.Equal(reasons, want) {
		t.Errorf("extent %q, links %q", d.Extent, reasons)
	}

	w.consume("pg", "prod:first.last/data.postgresql", "blocked: Disk trouble")
	w.integrate("api:db", "pg:database")
	wantAdvice(t, w.after(0), unitKey("api/0"), "may be held up by", "vault (Vault is sealed)", "pg (", "!Possible cause")
	wantAdvice(t, w.engine, model.Key{Kind: model.SAAS, ID: "pg"},
		"offer of the model prod:first.last/data.", "jtop status -m prod:first.last/data\n")
}

func BenchmarkAdvice(b *testing.B) {
	w := newWorld(Options{})
	for i := range 20_000 {
		w.unit(fmt.Sprint("app", i%100, "/", i), "", "idle", "active")
	}
	w.deployCharm("blog", "blocked: Missing relations: database", withEndpoint("db", model.Requirer, 1))
	w.deployCharm("db", installFailed, nil)
	w.SetException(unitKey("db/0"), &model.Exception{Hook: "install", Type: "KeyError", Message: "'port'"})
	en := w.after(0)
	for name, unit := range map[string]string{"missing relation": "blog/0", "exception": "db/0"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				en.Advice(unitKey(unit))
			}
		})
	}
}
