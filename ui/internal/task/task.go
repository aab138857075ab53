// Package task does work that may block off the key loop, and brings its result back to it.
package task

import (
	"context"

	tea "charm.land/bubbletea/v2"
)

// Then is what to do with a result. It runs on the key loop, so it may change the screen's state.
type Then func() tea.Cmd

// Done is the message of a task that has a result.
type Done struct {
	ctx  context.Context
	then Then
}

// Run does work in the background. The work may return nil.
func Run(ctx context.Context, work func() Then) tea.Cmd {
	return func() tea.Msg { return Result(ctx, work()) }
}

// Result makes the message for work that was done elsewhere.
func Result(ctx context.Context, then Then) tea.Msg {
	if then == nil {
		return nil
	}
	return Done{ctx, then}
}

// Apply uses the result, unless its context has ended: the page was closed, or the model switched.
func (d Done) Apply() tea.Cmd {
	if d.ctx.Err() != nil {
		return nil
	}
	return d.then()
}
