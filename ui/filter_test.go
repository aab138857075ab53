package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/model"
)

// filterBy replaces the filter.
func (s *screen) filterBy(text string) {
	s.keys("/ ctrl+u")
	s.send(tea.PasteMsg{Content: text})
	s.keys("enter")
}

func machineIn(id, zone, address string) model.Entity {
	m := startedMachine(id)
	m.Details = model.Details{Zone: zone, Address: address, Hostname: "node-" + id}
	return m
}

func zonedModel() *model.Builder {
	first, store := machineIn("2", "AZ1", "10.0.0.1"), application("store", "active")
	first.Addresses, store.Charm = "10.0.0.1,fd00::7", "ceph-osd"
	store.Offers = []model.Offer{{Name: "blocks", Endpoints: []model.Endpoint{{Name: "volumes", Interface: "rbd-pool"}}}}
	agent := readyUnit("neutron-ovs-agent/0", "")
	agent.Parent = unitKey("web/0")
	return liveModel(
		machineIn("0", "AZ12", "10.0.0.12"), machineIn("1", "nova", "10.0.0.13"), first,
		machineIn("2/lxd/0", "", "10.0.3.4"), store, application("web", "active"), agent,
		readyUnit("store/0", "0"), readyUnit("cache/0", "1"), readyUnit("store/1", "2"), readyUnit("web/0", "2/lxd/0"))
}

func TestFilter(t *testing.T) {
	inBubble(t, "an address or a host name leads to what has it, and the row says why", func(t *testing.T) {
		s := show(t, zonedModel(), Options{})
		for _, c := range [][3]string{
			{"10.0.0.1", "2", "10.0.0.1"}, {"FD00::7", "2", "ip fd00::7"}, {"node-1", "1", "host node-1"},
			{"ip:10.0.3.4", "2/lxd/0", "10.0.3.4"},
		} {
			s.filterBy(c[0])
			s.cursorIsOn(c[1])
			s.shows(c[2])
		}
		s.keys("2")
		s.filterBy("10.0.0.1")
		s.cursorIsOn("store/1")
	})
	inBubble(t, "a row is found by what holds it up, while that lasts", func(t *testing.T) {
		s := show(t, cascadeModel(), Options{})
		s.filterBy("held vault ovn")
		s.shows("ovn-central/0")
		s.lacks("ceph-osd/0")
		s.put(readyUnit("vault/0", "0"), readyUnit("vault/1", "0"), readyUnit("vault/2", "0"))
		s.shows("Nothing here matches")
	})
	inBubble(t, "a revision is a field", func(t *testing.T) {
		store, web := application("store", "active"), application("web", "active")
		store.Revision, web.Revision = "12", "125"
		s := show(t, liveModel(store, web), Options{})
		s.keys("2")
		s.filterBy("rev:12")
		s.cursorIsOn("store")
		s.shows("1 found")
	})
	inBubble(t, "an offer is found by its name, endpoints and interfaces", func(t *testing.T) {
		b := zonedModel()
		store := *b.Get(model.Key{Kind: model.Application, ID: "store"})
		store.Relations = []model.Relation{{Endpoint: "metrics", App: "web", Status: "joined"}}
		b.Put(store, now())
		s := show(t, b, Options{})
		s.keys("2")
		for word, why := range map[string]string{"blocks": "", "volumes": "offers volumes", "rbd": "offers rbd-pool"} {
			s.filterBy(word)
			s.cursorIsOn("store")
			s.shows("1 found", why)
		}
		s.filterBy("")
		s.keys("5")
		s.shows("metrics")
		s.filterBy("rbd")
		s.lacks("metrics")
	})
	inBubble(t, "a unit has its machine's zone and its application's charm, as they change", func(t *testing.T) {
		s := show(t, zonedModel(), Options{})
		s.keys("2")
		s.filterBy("az:AZ1")
		s.shows("store/1", "web/0", "neutron-ovs-agent/0")
		s.lacks("store/0", "cache/0")
		s.filterBy("az:AZ1 !ceph")
		s.lacks("store/1")
		s.put(application("store", "active"))
		s.shows("store/1")
		s.put(machineIn("2", "AZ3", "10.0.0.1"))
		s.shows("store/0") // AZ12 is now the nearest
		s.lacks("store/1", "web/0", "neutron-ovs-agent/0")
	})
	inBubble(t, "a name that holds the word leaves out looser matches, in every view", func(t *testing.T) {
		s := show(t, zonedModel(), Options{})
		s.put(unit("neutron-ovs-agent/1", "0", "idle", "blocked", "Odd"))
		s.filterBy("nova")
		s.shows("agent/1", "cache/0")
		s.put(readyUnit("nova-compute/0", "0"))
		for _, view := range []string{"1", "2", "3", "4"} {
			s.keys(view)
			s.lacks("Odd", "cache/0")
		}
		s.fake.Remove(unitKey("nova-compute/0"), now())
		s.publish()
		s.shows("Odd")
		s.keys("1")
		s.shows("Odd")
	})
	inBubble(t, "a problem is left out with the last of its entities", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.keys("3")
		s.filterBy("!nova-compute/0")
		s.shows("The install hook failed")
		s.filterBy("!nova")
		s.lacks("The install hook failed")
	})
	inBubble(t, "events are found by their entity's fields", func(t *testing.T) {
		s := show(t, zonedModel(), Options{})
		s.put(failedUnit("store/0", "0"), failedUnit("store/1", "2"))
		s.keys("4")
		s.filterBy("az:AZ1 state:error")
		s.shows("store/1")
		s.lacks("store/0")
	})
	inBubble(t, "the tabs give way to a long filter", func(t *testing.T) {
		s := show(t, zonedModel(), Options{})
		s.filterBy("az:AZ1 charm:ceph-osd !cache")
		s.shows("1 Machines 2 3", "/az:AZ1 charm:ceph-osd !cache · 1 found")
	})
}

