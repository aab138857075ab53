// Package source says what a source of snapshots is, what it may be able to do, and how it meets failure.
package source

import (
	"context"
	"log/slog"

	"jtop/internal/action"
	"jtop/internal/environ"
	"jtop/internal/inspect"
	"jtop/model"
	"jtop/watch/internal/feed"
)

// Source writes to the feed that it was made with. All its other abilities are the optional interfaces below.
type Source interface {
	// Run works until ctx ends, or until there is no more to do, and leaves no goroutine behind. An error ends the feed.
	Run(ctx context.Context) error
}

// Poller is a Source that can be asked to confirm what it shows.
type Poller interface {
	// Poll does not block. Meta.Link.Polled shows when it has been answered.
	Poll()
}

// Actor is a Source that can send actions.
type Actor interface {
	// Act sends an action that has passed the gate, once.
	Act(ctx context.Context, admitted model.Action) (action.Result, error)
}

// Historian is a Source that has status history.
type Historian interface {
	// History returns an entity's latest statuses, oldest first.
	History(ctx context.Context, key model.Key) ([]model.Change, error)
}

// Inspectable is a Source that can read what is shown only on request.
type Inspectable interface {
	Inspector() inspect.Reader
}

// LogOpener is a Source that has logs.
type LogOpener interface {
	// OpenLog says why an entity has no log, or returns a stream that has not been started.
	OpenLog(key model.Key, emit func(model.LogLine)) (LogStream, error)
}

// LogStream emits lines until it is cut, or ctx ends. Each call goes on from where the last ended.
type LogStream func(ctx context.Context) error

// Gatherer is a Source that has more to add after its first snapshot, which one report should wait for.
type Gatherer interface {
	// Gather returns when all has been added, or says in a notice what was missing when ctx ended.
	Gather(ctx context.Context)
}

// Awaiter is a Source that can say why it has no snapshot yet.
type Awaiter interface {
	// Awaiting names what has not come and what the user can do about it, or is "".
	Awaiting() string
}

// Env is what every live source is given.
type Env struct {
	Feed    *feed.Feed
	Policy  Policy
	Timing  Timing
	Environ environ.List
	Debug   *slog.Logger
}
