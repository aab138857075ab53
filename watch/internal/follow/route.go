package follow

import (
	"context"
	"iter"
	"time"

	"jtop/internal/action"
	"jtop/internal/juju"
	"jtop/model"
)

// Route is a way in to a Juju model. Its methods are called from the goroutine of Follower.Run.
type Route interface {
	// Dial makes one attempt. mayPrompt says whether the user can be asked to log in.
	Dial(ctx context.Context, mayPrompt bool) (Conn, error)
	// StatusApplied follows each full status.
	StatusApplied()
	// Explain is told why an attempt or a connection ended, and returns that error or a more exact one.
	Explain(ctx context.Context, err error) error
	// AwaitNewLogin returns when the login that was just rejected could go differently, or ctx ends.
	AwaitNewLogin(ctx context.Context)
}

// Conn is a Route for as long as it lasts. It is safe for concurrent use.
type Conn interface {
	// Serve does the connection's own work. It returns why the connection broke, or when ctx ends.
	Serve(ctx context.Context) error
	// Describe fills in what the connection knows of the model.
	Describe(*model.Meta)
	Status(context.Context) (Reading, error)
	// WatchAll returns errors.ErrUnsupported, at once, where there is no all-watcher.
	WatchAll(context.Context) (*juju.Watcher, error)
	Act(context.Context, model.Action) (action.Result, error)
	Close()
}

// Reading is one full status.
type Reading struct {
	Meta     model.Meta
	Entities iter.Seq[model.Entity]
	// Unreadable lists the entities that it holds but that could not be read, and Notes say why.
	Unreadable []model.Key
	Notes      []string
	// StorageRefused is the controller's reason, if the status had to be taken without storage.
	StorageRefused string
	// Received is on our clock, and ControllerTime, which may be zero, on the controller's.
	Received, ControllerTime time.Time
}
