// Package inspect describes what jtop reads from a model only when the user asks for it: options, charm actions,
// relation data and the results of an action.
//
// All of it may hold secrets. So it goes from a [Reader] straight to the page that asked, and never into a snapshot,
// a report, a recording, the timeline or the debug log. Names and descriptions have been through model.Clean.
package inspect

import "context"

// Reader reads from a live model. An error that wraps errors.ErrUnsupported says why this source cannot.
type Reader interface {
	// Options returns an application's charm options, in order of name.
	Options(ctx context.Context, app string) ([]Option, error)
	// Actions returns the actions of an application's charm, in order of name.
	Actions(ctx context.Context, app string) ([]Action, error)
	// RelationData returns what each side of a relation has sent, in the order of its ends.
	RelationData(ctx context.Context, relation Relation) ([]Side, error)
	// Task returns how the one task of an operation stands. The operation is a number, as in "7".
	Task(ctx context.Context, operation string) (Task, error)
}
