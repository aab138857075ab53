package rows

import (
	"cmp"
	"slices"
	"testing"

	"jtop/internal/diagnose"
)

// plainRank asks the engine about a row and all below it. The greatest comes first.
func plainRank(engine *diagnose.Engine, order Order, r *Row) (rank int64) {
	verdict, age := engine.Verdict(r.Key), engine.Age(r.Key)
	switch {
	case r.implied:
	case order == ByState && verdict.IsRootCause():
		rank = int64(verdict.Health)*10 + 1
	case order == ByState:
		rank = int64(verdict.Health) * 10
	case order == ByTime && age.Known && engine.State(r.Key).Representative == r.Key:
		rank = int64(age.Duration) + 1
	}
	for _, child := range r.children {
		rank = max(rank, plainRank(engine, order, child))
	}
	return rank
}

// checkOrder compares the order that a tree has kept with a plain sort.
func checkOrder(t *testing.T, engine *diagnose.Engine, tree *Tree) {
	t.Helper()
	plainly := func(a, b *Row) int {
		return cmp.Or(cmp.Compare(plainRank(engine, tree.order, b), plainRank(engine, tree.order, a)), a.Key.Compare(b.Key))
	}
	for parents := []*Row{&tree.root}; len(parents) > 0; parents = append(parents[1:], parents[0].children...) {
		if r := parents[0]; !slices.IsSortedFunc(r.children, plainly) || !slices.IsSortedFunc(r.shown, plainly) {
			t.Fatalf("the rows under %v are not in order of %s: %q", r.Key, tree.order, outline(tree))
		}
	}
}
