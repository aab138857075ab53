// Package query matches the text of a filter: fuzzily on names, and as substrings on states and messages.
package query

import (
	"strings"

	"github.com/sahilm/fuzzy"
)

// Filter is what narrows every view.
type Filter struct {
	Text         string
	ProblemsOnly bool
}

// Query is a list of words, all of which must match. The empty Query matches everything.
type Query []string

// Parse splits a filter into its words.
func Parse(text string) Query { return strings.Fields(Fold(text)) }

// Fold prepares text for Matches.
func Fold(text string) string { return strings.ToLower(text) }

// Matches reports whether each word is spelt out by letters of the name, in order, or is part of the text.
// Both must have been through Fold. It accepts the names that a fuzzy search would, without the cost of scoring them.
func (q Query) Matches(name, text string) bool {
	for _, word := range q {
		if !spells(name, word) && !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

func spells(name, word string) bool {
	for _, r := range word {
		at := strings.IndexRune(name, r)
		if at < 0 {
			return false
		}
		name = name[at+1:]
	}
	return true
}

// Rank returns the indexes of the names that the first word matches, best first.
func (q Query) Rank(names []string) []int {
	if len(q) == 0 {
		return nil
	}
	matches := fuzzy.Find(q[0], names)
	ranked := make([]int, len(matches))
	for i, match := range matches {
		ranked[i] = match.Index
	}
	return ranked
}

// Letters returns the byte offsets of the letters of a name that the words match.
func (q Query) Letters(name string) []int {
	var offsets []int
	for _, word := range q {
		for _, match := range fuzzy.FindNoSort(word, []string{name}) {
			offsets = append(offsets, match.MatchedIndexes...)
		}
	}
	return offsets
}
