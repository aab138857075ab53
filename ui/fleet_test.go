package ui

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/monitor"
	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/watch"
)

func (d *fakeDirectory) onScreen(t *testing.T, want ...string) {
	t.Helper()
	var names []string
	for name, m := range d.members {
		if m.onScreen.Load() {
			names = append(names, name)
		}
	}
	if !slices.Equal(names, want) {
		t.Fatalf("%q are followed closely, want %q", names, want)
	}
}

func blockVault(b *model.Builder) { b.Put(sealedVault(), now()) }

func TestTheListOfModels(t *testing.T) {
	inBubble(t, "is green only for a model that is known to be well now", func(t *testing.T) {
		s, d := showFleet(t, troubledModel(), Options{})
		s.shows("● prod:admin/web", "· lab:admin/slow - reading…", "1/8")
		d.change(s, "prod:admin/web", func(b *model.Builder) {
			b.Meta.Link.State, b.Meta.Link.Reason = model.Stale, "no answer for 10s"
		})
		s.shows("▲ prod:admin/web", "stale · no answer for 10s", "0/8")
		s.lacks("●")
	})
	inBubble(t, "keeps the cursor on its model as the order changes, and through an outage", func(t *testing.T) {
		s, d := showFleet(t, troubledModel(), Options{})
		s.keys("G")
		d.change(s, "prod:admin/web", func(b *model.Builder) {
			b.Put(unit("web/0", "0", "idle", "error", installFailed), now())
		})
		s.cursorIsOn("prod:admin/web")
		down := d.listings[2]
		down.Trouble = unreachable()
		d.updates <- down
		s.wait(2 * time.Second)
		s.cursorIsOn("prod:")
		s.shows("Cannot reach controller prod · 4 models unknown")
		s.lacks("✗ prod:admin/web")
	})
	inBubble(t, "leads from a SAAS to the offering model, and copies that one's command", func(t *testing.T) {
		s, _ := showFleet(t, troubledModel(), Options{})
		s.keys("/ s h o p tab")
		s.shows("From prod:data/keys: Vault is sealed")
		s.keys("y u")
		s.cursorIsOn("prod:data/keys")
		s.shows("The same in", "lab:admin/secrets")
		if len(s.copied) != 1 || !strings.Contains(s.copied[0], "-m prod:data/keys") {
			t.Errorf("y copied %q", s.copied)
		}
	})
	inBubble(t, "opens at the offering model from a SAAS in a model", func(t *testing.T) {
		s, d := showFleet(t, troubledModel(), Options{})
		d.change(s, "prod:data/keys", func(b *model.Builder) { b.Put(failedUnit("backup/0", "0"), now()) })
		s.keys("/ s h o p enter")
		s.shows("u offering model")
		s.keys("u")
		s.cursorIsOn("prod:data/keys")
		s.shows("Vault is sealed", "2 of 2")
		s.keys("enter")
		s.cursorIsOn("vault/0")
	})
	inBubble(t, "is started by a SAAS, and says if it lacks the offering model", func(t *testing.T) {
		for url, want := range map[string]string{
			"prod:data/keys.vault": "juju status -m prod:data/keys vault",
			"prod:data/gone.vault": "prod:data/gone, which offers vault, is not among the models",
		} {
			s := show(t, liveModel(sealedSAAS(url)), Options{Fleet: estate(troubledModel()).starter(t)})
			s.keys("u")
			s.wait(2 * time.Second)
			s.shows(want)
		}
	})
	inBubble(t, "says where a hand-over can be copied", func(t *testing.T) {
		s, _ := showFleet(t, troubledModel(), Options{})
		s.keys("H")
		s.shows("Press enter first")
	})
	inBubble(t, "takes every letter as text during a search", func(t *testing.T) {
		s, _ := showFleet(t, troubledModel(), Options{})
		s.keys("/ q j k y ?")
		s.shows("find model: qjky?", "No listed model matches")
		s.keys("esc ?")
		s.shows("Help")
		if s.quits > 0 || len(s.copied) > 0 {
			t.Errorf("%d quits, and %q copied", s.quits, s.copied)
		}
	})
	inBubble(t, "opens a model on the problem that the pane explains", func(t *testing.T) {
		s, _ := showFleet(t, troubledModel(), Options{})
		s.keys("n")
		_, title, _ := strings.Cut(s.prose(), "─ ")
		title, _, _ = strings.Cut(title, " · 2 of ")
		s.keys("enter")
		s.shows("Machines", "─ "+title)
	})
	inBubble(t, "follows only the model on screen, and loses nothing of one that is left", func(t *testing.T) {
		s, d := showFleet(t, troubledModel(), Options{})
		d.onScreen(t)
		s.keys("G enter")
		d.onScreen(t, "prod:admin/web")
		d.change(s, "prod:admin/web", blockVault)
		s.keys("esc")
		d.onScreen(t)
		s.cursorIsOn("prod:admin/web")
		s.wait(time.Minute)
		s.keys("enter")
		s.shows("vault/0 blocked 6m0")
		s.keys("4")
		s.shows("Unit is sealed")
		s.keys(": k e y s enter")
		d.onScreen(t, "prod:data/keys")
		if closes := d.members["prod:admin/web"].closes; closes > 0 {
			t.Errorf("the model that was left was closed %d times", closes)
		}
	})
	inBubble(t, "is not started until it is asked for, and then only once", func(t *testing.T) {
		d := estate(troubledModel())
		s := show(t, troubledModel(), Options{Fleet: d.starter(t)})
		s.wait(time.Minute)
		before := d.starts
		s.keys(": esc : esc")
		s.shows("Machines")
		d.onScreen(t, "prod:admin/openstack")
		if before != 0 || d.starts != 1 {
			t.Errorf("it was started %d times before the key, and %d in all", before, d.starts)
		}
	})
	inBubble(t, "says why it could not be started", func(t *testing.T) {
		failing := func() (*fleet.Fleet, error) { return nil, errors.New("controllers.yaml is damaged") }
		s := show(t, troubledModel(), Options{Fleet: failing})
		s.keys(":")
		s.shows("controllers.yaml is damaged")
		s.keys("x enter esc esc")
		s.shows("Machines")
	})
}

