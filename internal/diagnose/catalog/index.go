package catalog

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/coregx/ahocorasick"
)

// lineIndex finds the few patterns that could match a line.
type lineIndex struct {
	// entries are in order of precedence.
	entries []indexEntry
	search  func() *literalSearch
	// tried counts the lines for which every entry has been tried.
	tried atomic.Int32
}

// worthIndexing is about as many lines as can be tried against every entry in the time it takes to build the search.
const worthIndexing = 500

// literalSearch looks for the literals of all entries in one pass. Its numbers are positions among the entries.
type literalSearch struct {
	automaton *ahocorasick.Automaton
	byLiteral [][]int
	unindexed []int
}

// indexEntry is one alternative of a pattern that belongs to a rule, or else clears a signature.
type indexEntry struct {
	pattern *pattern
	branch  branch
	rule    *rule
	clears  *Signature
}

// maxLiteral keeps the automaton small; the head of a literal is as sure a sign as the whole.
const maxLiteral = 16

func newLineIndex(c *Catalog) *lineIndex {
	entries := indexEntries(c)
	return &lineIndex{entries: entries, search: sync.OnceValue(func() *literalSearch { return newLiteralSearch(entries) })}
}

func newLiteralSearch(entries []indexEntry) *literalSearch {
	search := &literalSearch{}
	builder, literals := ahocorasick.NewBuilder().SetPrefilter(false), map[string]int{}
	for position, entry := range entries {
		required := entry.branch.required()
		if len(required) == 0 {
			search.unindexed = append(search.unindexed, position)
			continue
		}
		for _, literal := range required[0] {
			literal = literal[:min(len(literal), maxLiteral)]
			if _, known := literals[literal]; !known {
				literals[literal] = len(search.byLiteral)
				search.byLiteral = append(search.byLiteral, nil)
				builder.AddPattern([]byte(literal))
			}
			id := literals[literal]
			search.byLiteral[id] = append(search.byLiteral[id], position)
		}
	}
	search.automaton, _ = builder.Build() // fails only for want of patterns, and is then nil
	return search
}

func indexEntries(c *Catalog) (entries []indexEntry) {
	for _, r := range c.rules {
		if slices.Contains(r.kinds, kindLog) {
			for _, p := range r.match {
				for _, b := range p.branches() {
					entries = append(entries, indexEntry{pattern: p, branch: b, rule: r})
				}
			}
		}
	}
	for _, signature := range c.All() {
		for _, p := range signature.clearedBy {
			for _, b := range p.branches() {
				entries = append(entries, indexEntry{pattern: p, branch: b, clears: signature})
			}
		}
	}
	return entries
}

// candidates appends, in order, the positions of the entries that could match the line.
func (index *lineIndex) candidates(positions []int, line string) []int {
	if index.tried.Load() >= worthIndexing {
		return index.search().candidates(positions, line)
	}
	index.tried.Add(1)
	for position := range index.entries {
		positions = append(positions, position)
	}
	return positions
}

// candidates appends, in order, the positions of the entries whose most selective literal is in the line.
func (search *literalSearch) candidates(positions []int, line string) []int {
	positions = append(positions, search.unindexed...)
	if search.automaton == nil {
		return positions
	}
	// The literals are ASCII, so nothing else needs folding.
	lower := append(make([]byte, 0, 512), line...)
	for i, c := range lower {
		if c-'A' <= 'Z'-'A' {
			lower[i] = c + 'a' - 'A'
		}
	}
	for _, found := range search.automaton.FindAllOverlapping(lower) {
		positions = append(positions, search.byLiteral[found.PatternID]...)
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

// Reading is what one line of a log says.
type Reading struct {
	// Match is that of Catalog.Match for an overdue line. Its Signature is nil if there is none.
	Match Match
	// Recoveries are the line's signs that earlier failures have passed.
	Recoveries []Recovery
}

// Recovery is a sign that a signature's failures have passed.
type Recovery struct {
	Of *Signature
	// Values narrow it to the failures that hold the same, such as those of one hook or image.
	Values map[string]string
}

// Read diagnoses a line of a log, at a cost that hardly grows with the catalogue.
func (c *Catalog) Read(line string) (reading Reading) {
	index := c.index()
	candidates := index.candidates(make([]int, 0, 32), bounded(line))
	if len(candidates) == 0 {
		return reading
	}
	t := newText(line)
	for _, position := range candidates {
		switch entry := &index.entries[position]; {
		case entry.rule != nil && reading.Match.Signature != nil, !entry.branch.mayMatch(t):
		case entry.rule != nil && !entry.rule.mayAllow(t), !entry.branch.compiled().MatchString(t.raw):
		case entry.rule == nil:
			values := map[string]string{}
			entry.pattern.capture(t, values)
			reading.Recoveries = append(reading.Recoveries, Recovery{entry.clears, values})
		case entry.rule.allows(t):
			reading.Match = Match{Signature: entry.rule.signature, Line: t.raw, rule: entry.rule, pattern: entry.pattern}
		}
	}
	return reading
}

// MatchQuoted diagnoses a status message that has been quoted without its entity or status.
func (c *Catalog) MatchQuoted(message string) (Match, bool) {
	t := newText(withoutHook(message))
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
