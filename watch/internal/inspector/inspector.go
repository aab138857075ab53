// Package inspector answers package inspect's questions from what Juju says, over any way in. It keeps nothing, and
// writes to no feed or log.
package inspector

import (
	"context"
	"errors"
	"fmt"

	"jtop/internal/inspect"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/source"
)

// Juju is a way to ask a controller.
type Juju interface {
	Options(ctx context.Context, app string) (map[string]juju.Option, error)
	ActionSpecs(ctx context.Context, app *model.Entity) (map[string]juju.ActionSpec, error)
	// UnitRelations may leave out those of other endpoints, unless endpoint is "".
	UnitRelations(ctx context.Context, unit, endpoint string) ([]juju.UnitRelation, error)
	// ControllerVersion is "" if it is not known. A model's own version can be older.
	ControllerVersion(ctx context.Context) string
	Task(ctx context.Context, operation string) (juju.Task, error)
}

type reader struct {
	env  source.Env
	juju Juju
}

// New returns a Reader that asks only while the feed's link is live.
func New(env source.Env, j Juju) inspect.Reader { return reader{env, j} }

func (r reader) Options(ctx context.Context, app string) ([]inspect.Option, error) {
	return read(ctx, r.env, func(ctx context.Context, _ *model.Snapshot) ([]inspect.Option, error) {
		options, err := r.juju.Options(ctx, app)
		return optionsOf(options), err
	})
}

func (r reader) Actions(ctx context.Context, app string) ([]inspect.Action, error) {
	ask := func(ctx context.Context, snap *model.Snapshot) ([]inspect.Action, error) {
		e := snap.Get(model.Key{Kind: model.Application, ID: app})
		if e == nil {
			return nil, errors.New("there is no such application in this model")
		}
		specs, err := r.juju.ActionSpecs(ctx, e)
		if err != nil {
			return nil, err
		}
		return actionsOf(specs)
	}
	return read(ctx, r.env, ask)
}

func (r reader) RelationData(ctx context.Context, relation inspect.Relation) ([]inspect.Side, error) {
	return read(ctx, r.env, func(ctx context.Context, snap *model.Snapshot) ([]inspect.Side, error) {
		return relationData(ctx, r.juju, snap, relation)
	})
}

func (r reader) Task(ctx context.Context, operation string) (inspect.Task, error) {
	return read(ctx, r.env, func(ctx context.Context, _ *model.Snapshot) (inspect.Task, error) {
		task, err := r.juju.Task(ctx, operation)
		return taskOf(task), err
	})
}

var errSlow = errors.New("no answer came in time")

// read gives a question the newest snapshot and a deadline, and cleans its failure. That is only the cause, since
// the page that asked says what could not be read.
func read[T any](
	ctx context.Context, env source.Env, ask func(context.Context, *model.Snapshot) (T, error),
) (T, error) {
	var nothing T
	snap := env.Feed.Current()
	if snap.Meta.Link.State != model.Live {
		return nothing, fmt.Errorf("the link is %s", snap.Meta.Link.State)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, env.Timing.Call, errSlow)
	defer cancel()
	answer, err := ask(ctx, snap)
	switch {
	case err == nil:
		return answer, nil
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case errors.Is(err, errors.ErrUnsupported):
		return nothing, err
	}
	return nothing, &failure{err}
}

// failure is an error whose text is safe to print.
type failure struct{ cause error }

func (f *failure) Error() string { return model.Clean(f.cause.Error()) }
func (f *failure) Unwrap() error { return f.cause }

// Unavailable is a Reader whose calls all fail, for the reason that it holds.
type Unavailable string

// Options fails.
func (u Unavailable) Options(context.Context, string) ([]inspect.Option, error) {
	return nil, source.Unsupported(u)
}

// Actions fails.
func (u Unavailable) Actions(context.Context, string) ([]inspect.Action, error) {
	return nil, source.Unsupported(u)
}

// RelationData fails.
func (u Unavailable) RelationData(context.Context, inspect.Relation) ([]inspect.Side, error) {
	return nil, source.Unsupported(u)
}

// Task fails.
func (u Unavailable) Task(context.Context, string) (inspect.Task, error) {
	return inspect.Task{}, source.Unsupported(u)
}
