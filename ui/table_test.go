package ui

import (
	"fmt"
	"testing"
	"testing/synctest"

	"jtop/model"
)

func TestARowThatWasActedOnOutlastsTheFilter(t *testing.T) {
	for _, narrowing := range []string{"/ q u o t a enter", "f"} {
		inBubble(t, narrowing, func(t *testing.T) {
			s := show(t, troubledModel(), Options{})
			s.keys(narrowing)
			s.at(model.MachineKey("3"))
			s.keys("r y")
			s.put(startedMachine("3"), readyUnit("ceph-osd/0", "3"))
			s.cursorIsOn("3")
			s.shows("● 3 started acted on")
			s.keys("G g")
			s.cursorIsOn("3")
			s.keys("esc")
			s.lacks("acted on")
			s.cursorIsOn("3")
			s.keys(narrowing)
			s.lacks("● 3 started")
		})
	}
	inBubble(t, "an empty list offers no mark", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.keys("/ z z z enter")
		s.lacks("space mark")
	})
}

func TestTheFirstScreenShowsTroubleBeforeHealthyRows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := liveModel(failedMachine("9", quotaExceeded), startedMachine("10"), failedUnit("web/0", "10"))
		for i := range 9 {
			b.Put(startedMachine(fmt.Sprint(i)), now())
		}
		b.Put(failedMachine("8", quotaExceeded), now())
		s := show(t, b, Options{})
		s.cursorIsOn("8")
		s.shows("✗ 9", "✗ web/0")
		before := s.text()
		s.keys("j k")
		if s.text() != before {
			t.Errorf("the first keys scrolled:\n%s", s.text())
		}
	})
}

func TestProblemsOutOfSightAreCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.shows("+2 problems")
		s.resize(80, 70)
		s.lacks("+2 problems")
	})
}

func TestAnApplicationSaysWhatItsUnitsSay(t *testing.T) {
	web := model.Key{Kind: model.Application, ID: "web"}
	for name, c := range map[string]struct {
		word  string
		units []model.Entity
		want  []string
	}{
		"failed": {"active", []model.Entity{readyUnit("web/0", "0"), failedUnit("web/1", "0")}, []string{"✗ web error"}},
		"recovered": {"error", []model.Entity{readyUnit("web/0", "0")},
			[]string{"● web active", "State active: Unit is ready"}},
		"no units": {"error", nil, []string{"● web ok"}},
		"held up": {"active", []model.Entity{unit("web/0", "2/lxd/0", "allocating", "waiting", "waiting for machine")},
			[]string{"○ web waiting", "openstack 2 sudo lxc image list"}},
		"held up and failed": {"waiting", []model.Entity{unit("web/0", "2/lxd/0", "allocating", "waiting",
			"waiting for machine"), failedUnit("web/1", "0")},
			[]string{"✗ web error", "─ ✗ The install hook failed"}},
	} {
		inBubble(t, name, func(t *testing.T) {
			s := show(t, liveModel(append(c.units, application("web", c.word), startedMachine("0"), startedMachine("1"),
				startedMachine("2"),
				failedMachine("1/lxd/0", imageMismatch), failedMachine("2/lxd/0", imageMismatch))...), Options{})
			s.at(web)
			s.shows(c.want...)
		})
	}
}

func TestAStateWordIsShortenedAndNotCut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, liveModel(startedMachine("0"), failedUnit("web/0", "0")), Options{})
		retrying := unit("web/0", "0", "executing", "maintenance", "installing")
		retrying.Agent.Message = "running install hook"
		s.put(retrying)
		s.shows("web/0 error, retrying")
		s.resize(70, 24)
		s.shows("web/0 retrying")
	})
}

func TestARecordedNamespaceIsShownAsANamespace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := namespaceModel()
		b.Meta.Origin, b.Meta.AsOf = model.FromRecording, now()
		s := show(t, b, Options{})
		s.shows("namespace cos", "1 Pods", "pod/debug")
		s.keys("g")
		s.shows("─ ● pod/debug")
		s.keys("enter")
		s.lacks("pod pod/")
	})
}
