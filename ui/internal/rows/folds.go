package rows

// FoldRule says which rows are folded, apart from those that the user has folded or unfolded one by one.
type FoldRule int8

// The rules. FoldHealthy folds nothing while the tree fits the screen.
const (
	FoldHealthy FoldRule = iota
	FoldAll
	FoldNone
)

// folds is a rule and its exceptions, so that folding everything visits nothing.
type folds struct {
	rule   FoldRule
	chosen map[ID]bool
}

// A search has folds of its own, so that it starts with every match in view and leaves the user's alone.
func (t *Tree) currentFolds() *folds {
	if t.searching {
		return &t.searchFolds
	}
	return &t.folds
}

// SetCrowded says whether there are more rows than the screen has room for.
func (t *Tree) SetCrowded(crowded bool) { t.crowded = crowded }

func (t *Tree) foldsHealthy() bool { return t.crowded && !t.searching }

// Folded reports whether a row hides rows below it.
func (t *Tree) Folded(r *Row) bool {
	if !r.Foldable() || r == &t.root {
		return false
	}
	f := t.currentFolds()
	if folded, chosen := f.chosen[r.ID]; chosen {
		return folded
	}
	if f.rule != FoldHealthy {
		return f.rule == FoldAll
	}
	return t.foldsHealthy() && r.isHealthyBranch() && !t.keptOpen[r.ID] && !t.inOpenedBranch(r)
}

// isHealthyBranch needs units below, since they are what a folded row sums up.
func (r *Row) isHealthyBranch() bool {
	return !r.implied && r.Below.Units > 0 && r.counts.unwell+r.Below.unwell == 0
}

// inOpenedBranch is true inside a healthy branch that the user has unfolded, so that one key opens the whole of it.
func (t *Tree) inOpenedBranch(r *Row) bool {
	for above := r.Parent(); above != nil && above.isHealthyBranch(); above = above.Parent() {
		if folded, chosen := t.folds.chosen[above.ID]; chosen && !folded {
			return true
		}
	}
	return false
}

// KeepOpen takes the rows on the screen, so that no branch there folds by itself when it heals.
// During a search it keeps only the cursor's, which is then still in view when the search ends.
func (t *Tree) KeepOpen(onScreen []*Row, cursor *Row) {
	if t.searching {
		onScreen = []*Row{cursor}
	}
	kept := map[ID]bool{}
	for _, r := range onScreen {
		if r != nil && t.HasBelow(r) {
			kept[r.ID] = true
		}
		keepAbove(kept, r)
	}
	t.keptOpen = kept
}

// KeepInView stops the branches round a row from folding by themselves, wherever it has moved to.
func (t *Tree) KeepInView(r *Row) {
	if r != nil {
		keepAbove(t.keptOpen, t.Get(r.ID))
	}
}

func keepAbove(kept map[ID]bool, r *Row) {
	for ; r != nil && r.Parent() != nil; r = r.Parent() {
		kept[r.parent.ID] = true
	}
}

// Fold hides or shows the rows below one, whatever becomes of them.
func (t *Tree) Fold(r *Row, folded bool) {
	f := t.currentFolds()
	if f.chosen == nil {
		f.chosen = map[ID]bool{}
	}
	f.chosen[r.ID] = folded
}

// NextFoldRule goes round: everything folded, nothing folded and, in a crowded tree, healthy branches folded.
// It skips the first if nothing on the screen is left to fold.
func (t *Tree) NextFoldRule() FoldRule {
	switch rule := t.currentFolds().rule; {
	case !t.foldsHealthy() && rule == FoldAll:
		return FoldHealthy
	case !t.foldsHealthy():
		return FoldAll
	case rule == FoldNone:
		return FoldHealthy
	case rule == FoldHealthy && len(t.keptOpen) > 0:
		return FoldAll
	}
	return FoldNone
}

// FoldsAny reports whether a rule would fold anything of a healthy tree.
func (t *Tree) FoldsAny(rule FoldRule) bool {
	return rule == FoldAll || rule == FoldHealthy && t.foldsHealthy()
}

// SetFoldRule forgets the folds that were made one by one.
func (t *Tree) SetFoldRule(rule FoldRule) {
	*t.currentFolds() = folds{rule: rule}
	clear(t.keptOpen)
}

// Reveal unfolds what hides a row. It returns false if it is the filter that hides it.
func (t *Tree) Reveal(r *Row) bool {
	if !r.wanted() {
		return false
	}
	for ; r.Parent() != nil; r = r.Parent() {
		if r.group != chainNext && t.Folded(r.Parent()) {
			t.Fold(r.Parent(), false)
		}
	}
	return true
}
