package fleet

import (
	"context"
	"time"

	"jtop/internal/monitor"
	"jtop/model"
)

// Directory is where a fleet finds its models. Package watch has one over the client store.
type Directory interface {
	// Cached lists each controller as it is known with no network.
	Cached() []Listing
	// Run calls update as each controller answers or fails, until ctx ends or there will be no more.
	Run(ctx context.Context, update func(Listing))
	// Open starts a session, and returns at once. With firstReading its first status does not wait for a rest.
	Open(controller string, m Listed, firstReading bool) (Session, error)
	// LogIn may ask for a password, or send the user to a login page.
	LogIn(ctx context.Context, controller string) error
	// NoMatch says that no model is wanted, and names the nearest.
	NoMatch() error
}

// Listing is what a Directory knows of one controller.
type Listing struct {
	Controller string
	Models     []Listed
	// Asked is false until the first attempt to list the models has ended.
	Asked bool
	// Trouble is nil if that worked. Otherwise Models are those that were last known.
	Trouble *Trouble
	// Removed says that the controller is no longer wanted.
	Removed bool
}

// Listed is a model in a Listing. Its Name is "owner/name".
type Listed struct{ Name, UUID string }

// Trouble is why a controller could not be asked.
type Trouble struct {
	Kind TroubleKind
	// Reason is the error, and Next the step to take, which may be "".
	Reason, Next string
	Since        time.Time
}

// TroubleKind is a stable name for what is wrong with a controller.
type TroubleKind string

// The kinds of trouble.
const (
	Unreachable TroubleKind = "controller-unreachable"
	// NeedsLogin wants a password, a browser or `juju login`. Nothing is tried until Fleet.LogIn, or a new stored login.
	NeedsLogin TroubleKind = "controller-needs-login"
	// Refusing answers, but is being upgraded, is not trusted or is not understood.
	Refusing TroubleKind = "controller-refusing"
	// Unlisted takes logins but does not list its models. Those that are known are still read.
	Unlisted TroubleKind = "controller-unlisted"
)

// Source is a model's session, as a screen uses it. It satisfies ui.Source.
type Source interface {
	monitor.Source
	Logs(ctx context.Context, key model.Key, emit func(model.LogLine)) error
	History(ctx context.Context, key model.Key) ([]model.Change, error)
}

// Session is one model of a fleet.
type Session interface {
	Source
	// Whole is as for monitor.OnceSource.
	Whole(ctx context.Context) (*model.Snapshot, error)
	// SetOnScreen has the model followed closely, or read in its turn. It does not block.
	SetOnScreen(on bool)
	// SetIll has the model read more often. It does not block.
	SetIll(ill bool)
	// Cancel ends its calls at once, ahead of Close. It does not block.
	Cancel()
}
