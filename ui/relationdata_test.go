package ui

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"jtop/internal/inspect"
	"jtop/model"
)

// showSides opens the data of ceph-osd's relation with vault, which has three units.
func showSides(t *testing.T, vault inspect.Side) *screen {
	s := show(t, cascadeModel(), Options{})
	vault.End = inspect.End{App: "vault", Endpoint: "secrets"}
	s.changeCharm(func(c *fakeCharm) { c.sides = []inspect.Side{vault} })
	s.keys("5 enter")
	return s
}

func vaultUnits(n int, pairs ...string) (units []inspect.UnitData) {
	for i := range n {
		units = append(units, sentBy(fmt.Sprint("vault/", i), pairs...))
	}
	return units
}

func TestTheFixKeyOpensTheDataWithTheSilentSideFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, cascadeModel(), Options{})
		s.at(unitKey("ceph-osd/0"))
		s.keys("x")
		s.shows("Show the data between ceph-osd:secrets-storage and vault:secrets-storage")
		s.keys("G enter")
		s.shows("─ ▲ vault has sent nothing. ● ceph-osd has sent 2 keys. From vault:secrets-storage")
	})
}

func TestSilenceBetweenWellApplicationsMayBeNormal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, relatedModel(), Options{})
		s.keys("5 G k enter")
		s.shows("memcached has sent nothing. It may have nothing to send.")
	})
}

func TestOnlyASideThatWasReadIsCalledEmpty(t *testing.T) {
	absent := []inspect.UnitData{{Unit: "vault/0"}, {Unit: "vault/1"}, {Unit: "vault/2"}}
	for _, c := range []struct {
		name string
		side inspect.Side
		want []string
	}{
		{"addresses", inspect.Side{Units: vaultUnits(3)}, []string{"vault has sent nothing.", "written by Juju"}},
		{"no unit in scope", inspect.Side{Units: absent},
			[]string{"vault has sent nothing: none of its units is in the relation", "vault/2 not in scope"}},
		{"one of three listed", inspect.Side{Units: vaultUnits(1)},
			[]string{"vault has sent nothing, as far as can be seen: Juju lists 1 of its 3 units"}},
		{"application data", inspect.Side{Units: vaultUnits(3), Application: entries("private-address=x")},
			[]string{"vault has sent 1 key."}},
		{"one unit silent", inspect.Side{Units: append(vaultUnits(2, "ca=x"), absent[2])},
			[]string{"none of them from 1 of its 3 units", "vault/2 not in scope"}},
		{"application unread", inspect.Side{Units: vaultUnits(3), ApplicationUnread: "no version"},
			[]string{"is not known: its application data could not be read", "not read: no version"}},
		{"units unread", inspect.Side{UnitsUnread: "it is elsewhere"},
			[]string{"is not known: its units' data could not be read", "not read: it is elsewhere"}},
		{"many units", inspect.Side{Units: vaultUnits(500, "ca=x")},
			[]string{"500 units: vault/0, vault/1, vault/2 and 497 more ▌ ca <hidden> egress-subnets"}},
	} {
		inBubble(t, c.name, func(t *testing.T) {
			s := showSides(t, c.side)
			s.shows(c.want...)
			if !strings.Contains(c.want[0], "sent nothing") {
				s.lacks("sent nothing")
			}
		})
	}
}

func TestRelationValuesAreShownOneKeyAtATimeAndNeverCopied(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		units := vaultUnits(3, "a=first-secret", "b="+secretData)
		units[2] = sentBy("vault/2", "a=other\n\x1b[2Jsecret", "b="+secretData)
		s := showSides(t, inspect.Side{Units: units})
		s.shows("a <hidden> · 2 different values")
		s.lacks("first-secret", secretData, "10.9.9.9")
		s.keys("v")
		s.shows("vault/0, vault/1 first-secret vault/2 other secret")
		s.lacks(secretData)
		s.checkFits()
		s.keys("y Y v Y c")
		s.lacks("first-secret")
		if len(s.copied) > 0 {
			t.Errorf("copied %q", s.copied)
		}
	})
}

func TestALongValueCanBeReadToItsEnd(t *testing.T) {
	for name, c := range map[string]struct{ value, end string }{
		"one line": {strings.Repeat("word ", 9000) + "last", "word last"},
		"JSON":     {`{"a":[` + strings.Repeat(`"b",`, 99) + `"b"],"z":"last"}`, `], "z": "last" }`},
	} {
		inBubble(t, name, func(t *testing.T) {
			s := showSides(t, inspect.Side{Application: entries("big=" + c.value)})
			s.keys("v G")
			s.shows(c.end)
		})
	}
}

func TestRelationDataNeverPassesForCurrent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const doubt = "This may have changed since: "
		s := showSides(t, inspect.Side{Units: vaultUnits(3)})
		s.lacks(doubt)
		s.setLink(model.Stale)
		s.shows(doubt+"the link is stale", "last known, from")

		s.changeCharm(func(c *fakeCharm) { c.sides[0].Units = vaultUnits(3, "ca=x") })
		s.setLink(model.Live)
		s.shows("vault has sent 1 key")
		s.lacks(doubt)

		s.put(failedUnit("vault/0", "0"))
		s.shows("is in another state now")
		s.keys("r")
		s.lacks(doubt)

		s.put(application("ceph-osd", "waiting"))
		s.shows(doubt + "the relation is no longer in the model")
		s.changeCharm(func(c *fakeCharm) { c.err = errors.New("no access") })
		s.keys("r")
		s.shows(doubt+"no access", "last known, from")
	})
}

func TestUnreadRelationDataGivesTheReasonAndTheCommands(t *testing.T) {
	const command = "juju show-unit -m prod:admin/openstack vault/0 --endpoint secrets-storage"
	for reason, origin := range map[string]model.Origin{
		"saved data holds no relation data": model.FromFile, "no access": model.FromCLI,
	} {
		inBubble(t, reason, func(t *testing.T) {
			b := cascadeModel()
			b.Meta.Origin = origin
			s := show(t, b, Options{})
			s.changeCharm(func(c *fakeCharm) { c.err = errors.New("no access") })
			s.keys("5 enter j v y")
			s.shows("Not read: "+reason, command)
			s.lacks("sent nothing")
			if len(s.copied) != 1 || !strings.HasSuffix(s.copied[0], "\n"+command) {
				t.Errorf("copied %q", s.copied)
			}
		})
	}
}

func TestAwkwardRelationDataFitsEverySize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		raw := strings.Repeat(awkward, 20)
		text := model.Clean(raw)
		s := showSides(t, inspect.Side{ApplicationUnread: text, Units: []inspect.UnitData{sentBy(text, text+"="+raw)}})
		s.checkFitsEverySize()
		s.keys("v")
		s.shows("╭")
		s.checkFitsEverySize()
	})
}
