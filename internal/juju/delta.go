package juju

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Kind is a kind of entity, spelt as in deltas. Containers are of KindMachine.
type Kind string

// The kinds of a Delta, followed by those that only an Unreadable can have.
const (
	KindModel             Kind = "model"
	KindMachine           Kind = "machine"
	KindApplication       Kind = "application"
	KindUnit              Kind = "unit"
	KindRemoteApplication Kind = "remoteApplication"

	KindOffer      Kind = "applicationOffer"
	KindRelation   Kind = "relation"
	KindStorage    Kind = "storage"
	KindFilesystem Kind = "filesystem"
	KindVolume     Kind = "volume"
)

// Batch is one reply of the all-watcher. Deltas of kinds that Delta cannot hold are left out.
type Batch struct {
	Deltas     []Delta
	Unreadable []Unreadable
}

// Delta is the whole, latest record of one entity. Only the pointer that Kind names is set.
// Settings and action data have no field to land in, so they are never decoded.
type Delta struct {
	Kind    Kind
	Removed bool

	Model             *ModelDelta
	Machine           *MachineDelta
	Application       *ApplicationDelta
	Unit              *UnitDelta
	RemoteApplication *RemoteApplicationDelta
}

// DeltaStatus is a Status under the all-watcher's key names: Status(d) converts it.
type DeltaStatus struct {
	Status  string     `json:"current"`
	Message string     `json:"message"`
	Since   Time       `json:"since"`
	Version string     `json:"version"`
	Life    string     `json:"-"`
	Data    StatusData `json:"data"`
	Err     *APIError  `json:"-"`
}

// ModelDelta is the model's record. Type, Cloud, Region and Version are sent from 3.2.
type ModelDelta struct {
	UUID    string      `json:"model-uuid"`
	Name    string      `json:"name"`
	Owner   string      `json:"owner"`
	Life    string      `json:"life"`
	Status  DeltaStatus `json:"status"`
	Type    string      `json:"type"`
	Cloud   string      `json:"cloud"`
	Region  string      `json:"cloud-region"`
	Version string      `json:"version"`
}

// MachineDelta is the record of a machine or container.
type MachineDelta struct {
	ID         string      `json:"id"`
	InstanceID string      `json:"instance-id"` // "" until provisioned
	Agent      DeltaStatus `json:"agent-status"`
	Instance   DeltaStatus `json:"instance-status"`
	Life       string      `json:"life"`
	Series     string      `json:"series"`
	Base       Base        `json:"base"`
	Hostname   string      `json:"hostname"`
	Addresses  []Address   `json:"addresses"`
	Hardware   Hardware    `json:"hardware-characteristics"`
}

// Hardware is the part of a machine's characteristics that is taken from deltas.
type Hardware struct {
	Zone string `json:"availability-zone"`
}

// Address is one address of a machine. The preferred one is not marked.
type Address struct {
	Value string `json:"value"`
	Type  string `json:"type"`
	Scope string `json:"scope"`
}

// ApplicationDelta is an application's record. Its status is "unset" unless the charm set one.
type ApplicationDelta struct {
	Name            string      `json:"name"`
	CharmURL        string      `json:"charm-url"`
	Exposed         bool        `json:"exposed"`
	Life            string      `json:"life"`
	Subordinate     bool        `json:"subordinate"`
	Status          DeltaStatus `json:"status"`
	WorkloadVersion string      `json:"workload-version"`
}

// UnitDelta is a unit's record.
type UnitDelta struct {
	Name           string      `json:"name"`
	Application    string      `json:"application"`
	CharmURL       string      `json:"charm-url"`
	Life           string      `json:"life"`
	PublicAddress  string      `json:"public-address"`
	PrivateAddress string      `json:"private-address"`
	MachineID      string      `json:"machine-id"`
	Principal      string      `json:"principal"`
	Subordinate    bool        `json:"subordinate"`
	Agent          DeltaStatus `json:"agent-status"`
	Workload       DeltaStatus `json:"workload-status"`
}

// RemoteApplicationDelta is the record of a consumed offer.
type RemoteApplicationDelta struct {
	Name     string      `json:"name"`
	OfferURL string      `json:"offer-url"`
	Life     string      `json:"life"`
	Status   DeltaStatus `json:"status"`
}

// UnmarshalJSONFrom reads the "deltas" list of a reply, setting malformed entries aside.
func (b *Batch) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return eachElement(dec, func(raw jsontext.Value) {
		var delta wireDelta
		err := json.Unmarshal(raw, &delta, dec.Options())
		switch {
		case err != nil:
			b.Unreadable = append(b.Unreadable, unreadableDelta(raw, err))
		case delta.id != nil:
			b.Deltas = append(b.Deltas, delta.Delta)
		}
	})
}

// wireDelta reads the array [kind, "change" or "remove", entity].
type wireDelta struct {
	Delta
	id *string // the entity's identity key; nil for a kind that is skipped
}

func (d *wireDelta) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if err := expect(dec, '['); err != nil {
		return err
	}
	var change string
	if !readString(dec, (*string)(&d.Kind)) || !readString(dec, &change) {
		return shapeError("not [kind, change, entity]")
	}
	if entity := d.allocate(); entity != nil {
		knownChange := change == "change" || change == "remove"
		if !knownChange || dec.PeekKind() != '{' {
			return shapeError("not a change or removal of an entity")
		}
		d.Removed = change == "remove"
		if err := json.UnmarshalDecode(dec, entity); err != nil {
			return err
		}
		if *d.id == "" {
			return shapeError("no name or id")
		}
	}
	for dec.PeekKind() != ']' {
		if err := dec.SkipValue(); err != nil {
			return err
		}
	}
	return expect(dec, ']')
}

func readString(dec *jsontext.Decoder, into *string) bool {
	return dec.PeekKind() == '"' && json.UnmarshalDecode(dec, into) == nil
}

// allocate sets the pointer that Kind names, and returns it. It returns nil for a kind that is skipped.
func (d *wireDelta) allocate() (entity any) {
	switch d.Kind {
	case KindModel:
		d.Model = new(ModelDelta)
		d.id, entity = &d.Model.Name, d.Model
	case KindMachine:
		d.Machine = new(MachineDelta)
		d.id, entity = &d.Machine.ID, d.Machine
	case KindApplication:
		d.Application = new(ApplicationDelta)
		d.id, entity = &d.Application.Name, d.Application
	case KindUnit:
		d.Unit = new(UnitDelta)
		d.id, entity = &d.Unit.Name, d.Unit
	case KindRemoteApplication:
		d.RemoteApplication = new(RemoteApplicationDelta)
		d.id, entity = &d.RemoteApplication.Name, d.RemoteApplication
	}
	return entity
}

func unreadableDelta(raw jsontext.Value, err error) Unreadable {
	bad := Unreadable{Reason: describeJSONError(err)}
	var parts []jsontext.Value
	salvage(raw, &parts)
	if len(parts) > 0 {
		salvage(parts[0], &bad.Kind)
	}
	if len(parts) > 2 {
		bad.ID = identify(bad.Kind, parts[2])
	}
	return bad
}
