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
	allocating := c[Agent] == "allocating"
	if !row.Header.lacks(Machine) {
		c[Machine] = w.takeIf(isMachineID)
	}
	if startsWithAddress(w, c[Machine] != "" && !allocating) {
		c[Address] = w.take(1)
	}
	ports := 0
	for isPorts(w.at(ports)) {
		ports++
	}
	c[Ports], c[Message] = w.take(ports), w.rest()

	// Only a cell with a shape of its own, between the machine and the message, keeps the two apart.
	separated := c[Message] == "" || c[Address]+c[Ports] != "" || allocating
	if IsNumber(c[Machine]) && !separated && !w.wideAt(0) {
		row.Doubt("%s was read as its machine, but could begin its message", c[Machine])
	}
	if !isWorkload(c[State]) || !isUnitAgent(c[Agent]) {
		return false
	}
	inContainer := c[Machine] != "" && !IsNumber(c[Machine])
	hasRowShape := padded || separated || inContainer
	return hasRowShape || isJujuMessage(c[Message], c[Agent])
}

// startsWithAddress takes a short host name, which could be a file's, only where an address is expected or the next
// cell follows it.
func startsWithAddress(w words, expected bool) bool {
	switch {
	case isAddress(w.at(0)):
		return true
	case isHostName(w.at(0)):
		return expected || w.wideAt(1) || isPorts(w.at(1))
	}
	return w.standsAlone() && !isPorts(w.at(0))
}

// isJujuMessage matches the messages that Juju itself gives a unit.
func isJujuMessage(message, agent string) bool {
	if agent == "executing" && strings.HasPrefix(message, "(") {
		return true
	}
	return strings.HasPrefix(message, "hook failed: ") || strings.HasPrefix(message, "agent lost, ")
}

func machineCells(w words, row *Row, zones map[string]bool) (convincing bool) {
	c := &row.Cells
	c[Name], c[State] = w.take(1), w.take(1)
	base := w.index(0, 3, isBase)
	if isMachineAddress(w.at(0), base) {
		c[Address] = w.take(1)
	}
	if base != 0 && !isBase(w.at(0)) {
		c[Instance] = w.take(1)
	}
	mayBeNewBase := c[Address] != "" && only(w.at(0), lowercase+digits+"@.")
	if base >= 0 || mayBeNewBase {
		c[Base] = w.take(1)
	}
	provisioned := c[Instance] != "pending" // Juju learns the zone with the instance
	if provisioned && startsWithZone(w, row, zones) || w.standsAlone() {
		c[Zone] = w.take(1)
	}
	c[Message] = w.rest()

	switch {
	case !isMachineAgent(c[State]):
		return false
	case base > 0, !provisioned && c[Message] == "":
		return true
	}
	return c[Address] != "" && (c[Base]+c[Message] == "" || isInstanceMessage(c[Message]))
}

// isMachineAddress tells the word after a machine's state from its instance id, by how many words come before the
// base. base is negative if no word is one.
func isMachineAddress(word string, base int) bool {
	switch base {
	case 2:
		return true
	case 1: // an id may look like a host name
		return isAddress(word) && !isHostName(word)
	case 0:
		return false
	}
	return isAddress(word)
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
		row.Doubt("%q was read as the start of its message, but could be its zone", first)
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
		state = w.index(1, 3, isWorkload) // of a row that ends there
		if state < 0 || state < len(w.list)-1 {
			c[Name] = w.take(1)
			return false
		}
	}
	padded := w.wideAt(state) && w.wideAt(state+1) && w.wideAt(state+2)
	c[Name], c[Version], c[State], c[Scale], c[Charm] = w.take(1), w.take(state-1), w.take(1), w.take(1), w.take(1)
	if !row.Header.lacks(Store) {
		c[Store] = w.takeIf(isStore)
	}
	if !IsNumber(w.at(0)) || IsNumber(w.at(1)) {
		c[Channel] = w.take(1)
	}
	c[Revision] = w.takeIf(IsNumber)
	if !row.Header.lacks(OS) {
		c[OS] = w.takeIf(isOS)
	}
	if !row.Header.lacks(Address) {
		c[Address] = w.takeIf(isAddress)
	}
	if c[OS] == "" {
		c[Exposed] = w.takeIf(isExposure)
	}
	c[Message] = w.rest()

	plausibleChannel := c[Channel] == "" || isChannel(c[Channel])
	if !isWorkload(c[State]) || !isAppName(c[Charm]) || !plausibleChannel {
		return false
	}
	plausibleVersion := state <= 2 || strings.ContainsAny(c[Version], digits)
	endsAsRow := c[OS]+c[Exposed] != "" || c[Message] == "" && c[Channel] != ""
	hasRowShape := plausibleVersion && c[Revision] != "" && endsAsRow
	return padded || hasRowShape
}

func modelCells(w words, row *Row) {
	c := &row.Cells
	c[Name] = w.take(1)
	if !isVersion(w.at(1)) || isVersion(w.at(2)) {
		c[Controller] = w.take(1)
	}
	c[Cloud], c[Version] = w.take(1), w.take(1)
	isSLA := func(text string) bool { return oneOf(text, "unsupported", "essential", "standard", "advanced", "-") }
	c[SLA] = w.takeIf(isSLA)
	// A damaged timestamp is told from the first word of the notes by the padding after it.
	alone := !row.Header.Has(Message) || w.wideAt(1)
	if IsClock(w.at(0)) || row.Header.Has(Timestamp) && alone {
		c[Timestamp] = w.take(1)
	}
	if !row.Header.Has(Message) {
		return
	}
	c[Message] = w.rest()
	if last := len(w.list) - 1; c[SLA] == "" && last > 0 && isSLA(w.at(last)) { // early 2.x put the notes first
		c[Message], c[SLA] = w.take(last), w.take(1)
	}
}

func saasCells(w words, row *Row) {
	c := &row.Cells
	c[Name], c[State], c[Store], c[URL] = w.take(1), w.take(1), w.take(1), w.take(1)
}

func relationCells(w words, row *Row) {
	c := &row.Cells
	c[Name], c[Requirer] = w.take(1), w.takeIf(isEndpoint)
	iface := w.take(1)
	c[Type] = w.takeIf(isRelationKind)
	if c[Type] == "" { // the row may be cut inside the interface
		return
	}
	c[Interface], c[State] = iface, cmp.Or(w.take(1), "joined")
	if w.take(1) == "-" {
		c[Message] = w.rest()
	}
}

// offerCells leaves Name empty in a row that only adds an endpoint.
func offerCells(w words, row *Row) {
	c := &row.Cells
	if len(w.list) > 3 {
		c[Name], c[Application], c[Charm], c[Revision] = w.take(1), w.take(1), w.take(1), w.take(1)
		c[Connected] = w.takeIf(isScale)
	}
	if isRole(w.at(2)) { // or else the row may be cut inside a name
		c[Endpoint], c[Interface], c[Role] = w.take(1), w.take(1), w.take(1)
	}
}

func storageCells(w words, row *Row) {
	c := &row.Cells
	if !isStorageKind(w.at(1)) {
		c[Unit] = w.take(1)
	}
	c[Name] = w.take(1)
	c[Type] = w.takeIf(isStorageKind)
	c[Pool] = w.takeIf(func(text string) bool { return isAppName(text) && !isStorageStatus(text) })
	c[Mountpoint] = w.takeIf(func(text string) bool { return strings.HasPrefix(text, "/") })
	if state := w.index(0, 3, isStorageStatus); state >= 0 {
		c[Size], c[State], c[Message] = w.take(state), w.take(1), w.rest()
	}
}