func TestSort(t *testing.T) {
	inBubble(t, "S goes round, and the cursor stays on its row", func(t *testing.T) {
		old := unit("old/0", "2", "idle", "blocked", "Odd")
		old.Workload.Since = now().Add(-time.Hour)
		old.Agent.Since = old.Workload.Since
		s := show(t, liveModel(startedMachine("0"), startedMachine("1"), startedMachine("2"),
			readyUnit("well/0", "0"), readyUnit("aside/0", "1"), failedUnit("worst/0", "1"), old), Options{})
		s.resize(80, 40)
		s.at(unitKey("well/0"))
		listsInOrder := func(names ...string) {
			t.Helper()
			rest := s.text()
			for _, name := range names {
				var found bool
				if _, rest, found = strings.Cut(rest, name); !found {
					t.Fatalf("want %v in that order:\n%s", names, s.text())
				}
			}
			s.cursorIsOn("well/0")
		}
		s.keys("S")
		listsInOrder("by state", "worst/0", "aside/0", "old/0", "well/0")
		s.keys("S")
		listsInOrder("by time", "old/0", "worst/0", "aside/0", "well/0")
		s.put(readyUnit("old/0", "2"))
		listsInOrder("by time", "worst/0", "well/0", "old/0")
		s.keys("S")
		listsInOrder("well/0", "aside/0", "worst/0", "old/0")
		s.lacks("by time")
	})
	inBubble(t, "a status with no times is not sorted by time", func(t *testing.T) {
		b := healthyModel()
		b.Meta.Untimed = true
		s := show(t, b, Options{})
		s.keys("S")
		s.shows("by state")
		s.keys("S")
		s.lacks("by state")
		s.lacks("by time")
	})
}

// tallModel has thirty machines, each with a container that holds a unit.
func tallModel() *model.Builder {
	var entities []model.Entity
	for i := range 30 {
		container := fmt.Sprint(i, "/lxd/0")
		entities = append(entities,
			startedMachine(fmt.Sprint(i)), startedMachine(container), readyUnit(fmt.Sprint("db/", i), container))
	}
	return liveModel(entities...)
}

func TestHealthyBranchesFold(t *testing.T) {
	inBubble(t, "only while the model does not fit, and one key opens a whole branch", func(t *testing.T) {
		s := show(t, tallModel(), Options{})
		s.shows("▸ ● 0 started", "1 unit ready")
		s.lacks("db/")
		s.keys("o")
		s.shows("db/0")
		s.lacks("db/1")
		s.resize(80, 120)
		s.shows("db/1", "db/29")
	})
	inBubble(t, "trouble opens a branch, unless the user folded it", func(t *testing.T) {
		s := show(t, tallModel(), Options{})
		s.keys("o o j")
		s.put(failedUnit("db/0", "0/lxd/0"), failedUnit("db/2", "2/lxd/0"))
		s.shows("✗ db/2", "▸ ● 0 started", "✗ 1 failed")
		s.lacks("✗ db/0")
		s.keys("n")
		s.cursorIsOn("db/0")
	})
	inBubble(t, "a branch that heals folds only once it is out of sight", func(t *testing.T) {
		s := show(t, tallModel(), Options{})
		s.put(failedUnit("db/2", "2/lxd/0"))
		s.keys("k j")
		s.put(readyUnit("db/2", "2/lxd/0"))
		s.cursorIsOn("db/2")
		s.keys("g")
		s.shows("db/2")
		s.keys("G g")
		s.lacks("db/2")
	})
	inBubble(t, "the cursor stays on a unit that was found, or that moves", func(t *testing.T) {
		s := show(t, tallModel(), Options{})
		s.filterBy("db/2")
		s.keys("esc")
		s.cursorIsOn("db/2")
		s.lacks("db/3")
		s.put(readyUnit("db/2", "20/lxd/0"))
		s.cursorIsOn("db/2")
	})
	inBubble(t, "z unfolds all, and goes back", func(t *testing.T) {
		s := show(t, tallModel(), Options{})
		s.keys("z")
		s.shows("db/0", "db/1")
		s.put(failedUnit("db/1", "1/lxd/0"))
		s.keys("z")
		s.shows("✗ db/1")
		s.lacks("db/0")
		s.keys("z")
		s.lacks("✗ db/1")
	})
}
