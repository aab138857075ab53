package ui

import (
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

func TestCursor(t *testing.T) {
	inBubble(t, "goes to the worst problem until the user moves", func(t *testing.T) {
		b := model.NewBuilder(model.Meta{Link: model.Link{State: model.Connecting}})
		s := show(t, b, Options{})
		s.shows("connecting")
		s.lacks("live")
		b.Meta.Link.State = model.Live
		s.put(startedMachine("0"), unit("vault/0", "0", "idle", "blocked", "Unit is sealed"))
		s.cursorIsOn("vault/0")
		s.put(failedUnit("web/0", ""))
		s.cursorIsOn("web/0")
		s.keys("k")
		s.put(failedMachine("1", quotaExceeded), failedMachine("2", quotaExceeded))
		s.cursorIsOn("web")
	})
	inBubble(t, "follows its entity, and stays at its neighbour when that goes", func(t *testing.T) {
		s := show(t, healthyModel(), Options{})
		s.put(readyUnit("web/5", "1"), readyUnit("web/10", "1"))
		s.at(unitKey("web/5"))
		s.put(readyUnit("app/0", "0"), readyUnit("web/1", "1"), startedMachine("0/lxd/0"))
		s.cursorIsOn("web/5")
		s.put(readyUnit("web/5", "0"))
		s.cursorIsOn("web/5")
		s.at(unitKey("web/1"))
		s.fake.Remove(unitKey("web/1"), now())
		s.publish()
		s.cursorIsOn("web/10")
		s.fake.Remove(unitKey("web/10"), now())
		s.publish()
		s.cursorIsOn("mysql/1")
	})
	inBubble(t, "n visits every problem, whatever hides it", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.put(model.Entity{Key: model.Key{Kind: model.Model, ID: "openstack"},
			Workload: status("suspended", "credential is not valid", 0)})
		s.keys("z / z z z enter")
		engine := diagnose.NewEngine(diagnose.Options{})
		engine.Update(s.fake.Snapshot(), now())
		for i := range engine.ProblemCount() + 1 {
			s.keys("n")
			s.cursorIsOn(engine.ProblemAt(i % engine.ProblemCount()).First().ID)
		}
		s.keys("N")
		s.cursorIsOn("vault/0")
	})
	inBubble(t, "keeps its event as others arrive, and enter goes to the entity", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.keys("4 j j")
		s.cursorIsOn("vault/0")
		for range 3 {
			s.put(readyUnit("mysql/0", "0"))
			s.wait(time.Second)
			s.put(failedUnit("mysql/0", "0"))
		}
		s.shows("×3")
		s.keys("enter")
		s.cursorIsOn("vault/0")
		s.shows("NAME STATE", "▾ ● 1 started")
	})
	inBubble(t, "answers the mouse, unless that is off", func(t *testing.T) {
		s := show(t, healthyModel(), Options{})
		lineOf := func(text string) int {
			lines := strings.Split(s.text(), "\n")
			return slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, text) })
		}
		s.send(tea.MouseClickMsg{X: 30, Y: lineOf("mysql/0"), Button: tea.MouseLeft})
		s.cursorIsOn("mysql/0")
		s.send(tea.MouseWheelMsg{Button: tea.MouseWheelDown})
		s.cursorIsOn("mysql/1")
		s.send(tea.MouseClickMsg{X: 26, Y: lineOf("3 Problems"), Button: tea.MouseLeft})
		s.shows("No problems.")
		s.keys("m")
		if s.root.View().MouseMode != tea.MouseModeNone {
			t.Error("the mouse is still asked for")
		}
	})
}

