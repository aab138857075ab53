package inspect

// End is one end of a relation. Its App may be a SAAS.
type End struct {
	App, Endpoint string
}

// String is the end as the juju command takes it.
func (e End) String() string {
	if e.Endpoint == "" {
		return e.App
	}
	return e.App + ":" + e.Endpoint
}

// Relation names a relation by its ends. A peer relation has the same end twice.
// The Endpoint of Remote is empty where the status does not give it.
type Relation struct {
	Local, Remote End
}

// Side is what one end of a relation has sent. A peer relation has only one.
type Side struct {
	End
	// Application is the data that its leader wrote, in order of key. If that could not be read, ApplicationUnread
	// says why.
	Application       []Entry
	ApplicationUnread string
	// Units are in Juju's order. If they could not be read, UnitsUnread says why.
	Units       []UnitData
	UnitsUnread string
}

// UnitData is what one unit has sent over a relation.
type UnitData struct {
	Unit string
	// InScope is false of a unit that has not entered the relation, or has left it.
	InScope bool
	// Data is in order of key. It includes the addresses that Juju itself writes for every unit.
	Data []Entry
}
