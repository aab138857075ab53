// Package ui is jtop's screen: a root that routes keys to components and lays them out.
//
// It does no I/O of its own beyond the terminal. All else goes through a Source.
package ui

import (
	"context"
	"os/exec"
	"time"

	"jtop/internal/monitor"
	"jtop/model"
	"jtop/ui/internal/logview"
)

// Source is one model being watched. Its methods may be called from several goroutines.
type Source interface {
	// Next blocks until there is a snapshot newer than after, or returns the current one if after is nil.
	// An error means that there will be no more.
	Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error)
	// Poll asks for a full status, without waiting for it.
	Poll()
	// Act checks a Retry, Resolve or Skip again, sends it once and notes that in the timeline. A nil error means
	// requested, not that it worked; one that wraps model.ErrOutcomeUnknown means that the reply was lost.
	Act(ctx context.Context, a model.Action) error
	// Command prepares a Shell or Restart to run in the user's terminal, or says why it cannot.
	Command(a model.Action) (*exec.Cmd, error)
	// Note adds an outcome to the timeline.
	Note(subject model.Key, message string)
	// Logs emits an entity's recent log and follows it until ctx ends. An error says why there is no log.
	Logs(ctx context.Context, key model.Key, emit func(model.LogLine)) error
	// History returns an entity's status history, oldest first.
	History(ctx context.Context, key model.Key) ([]model.Change, error)
	Close() error
}

// Player is a Source that is a recording. Its position is in the snapshot's Meta.Playback and Meta.AsOf.
type Player interface {
	Source
	TogglePause()
	SetSpeed(speed float64)
	Seek(to time.Time)
	// NextProblem moves to the moment at which the next problem began, and reports whether there is one.
	NextProblem() bool
}

// bundleSource is a Source that is one of a bundle's models.
type bundleSource interface {
	monitor.Bundled
	logview.Bundle
	// Name is the model's among those of its bundle.
	Name() string
}

// Models is the set of models that the user can switch to.
type Models interface {
	// List calls update with the whole list whenever more of it is known, and returns when all is.
	List(ctx context.Context, update func([]model.Summary))
	// Open starts watching a model. The Source lasts until it is closed or ctx ends.
	Open(ctx context.Context, fullName string) (Source, error)
}
