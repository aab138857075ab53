package model

import (
	"cmp"
	"strconv"
	"strings"
)

// Details are facts that are shown but do not decide an entity's condition.
type Details struct {
	// Leader is set on a leader unit; Subordinate on subordinate units and applications; Exposed on applications.
	Leader, Subordinate, Exposed bool
	// Scale is the number of units that an application should have, where the source says so.
	Scale int
	// Address is the preferred address; Addresses and Ports are comma-separated lists.
	Address, Addresses, Ports string
	// ProviderID is the cloud's name for it: an instance id or a pod's name.
	ProviderID string
	// Charm is "name", Channel its channel and revision, and Version that of the workload or agent.
	Base, Charm, Channel, Version string
	// Spec sums up size and placement: a machine's hardware, a volume's pool and size, a pod's node, an offer's URL.
	Spec string
	// Hostname and Zone are a machine's. See Snapshot.FullDetails for a unit's.
	// The Builder reads Zone from Spec, and Revision from Channel, unless they are set.
	Hostname, Zone string
	// Revision is the number of an application's charm. A unit has a charm only while that differs, as in a refresh.
	Revision string
	// Upgrade is what is available: a newer revision for an application, a newer Juju for the model.
	Upgrade string
}

// ChannelName is Channel without the revision: "14/stable" for "14/stable rev 468".
func (d *Details) ChannelName() string {
	name, _, _ := strings.Cut(d.Channel, "rev ")
	return strings.TrimSpace(name)
}

// complete fills the fields that are part of older ones, so that every source and every old recording has them.
func (d *Details) complete() {
	_, revision, _ := strings.Cut(d.Channel, "rev ")
	d.Revision = cmp.Or(d.Revision, revision)
	d.Zone = cmp.Or(d.Zone, zoneIn(d.Spec))
}

// zoneIn reads a machine's hardware, in which a value with spaces is quoted.
func zoneIn(hardware string) string {
	_, rest, found := strings.Cut(hardware, "availability-zone=")
	if !found {
		return ""
	}
	if quoted, err := strconv.QuotedPrefix(rest); err == nil {
		zone, _ := strconv.Unquote(quoted) // it has just been checked
		return Clean(zone)
	}
	zone, _, _ := strings.Cut(rest, " ")
	return zone
}

// FullDetails is an entity's details. A unit's are filled in with its machine's host name, zone and base, and with
// its application's charm unless it still runs another.
func (s *Snapshot) FullDetails(e *Entity) Details {
	d := e.Details
	if e.Kind != Unit {
		return d
	}
	if m := s.Get(s.MachineOf(e)); m != nil {
		d.Hostname, d.Zone, d.Base = m.Hostname, m.Zone, m.Base
	}
	if app := s.Get(Key{Application, e.App}); app != nil && d.Charm == "" {
		d.Charm, d.Channel, d.Revision, d.Upgrade = app.Charm, app.Channel, app.Revision, app.Upgrade
	}
	return d
}

// MachineOf is the machine or container that a unit runs on, a subordinate too. It is zero if none is known.
func (s *Snapshot) MachineOf(unit *Entity) Key {
	parent := unit.Parent
	if parent.Kind == Unit {
		if principal := s.Get(parent); principal != nil {
			parent = principal.Parent
		}
	}
	if !parent.Kind.IsMachine() {
		return Key{}
	}
	return parent
}

// Extra holds the details that few entities have. It is apart so that units do not pay for them.
type Extra struct {
	// SLA is the model's. Timestamp is the time of day that a saved status prints, such as "14:24:07Z".
	SLA, Timestamp string
	// Store is where an application's charm came from, or the controller that offers a SAAS. Only Juju 2 gives OS.
	Store, OS string
	// StorageType is "block" or "filesystem", and Mountpoint is where its unit sees it.
	StorageType, Mountpoint string
}

// OrZero may be called on nil.
func (x *Extra) OrZero() Extra {
	if x == nil {
		return Extra{}
	}
	return *x
}

func (x *Extra) cleaned() *Extra {
	if x.OrZero() == (Extra{}) {
		return nil
	}
	return &Extra{Clean(x.SLA), Clean(x.Timestamp), Clean(x.Store), Clean(x.OS), Clean(x.StorageType), Clean(x.Mountpoint)}
}
