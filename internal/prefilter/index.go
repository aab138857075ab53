package prefilter

import (
	"slices"

	"github.com/coregx/ahocorasick"
)

// Index finds the few of many patterns that may match a text, in one pass over it. It is safe for concurrent use.
type Index struct {
	// automaton finds the literals of each branch's most selective set. It is nil if no branch has any.
	automaton *ahocorasick.Automaton
	// byLiteral lists the branches of each of the automaton's literals, and unindexed those that require none.
	byLiteral [][]int
	unindexed []int
	branches  []indexedBranch
}

type indexedBranch struct {
	branch
	pattern int
}

// maxLiteral keeps the automaton small; the head of a literal is as sure a sign as the whole.
const maxLiteral = 16

// NewIndex indexes patterns by their positions.
func NewIndex(patterns []*Pattern) *Index {
	index := &Index{}
	for position, p := range patterns {
		for _, b := range p.branches() {
			index.branches = append(index.branches, indexedBranch{b, position})
		}
	}
	builder := ahocorasick.NewBuilder().SetPrefilter(false)
	ids := map[string]int{}
	for position, b := range index.branches {
		if len(b.branch) == 0 {
			index.unindexed = append(index.unindexed, position)
			continue
		}
		for _, literal := range b.branch[0] {
			literal = literal[:min(len(literal), maxLiteral)]
			id, known := ids[literal]
			if !known {
				id = len(ids)
				ids[literal] = id
				index.byLiteral = append(index.byLiteral, nil)
				builder.AddPattern([]byte(literal))
			}
			index.byLiteral[id] = append(index.byLiteral[id], position)
		}
	}
	index.automaton, _ = builder.Build() // fails only for want of literals
	return index
}

// Candidates returns, in order, the positions of the patterns that may match a text, and the text as they take it.
// Most texts have none, and then cost no allocation.
func (index *Index) Candidates(raw string) ([]int, Text) {
	branches := index.appendBranches(make([]int, 0, 32), raw)
	if len(branches) == 0 {
		return nil, Text{}
	}
	slices.Sort(branches)
	text := NewText(raw)
	var patterns []int
	for _, position := range slices.Compact(branches) {
		b := &index.branches[position]
		isListed := len(patterns) > 0 && patterns[len(patterns)-1] == b.pattern
		if !isListed && b.mayMatch(text) {
			patterns = append(patterns, b.pattern)
		}
	}
	return patterns, text
}

// appendBranches appends the branches whose most selective set has a literal in the text.
func (index *Index) appendBranches(branches []int, raw string) []int {
	branches = append(branches, index.unindexed...)
	if index.automaton == nil {
		return branches
	}
	// The literals are ASCII, so nothing else needs folding.
	lower := append(make([]byte, 0, 512), raw...)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c - 'A' + 'a'
		}
	}
	for _, found := range index.automaton.FindAllOverlapping(lower) {
		branches = append(branches, index.byLiteral[found.PatternID]...)
	}
	return branches
}
