package relationdata

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/ui/internal/look"
)

// writtenByJuju is true of the keys that Juju gives every unit, whatever its charm does.
func writtenByJuju(key string) bool {
	return key == "egress-subnets" || key == "ingress-address" || key == "private-address"
}

// side is one end's data, with its units summed up.
type side struct {
	inspect.Side
	groups []group
	// keys counts the distinct keys that its charm wrote, and silentUnits the units that wrote none.
	keys, silentUnits int
	// unitsInModel is how many units it had when it was read, or 0 if it is in another model.
	unitsInModel int
}

// group is units that have the same keys. Those that are not in scope are a group of their own.
type group struct {
	units   []inspect.UnitData
	inScope bool
	// keys has the charm's before Juju's.
	keys []string
}

func newSide(data inspect.Side, unitsInModel int) side {
	s := side{Side: data, groups: groupUnits(data.Units), unitsInModel: unitsInModel}
	sent := map[string]bool{}
	for _, entry := range data.Application {
		sent[entry.Key] = true
	}
	for _, g := range s.groups {
		own := slices.DeleteFunc(slices.Clone(g.keys), writtenByJuju)
		for _, key := range own {
			sent[key] = true
		}
		if len(own) == 0 {
			s.silentUnits += len(g.units)
		}
	}
	s.keys = len(sent)
	return s
}

func groupUnits(units []inspect.UnitData) []group {
	var groups []group
	index := map[string]int{}
	for _, unit := range units {
		keys := keysOf(unit)
		shape := fmt.Sprintf("%t %q", unit.InScope, keys)
		at, seen := index[shape]
		if !seen {
			at, index[shape] = len(groups), len(groups)
			groups = append(groups, group{inScope: unit.InScope, keys: keys})
		}
		groups[at].units = append(groups[at].units, unit)
	}
	return groups
}

func keysOf(unit inspect.UnitData) []string {
	var own, jujus []string
	for _, entry := range unit.Data {
		if writtenByJuju(entry.Key) {
			jujus = append(jujus, entry.Key)
		} else {
			own = append(own, entry.Key)
		}
	}
	return append(own, jujus...)
}

// standing is what can be said of a side. The sides are shown in this order.
type standing int

const (
	sentNothing standing = iota
	notKnown
	sentKeys
)

func (s side) standing() standing {
	switch {
	case s.keys > 0:
		return sentKeys
	case s.ApplicationUnread != "" || s.UnitsUnread != "":
		return notKnown
	}
	return sentNothing
}

func (s side) look() look.Look {
	switch s.standing() {
	case sentNothing:
		return look.Health(diagnose.Blocked)
	case notKnown:
		return look.Neutral()
	}
	return look.Health(diagnose.OK)
}

// summary says in one sentence what the side has sent. It calls nothing empty that was not read.
func (s side) summary() string {
	switch s.standing() {
	case sentNothing:
		return s.App + " has sent nothing" + s.aboutSilence() + "."
	case notKnown:
		return "What " + s.App + " has sent is not known: " + s.whatIsUnread() + "."
	}
	text := s.App + " has sent " + diagnose.Count(s.keys, "key")
	if unread := s.whatIsUnread(); unread != "" {
		return text + "; " + unread + "."
	}
	if s.silentUnits > 0 && s.silentUnits < len(s.Units) {
		return fmt.Sprintf("%s, none of them from %d of its %d units.", text, s.silentUnits, len(s.Units))
	}
	return text + "."
}

func (s side) aboutSilence() string {
	switch {
	case s.listsFewer() != "":
		return ", as far as can be seen: " + s.listsFewer()
	case len(s.groups) == 1 && !s.groups[0].inScope:
		return ": none of its units is in the relation"
	}
	return ""
}

// listsFewer is for a subordinate relation, where Juju shows a unit only those in its own container.
func (s side) listsFewer() string {
	if len(s.Units) == 0 || len(s.Units) >= s.unitsInModel {
		return ""
	}
	return fmt.Sprintf("Juju lists %d of its %d units", len(s.Units), s.unitsInModel)
}

func (s side) whatIsUnread() string {
	switch {
	case s.ApplicationUnread != "" && s.UnitsUnread != "":
		return s.ApplicationUnread
	case s.ApplicationUnread != "":
		return "its application data could not be read"
	case s.UnitsUnread != "":
		return "its units' data could not be read"
	}
	return ""
}

// nameUnits writes "db/0, db/1", or "40 units: db/0, db/1, db/2 and 37 more".
func nameUnits(names []string) string {
	const most = 3
	few := diagnose.FirstFew(names, most)
	if len(names) <= most {
		return few
	}
	return fmt.Sprintf("%d units: %s", len(names), few)
}

func (g group) name() string {
	names := make([]string, len(g.units))
	for i, unit := range g.units {
		names[i] = unit.Unit
	}
	return nameUnits(names)
}
