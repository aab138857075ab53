// Package reading holds what a page has read from the model on request, and knows whether that can still be trusted.
package reading

import (
	"context"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/task"
)

// patience is how long an answer is waited for.
const patience = 30 * time.Second

// Reading is the last answer to one question.
type Reading[T any] struct {
	// Value is zero until At is not. It outlasts a later failure, which is Err.
	Value T
	At    time.Time
	Err   error
	// Answers counts the Values that there have been.
	Answers int

	ctx   context.Context
	model *facts.Model
	read  func(context.Context) (T, error)

	wanted, busy bool
	// lapsed is set from when the link is lost until a read after its return has ended.
	lapsed, linkDown bool
}

// New returns a Reading, which first reads at its first Refresh. read is called off the key loop.
func New[T any](ctx context.Context, m *facts.Model, read func(context.Context) (T, error)) *Reading[T] {
	return &Reading[T]{ctx: ctx, model: m, read: read, wanted: true}
}

// Again asks for another read, after any that is under way.
func (r *Reading[T]) Again() { r.wanted = true }

// Busy reports whether a read is asked for or under way.
func (r *Reading[T]) Busy() bool { return r.wanted || r.busy }

// Refresh starts a read if one is asked for, or the link has come back.
func (r *Reading[T]) Refresh() tea.Cmd {
	down := r.model.Meta().Link.State != model.Live
	if r.linkDown && !down {
		r.wanted = true
	}
	r.linkDown, r.lapsed = down, r.lapsed || down
	if !r.wanted || r.busy {
		return nil
	}
	r.wanted, r.busy = false, true
	return task.Run(r.ctx, func() task.Then {
		ctx, cancel := context.WithTimeout(r.ctx, patience)
		defer cancel()
		value, err := r.read(ctx)
		return func() tea.Cmd {
			r.take(value, err)
			return nil
		}
	})
}

func (r *Reading[T]) take(value T, err error) {
	r.busy, r.Err = false, err
	if err == nil {
		r.Value, r.At = value, r.model.Clock()
		r.Answers++
		r.lapsed = r.linkDown
	}
}

// Known reports whether there has been an answer.
func (r *Reading[T]) Known() bool { return !r.At.IsZero() }

// Doubt says why the Value is not to be taken as current, or why there is none. It is "" if there is no such reason.
func (r *Reading[T]) Doubt() string {
	switch {
	case r.Known() && r.linkDown:
		return "the link is " + string(r.model.Meta().Link.State)
	case errors.Is(r.Err, context.DeadlineExceeded):
		return "no answer came in " + patience.String()
	case r.Err != nil:
		return model.Clean(r.Err.Error())
	case r.Known() && r.lapsed:
		return "the link was lost, and has only just come back"
	}
	return ""
}

// Time writes when the Value was read.
func (r *Reading[T]) Time() string {
	now := r.model.Clock()
	return report.FormatTime(r.At, now, now)
}

// Age is the remark for a page's title.
func (r *Reading[T]) Age() paint.Span {
	switch {
	case r.Busy():
		return paint.Progress.Of("reading" + themes.GlyphCut)
	case !r.Known():
		return paint.Failed.Of("not read")
	case r.Doubt() != "":
		return paint.Stuck.Of("last known, from " + r.Time())
	}
	return paint.Muted.Of("read " + r.Time())
}
