package catalog

import (
	"slices"

	"github.com/coregx/ahocorasick"
)

// lineIndex finds, in one pass over a line, the few patterns that could match it.
type lineIndex struct {
	// entries are in order of precedence; the other fields hold positions in it.
	entries   []indexEntry
	automaton *ahocorasick.Automaton
	byLiteral [][]int
	unindexed []int
}

type indexEntry struct {
	rule    *rule
	pattern *pattern
}

// maxLiteral keeps the automaton small; the head of a literal is as sure a sign as the whole.
const maxLiteral = 20

func newLineIndex(rules []*rule) *lineIndex {
	index := &lineIndex{}
	builder, literals := ahocorasick.NewBuilder().SetPrefilter(false), map[string]int{}
	for _, r := range rules {
		if !slices.Contains(r.kinds, kindLog) {
			continue
		}
		for _, p := range r.match {
			position := len(index.entries)
			index.entries = append(index.entries, indexEntry{r, p})
			if len(p.required()) == 0 {
				index.unindexed = append(index.unindexed, position)
				continue
			}
			for _, literal := range p.required()[0] {
				literal = literal[:min(len(literal), maxLiteral)]
				id, known := literals[literal]
				if !known {
					id, literals[literal] = len(literals), len(literals)
					index.byLiteral = append(index.byLiteral, nil)
					builder.AddPattern([]byte(literal))
				}
				index.byLiteral[id] = append(index.byLiteral[id], position)
			}
		}
	}
	index.automaton, _ = builder.Build() // fails only for want of patterns, and is then nil
	return index
}

// MatchLine gives the result of Match for an overdue line of a log, at a cost that does not grow with the catalogue.
func (c *Catalog) MatchLine(line string) (Match, bool) {
	index, t := c.index(), newText(line)
	candidates := append(make([]int, 0, 32), index.unindexed...)
	if index.automaton != nil {
		for _, found := range index.automaton.FindAllOverlapping([]byte(t.lower)) {
			candidates = append(candidates, index.byLiteral[found.PatternID]...)
		}
	}
	slices.Sort(candidates)
	for _, position := range slices.Compact(candidates) {
		if entry := index.entries[position]; entry.pattern.matches(t) && entry.rule.allows(t) {
			return Match{Signature: entry.rule.signature, Line: t.raw, rule: entry.rule, pattern: entry.pattern}, true
		}
	}
	return Match{}, false
}

// MatchQuoted diagnoses a status message that has been quoted without its entity or status.
func (c *Catalog) MatchQuoted(message string) (Match, bool) {
	t := newText(message)
	for _, r := range c.rules {
		if r.loose {
			continue
		}
		if found, ok := r.accepts(t); ok && found != nil {
			return Match{Signature: r.signature, Line: t.raw, rule: r, pattern: found}, true
		}
	}
	return Match{}, false
}
