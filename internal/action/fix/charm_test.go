package fix

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jtop/internal/action"
	"jtop/internal/inspect"
	"jtop/model"
)

func endpoints(role model.Role, name, iface string) model.CharmFacts {
	return model.CharmFacts{Endpoints: []model.CharmEndpoint{{Name: name, Interface: iface, Role: role}}}
}

func actions(names ...string) model.CharmFacts {
	var facts model.CharmFacts
	for _, name := range names {
		facts.Actions = append(facts.Actions, model.CharmAction{Name: name})
	}
	return facts
}

// cascade has the faults of the demo of that name.
func cascade() *world {
	w := newWorld()
	w.unit("vault/0", "blocked: Unit is sealed")
	w.unit("vault/1", "blocked: Unit is sealed")
	w.unit("keystone/0", "waiting: Incomplete relations: certificates")
	w.unit("glance/0", "waiting: Incomplete relations: identity")
	w.unit("designate/0", "blocked: 'coordinator-memcached' missing")
	w.unit("octavia/0", "blocked: The following mandatory config is unset: lb-mgmt-issuing-cacert")
	w.unit("memcached/0", "active")
	w.relate("keystone:certificates", "vault:certificates")
	w.relate("glance:identity-service", "keystone:identity-service")
	w.charm("vault", actions("authorize-charm", "restart", "unseal"))
	w.charm("designate", endpoints(model.Requirer, "coordinator-memcached", "memcache"))
	w.charm("memcached", endpoints(model.Provider, "cache", "memcache"))
	w.charm("octavia", model.CharmFacts{Options: []model.CharmOption{
		{Name: "debug", Source: "default"}, {Name: "lb-mgmt-issuing-cacert", Source: "unset"},
	}})
	return w
}

const (
	unseal          = "Run the action unseal on the leader of vault"
	relateDesignate = "Relate designate:coordinator-memcached to memcached:cache"
)

func TestTheCascadesFaults(t *testing.T) {
	w := cascade()
	for app, want := range map[string][]string{
		"vault":     {unseal},
		"designate": {relateDesignate},
		"octavia":   {"Set the option lb-mgmt-issuing-cacert of octavia"},
		"keystone":  {unseal, "Show the data between keystone:certificates and vault:certificates"},
		"glance":    {unseal, "Show the data between glance:identity-service and keystone:identity-service"},
		"memcached": nil,
	} {
		expectLabels(t, w.forRow(unitKey(app+"/0")), want...)
		expectLabels(t, w.forRow(appKey(app)), want...)
		for _, f := range w.forRow(appKey(app)) {
			if !Applies(w.engine, f) {
				t.Errorf("%q does not apply where it is offered", f.Label)
			}
		}
	}
	expectLabels(t, w.forProblemOf(unitKey("glance/0")), unseal)
	expectLabels(t, w.forRow(model.Key{}))
}

func TestFixesAreFilledIn(t *testing.T) {
	w := cascade()
	relate := w.forRow(unitKey("designate/0"))[0]
	commands := action.ProposeVerb(w.engine, relate.Verb, relate.Subjects, relate.Params).Commands()
	const want = "juju integrate -m prod:admin/web designate:coordinator-memcached memcached:cache"
	if !slices.Equal(commands, []string{want}) {
		t.Errorf("got %q", commands)
	}
	option := w.forRow(unitKey("octavia/0"))[0]
	if option.Kind != EditOption || option.App != "octavia" || option.Name != "lb-mgmt-issuing-cacert" {
		t.Errorf("got %+v", option)
	}
	held := w.forRow(unitKey("keystone/0"))
	if f := held[0]; f.Kind != ChooseAction || f.App != "vault" || f.Name != "unseal" || f.Unit != "" {
		t.Errorf("got %+v", f)
	}
	if f := held[1]; f.Kind != ShowRelation || f.Relation.Remote != (inspect.End{App: "vault", Endpoint: "certificates"}) {
		t.Errorf("got %+v", f)
	}
}