func TestHeader(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*model.Meta)
		want   string
	}{
		"stale": {func(m *model.Meta) { m.Link = model.Link{State: model.Stale, Since: now(), Reason: "EOF"} }, "stale"},
		"gone": {func(m *model.Meta) {
			m.Link = model.Link{State: model.Gone, Reason: "the model was removed"}
		}, "the model was removed"},
		"saved": {func(m *model.Meta) {
			m.Origin, m.Link, m.AsOf, m.File = model.FromFile, model.Link{}, now(), "s.json"
		}, "Saved status · from s.json"},
		"no API": {func(m *model.Meta) {
			m.Link = model.Link{State: model.Bootstrapping, Reason: "see jtop explain"}
		}, "see jtop explain"},
	} {
		inBubble(t, name, func(t *testing.T) {
			b := healthyModel()
			c.change(&b.Meta)
			s := show(t, b, Options{})
			s.shows(c.want)
			for _, keys := range []string{"2", "3", "4", "1 enter", "esc i", "esc ?", "esc r"} {
				s.keys(keys)
				s.lacks("live")
			}
		})
	}
	inBubble(t, "a long name pushes no warning out", func(t *testing.T) {
		b := healthyModel()
		b.Meta.Name, b.Meta.Simulated, b.Meta.ActionsOff = strings.Repeat("long-", 20), true, "you have read access"
		show(t, b, Options{}).shows("simulated read-only ● live")
	})
	inBubble(t, "a stale cluster beside a live model", func(t *testing.T) {
		b := kubernetesModel()
		b.Meta.Cluster = model.Link{State: model.Stale, Since: now().Add(-time.Minute), Reason: "connection refused"}
		show(t, b, Options{}).shows("● live", "Kubernetes data is stale · 1m00s old · connection refused")
	})
	inBubble(t, "settled only once a full status confirms it", func(t *testing.T) {
		s := show(t, healthyModel(), Options{Settle: 5 * time.Second, Bell: true})
		s.wait(8 * time.Second)
		s.shows("settling, confirming")
		if s.fake.polls != 1 || len(s.sequences) > 0 {
			t.Fatalf("%d polls, and sent %q", s.fake.polls, s.sequences)
		}
		s.fake.Meta.Link.Polled = now()
		s.publish()
		s.shows("✓ settled")
		s.put(failedUnit("mysql/0", "0"))
		s.put(failedUnit("mysql/1", "1"))
		if !slices.Equal(s.sequences, []string{"\a", "\a"}) || !strings.Contains(s.title(), "1 error") {
			t.Errorf("sent %q under the title %q, want one bell for settling and one for the error", s.sequences, s.title())
		}
	})
	inBubble(t, "a quiet model draws nothing new, and what was already wrong rings no bell", func(t *testing.T) {
		b := troubledModel()
		b.Meta.Origin, b.Meta.AsOf = model.FromFile, now()
		s := show(t, b, Options{Bell: true})
		before := s.title() + s.content()
		s.wait(90 * time.Second)
		if s.title()+s.content() != before || len(s.sequences) > 0 {
			t.Errorf("sent %q, and shows:\n%s", s.sequences, s.text())
		}
	})
	inBubble(t, "the theme follows the background only if asked to", func(t *testing.T) {
		for _, detect := range []bool{false, true} {
			s := show(t, healthyModel(), Options{DetectTheme: detect})
			before := s.title() + s.content()
			s.send(tea.BackgroundColorMsg{Color: color.White})
			if (s.title()+s.content() != before) != detect {
				t.Errorf("with DetectTheme %v, the opposite happened", detect)
			}
		}
	})
	inBubble(t, "a bootstrap turns into the normal screen", func(t *testing.T) {
		s := show(t, bootstrapModel(), Options{})
		s.wait(2 * time.Second)
		s.shows("service address stuck 3m02s")
		s.fake.Builder = kubernetesModel()
		s.publish()
		s.lacks("Bootstrap", "controller-service")
		s.cursorIsOn("web/0")
	})
}

func TestALongSignatureIsShownInFullAt80Columns(t *testing.T) {
	const id = "a-signature-of-our-own-with-a-very-long-id"
	own, err := catalog.Builtin().With("own.yaml", []byte(`
- {id: `+id+`, title: Ours, summary: It is ours., why: It is ours., check: Look., fix: Mend it.,
   rules: [{match: widget jammed}]}`))
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		s := show(t, liveModel(unit("db/0", "0", "idle", "blocked", "widget jammed")),
			Options{Diagnose: diagnose.Options{Catalog: own}})
		s.keys("3")
		s.shows(id)
	})
}
