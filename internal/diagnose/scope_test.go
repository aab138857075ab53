package diagnose

import (
	"testing"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

func (w *world) scopeOf(key model.Key) catalog.Scope {
	en := w.after(0)
	return scopeOf(en.graph.nodes[key], en.snap, en.graph)
}

func TestAScopeHasTheCloudAndTheBase(t *testing.T) {
	w := newWorld(Options{})
	w.Meta.Cloud = "maas/default"
	w.machine("0", "started", "running")
	w.change(model.MachineKey("0"), func(e *model.Entity) { e.Base = "ubuntu@24.04" })
	w.unit("db/0", "0", "idle", "active")
	if s := w.scopeOf(unitKey("db/0")); s.Controller != "prod" || s.Cloud != "maas" || s.Base != "ubuntu@24.04" {
		t.Errorf("got %+v", s)
	}
}

func TestTheRemoteUnitIsKnownOnlyForOneSide(t *testing.T) {
	w := newWorld(Options{})
	for _, unit := range []string{"blog/0", "pg-bouncer/0", "pg/10", "pg/2", "redis/0"} {
		w.unit(unit, "", "idle", "active")
	}
	expect := func(want string) {
		t.Helper()
		if got := w.scopeOf(unitKey("blog/0")).RemoteUnit; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	w.integrate("blog:db", "pg:database")
	expect("pg/2")
	w.integrate("blog:cache", "redis:redis")
	expect("")
	w.unit("blog/0", "", "idle", `error: hook failed: "cache-relation-changed"`)
	expect("redis/0")
	w.Remove(unitKey("redis/0"), w.now)
	expect("")
}

func TestAPodSpecCharmsHooksAreInItsOperator(t *testing.T) {
	for name, c := range map[string]struct {
		providerID, otherPod, want string
	}{
		"sidecar":          {"db-0", "pod/db-1", "db-0"},
		"by its unit's id": {"7c1f0e52-9d1b-4b7e-8a55-0f3c2d9e6a11", "pod/db-1", "db-operator-0"},
		"by its operator":  {"db-0", "pod/db-operator-0", "db-operator-0"},
	} {
		w := newWorld(Options{})
		w.Meta.Type = "caas"
		w.unit("db/0", "", "idle", installFailed)
		w.change(unitKey("db/0"), func(e *model.Entity) { e.ProviderID = c.providerID })
		w.object(c.otherPod, "db", "ready")
		if s := w.scopeOf(unitKey("db/0")); s.Pod != c.want || s.PodSpec == (name == "sidecar") {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestAdviceSaysWhatItsCommandsNeed(t *testing.T) {
	const addKey = "juju add-ssh-key -m prod:admin/web "
	for version, want := range map[string]string{"3.6.14": "!" + addKey, "4.0.1": addKey} {
		w := newWorld(Options{})
		w.Meta.Version = version
		w.machine("0", down, "running")
		wantAdvice(t, w.after(0), model.MachineKey("0"), "juju ssh ", want)
	}

	w := newWorld(Options{})
	w.Meta.Type, w.Meta.Access = "caas", model.ClusterAccess{Server: "192.0.2.1:6443"}
	w.object("pod/db-0", "", crashLoop)
	wantAdvice(t, w.after(0), objectKey("pod/db-0"), catalog.NoContext, "cluster at 192.0.2.1:6443")
	w.Meta.Access.Context = "lab"
	wantAdvice(t, w.after(0), objectKey("pod/db-0"), "--context lab -n web", "!192.0.2.1")
}

func TestRelationDataIsAskedOfTheSideThatShowsIt(t *testing.T) {
	for version, unit := range map[string]string{"3.6.14": "blog/0 --endpoint db", "4.0.1": "pg/0"} {
		w := newWorld(Options{})
		w.Meta.Version = version
		w.deployCharm("blog", "blocked: Missing relations: database", withEndpoint("db", model.Requirer, 1))
		w.deployCharm("pg", "active", nil)
		w.integrate("blog:db", "pg:database")
		wantAdvice(t, w.after(0), unitKey("blog/0"), "juju show-unit -m prod:admin/web "+unit+"\n")
	}
}