func TestTheBellRingsOnceForANewProblemInAnyModel(t *testing.T) {
	inBubble(t, "blocked ones included", func(t *testing.T) {
		s, d := showFleet(t, troubledModel(), Options{Bell: true})
		rang := func(when string, want int) {
			t.Helper()
			if len(s.sequences) != want {
				t.Fatalf("%s, the bell has rung %d times, want %d", when, len(s.sequences), want)
			}
		}
		d.change(s, "lab:admin/slow", func(b *model.Builder) {
			blockVault(b)
			b.Meta.Link = model.Link{State: model.Live, Polled: now()}
		})
		rang("after the first readings", 0)
		s.keys("enter")
		d.change(s, "prod:admin/web", blockVault)
		rang("after a problem in another model", 1)
		d.change(s, "prod:admin/openstack", func(b *model.Builder) {
			b.Put(unit("new/0", "0", "idle", "blocked", "Missing relation: database"), now())
		})
		rang("after one in the model on screen", 2)
		down := d.listings[1]
		down.Trouble = unreachable()
		d.updates <- down
		s.wait(5 * time.Second)
		rang("after a controller was lost", 3)
	})
}

func TestABundlesModelsAreListedWithWhatTheirLogsShow(t *testing.T) {
	inBubble(t, "and can be entered", func(t *testing.T) {
		files := unitLogs()
		files["status-a.json"] = statusOf("shop", withUnit("cart/0", "active", ""))
		files["status-b.json"] = statusOf("keys", withUnit("vault/0", "blocked", "Unit is sealed"))
		b := readBundle(t, files)
		start := func() (*fleet.Fleet, error) {
			return watch.BundledFleet(t.Context(), b, time.Time{}, monitor.Options{}), nil
		}
		shop, err := b.Find("shop")
		if err != nil {
			t.Fatal(err)
		}
		s := show(t, nil, Options{Source: watch.OpenBundled(b, shop, time.Time{}), Fleet: start})
		s.resize(120, 30)
		s.keys(":")
		s.wait(2 * time.Second)
		s.shows("saved", "✗ (unknown model) ?/2", "+1 problem", "▲ prod:keys 0/1", "● prod:shop 1/1")
		s.keys("enter l")
		s.shows("No status", "Traceback: KeyError: 'port'")
	})
}

func TestAModelIsNotLeftInTheMiddleOfAReplacement(t *testing.T) {
	inBubble(t, "for the list, from which q would quit", func(t *testing.T) {
		s, d := showFleet(t, elevenContainers(), Options{})
		hold := make(chan struct{})
		defer close(hold)
		d.members["prod:admin/openstack"].holdActs = hold
		s.keys(": o p e n s t a c k enter 3 x y esc esc esc")
		s.shows("a replacement is under way")
		d.onScreen(t, "prod:admin/openstack")
	})
}

func TestATaskFromAnEarlierVisitIsNotDenied(t *testing.T) {
	inBubble(t, "T points to the timeline", func(t *testing.T) {
		s, _ := showFleet(t, charmModel(needsOption), Options{})
		s.keys(": o p e n s t a c k enter T")
		s.shows("since you opened this model", "4 Events has earlier ones.")
	})
}
