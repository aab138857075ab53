package table

import (
	"cmp"
	"strings"
)

// The functions here tell cells by their shapes, for rows that do not line up with a header.
// Each returns whether the line has more of a row about it than a sentence could have by chance.

func unitCells(w words, row *Row) (convincing bool) {
	c, padded := &row.Cells, w.padded()
	c[Name], c[State], c[Agent] = w.take(1), w.take(1), w.take(1)
	starting := c[Agent] == "allocating"
	if !row.Header.lacks(Machine) {
		c[Machine] = w.takeIf(isMachineID)
	}
	placed := c[Machine] != "" && !starting // so it has an address
	if isAddress(w.at(0)) || isHostName(w.at(0)) && (placed || w.wideAt(1) || isPorts(w.at(1))) ||
		w.wideAt(0) && w.wideAt(1) && !isPorts(w.at(0)) {
		c[Address] = w.take(1)
	}
	ports := 0
	for isPorts(w.at(ports)) {
		ports++
	}
	c[Ports], c[Message] = w.take(ports), w.rest()
	if isNumber(c[Machine]) && c[Address]+c[Ports] == "" && c[Message] != "" && !starting && !w.wideAt(0) {
		row.doubt("%s was read as its machine, but could begin its message", c[Machine])
	}
	fromJuju := strings.HasPrefix(c[Message], "hook failed: ") || strings.HasPrefix(c[Message], "agent lost, ") ||
		strings.HasPrefix(c[Message], "(") && c[Agent] == "executing"
	return isWorkload(c[State]) && isUnitAgent(c[Agent]) &&
		(padded || starting || fromJuju || c[Message] == "" || c[Address]+c[Ports] != "" ||
			c[Machine] != "" && !isNumber(c[Machine]))
}

func machineCells(w words, row *Row, zones map[string]bool) (convincing bool) {
	c := &row.Cells
	c[Name], c[State] = w.take(1), w.take(1)
	base := w.index(0, 3, isBase)
	if base == 2 || base < 0 && isAddress(w.at(0)) || base == 1 && isAddress(w.at(0)) && !isHostName(w.at(0)) {
		c[Address] = w.take(1)
	}
	if base != 0 && !isBase(w.at(0)) {
		c[Instance] = w.take(1)
	}
	if base >= 0 || c[Address] != "" && only(w.at(0), lowercase+digits+"@.") {
		c[Base] = w.take(1)
	}
	// Juju learns the zone with the instance.
	if c[Instance] != "pending" && startsWithZone(w, row, zones) || w.wideAt(0) && w.wideAt(1) {
		c[Zone] = w.take(1)
	}
	c[Message] = w.rest()
	return isMachineAgent(c[State]) && (base > 0 || c[Instance] == "pending" && c[Message] == "" ||
		c[Address] != "" && (c[Message] == "" && c[Base] == "" || isInstanceMessage(c[Message])))
}

func startsWithZone(w words, row *Row, zones map[string]bool) bool {
	if len(w.list) == 0 || isInstanceMessage(w.rest()) {
		return false
	}
	wasPadded := w.wideAt(0)
	first := w.take(1)
	switch {
	case isInstanceMessage(w.rest()), zones[first], first == "default", first == "nova", w.wideAt(0):
		return true
	case !only(first, lowercase+uppercase+digits+"-_."), wasPadded && len(w.list) > 0:
		return false
	case strings.ContainsAny(first, digits+"-_"):
		return true
	case !startsWithAny(first, uppercase):
		row.doubt("%q was read as the start of its message, but could be its zone", first)
	}
	return false
}

// appState finds an application's status, which the scale follows. The version before it may have spaces.
func appState(w words) int {
	for i := 1; i <= 5; i++ {
		if isWorkload(w.at(i)) && isScale(w.at(i+1)) {
			return i
		}
	}
	return -1
}

func appCells(w words, row *Row) (convincing bool) {
	c, state := &row.Cells, appState(w)
	if state < 0 {
		if state = w.index(1, 3, isWorkload); state < 0 || state < len(w.list)-1 {
			c[Name] = w.take(1)
			return false
		}
	}
	padded := w.wideAt(state) && w.wideAt(state+1) && w.wideAt(state+2)
	c[Name], c[Version], c[State], c[Scale], c[Charm] = w.take(1), w.take(state-1), w.take(1), w.take(1), w.take(1)
	if !row.Header.lacks(Store) {
		c[Store] = w.takeIf(isStore)
	}
	if !isNumber(w.at(0)) || isNumber(w.at(1)) {
		c[Channel] = w.take(1)
	}
	c[Revision] = w.takeIf(isNumber)
	if !row.Header.lacks(OS) {
		c[OS] = w.takeIf(isOS)
	}
	if !row.Header.lacks(Address) {
		c[Address] = w.takeIf(isAddress)
	}
	exposure := ""
	if c[OS] == "" {
		exposure = w.takeIf(isExposure)
	}
	c[Message] = w.rest()
	plainVersion := state <= 2 || strings.ContainsAny(c[Version], digits)
	return isWorkload(c[State]) && isAppName(c[Charm]) && (c[Channel] == "" || isChannel(c[Channel])) &&
		(padded || plainVersion && c[Revision] != "" && (c[OS]+exposure != "" || c[Message] == "" && c[Channel] != ""))
}

func modelCells(w words, row *Row) {
	c := &row.Cells
	c[Name] = w.take(1)
	if !isVersion(w.at(1)) || isVersion(w.at(2)) {
		c[Controller] = w.take(1)
	}
	c[Cloud], c[Version] = w.take(1), w.take(1)
	isSLA := func(text string) bool { return oneOf(text, "unsupported", "essential", "standard", "advanced", "-") }
	sla := w.takeIf(isSLA)
	// A damaged timestamp is told from the first word of the notes by the padding after it.
	alone := !row.Header.Has(Message) || w.wideAt(1)
	if isClock(w.at(0)) || row.Header.Has(Timestamp) && alone {
		c[Timestamp] = w.take(1)
	}
	if !row.Header.Has(Message) {
		return
	}
	c[Message] = w.rest()
	if last := len(w.list) - 1; sla == "" && last > 0 && isSLA(w.at(last)) { // early 2.x put the notes first
		c[Message] = w.take(last)
	}
}

func saasCells(w words, row *Row) {
	c := &row.Cells
	c[Name], c[State], c[Store], c[URL] = w.take(1), w.take(1), w.take(1), w.take(1)
}

func relationCells(w words, row *Row) {
	c := &row.Cells
	c[Name], c[Requirer] = w.take(1), w.takeIf(isEndpoint)
	w.take(1)
	if w.takeIf(isRelationKind) != "" {
		c[State] = cmp.Or(w.take(1), "joined")
	}
}

func storageCells(w words, row *Row) {
	c := &row.Cells
	if !isStorageKind(w.at(1)) {
		c[Unit] = w.take(1)
	}
	c[Name] = w.take(1)
	w.takeIf(isStorageKind)
	c[Pool] = w.takeIf(func(text string) bool { return isAppName(text) && !isStorageStatus(text) })
	w.takeIf(func(text string) bool { return strings.HasPrefix(text, "/") })
	if state := w.index(0, 3, isStorageStatus); state >= 0 {
		c[Size], c[State], c[Message] = w.take(state), w.take(1), w.rest()
	}
}
