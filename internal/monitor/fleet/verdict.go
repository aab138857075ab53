package fleet

import (
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Verdict is the whole fleet at one moment. It and all that it points to are immutable, and may be kept.
type Verdict struct {
	// Models come worst first: failed, then those that cannot be read, blocked, stuck, not yet read, busy and well.
	Models []Model
	// Controllers names those that are watched, in order.
	Controllers []string
	// Awaited names those of them that have yet to answer or fail.
	Awaited []string
	// Outages has one entry for each controller that could not be asked, however many models it has.
	Outages []*Outage
	// Shared lists the problems that several models have, the most widespread first.
	Shared []*Shared
	// Complete is set when every controller has answered or failed, and every model has been read or has failed.
	Complete bool
	// NoMatch is set when every controller has answered, and no model is wanted. It names the nearest.
	NoMatch error
	// At is on the monitors' clock.
	At time.Time

	replaced chan struct{}
}

// Model returns the model of a full name, or nil.
func (v *Verdict) Model(name string) *Model {
	for i := range v.Models {
		if v.Models[i].Name == name {
			return &v.Models[i]
		}
	}
	return nil
}

// Reading says how far a model's verdict can be trusted.
type Reading int

// The states of a reading.
const (
	// Unread has brought no status. Its Health and Units mean nothing.
	Unread Reading = iota
	Current
	// Partial is current, but some entities could not be read, or its Kubernetes data is stale or yet to come.
	Partial
	// Stale is the last that was known. The link has failed, or the model is long past its period.
	Stale
	// Gone is the last that was known of a model that has been destroyed or migrated.
	Gone
)

func (r Reading) String() string {
	return [...]string{"unread", "current", "partial", "stale", "gone"}[r]
}

// Model is one model's verdict.
type Model struct {
	// Name is "controller:owner/name". It is "controller:*" where Unknown is set.
	Name, Controller string
	// Unknown marks a stand-in for the models that a controller has not listed. It has no session.
	Unknown bool
	// Meta is that of the model's snapshot. Of an unread model it has little but the name.
	Meta model.Meta

	Reading Reading
	// Trouble says why the reading is not Current. It is "" of a model that only awaits its first status.
	Trouble string
	// Outage is set if that is the controller's trouble, and not the model's own.
	Outage *Outage
	// Read is the age of the reading.
	Read diagnose.Age

	// Health is the worst in the last reading. It is OK in an unread model too: ask Well.
	Health diagnose.Health
	Units  diagnose.Tally
	// Ill is the age of the oldest problem.
	Ill diagnose.Age
	// Problems come worst first.
	Problems []Problem
}

// Well is true only of a model that is known to be well now.
func (m *Model) Well() bool { return m.Reading == Current && m.Health == diagnose.OK }

// IsCurrent reports whether the model's problems are known to hold now.
func (m *Model) IsCurrent() bool { return m.Reading == Current || m.Reading == Partial }

// Problem is a problem of one model, as that model's own report has it.
type Problem struct {
	diagnose.Description
	// First is the first entity that shows it.
	First model.Key
	// Shared is set if other models have the same problem.
	Shared *Shared
	// Offer is set if it is a SAAS's, and the offering model is in the fleet.
	Offer *Offer

	// witness is what must be the same in another model for the problem to be shared; "" if it cannot be.
	witness string
	// saas is the SAAS that shows it, or nil.
	saas *model.Entity
}

// Shared is one problem in several models: the same signature, with the same message but for numbers and ids.
type Shared struct {
	Signature, Title string
	// Models are full names, in order.
	Models []string
}

// Offer is where the problem of a SAAS goes on.
type Offer struct {
	// Model is the offering model's full name.
	Model string
	// Problem is the one that the offered application shows or follows there. It is nil if that model's reading is not
	// current, or the application is well or cannot be told.
	Problem *diagnose.Description
}

// Outage is the one problem of all the models of a controller that could not be asked.
type Outage struct {
	Trouble
	Controller string
	// Title is a few words, as in "cannot reach controller edge".
	Title string
	// Age counts from the first failure that jtop saw.
	Age diagnose.Age
	// Models are the full names of those that it keeps from being read, in order.
	Models []string
}

func outageTitle(kind TroubleKind, controller string) string {
	switch kind {
	case NeedsLogin:
		return "controller " + controller + " needs a login"
	case Refusing:
		return "cannot log in to controller " + controller
	case Unlisted:
		return "cannot list the models of controller " + controller
	}
	return "cannot reach controller " + controller
}