func TestTheAdviceNamesTheActionThatIsOffered(t *testing.T) {
	advice, _ := cascade().later().Advice(unitKey("vault/0"))
	commands := fmt.Sprint(advice.Commands)
	if !strings.Contains(advice.Fix, "unseal action") || !strings.Contains(commands, "vault/leader unseal") {
		t.Errorf("got %q and %v", advice.Fix, advice.Commands)
	}
}

func TestOnlyWhatTheMessageCallsFor(t *testing.T) {
	full := actions("resume", "force-reset")
	full.Options = []model.CharmOption{{Name: "listen-port"}}
	for _, c := range []struct {
		workload string
		facts    *model.CharmFacts
		want     []string
	}{
		{"blocked: Run juju trust on this application to continue", nil, []string{"Trust app"}},
		{"blocked: Try: juju trust other --scope=cluster", nil, []string{"Trust app"}},
		{"blocked: Missing trust anchor for the CA", nil, nil},
		{"blocked: permission denied", nil, nil},
		{"active: Deployed without --trust", nil, nil},
		{"blocked: Invalid configuration", &full, []string{"Look through the options of app"}},
		{"blocked: Invalid configuration", &model.CharmFacts{}, nil},
		{"blocked: Invalid value for listen-port", &full, []string{"Set the option listen-port of app"}},
		{"blocked: Unit is sealed", &full, []string{"Choose an action of app"}},
		{"blocked: Unit is sealed", nil, []string{"Choose an action of app"}},
		{"blocked: Unit is sealed", &model.CharmFacts{}, nil},
		{"blocked: Ready for do-release-upgrade. Set complete when finished", &full, nil},
		{"blocked: Paused. Use 'resume' action to resume normal service", &full, []string{"Run the action resume on app/0"}},
		{"blocked: Run the force-reset action on unit 3", &full, []string{"Run the action force-reset on app/3"}},
		{"blocked: Missing relation to a database", nil, nil},
	} {
		t.Run(c.workload, func(t *testing.T) {
			w := newWorld()
			w.unit("app/0", c.workload)
			w.unit("other/0", "active")
			if c.facts != nil {
				w.charm("app", *c.facts)
			}
			expectLabels(t, w.forRow(unitKey("app/0")), c.want...)
		})
	}
}

func TestEveryPartnerThatFitsIsOffered(t *testing.T) {
	w := cascade()
	want := []string{}
	for i := range 6 { // more than the advice has commands for
		app := fmt.Sprint("cache-", string(rune('a'+i)))
		w.unit(app+"/0", "active")
		w.charm(app, endpoints(model.Provider, "cache", "memcache"))
		want = append(want, "Relate designate:coordinator-memcached to "+app+":cache")
	}
	w.change(appKey("cache-a"), func(e *model.Entity) { e.Dying = true })
	expectLabels(t, w.forRow(appKey("designate")), append(want[1:], relateDesignate)...)
}

func TestAFixStopsApplying(t *testing.T) {
	for name, c := range map[string]struct {
		app    string
		change func(*world)
		want   bool
	}{
		"once the relation exists": {"designate", func(w *world) {
			w.relate("designate:coordinator-memcached", "memcached:cache")
		}, false},
		"once the charm is content": {"octavia", func(w *world) { w.unit("octavia/0", "active") }, false},
		"once it wants another thing": {"octavia", func(w *world) {
			w.unit("octavia/0", "blocked: bad option debug")
		}, false},
		"not while another unit asks": {"vault", func(w *world) { w.unit("vault/0", "active") }, true},
		"once the application is dying": {"vault", func(w *world) {
			w.change(appKey("vault"), func(e *model.Entity) { e.Dying = true })
		}, false},
	} {
		w := cascade()
		offered := w.forRow(appKey(c.app))[0]
		c.change(w)
		if got := Applies(w.later(), offered); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestAHookThatFailedForLackOfTrust(t *testing.T) {
	w := newWorld()
	w.unit("app/0", installFailed)
	w.SetException(unitKey("app/0"), &model.Exception{
		Hook: "install", Type: "ApiError",
		Message: `pods "app-0" is forbidden: User "system:serviceaccount:dev:app" cannot patch resource "pods"`,
	})
	expectLabels(t, w.forRow(unitKey("app/0")), "Trust app", "Rerun the failed hook of app/0")
}
