// Package rows keeps the trees behind the Machines, Apps and Problems views in step with a diagnose.Engine.
//
// A change touches one row and its ancestors, and a step from a row costs a binary search, whatever is filtered,
// sorted or folded.
package rows

import (
	"cmp"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/query"
)

// ID names a row: an entity or, in the Problems view, a problem.
type ID struct {
	Key     model.Key
	Problem *diagnose.Problem
	// In is the problem that an application or SAAS is listed under, where it can be listed under others too.
	In *diagnose.Problem
	// InChain marks the row of an application that In holds up.
	InChain bool
}

// Unplaced is the ID that all the rows of one entity share.
func (id ID) Unplaced() ID { return ID{Key: id.Key, Problem: id.Problem} }

// Subject is what keys act on while the cursor is on the row.
func (id ID) Subject() facts.Subject {
	if id.Problem != nil {
		return facts.Subject{Key: id.Problem.First(), Problem: id.Problem}
	}
	return facts.Subject{Key: id.Key}
}

// Counts sums up rows, for a fold that hides them.
type Counts struct {
	Units, Ready, Failed, Warned int32
	// unwell also counts what is only in progress.
	unwell int32
}

func (c *Counts) add(o Counts, sign int32) {
	c.Units += sign * o.Units
	c.Ready += sign * o.Ready
	c.Failed += sign * o.Failed
	c.Warned += sign * o.Warned
	c.unwell += sign * o.unwell
}

// summary is what a tree needs to know of a row to sort, filter and count it.
type summary struct {
	item     query.Item
	troubled bool
	group    group
	counts   Counts
	rank     *problemRank
	// These are its own weights, whatever is below it.
	byState, byTime weight
}

func named(name string) summary { return summary{item: query.Item{Name: query.Fold(name)}} }

// group sorts the rows under one parent, before their keys do.
type group int8

const (
	// chainStart is an application that waits for the root itself. It comes first, so that no number of the root's units
	// can push the chain out of sight.
	chainStart group = iota - 1
	ordinary
	// follower is an entity that is in a problem only through another.
	follower
	// chainNext is an application that waits for the one above it. Folding that one hides its units, but not this row.
	chainNext
)

// problemRank is a problem's place in the engine's order, copied because the engine changes its own first.
type problemRank struct {
	diagnose.Rank
	severity diagnose.Severity
	// serial keeps ranks apart while some are out of date.
	serial int
}

// Row is one line of a tree.
type Row struct {
	// What a change of filter reads comes first: its cost is in fetching rows from memory.

	// children are sorted. shown are those of them that match the filter or lead to a row that does.
	children, shown []*Row
	// implied marks a row that is only there to hold its children, such as a machine that a pasted status leaves out.
	implied bool
	matches bool
	summary

	// weight is the one that the row is sorted by among its siblings.
	weight weight
	ID
	// Below counts the rows under this one, whatever the filter.
	Below  Counts
	parent *Row
}

// Parent is the row above, or nil at the top level.
func (r *Row) Parent() *Row {
	if r.parent == nil || r.parent.parent == nil {
		return nil
	}
	return r.parent
}

// Foldable reports whether the filter leaves any rows below that a fold would hide.
func (r *Row) Foldable() bool { return len(r.shown) > 0 && r.shown[0].group != chainNext }

// IsLast reports whether a visible row is the last of its visible siblings.
func (r *Row) IsLast() bool { return r.parent.shown[len(r.parent.shown)-1] == r }

// Matches is false of a row that the filter leaves only because it leads to others.
func (r *Row) Matches() bool { return r.matches }

func (r *Row) wanted() bool { return r.matches || len(r.shown) > 0 }

func compare(a, b *Row) int {
	switch {
	case a.rank != nil && b.rank != nil:
		return cmp.Or(a.rank.Compare(b.rank.Rank), cmp.Compare(a.rank.serial, b.rank.serial))
	case a.group != b.group:
		return cmp.Compare(a.group, b.group)
	case a.weight != b.weight:
		return cmp.Compare(b.weight, a.weight)
	}
	return a.Key.Compare(b.Key)
}
