package table

import (
	"slices"

	"jtop/model"
	"jtop/ui/internal/paint"
)

// extra is one of the columns that Machines and Apps add as width allows. They are drawn in this order.
type extra int

const (
	agentColumn extra = iota
	machineColumn
	addressColumn
	portsColumn
	hostColumn
	instanceColumn
	zoneColumn
	baseColumn
	charmColumn
	channelColumn
	revisionColumn
	upgradeColumn
	versionColumn
	extraCount
)

// extraGap is the space after each.
const extraGap = 2

// extraWidths has 0 for a column that is left out.
type extraWidths [extraCount]int

// extraCells is one row's text for each.
type extraCells [extraCount]paint.Span

func (x extra) title() string {
	return [extraCount]string{
		"AGENT", "MACHINE", "ADDRESS", "PORTS", "HOST", "INST ID", "ZONE", "BASE",
		"CHARM", "CHANNEL", "REV", "UPGRADE", "VERSION",
	}[x]
}

// firstWidth is as much as a column gets until the others have had their turn, so that one long value costs none.
func (x extra) firstWidth() int {
	switch x {
	case addressColumn:
		return len("255.255.255.255")
	case portsColumn:
		return len("80/tcp,443/tcp")
	case versionColumn:
		return 10
	}
	return 20
}

// preferred lists a view's columns, the most useful first.
func preferred(view kind) []extra {
	if view == apps {
		return []extra{
			addressColumn, agentColumn, channelColumn, revisionColumn, upgradeColumn, charmColumn, versionColumn,
			machineColumn, portsColumn, zoneColumn, baseColumn, hostColumn,
		}
	}
	return []extra{
		addressColumn, agentColumn, hostColumn, zoneColumn, baseColumn, portsColumn, instanceColumn,
		charmColumn, channelColumn, revisionColumn, upgradeColumn, versionColumn,
	}
}

// longestValues measures the whole model and not the rows in sight, so that widths hold while scrolling or filtering.
func longestValues(snap *model.Snapshot, view kind) extraWidths {
	hosts, units := snap.Longest(model.Machine, model.Container), snap.Longest(model.Unit)
	listed := snap.Longest(model.Unit, model.Application)
	charms := listed
	switch {
	case view == machines && !has(snap, model.Machine) && !has(snap, model.Container):
		listed = snap.Longest(model.Pod, model.Service)
		return extraWidths{addressColumn: listed.Address, portsColumn: listed.Ports}
	case view == machines:
		listed = snap.Longest(model.Unit, model.Machine, model.Container)
	case snap.Meta.NamespaceOnly():
		listed = snap.Longest(model.Pod, model.Service)
	}
	longest := extraWidths{
		machineColumn: units.Machine, addressColumn: listed.Address, portsColumn: listed.Ports,
		hostColumn: hosts.Hostname, instanceColumn: hosts.ProviderID, zoneColumn: hosts.Zone,
		baseColumn: max(hosts.Base, listed.Base), versionColumn: listed.Version,
		charmColumn: charms.Charm, channelColumn: charms.Channel,
		revisionColumn: charms.Revision, upgradeColumn: charms.Upgrade,
	}
	if has(snap, model.Unit) && !snap.Meta.NoStatus {
		longest[agentColumn] = len("allocating")
	}
	if units.Machine == 0 { // only a unit on a machine has what follows
		longest.leaveOutUnplaced(view)
	}
	return longest
}

// leaveOutUnplaced drops the columns that a view fills from the other view's entities, through units.
func (w *extraWidths) leaveOutUnplaced(view kind) {
	if view == apps {
		w[hostColumn], w[zoneColumn] = 0, 0
		return
	}
	w[agentColumn], w[charmColumn], w[channelColumn], w[revisionColumn], w[upgradeColumn] = 0, 0, 0, 0, 0
}

func has(snap *model.Snapshot, kind model.Kind) bool {
	first := snap.Seek(model.Key{Kind: kind})
	return first != nil && first.Kind == kind
}

// fitExtras gives room to the columns in order of preference, and what is left to those whose values would be cut.
func fitExtras(order []extra, longest extraWidths, room int) extraWidths {
	var widths extraWidths
	order = slices.DeleteFunc(order, func(x extra) bool { return longest[x] == 0 })
	for _, x := range order {
		width := max(min(longest[x], x.firstWidth()), len(x.title()))
		if width+extraGap > room {
			break // a narrower one might fit, but a revision means little without its charm
		}
		widths[x] = width
		room -= width + extraGap
	}
	for _, x := range order {
		if widths[x] > 0 {
			more := min(max(longest[x]-widths[x], 0), room)
			widths[x] += more
			room -= more
		}
	}
	return widths
}

func (w *extraWidths) total() int {
	total := 0
	for _, width := range w {
		if width > 0 {
			total += width + extraGap
		}
	}
	return total
}

// extrasOf fills a row. What its parent's row says is not said again: a unit has its charm in Machines, and its host
// in Apps.
func extrasOf(snap *model.Snapshot, view kind, e *model.Entity) extraCells {
	if e.Kind == model.Model { // its version and upgrade are Juju's, which the columns were not measured for
		return extraCells{}
	}
	host, charm := e.Details, snap.FullDetails(e)
	if view == apps {
		host, charm = charm, host
	}
	muted := paint.Muted.Of
	cells := extraCells{
		addressColumn: muted(e.Address), portsColumn: muted(e.Ports), versionColumn: muted(e.Version),
		hostColumn: muted(host.Hostname), zoneColumn: muted(host.Zone), baseColumn: muted(host.Base),
		charmColumn: muted(charm.Charm), channelColumn: muted(charm.ChannelName()),
		revisionColumn: muted(charm.Revision), upgradeColumn: paint.Accent.Of(charm.Upgrade),
	}
	if e.Kind == model.Unit {
		cells[agentColumn], cells[machineColumn] = muted(e.Agent.Value), muted(snap.MachineOf(e).ID)
	}
	if e.Kind.IsMachine() {
		cells[instanceColumn] = muted(e.ProviderID)
	}
	return cells
}

// appendCell cuts a name in the middle, since its end often tells it from its neighbours.
func (x extra) appendCell(c paint.Canvas, line paint.Line, cell paint.Span, width int) paint.Line {
	switch x {
	case revisionColumn:
		return append(line, c.Right(cell, width)...)
	case hostColumn, instanceColumn, charmColumn, addressColumn:
		cell.Text = c.Shorten(cell.Text, width)
	}
	return c.AppendFitted(line, paint.Line{cell}, width)
}
