package diagnose

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"jtop/model"
)

// chain is web, which needs api, which needs vault and pg.
func chain() *world {
	w := newWorld(Options{})
	for _, name := range []string{"web", "api", "vault", "pg"} {
		w.deploy(name, name, "0", "1")
	}
	w.integrate("web:backend", "api:serve")
	w.integrate("api:certificates", "vault:certificates")
	w.integrate("api:db", "pg:database")
	w.after(time.Hour)
	return w
}

func TestAChainSaysWhoWaitsForWhom(t *testing.T) {
	w := chain()
	w.say(sealed, "vault")
	w.say("blocked: Missing relations: certificates", "api")
	w.say("waiting: pondering", "web")
	w.expect(t, time.Hour, "warning blocked-needs-action vault/0,vault/1 < api/0,api/1,web/0,web/1,api,vault,web")

	en, root := w.engine, w.engine.ProblemAt(0)
	links := []Link{{"api", "vault", "certificates", true}, {"web", "api", "backend", false}}
	if !slices.Equal(root.Links(), links) {
		t.Errorf("links: %v", root.Links())
	}
	for i, want := range []struct {
		health Health
		note   string
	}{{Blocked, "held up by vault"}, {Stuck, "likely held up by api"}} {
		link := links[i]
		verdict := Verdict{
			Health: want.health, Problem: root, Follows: unitKey("vault/0"), HeldUpBy: appKey(link.To), Link: link,
		}
		for _, key := range []model.Key{appKey(link.From), unitKey(link.From + "/1")} {
			if en.Verdict(key) != verdict || en.Note(key) != want.note {
				t.Errorf("%s: %+v, %q", key.ID, en.Verdict(key), en.Note(key))
			}
		}
	}

	w.say("active", "vault")
	w.expectRoots(t, time.Hour, "api+0 web+0")
}

func TestSeveralRootsAreOnlyCandidates(t *testing.T) {
	w := chain()
	w.say(sealed, "vault")
	w.say(installFailed, "pg")
	w.say("waiting: pondering", "api")
	w.expectRoots(t, time.Hour, "pg+0 vault+0 api+0")
	en := w.engine
	if got := en.ProblemAt(2).Candidates(); !slices.Equal(got, []*Problem{en.ProblemAt(0), en.ProblemAt(1)}) {
		t.Errorf("%d candidates", len(got))
	}
	if note := en.Note(unitKey("api/0")); note != "may be held up by pg/0 or vault/0" {
		t.Errorf("note: %q", note)
	}
	w.say("waiting: Waiting for Vault", "api")
	w.expectRoots(t, time.Hour, "pg+0 vault+1")
}

func TestRequirersGoToProvidersFirst(t *testing.T) {
	w := chain()
	w.say(badOption, "web")
	w.say("waiting: pondering", "api")
	w.declare("api", "serve", model.Provider)
	w.expectRoots(t, time.Hour, "web+1")
	w.say(sealed, "vault")
	w.expectRoots(t, 0, "vault+1 web+0")
}

func TestABlockedAddOnHoldsNothingUp(t *testing.T) {
	w := chain()
	w.deploy("nrpe", "nrpe", "0")
	w.integrate("nrpe:general-info", "web:juju-info")
	w.say("blocked: Nagios server not configured or related", "nrpe")
	w.say("waiting: pondering", "web")
	w.expectRoots(t, time.Hour, "web+0 nrpe+0")
}

func TestAMissingRelationIsARootEvenWhileWaiting(t *testing.T) {
	w := chain()
	w.say(sealed, "vault")
	w.separate("api", "pg")
	w.say("waiting: Waiting for database relation", "api")
	w.say("waiting: Waiting for backend", "web")
	w.expectRoots(t, time.Hour, "api+1 vault+0")
}

func TestCyclesEnd(t *testing.T) {
	w := chain()
	w.integrate("pg:hook", "web:hook")
	w.say("waiting: Waiting for backend", "web")
	w.say(noDatabase, "api")
	w.say("waiting: Waiting for hook relation data", "pg")
	w.expectRoots(t, time.Hour, "api+0 pg+0 web+0")
	w.say(sealed, "vault")
	w.say("waiting: Incomplete relations: database, certificates", "api")
	w.expectRoots(t, 0, "vault+3")
}

func TestARootInProgressHoldsStuckClocks(t *testing.T) {
	w := chain()
	w.say(noDatabase, "api")
	w.after(15 * time.Minute)
	w.say("maintenance: installing", "pg")
	w.expect(t, 15*time.Minute)
	if note := w.engine.Note(unitKey("api/0")); note != "not counted as stuck while pg is coming up" {
		t.Errorf("note: %q", note)
	}
	w.expectRoots(t, 5*time.Minute, "pg+1")

	w.say("active", "pg")
	w.expect(t, 0)
	if due, _ := w.engine.NextDeadline(); !due.Equal(w.now.Add(20 * time.Minute)) {
		t.Errorf("the next deadline is in %v", due.Sub(w.now))
	}
	w.expectRoots(t, 20*time.Minute, "api+0")

	w.unit("pg/0", "", "executing: running config-changed hook", "active")
	w.expectRoots(t, time.Second, "api+0")
	w.unit("pg/0", "", "idle", "active")
	w.expectRoots(t, time.Second, "api+0")
}

