package ui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"jtop/model"
)

func detailedModel() *model.Builder {
	host, app := startedMachine("0"), application("db", "active")
	host.Hostname, host.Spec = "node-a", "cores=2 availability-zone=az1"
	app.Details = model.Details{Charm: "mysql", Channel: "8.0/stable rev 240", Upgrade: "313", Version: "8.0.36"}
	app.Offers = []model.Offer{{Name: "sql", Active: 1, Total: 2}}
	busy := unit("db/0", "0", "executing", "active", "")
	busy.Address, busy.Ports = "10.0.0.10", "3306/tcp"
	return liveModel(host, app, busy)
}

var titleLine = regexp.MustCompile(`(?m)^ +NAME .*MESSAGE`)

func (s *screen) hasColumns(want string) {
	s.t.Helper()
	if got := strings.Join(strings.Fields(titleLine.FindString(s.text())), " "); got != "NAME STATE FOR "+want {
		s.t.Fatalf("the columns are not %s:\n%s", want, s.text())
	}
}

func TestColumnsAppearAsWidthAllows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, detailedModel(), Options{})
		s.hasColumns("MESSAGE")
		s.shows("db/0 executing")
		s.resize(130, 24)
		s.hasColumns("AGENT ADDRESS HOST MESSAGE")
		s.resize(200, 24)
		s.hasColumns("AGENT ADDRESS PORTS HOST INST ID ZONE BASE CHARM CHANNEL REV UPGRADE MESSAGE")
		s.shows("10.0.0.10 node-a node-0 az1 ubuntu@22.04", "db/0 active")
		s.shows("executing 10.0.0.10 3306/tcp mysql 8.0/stable 240")
		s.keys("2")
		s.hasColumns("AGENT MACHINE ADDRESS PORTS ZONE BASE CHARM CHANNEL REV UPGRADE VERSION MESSAGE")
		s.shows("mysql 8.0/stable 240 313 8.0.36 0/1 units ready · offers sql (1/2 connected)")
		s.shows("executing 0 10.0.0.10 3306/tcp az1")
	})
}

func TestAColumnGoesWithItsLastValue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, detailedModel(), Options{})
		s.resize(200, 24)
		s.keys("2")
		s.shows("UPGRADE")
		app := *s.fake.Get(model.Key{Kind: model.Application, ID: "db"})
		app.Upgrade = ""
		s.put(app)
		s.lacks("UPGRADE")
	})
}

func TestColumnsHoldStillWhileScrollingAndFiltering(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := detailedModel()
		for i := 1; i < 60; i++ {
			host := startedMachine(fmt.Sprint(i))
			host.Hostname = strings.Repeat("n", i/3)
			b.Put(host, now())
		}
		s := show(t, b, Options{})
		s.resize(200, 24)
		first := titleLine.FindString(s.text())
		for _, keys := range []string{"G", "g", "/ a z 1 enter"} {
			s.keys(keys)
			if got := titleLine.FindString(s.text()); got != first || got == "" {
				t.Errorf("after %s:\n%s\n%s", keys, first, got)
			}
		}
	})
}

func TestDetailsShowEveryColumnAtAnyWidth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, detailedModel(), Options{})
		s.at(unitKey("db/0"))
		s.keys("enter")
		s.resize(40, 40)
		s.shows("Workload active", "Agent executing", "On machine 0", "mysql · 8.0/stable rev 240", "rev 313 is available",
			"Host name node-a", "Zone az1", "Base ubuntu@22.04", "Address 10.0.0.10", "Ports 3306/tcp")
	})
}