func TestAFailedHookPointsToItsRootWhichRanksAheadOfIt(t *testing.T) {
	w := chain()
	w.say(sealed, "vault")
	w.say(installFailed, "pg")
	w.say(`error: hook failed: "certificates-relation-changed" for api:certificates`, "api")
	w.say("waiting: Waiting for backend", "web")
	w.expectRoots(t, time.Hour, "vault+0 api+1 pg+0")
	en := w.engine
	vault, api, pg := en.ProblemAt(0), en.ProblemAt(1), en.ProblemAt(2)
	if api.CausedBy() != vault || pg.CausedBy() != nil || vault.Severity() != Warning {
		t.Errorf("api is caused by %v, pg by %v; vault's is a %v", api.CausedBy(), pg.CausedBy(), vault.Severity())
	}
	w.say("active", "vault")
	if w.expectRoots(t, 0, "api+1 pg+0"); api.CausedBy() != nil {
		t.Error("the cause outlasts its problem")
	}
}

func TestHooksThatFailAtEachOtherHaveNoCause(t *testing.T) {
	w := chain()
	w.say(`error: hook failed: "db-relation-changed"`, "api")
	w.say(`error: hook failed: "database-relation-changed"`, "pg")
	w.expectRoots(t, 0, "api+0 pg+0")
	if w.engine.ProblemAt(0).CausedBy() != nil || w.engine.ProblemAt(1).CausedBy() != nil {
		t.Error("one is said to cause the other")
	}
}

func TestOtherKindsOfRoot(t *testing.T) {
	offer := model.Key{Kind: model.SAAS, ID: "remote-db"}
	for want, cause := range map[string]func(*world){
		"remote-db+1": func(w *world) {
			w.separate("api", "pg")
			w.Put(model.Entity{Key: offer, Workload: model.Status{Value: "blocked", Message: "Waiting for db"}}, w.now)
			w.integrate("api:db", "remote-db:database")
		},
		"7+1": func(w *world) {
			w.machine("7", down, overQuota)
			w.unit("pg/0", "7", "allocating", noMachine)
		},
		"pg+1": func(w *world) {
			w.say(noDatabase, "pg")
			w.object("pod/pg-0", "pg/0", crashLoop)
			w.unit("pg/1", "", "idle", "active")
		},
		"api+1": func(w *world) {
			w.separate("api", "pg")
			w.deploy("pg", "postgresql")
			w.relate("api", "pg", "suspended")
		},
	} {
		w := chain()
		w.say(noDatabase, "api")
		cause(w)
		w.expectRoots(t, time.Hour, want)
	}
}

func TestUnitsThatOnlyWaitFollowTheirBlockedApplication(t *testing.T) {
	w := chain()
	w.app("api", "blocked: Missing relation: cache")
	w.say("waiting", "api")
	w.say("waiting: Waiting for backend", "web")
	w.expect(t, time.Hour, "warning blocked-missing-relation api < api/0,api/1,web/0,web/1,web")
}

func TestAHintHidesNoWarning(t *testing.T) {
	w := chain()
	w.Meta.Untimed = true
	w.say("maintenance: installing", "pg")
	w.say(noDatabase, "api")
	w.expectRoots(t, 0, "pg+1")
	w.say("blocked: Missing relations: database", "api")
	w.expectRoots(t, 0, "api+0 pg+0")
}

func TestAChangeOnTheRootLeavesItsDependentsAlone(t *testing.T) {
	w := chain()
	w.say(sealed, "vault")
	w.say(awaitsCerts, "api")
	id := w.after(time.Hour).ProblemAt(0).ID()
	w.unit("vault/0", "", "idle", "active")
	for _, key := range w.engine.Update(w.Snapshot(), w.now) {
		if key != unitKey("vault/0") && key != appKey("vault") {
			t.Errorf("%s changed", key.ID)
		}
	}
	if got := w.engine.ProblemAt(0).ID(); got != id || len(id) != 10 {
		t.Errorf("the id went from %s to %s", id, got)
	}
	if follows := w.engine.Verdict(unitKey("api/0")).Follows; follows != unitKey("vault/1") {
		t.Errorf("api/0 follows %s", follows.ID)
	}
}

// BenchmarkOneChangeInACascade grows both the applications and their units.
func BenchmarkOneChangeInACascade(b *testing.B) {
	for _, changed := range []struct{ name, unit, status string }{
		{"root", "vault/0", sealed}, {"dependent", "api0/0", awaitsCerts},
	} {
		for _, side := range []int{10, 100} {
			b.Run(fmt.Sprint(changed.name, ", ", 2*side*side, " units"), func(b *testing.B) {
				w := sealedCloud(side, 2*side)
				for i := 0; b.Loop(); i++ {
					w.unit(changed.unit, "", "idle", []string{"active", changed.status}[i%2])
					w.after(time.Millisecond).State(appKey("vault"))
				}
				if held := w.engine.ProblemAt(0).HeldUpApplications(); held != side-1 {
					b.Errorf("the root holds up %d applications", held)
				}
			})
		}
	}
}

func sealedCloud(apps, unitsOfEach int) *world {
	w := newWorld(Options{})
	for unit := range unitsOfEach {
		w.unit(fmt.Sprint("vault/", unit), "", "idle", sealed)
	}
	for app := range apps - 1 {
		for unit := range unitsOfEach {
			w.unit(fmt.Sprintf("api%d/%d", app, unit), "", "idle", awaitsCerts)
		}
		w.integrate(fmt.Sprintf("api%d:certificates", app), "vault:certificates")
	}
	w.after(time.Hour)
	return w
}
